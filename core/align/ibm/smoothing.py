"""The M-step's discounts and priors."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Smoothing:
    """With every field at 0 the M-step is plain EM. Priors are pseudocounts."""

    discount: float = 0.0  # the most that a word pair's count gives up to all target words
    translation: float = 0.0  # the prior on each t(· | e), for each target word
    position: float = 0.0  # the pooled curve's weight in each line of a and d
    common_lengths: int = 0  # lengths (l, m) with fewer pairs use the pooled curve alone
    jump: float = 0.0  # the share of the jump table that stays uniform
    fertility: float = 0.0  # the weight of all words' fertility in each word's
    insertion: float = 0.0  # the share of p1 that stays at its usual value


PLAIN = Smoothing()
SMOOTHED = Smoothing(
    discount=1.5,
    translation=0.0005,
    position=100.0,
    common_lengths=30,
    jump=0.3,
    fertility=10.0,
    insertion=0.9,
)
