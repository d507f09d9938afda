"""Classes against the parts of speech that a corpus came with. No clustering learns from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.corpus.annotations import NO_VALUE, PART_OF_SPEECH, Layer
from wordweft.core.corpus.corpus import Corpus, Side, SideName
from wordweft.core.ragged import Ragged, shards

SHARD_TOKENS = 1_000_000


class TagScore(NamedTuple):
    """In percent, with each class read as its commonest tag (many-to-one)."""

    words: float  # each spelling once, under its own commonest tag
    tokens: float
    v_measure: float  # over the tokens


@dataclass(frozen=True, eq=False)
class Tagging:
    """How often each spelling of one side has each tag: an entry for each pair that occurs."""

    names: tuple[str, ...]
    words: Ids  # the word that the entry's spelling is a form of
    tags: np.ndarray
    counts: Longs
    usual: Mask  # whether it is the spelling's commonest tag, or the first met of several

    def tables(self, classes: Ids, width: int) -> tuple[Longs, Longs]:
        """[class, tag]: the spellings, and the tokens."""
        spellings, tokens = np.zeros((2, width, len(self.names)), np.int64)
        np.add.at(spellings, (classes[self.words], self.tags), self.usual)
        np.add.at(tokens, (classes[self.words], self.tags), self.counts)
        return spellings, tokens

    def score(self, classes: Ids) -> TagScore:
        spellings, tokens = self.tables(classes, int(classes.max()) + 1)
        apart = _entropy(tokens.sum(axis=0)) + _entropy(tokens.sum(axis=1))
        v_measure = 200 * (1 - _entropy(tokens) / apart) if apart else 100.0
        words, uses = (100 * float(t.max(axis=1).sum() / t.sum()) for t in (spellings, tokens))
        return TagScore(words, uses, v_measure)


def taggings(corpus: Corpus, layers: Iterable[Layer], rows: Mask) -> dict[SideName, Tagging]:
    """Of those rows, for each side that has any part of speech in them."""
    found = {
        layer.side: _tagging(corpus.side(layer.side), layer, rows)
        for layer in layers
        if layer.name == PART_OF_SPEECH
    }
    return {side: tagging for side, tagging in found.items() if len(tagging.counts)}


def _tagging(side: Side, layer: Layer, rows: Mask) -> Tagging:
    size, given = len(layer.values), np.array([v not in ("", NO_VALUE) for v in layer.values], bool)
    parts = []
    for start, stop in shards(side.lengths, SHARD_TOKENS):
        forms, tags = (
            Ragged(ids, side.offsets).between(start, stop).values
            for ids in (side.form_ids, layer.ids)
        )
        kept = np.repeat(rows[start:stop], side.lengths[start:stop]) & given[tags]
        own = forms[kept].astype(np.int64) * size + tags[kept]
        keys, firsts, counts = np.unique(own, return_index=True, return_counts=True)
        parts.append(np.stack((keys, counts))[:, np.argsort(firsts)])
    met, times = np.concatenate(parts, axis=1)
    keys, firsts, entries = np.unique(met, return_index=True, return_inverse=True)
    counts = np.bincount(entries, times).astype(np.int64)
    forms, tags = np.divmod(keys, size)
    order = np.lexsort((firsts, -counts, forms))
    usual = np.diff(forms[order], prepend=-1) > 0
    return Tagging(layer.values, side.word_of_form[forms[order]], tags[order], counts[order], usual)


def _entropy(counts: Longs) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log(shares)).sum())
