"""Find pairs by their text and their measures, and put them in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import SIDES, Corpus, SideName
from wordweft.core.links.pair_measures import PairMeasures
from wordweft.core.ragged import Texts, rows_holding
from wordweft.core.search.cql import looks_like_cql
from wordweft.core.search.index import CorpusIndex
from wordweft.core.search.matching import matcher, occurs, reading
from wordweft.core.words.orthography import UNSPACED
from wordweft.core.work import Progress, Work, in_order, portion

STAGE = "Finding pairs"
RANGED = ("length", "score", "confidence", "unlinked", "reordering")
Range = tuple[float | None, float | None]  # both ends count; None leaves one open
_ASCII_LOWER = np.frombuffer(bytes(range(256)).lower(), np.uint8)


class PairOrder(NamedTuple):
    title: str
    measure: str | None  # a field of PairMeasures
    descending: bool = False


PAIR_ORDERS = {
    "corpus": PairOrder("As in the corpus", None),
    "worst": PairOrder("Worst first (a higher score is better)", "score"),
    "best": PairOrder("Best first (a higher score is better)", "score", descending=True),
    "doubtful": PairOrder("Least confident links first", "confidence"),
    "unlinked": PairOrder("Most unlinked words first", "unlinked", descending=True),
    "reordered": PairOrder("Most reordered first", "reordering", descending=True),
    "shortest": PairOrder("Shortest first", "length"),
    "longest": PairOrder("Longest first", "length", descending=True),
}


@dataclass(frozen=True, eq=False)
class PairFilter:
    """A pair must meet all of it."""

    text: str = ""  # a query, as for a look-up, or a pair's id
    where: Literal["anywhere", "source", "target", "id"] = "anywhere"
    length: Range = (None, None)
    score: Range = (None, None)
    confidence: Range = (None, None)
    unlinked: Range = (None, None)
    reordering: Range = (None, None)
    rows: Longs | None = None  # only these, such as the edited or the checked
    without_rows: Longs | None = None


def find_pairs(
    index: CorpusIndex,
    measures: PairMeasures,
    wanted: PairFilter,
    order: str | NDArray = "corpus",
    threads: int | None = None,
) -> Work[Longs]:
    """The rows that pass, in one of PAIR_ORDERS or by a value for each pair, highest first."""
    kept = yield from _holding(index, wanted, threads)
    for name in RANGED:
        values, (low, high) = getattr(measures, name), getattr(wanted, name)
        if low is not None:
            kept &= values >= low
        if high is not None:
            kept &= values <= high
    if wanted.rows is not None:
        kept &= _marked(wanted.rows, len(kept))
    if wanted.without_rows is not None:
        kept[wanted.without_rows] = False
    rows = np.flatnonzero(kept)
    if not isinstance(order, str):
        return sorted_rows(rows, order, descending=True)
    _, measure, descending = PAIR_ORDERS[order]
    return rows if measure is None else sorted_rows(rows, getattr(measures, measure), descending)


def sorted_rows(rows: Longs, values: NDArray, descending: bool = False) -> Longs:
    """Rows by their values, in single precision. Ties go by row, and NaN comes last."""
    keys = values[rows].astype(np.float32) * (-1 if descending else 1) + 0  # -0 becomes 0
    bits = np.where(np.isnan(keys), np.inf, keys).view(np.int32).astype(np.int64)
    # As integers with the row packed in, they sort many times faster than by a stable argsort.
    return np.sort(np.where(bits < 0, bits ^ 0x7FFFFFFF, bits) << 32 | rows) & 0xFFFFFFFF


def _holding(index: CorpusIndex, wanted: PairFilter, threads: int | None) -> Work[Mask]:
    """The pairs that hold the text as whole words or, failing that, within words."""
    text = wanted.text.strip()
    if not text:
        return np.ones(len(index.corpus), np.bool_)
    if wanted.where == "id":
        return _labelled(index.corpus, text, whole=False)
    sides: Sequence[SideName] = SIDES
    if wanted.where == "anywhere":
        found = _labelled(index.corpus, text, whole=True)
    else:
        sides, found = [wanted.where], np.zeros(len(index.corpus), np.bool_)
    # In a script without spaces, the reader cannot see where the words end.
    inside = "" if "*" in text or "?" in text else f"*{text}*"
    if looks_like_cql(text) and (found.any() or (inside and occurs(index, inside))):
        index = replace(index, readings={text: None, inside: None})  # an id, or part of a word
    yield from portion(_mark_matches(found, index, sides, text, threads), 0, 0.5)
    if not found.any():
        index = index.loose
        yield from portion(_mark_matches(found, index, sides, text, threads), 0.5, 0.5)
    if inside and not reading(index, text) and (not found.any() or UNSPACED.search(text)):
        index = replace(index, readings={inside: None})
        yield from portion(_mark_matches(found, index, sides, inside, threads), 0.5, 1)
    return found


def _mark_matches(
    found: Mask, index: CorpusIndex, sides: Sequence[SideName], query: str, threads: int | None
) -> Work[None]:
    matchers = [(side, matcher(index, side, query)) for side in sides]
    jobs = [(m.find, s) for side, m in matchers if not m.is_void for s in index.side(side).shards]
    for done, spans in enumerate(in_order(lambda job: job[0](job[1]), jobs, threads)):
        yield Progress(STAGE, done / len(jobs))
        found[spans.rows] = True


def _labelled(corpus: Corpus, text: str, whole: bool) -> Mask:
    """The pairs whose id is, or holds, the text. Without ids, a pair's id is its number."""
    if corpus.ids is not None:
        return _marked(_texts_holding(corpus.ids, text, whole), len(corpus))
    digits = text.replace(",", "")
    number = int(digits) if digits.isdecimal() and len(digits) < 12 else 0
    return np.arange(1, len(corpus) + 1) == number


def _texts_holding(texts: Texts, text: str, whole: bool) -> Longs:
    needle, letters = text.encode().lower(), _ASCII_LOWER.take(texts.utf8)
    places = np.flatnonzero(letters[: max(len(letters) + 1 - len(needle), 0)] == needle[0])
    for distance, letter in enumerate(needle[1:], 1):
        places = places[letters[places + distance] == letter]
    rows = rows_holding(texts.offsets, places)
    starts, stops = texts.offsets[rows], texts.offsets[rows + 1]
    inside = places + len(needle) <= stops
    return rows[inside & (stops - starts == len(needle)) if whole else inside]


def _marked(rows: Longs, size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[rows] = True
    return mask
