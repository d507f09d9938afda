"""Align pairs as they come."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import replace
from itertools import chain, groupby, islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordweft.app.api.calling import FilePath, warn, with_keywords
from wordweft.app.project.project import Project
from wordweft.app.workflows import streaming, teachers
from wordweft.app.workflows.streaming import Answers, Batch, Streamer
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.formats.corpora.reading import given_tokens
from wordweft.core.formats.corpora.streams import Row, bars_row
from wordweft.core.links.links import Link
from wordweft.core.messages import InputError
from wordweft.core.work import finish

Pair = str | Sequence[str | Sequence[str]] | Mapping[str, Any]
FAULTS_TOLD = 1000  # Python keeps the text of every warning


class AlignedPair(NamedTuple):
    source: list[str]  # the tokens that the links count
    target: list[str]
    links: list[Link]
    score: float  # from 0 to 1; 0 for a pair that could not be aligned


def align_stream(
    pairs: Iterable[Pair],
    using: Project | FilePath,
    *,
    batch: int | None = None,
    tokenised: bool = False,
    languages: str | None = None,
    threads: int | None = None,
    **settings: Any,
) -> Iterator[AlignedPair]:
    """An answer for each pair, by the model of a project or of its file, in bounded memory.

    A pair is as for `from_pairs`, or a line `source ||| target`. No more than `batch` are taken
    before they are answered: by default 1, unless `pairs` has a length. Many are far quicker.
    """
    if isinstance(pairs, str) or not isinstance(pairs, Iterable):
        raise InputError(f"Give an iterable of pairs or of lines, not {pairs!r}.")
    if batch is not None and (not isinstance(batch, int) or batch < 1):
        raise InputError(f"A batch is at least 1 pair, not {batch!r}.")
    if not isinstance(using, Project | str | PathLike):
        raise InputError(f"Give a project or the path of its file to align by, not {using!r}.")
    project = using if isinstance(using, Project) else Path(using)
    teacher = teachers.Preferences.of(project)
    if "threshold" in settings:
        settings.setdefault("symmetrise", "posterior")
    streamer = finish(Streamer.of(project, with_keywords(teacher.settings, settings), True))
    options = replace(teacher.options, tokenised=tokenised, lemmas=False, morphemes=False)
    options = replace(options, languages=languages or options.languages)
    coming = _batches(pairs, batch or (None if isinstance(pairs, Sized) else 1))
    first = next(coming, None) if isinstance(pairs, Sized) else None
    splitting = streamer.splitting(options, first.rows if first else ())
    answers = streamer.answers(chain([first], coming), splitting, threads)
    return _each(streaming.with_first_faults(streamer.judged(answers, splitting), FAULTS_TOLD))


def _each(coming: Iterable[Answers]) -> Iterator[AlignedPair]:
    for _, corpus, alignment, faults, notices in coming:
        warn([*faults.values(), *notices])
        for row, score in enumerate(np.nan_to_num(alignment.pair_scores).tolist()):
            source, target = (side.tokens(row) for side in corpus.sides)
            yield AlignedPair(source, target, alignment.links[row], score)


def _batches(pairs: Iterable[Pair], size: int | None) -> Iterator[Batch | None]:
    """With a None after each `size` pairs."""
    rows, done = (_row(pair, number) for number, pair in enumerate(pairs, 1)), 0
    for first in rows:
        some = chain([first], islice(rows, size and size - 1))
        for is_given, run in groupby(some, lambda each: each[1]):
            for batch in filter(None, streaming.batches(row for row, _ in run)):
                yield Batch(done, batch.rows, is_given)
                done += len(batch.rows)
        yield None


def _row(pair: Pair, number: int) -> tuple[Row, bool]:
    """And whether it came in tokens."""
    if isinstance(pair, str):
        return bars_row(pair.rstrip("\n"), number), True
    try:
        sides: Any = [pair.get(name) for name in SIDES] if isinstance(pair, Mapping) else pair
        source, target = sides
        if isinstance(source, str) and isinstance(target, str):
            return (source, target, ""), False
        if not (isinstance(source, str) or isinstance(target, str)):
            return (given_tokens(source), given_tokens(target), ""), True
    except (TypeError, ValueError, AttributeError):
        pass
    return ("", "", f"Line {number}: not two strings, two lists of tokens or a line."), True
