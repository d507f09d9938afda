"""The trained model, as a project keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordweft.core.align.links import Link, Links
from wordweft.core.align.model import Evidence, Explanation
from wordweft.core.align.weft.expectation import Order, expect
from wordweft.core.align.weft.explanation import explain
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard, Text, cut
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import Progress, Work, in_order


@dataclass(frozen=True, eq=False)
class WeftModel:
    parameters: Parameters

    def align(self, corpus: Corpus, threads: int | None = None) -> Work[Evidence]:
        yield Progress("Aligning", 0)
        shards, parts = self._shards(corpus), []
        for part in in_order(self._evidence, shards, threads):
            parts.append(part)
            yield Progress("Aligning", len(parts) / len(shards))
        return joined(parts)

    def explain(self, pair: Corpus, links: Sequence[Link], reverse: bool = False) -> Explanation:
        (shard,) = self._shards(pair)
        return explain(self.parameters, pair, shard, links, reverse)

    def _shards(self, corpus: Corpus) -> list[Shard]:
        source = Text.of(corpus.source, self.parameters.source.vocabulary)
        return cut(source, Text.of(corpus.target, self.parameters.target.vocabulary))

    def _evidence(self, shard: Shard) -> Evidence:
        return expect(self.parameters, shard, Order.HMM).evidence(shard)


def joined(parts: Sequence[Evidence]) -> Evidence:
    candidates = Links.joined([part.candidates for part in parts])
    return Evidence(candidates, np.concatenate([part.pair_scores for part in parts]))
