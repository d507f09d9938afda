"""How far to trust an encoder on one corpus. No gold is needed.

On a language that it knows, it foresees the links that the counts are sure of, and its two
directions settle on one partner for most words. The first alone would flatter it on a small
corpus, whose few sure links it has learned its metric from.
"""

from typing import Final, NamedTuple

import numpy as np

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import Matches, confidences_at
from wordweft.core.links.links import Links

SURE: Final = 0.8
NO_TRUST, FULL_TRUST = 0.2, 0.6  # of agreement times decisiveness
FEW_LINKS: Final = 50  # a pseudocount: the sure links of a tiny corpus are often wrong themselves
ENOUGH_LINKS: Final = 500


class Trust(NamedTuple):
    agreement: float  # the encoder's mean probability for the sure links
    decisiveness: float  # the share of the shorter side's words on which its directions agree
    links: int

    @property
    def weight(self) -> float:
        share = (self.agreement * self.decisiveness - NO_TRUST) / (FULL_TRUST - NO_TRUST)
        return round(min(max(share, 0.0), 1.0), 2)

    @property
    def is_hopeless(self) -> bool:
        return not self.weight and self.links >= ENOUGH_LINKS


def sure_links(candidates: Links) -> Links:
    return candidates.where(candidates.confidence > SURE)


def trust_in(matches: Matches, corpus: Corpus, sure: Links) -> Trust:
    mutual, encoded = matches.mutual(), matches.encoded
    foreseen = confidences_at(mutual, sure.within(encoded).keys())
    words = np.minimum(corpus.source.lengths, corpus.target.lengths)[encoded].sum()
    decisiveness = np.square(mutual.confidence).sum(dtype=float) / max(words, 1)
    agreement = (foreseen.sum(dtype=float) + FEW_LINKS) / (len(foreseen) + FEW_LINKS)
    return Trust(float(agreement), float(decisiveness), len(foreseen))
