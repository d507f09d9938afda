"""The tuned numbers that a model carries with it, so that it always gives the same links."""

from dataclasses import dataclass
from typing import Final

Weights = tuple[tuple[str, float], ...]  # of a logistic function, by the names of its terms


@dataclass(frozen=True)
class Constants:
    """The defaults are those of the models that stored none."""

    alpha: float = 15.0  # the links that a word needs before they count as much as its affixes'
    penalty: float = 1.0  # on a word's second link
    persistence: float = 1.0  # the reward for a link that the last pass had too
    cell_weights: Weights = ()  # `confidence` says what the terms are
    offer_weights: Weights = ()


TUNED: Final = Constants(
    alpha=25.0,  # or less, in a small corpus
    penalty=2.2,
    persistence=3.4,
    cell_weights=(
        ("bias", 0.5),
        ("small corpus", 0.08),
        ("posterior", 0.75),
        ("rivals", -0.6),
        ("best rivals", -0.41),
        ("swaps", 0.75),
        ("word with punctuation", -2.17),
        ("frequency", -0.04),
        ("unlike frequency", -0.28),
        ("fertility", 0.72),
    ),
    offer_weights=(
        ("bias", -4.73),
        ("small corpus", 0.21),
        ("leaning", 1.33),
        ("length ratio", 0.93),
        ("linked elsewhere", -0.89),
        ("distance", -0.96),
        ("second head", -1.03),
        ("faces head", 0.39),
        ("head ends phrase", 0.45),
        ("frequency", -0.16),
        ("null odds", 0.35),
        ("mutual head", 1.18),
        ("head's frequency", 0.11),
        ("head's length", -0.72),
        ("head's fertility", -0.7),
        ("host's frequency", -0.36),
        ("host's length", 0.88),
        ("host's fertility", -1.3),
        ("host's ending", 1.38),
        ("host's short ending", 2.7),
        ("host's beginning", 1.58),
    ),
)
