"""What files say beside the text: metadata of each pair, and layers of annotation on its tokens."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Ids
from wordweft.core.corpus.corpus import SIDES, Corpus, Side, SideName
from wordweft.core.ragged import Texts

LEMMA, PART_OF_SPEECH = "lemma", "upos"
# A glossed side has dog-s and dog-PL for a word, or, if its tokens are morphemes, only PL for -s.
MORPHEMES, GLOSS = "morphemes", "gloss"
ANALYSIS = "analysis"  # not for show: all that is known of a word, on its first token
NO_VALUE = "_"  # in a layer as files write it

# Running text keeps its structure in a layer: a sentence's first token says what it opens.
OPENS: Final = "opens"
HIDDEN: Final = ANALYSIS, OPENS  # layers that are no annotation
Opening = Literal["sentence", "paragraph", "heading"]
SENTENCE: Final = "sentence"
PARAGRAPH: Final = "paragraph"
HEADING: Final = "heading"
# And how sure each pair is in a field: a probability such as 0.93, or the user's word for it.
PAIRING: Final = "pairing"
FIXED_BY_USER: Final = "fixed"
UNSURE: Final = "unsure"  # changed by an edit of its neighbour, or no longer fixed
CERTAIN: Final = np.inf  # a fixed pair is surer than any probability


def confidence_of(value: str) -> float:
    """Not a number for a pair that came ready paired."""
    if re.fullmatch(r"0\.[0-9]{1,6}|[01](\.0{1,6})?", value):
        return float(value)
    return {FIXED_BY_USER: CERTAIN, UNSURE: 0.0}.get(value, np.nan)


class Field(NamedTuple):
    name: str
    values: Texts  # one for each pair; empty where it has none


def confidences_of(values: Texts) -> Doubles:
    """They are few and short, so each distinct one is read once, from its bytes as one number."""
    codes, lengths = np.zeros((len(values), 8), np.uint8), np.diff(values.offsets)
    for place in range(8):
        rows = np.flatnonzero((place < lengths) & (lengths <= 8))
        codes[rows, place] = values.utf8[values.offsets[rows] + place]
    _, firsts, kinds = np.unique(codes.view(np.int64)[:, 0], True, True)
    return np.array([confidence_of(values[row]) for row in firsts.tolist()])[kinds]


@dataclass(frozen=True, eq=False)
class Layer:
    side: SideName
    name: str  # such as "lemma" or "upos"
    values: tuple[str, ...]
    ids: Ids  # one for each token; its value is empty where it has none

    @classmethod
    def of(cls, side: SideName, name: str, rows: Iterable[Sequence[str]]) -> Self:
        numbers: dict[str, int] = {}
        ids = [numbers.setdefault(value, len(numbers)) for row in rows for value in row]
        return cls(side, name, tuple(numbers), np.array(ids, np.int32))

    def of_row(self, corpus: Corpus, row: int) -> list[str]:
        start, stop = corpus.side(self.side).offsets[row : row + 2]
        return [self.values[number] for number in self.ids[start:stop].tolist()]


def with_lemmas(corpus: Corpus, layers: Iterable[Layer], keep_case: bool) -> Corpus:
    """With lemmas for words. A token that has none stands for itself."""
    lemmas = {layer.side: layer for layer in layers if layer.name == LEMMA}
    source, target = (
        _lemmatised(side, lemmas[name], keep_case) if name in lemmas else side
        for name, side in zip(SIDES, corpus.sides, strict=True)
    )
    return replace(corpus, source=source, target=target)


def _lemmatised(side: Side, layer: Layer, keep_case: bool) -> Side:
    size = max(len(layer.values), 1)
    pairs, ids = np.unique(side.form_ids.astype(np.int64) * size + layer.ids, return_inverse=True)
    forms = [side.forms[code // size] for code in pairs.tolist()]
    lemmas = [layer.values[code % size] or f for code, f in zip(pairs.tolist(), forms, strict=True)]
    form_ids = ids.astype(np.int32)
    return Side.build(side.name, forms, form_ids, side.offsets, lemmas, side.original, keep_case)
