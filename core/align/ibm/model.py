"""A trained textbook model: both directions' tables, with the words that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from wordweft.core.align.ibm.batches import batch_of, in_batches
from wordweft.core.align.ibm.decoding import both_ways, decode_batches
from wordweft.core.align.ibm.explanation import explain
from wordweft.core.align.ibm.fertility import FERTILITIES
from wordweft.core.align.ibm.hmm import FAR
from wordweft.core.align.ibm.lift import Baseline
from wordweft.core.align.ibm.positions import REACH, Lengths
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.model import Decoded, Explanation
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.links.links import Link
from wordweft.core.ragged import Ragged
from wordweft.core.words.identity import WordIds, ids_of
from wordweft.core.work import Work

# What the tables are laid out by. A project stores these, and refuses a model that has others.
CONSTANTS = {"far": FAR, "fertilities": FERTILITIES, "reach": REACH}


@dataclass(frozen=True, eq=False)
class ModelVocabulary:
    words: tuple[str, ...]

    @cached_property
    def _ids(self) -> WordIds:
        return ids_of(self.words)

    def id_of(self, word: str) -> int:
        """An unknown word has the id after the last."""
        return self._ids.get(word, len(self.words))

    def encode(self, side: Side) -> Ragged:
        if side.words == self.words:
            return side.sentences
        ids = side.ids_in(self._ids)
        ids[ids < 0] = len(self.words)
        return Ragged(ids[side.word_ids], side.offsets)


@dataclass(frozen=True, eq=False, repr=False)
class IbmModel:
    stage: str  # the last one: "Model 1", "Model 2", "HMM" or "Model 3"
    source: ModelVocabulary
    target: ModelVocabulary
    forward: Tables  # source words generate target words
    reverse: Tables
    lengths: Lengths  # of the training pairs: l is the source's

    def __repr__(self) -> str:
        return f"<Model: {self.stage}>"

    def swapped(self) -> "IbmModel":
        turned = self.target, self.source, self.reverse, self.forward
        return IbmModel(self.stage, *turned, self.lengths)

    def align(
        self, corpus: Corpus, threads: int | None = None, discount: float | None = None
    ) -> Work[Decoded]:
        """Training gives its `discount`, so that each pair can be left out of the counts."""
        sides = self.source.encode(corpus.source), self.target.encode(corpus.target)
        tables = self.forward, self.reverse
        batches = in_batches(*sides, np.arange(len(corpus)))
        baselines = [Baseline.of(side, discount) for side in reversed(sides)]
        lay_out = partial(both_ways, tables, *sides)
        return decode_batches(self.stage, tables, baselines, batches, lay_out, threads)

    def explain(self, pair: Corpus, links: Sequence[Link], reverse: bool = False) -> Explanation:
        sides = [self.source.encode(pair.source), self.target.encode(pair.target)]
        given, made = reversed(sides) if reverse else sides
        batch = batch_of(given, made, np.array([0]))
        return explain(self.reverse if reverse else self.forward, batch, pair, links, reverse)
