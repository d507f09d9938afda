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
    alpha=25.0,
    penalty=1.6,
    persistence=2.6,
    cell_weights=(
        ("bias", 0.79),
        ("posterior", 0.75),
        ("rivals", -0.9),
        ("best rivals", -0.94),
        ("swaps", 0.67),
        ("word with punctuation", -1.94),
        ("frequency", -0.06),
        ("unlike frequency", -0.21),
        ("fertility", 0.78),
    ),
    offer_weights=(
        ("bias", -4.15),
        ("leaning", 1.64),
        ("length ratio", 0.79),
        ("linked elsewhere", -1.13),
        ("distance", -1.07),
        ("second head", -1.11),
        ("faces head", 0.38),
        ("head ends phrase", 0.44),
        ("frequency", -0.18),
        ("null odds", 0.3),
        ("mutual head", 0.78),
        ("head's frequency", 0.13),
        ("head's length", -0.63),
        ("head's fertility", -0.76),
        ("host's frequency", -0.33),
        ("host's length", 0.94),
        ("host's fertility", -1.16),
        ("host's ending", 1.49),
        ("host's short ending", 3.01),
        ("host's beginning", 1.55),
    ),
)
