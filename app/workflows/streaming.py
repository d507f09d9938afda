"""Align any number of pairs by a trained model, a batch at a time and in bounded memory."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.workflows import teachers, word_lists
from wordweft.app.workflows.editing import SPLITTING_RULES
from wordweft.app.workflows.fitting import mismatches
from wordweft.core.align.aligner import too_long
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.known_pairs import KnownPairs
from wordweft.core.align.linking import align_pairs
from wordweft.core.align.mismatch import mismatch_notices
from wordweft.core.align.model import Model
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Floats, Longs
from wordweft.core.corpus.building import build_side, build_typed_side
from wordweft.core.corpus.corpus import SIDES, Corpus, Side
from wordweft.core.formats.corpora import raw_text
from wordweft.core.formats.corpora.streams import Row
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.formats.splitting import tokenisers_for
from wordweft.core.memory import release_memory
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.text.resplitting import regrouped
from wordweft.core.text.segments import Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.text.text import Text
from wordweft.core.work import Work, finish, in_order, portion, usable_cores

BATCH_LETTERS, ROW_LETTERS = 1_500_000, 60  # a row costs as much as so many letters
MOST_THREADS = 4  # by default: each holds a batch, and more would wait for the interpreter
PAIRS_TO_JUDGE = 200  # whether a pipe's text suits the model
BABBLED_WORDS = 2000  # enough to tell a language by
POOR_STRETCH, POOR_SHARE = 16, 0.7  # so many pairs, with this share of the usual score, are checked


class Batch(NamedTuple):
    first: int  # its first row among them all
    rows: list[Row]
    is_given: bool = False  # in tokens, whatever the others are


class Answers(NamedTuple):
    first: int
    corpus: Corpus
    alignment: Alignment
    faults: dict[int, str]  # by row among them all: why it has no links
    notices: tuple[Notice, ...]

    @classmethod
    def just(cls, notices: Iterable[Notice]) -> Self:
        """Of no pair."""
        return cls(0, Corpus.of([]), Alignment.empty(0), {}, tuple(notices))


def batches(rows: Iterable[Row | None]) -> Iterator[Batch | None]:
    """None is passed on, after all the rows that came before it."""
    first, waiting, letters = 0, list[Row](), 0
    for row in chain(rows, [None]):
        if row is not None:
            waiting.append(row)
            letters += len(row[0]) + len(row[1]) + ROW_LETTERS
        if waiting and (row is None or letters > BATCH_LETTERS):
            yield Batch(first, waiting)
            first, waiting, letters = first + len(waiting), [], 0
        if row is None:
            yield None


def with_first_faults(coming: Iterable[Answers], most: int) -> Iterator[Answers]:
    """The others are only counted, at the end."""
    faults = 0
    for answers in coming:
        yield answers._replace(faults=dict(islice(answers.faults.items(), max(most - faults, 0))))
        faults += len(answers.faults)
    if faults > most:
        yield Answers.just([Notice(f"There are {counted(faults, 'such line')} in all.")])


def splitting_for(
    options: ReadOptions,
    like: Splitting | None,
    sample: Sequence[Row] = (),
    names: tuple[str, str] = SIDES,
) -> Splitting:
    """With the lists and joins of `like`. A language that is not named is told from the sample."""
    pairs = replace(raw_pairs(sample), names=names)
    source, target = tokenisers_for(pairs, replace(options, swap=False), options.tokenised)
    rules = {name: getattr(options, name) for name in SPLITTING_RULES}
    return replace(like or Splitting(), **rules, languages=(source.language, target.language))


def raw_pairs(rows: Sequence[Row], earlier: RawPairs | None = None) -> RawPairs:
    pairs = RawPairs() if earlier is None else earlier
    for side, lines in enumerate((pairs.source, pairs.target) if rows else ()):
        texts = [row[side] for row in rows]
        if (block := "\n".join(texts)).count("\n") >= len(rows):  # a cell may hold line breaks
            block = "\n".join(text.replace("\r\n", " ").replace("\n", " ") for text in texts)
        lines.extend(block + "\n")
    return pairs


def split(pairs: RawPairs, splitting: Splitting, as_typed: bool = False) -> Work[Corpus]:
    """As a file of these pairs is read for a saved model. `as_typed` folds no word."""
    unlisted, sides = replace(splitting, word_list=None, headwords=(None, None)), []
    is_plain = splitting.tokenised or (splitting == unlisted and not splitting.regroupings)
    build = build_typed_side if as_typed and is_plain else build_side
    for number, lines in enumerate((pairs.source, pairs.target)):
        if not splitting.tokenised:
            raw_text.tidy(lines, xml=False)
        work = build(pairs.names[number], lines, unlisted.tokeniser(SIDES[number]))
        sides.append((yield from portion(work, number / 2, (number + 1) / 2)))
    corpus = Corpus(sides[0], sides[1])
    if is_plain:
        return corpus
    segments = yield from portion(regrouped(Segments.of_corpus(corpus), unlisted), 1, 1)
    listing = word_lists.listed_as(Project(Text.of(segments, unlisted)), splitting)
    corpus = (yield from portion(listing, 1, 1)).corpus
    return corpus.as_typed() if as_typed else corpus


@dataclass(frozen=True, eq=False)
class Streamer:
    """A model, and what else it takes of its project to align pairs as `align_using` does."""

    model: Model
    settings: AlignSettings  # these two with the sides as the model has them
    known: KnownPairs
    turned: bool
    outline: Project  # its words and how they were split
    own_rows: Longs | None = None  # where the known pairs stand in the stream, if it holds them

    @classmethod
    def of(cls, project: Project | Path, settings: AlignSettings, confidences: bool) -> Work[Self]:
        if settings.completed().encoder:
            raise InputError(
                "A stream cannot use an encoder, which alone needs more memory than it may take. "
                "Align by the model's counts (--encoder none), or without streaming."
            )
        release_memory(garbage=True)  # of any earlier look at the project
        with teachers.consulting(project) as teacher:
            run = teacher.require_run()
            model, turned = teachers.model_of(run), run.links.turned
            settings = settings.swapped() if turned else settings
            settings = settings.for_model_of(run.trained.settings).completed()
            known = yield from teachers.known_pairs(teacher, settings, None, confidences)
            outline = teachers.outline_of(teacher)
        del teacher, run
        release_memory(garbage=True)
        pair = Corpus.of([("a", "A")])  # so that the first line need not wait for the tables
        yield from portion(align_pairs(pair, pair.two_sided, model, settings), 1, 1)
        return cls(model, settings, known, turned, outline)

    def answers(
        self, coming: Iterable[Batch | None], splitting: Splitting, threads: int | None = None
    ) -> Iterator[Answers]:
        """In order. At a None, all that has come is answered before more is asked for."""
        answer, coming = partial(self._answer, splitting), iter(coming)
        for first in filter(None, coming):
            waiting = filter(None, chain([first], takewhile(bool, coming)))
            yield from in_order(answer, waiting, threads or min(usable_cores(), MOST_THREADS))

    def splitting(
        self, options: ReadOptions, sample: Sequence[Row], names: tuple[str, str] = SIDES
    ) -> Splitting:
        """A pipe gives no sample, so there the model's own words show the languages."""
        source, target = map(_babble, self.outline.corpus.sides)
        like = self.outline.text.splitting
        return splitting_for(options, like, sample or [(source, target, "")], names)

    def doubts(self, rows: Sequence[Row], splitting: Splitting) -> list[Notice]:
        """Why the model may fit such text badly. Text that it cannot fit is refused."""
        corpus = finish(split(raw_pairs(rows), splitting))
        text = Text.of(Segments.of_corpus(corpus), splitting)
        return teachers.differences(mismatches(Project(text), self.outline))

    def judged(self, coming: Iterable[Answers], splitting: Splitting) -> Iterator[Answers]:
        """The same, with the doubts about the first pairs. These are answered, so none is fatal."""
        seen, coming = list[Row](), iter(coming)
        for answers in coming:
            source, target = answers.corpus.sides
            rows = np.flatnonzero(answers.corpus.two_sided)[: PAIRS_TO_JUDGE - len(seen)]
            seen += [(source.text(row), target.text(row), "") for row in rows.tolist()]
            yield answers
            if len(seen) == PAIRS_TO_JUDGE:
                break
        try:
            told = self.doubts(seen, splitting) if seen else []
        except InputError as error:
            told = [Notice(str(error))]
        yield Answers.just(told)
        yield from coming

    def _answer(self, splitting: Splitting, batch: Batch) -> Answers:
        splitting = replace(splitting, tokenised=True) if batch.is_given else splitting
        # Unfolded, or which spellings are one word would depend on the batch.
        corpus = finish(split(raw_pairs(batch.rows), splitting, as_typed=True))
        over, own = too_long(corpus, self.settings), None
        if self.own_rows is not None:
            start, stop = np.searchsorted(self.own_rows, [batch.first, batch.first + len(corpus)])
            own = np.full(len(corpus), -1)
            own[self.own_rows[start:stop] - batch.first] = np.arange(start, stop)
        how = corpus.two_sided & ~over, self.model, self.settings, self.known, 1, None, own
        alignment = finish(align_pairs(corpus.swapped() if self.turned else corpus, *how))
        limit = f"over the limit of {counted(self.settings.max_length, 'token')} a side"
        faults = {batch.first + row: fault for row, (*_, fault) in enumerate(batch.rows) if fault}
        for rows, why in (~corpus.two_sided, "an empty side"), (over, f"{limit} (--max-length)"):
            for row in (batch.first + np.flatnonzero(rows)).tolist():
                faults.setdefault(row, f"Line {row + 1}: {why}, so no links.")
        notices, scores = tuple[Notice, ...](), alignment.pair_scores
        if self._has_poor_stretch(scores):
            notices = finish(mismatch_notices(corpus, scores, batch.first))
        alignment = alignment.swapped() if self.turned else alignment
        return Answers(batch.first, corpus, alignment, dict(sorted(faults.items())), notices)

    def _has_poor_stretch(self, scores: Floats) -> bool:
        """Only then is it worth the time to look for pairs that are no translations."""
        scores, known = scores[~np.isnan(scores)], self.known.alignment.pair_scores
        if len(scores) < POOR_STRETCH or not len(known):
            return False
        usual = np.nanmean(known[self.known.rows[:1000]])  # in the order of chance
        means = np.convolve(scores, np.full(POOR_STRETCH, 1 / POOR_STRETCH), "valid")
        return bool(means.min() < POOR_SHARE * usual)


def _babble(side: Side) -> str:
    """Words as often as its text has them. An elided one gets a vowel to lean on: l'a."""
    tokens = int(side.counts.sum())
    places = np.arange(0, tokens, tokens // BABBLED_WORDS + 1)
    words = np.searchsorted(np.cumsum(side.counts), places, "right")
    return re.sub(r"(?<=\w['’]) ", "a ", " ".join(side.words[word] for word in words))
