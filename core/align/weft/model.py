"""The trained model, as a project keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordweft.core.align.model import Decoded, DecodedPairs, Explanation
from wordweft.core.align.weft import vocabulary
from wordweft.core.align.weft.calibration import decode
from wordweft.core.align.weft.expectation import settled_e_step
from wordweft.core.align.weft.explanation import explain
from wordweft.core.align.weft.hmm import REACH
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.rescoring import FEATURES
from wordweft.core.align.weft.shard import Shard, ShardSide, cut
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import TrustedMatches
from wordweft.core.links.links import Link
from wordweft.core.work import Work, shared_out, waiting

# What the tables are laid out by. A project stores these, and refuses a model that has others.
CONSTANTS = {
    "parts": [-n if part.is_ending else n for part in vocabulary.AFFIXES for n in part[:2]],
    "function words": vocabulary.FUNCTION_WORDS,
    "kinds": vocabulary.KINDS,
    "endings": vocabulary.ENDINGS,
    "shortest inflected": vocabulary.SHORTEST_INFLECTED,
    "reach": REACH,
    "features": FEATURES,
}


@dataclass(frozen=True, eq=False, repr=False)
class WeftModel:
    parameters: Parameters

    def __repr__(self) -> str:
        return "<Model: Weft>"

    def given(self, matches: TrustedMatches) -> "WeftModel":
        return _GivenMatches(self.parameters, matches)

    def align(self, corpus: Corpus, threads: int | None = None) -> Work[Decoded]:
        shards = yield from waiting("Aligning", 0, lambda: self._shards(corpus))
        yield from waiting("Aligning", 0, lambda: self.parameters.tables)
        decoded = DecodedPairs()
        yield from shared_out("Aligning", self._decode, shards, decoded.add, threads)
        return decoded.whole()

    def explain(self, pair: Corpus, links: Sequence[Link], reverse: bool = False) -> Explanation:
        (shard,) = self._shards(pair)
        return explain(self.parameters, pair, shard, links, reverse)

    def _matches(self) -> TrustedMatches | None:
        return None

    def _shards(self, corpus: Corpus) -> list[Shard]:
        source = ShardSide.of(corpus.source, self.parameters.source.vocabulary)
        target = ShardSide.of(corpus.target, self.parameters.target.vocabulary)
        return cut(source, target, self._matches())

    def _decode(self, shard: Shard) -> Decoded:
        decoded = decode(self.parameters, shard, settled_e_step(self.parameters, shard))
        shard.put_away()
        return decoded


@dataclass(frozen=True, eq=False, repr=False)
class _GivenMatches(WeftModel):
    """For one text only, and never stored."""

    matches: TrustedMatches

    def _matches(self) -> TrustedMatches:
        return self.matches
