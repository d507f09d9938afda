"""A pair that a model was trained on keeps the links that training gave it.

Aligned as new text it would overfit: its own counts are in the model's tables.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordweft.core.align.alignment import Alignment
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.hashing import Hashes, combined, row_hashes, scrambled, text_hashes
from wordweft.core.ragged import Texts
from wordweft.core.words.identity import WordIds

Vocabularies = tuple[WordIds, WordIds]


@dataclass(frozen=True, eq=False)
class KnownPairs:
    """Pairs by their fingerprints, which two share only if they have the same words in order."""

    vocabularies: Vocabularies
    prints: Hashes  # ascending
    rows: Longs  # of each in `alignment`
    alignment: Alignment

    @classmethod
    def of(cls, vocabularies: Vocabularies, prints: Hashes, alignment: Alignment) -> Self:
        """`prints` has one for each row. Of equal pairs, the first stands for all."""
        return cls(vocabularies, *np.unique(prints, return_index=True), alignment)

    def rows_of(self, corpus: Corpus) -> Longs:
        """Where each pair is known, or -1."""
        if not len(self.prints):
            return np.full(len(corpus), -1)
        wanted = fingerprints(corpus, self.vocabularies)
        places = np.searchsorted(self.prints, wanted).clip(max=len(self.prints) - 1)
        return np.where(self.prints[places] == wanted, self.rows[places], -1)


def fingerprints(corpus: Corpus, known: Vocabularies) -> Hashes:
    return combined(*map(side_prints, corpus.sides, known))


def side_prints(side: Side, known: WordIds) -> Hashes:
    return row_hashes(form_codes(side, known), side.form_ids, side.offsets)


def form_codes(side: Side, known: WordIds) -> Hashes:
    """A number for each form's word: by its place in `known`, or else by its spelling."""
    ids = side.ids_in(known)
    codes, strangers = scrambled((ids + 2).astype(np.uint64)), np.flatnonzero(ids < 0)
    if len(strangers):
        spellings = (known.folded(side.words[word]) for word in strangers.tolist())
        codes[strangers] = text_hashes(Texts.of(spellings))
    return np.append(codes, np.uint64(0))[side.word_of_form]
