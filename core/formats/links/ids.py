"""Which pairs a file of links is about, where ids stand before its lines or in a file beside it."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.formats.files.input import InputFile
from wordweft.core.messages import InputError

LINKS, IDS = "links.txt", "ids.txt"


def beside(path: Path, name: str) -> Path | None:
    """A file that an export writes with the links: under its own name, or after theirs."""
    places = path.with_name(f"{path.stem}.{name}"), path.with_name(name)
    return next((place for place in places if place.is_file()), None)


def lies_with_tokens(path: Path) -> bool:
    tokens = beside(path, "source.tok")
    return tokens is not None and (tokens.name != "source.tok" or path.name == LINKS)


def rows_by_id(
    path: Path, count: int, own_ids: list[str], corpus: Corpus, sentences: Iterable[str] = ()
) -> Longs | None:
    """The row of each of the file's `count` pairs; None if they simply come in order.

    Its own `sentences`, of either side, tell apart the pairs that share an id.
    """
    whole = count == len(corpus)
    if whole and corpus.ids is None:
        return None
    ids = own_ids or _lines_beside(path, IDS, count)
    numbered = ([str(n + base) for n in range(count)] for base in (0, 1))
    if not ids or (own_ids and corpus.ids is None and ids in numbered):
        return None
    labels = list(map(corpus.label, range(len(corpus))))
    if ids == labels or ((whole or own_ids) and set(ids).isdisjoint(labels)):
        return None
    rows_of = defaultdict(list)
    for row, label in enumerate(labels):
        rows_of[label].append(row)
    texts = [_lines_beside(path, f"{side}.tok", count) if not own_ids else [] for side in SIDES]
    rows, held = [], list(sentences)
    for line, label in enumerate(ids):
        fitting = [row for row in rows_of[label] if _has_tokens(corpus, row, texts, line)]
        if len(fitting) > 1 and held:
            fitting = [r for r in fitting if _is_a_side(corpus, r, held[line])]
        if not fitting or (len(fitting) > 1 and not any(texts) and not held):
            fault = "several pairs have" if fitting else "no pair has"
            raise InputError(
                f"{path.name}, pair {line + 1}: {fault} the id '{label[:40]}'"
                f"{' and these tokens' * any(texts)}. Give the corpus that the links were made "
                "for, read in the same way."
            )
        rows.append(fitting[0])
        rows_of[label].remove(fitting[0])
    return np.array(rows, np.int64)


def _has_tokens(corpus: Corpus, row: int, texts: list[list[str]], line: int) -> bool:
    return all(
        text[line].lower() == " ".join(side.tokens(row)).lower()
        for side, text in zip(corpus.sides, texts, strict=True)
        if text
    )


def _is_a_side(corpus: Corpus, row: int, sentence: str) -> bool:
    return any(sentence.lower() == " ".join(side.tokens(row)).lower() for side in corpus.sides)


def _lines_beside(path: Path, name: str, count: int) -> list[str]:
    """A file of another length belongs to something else."""
    if (found := beside(path, name)) is None:
        return []
    with InputFile(found) as file:
        lines = [line.strip(" ") for line in file.lines()]
    return lines if len(lines) == count else []
