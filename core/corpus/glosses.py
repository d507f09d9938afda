"""The dictionary that a glossed text holds: glosses are in the language of its translation."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from wordweft.core.corpus.annotations import GLOSS, Layer
from wordweft.core.corpus.corpus import OTHER_SIDE, Corpus

_PART = re.compile(r"[^-=~._\\:;/()\s]+")


def gloss_entries(corpus: Corpus, layers: Iterable[Layer]) -> tuple[tuple[str, str], ...]:
    """Source and target words, where one stands in the other's gloss. PL and 3sg are no words."""
    found = (_entries(corpus, layer) for layer in layers if layer.name == GLOSS)
    return tuple(sorted({entry for entries in found for entry in entries}))


def _entries(corpus: Corpus, layer: Layer) -> Iterator[tuple[str, str]]:
    side, other = corpus.side(layer.side), corpus.side(OTHER_SIDE[layer.side])
    size = max(len(layer.values), 1)
    for code in np.unique(side.word_ids.astype(np.int64) * size + layer.ids).tolist():
        for part in _PART.findall(layer.values[code % size]):
            if part[0].isalpha() and not part.isupper() and part in other.id_of:
                words = side.words[code // size], other.words[other.id_of[part]]
                yield words if layer.side == "source" else (words[1], words[0])
