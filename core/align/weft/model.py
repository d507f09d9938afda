"""The trained model, as a project keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordweft.core.align.model import Evidence, Explanation
from wordweft.core.align.weft import vocabulary
from wordweft.core.align.weft.conventions import FEATURES
from wordweft.core.align.weft.expectation import Order, expect
from wordweft.core.align.weft.explanation import explain
from wordweft.core.align.weft.judgement import judge
from wordweft.core.align.weft.order import REACH
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard, Text, cut
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link
from wordweft.core.work import Progress, Work, in_order, waiting

# What the tables are laid out by. A project stores these, and refuses a model that has others.
CONSTANTS = {
    "parts": [cut.start or cut.stop for part in vocabulary.PARTS for cut in part],
    "function words": vocabulary.FUNCTION_WORDS,
    "kinds": vocabulary.KINDS,
    "endings": vocabulary.ENDINGS,
    "shortest inflected": vocabulary.SHORTEST_INFLECTED,
    "reach": REACH,
    "features": FEATURES,
}


@dataclass(frozen=True, eq=False)
class WeftModel:
    parameters: Parameters

    def align(self, corpus: Corpus, threads: int | None = None) -> Work[Evidence]:
        shards = yield from waiting("Aligning", 0, lambda: self._shards(corpus))
        yield from waiting("Aligning", 0, lambda: self.parameters.tables)
        parts = []
        for part in in_order(self._evidence, shards, threads):
            parts.append(part)
            yield Progress("Aligning", len(parts) / len(shards))
        return (yield from waiting("Aligning", 1, lambda: Evidence.joined(parts)))

    def explain(self, pair: Corpus, links: Sequence[Link], reverse: bool = False) -> Explanation:
        (shard,) = self._shards(pair)
        return explain(self.parameters, pair, shard, links, reverse)

    def _shards(self, corpus: Corpus) -> list[Shard]:
        source = Text.of(corpus.source, self.parameters.source.vocabulary)
        return cut(source, Text.of(corpus.target, self.parameters.target.vocabulary))

    def _evidence(self, shard: Shard) -> Evidence:
        """Aligned twice, as in training, so that the second time knows which words are taken."""
        shard.believed = expect(self.parameters, shard, Order.HMM).agreed()
        beliefs = expect(self.parameters, shard, Order.HMM)
        shard.forget()
        return judge(self.parameters, shard, beliefs)
