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
    cell_weights: Weights = ()  # `terms` says what the terms are
    offer_weights: Weights = ()


TUNED: Final = Constants(
    alpha=25.0,  # or less, in a small corpus
    penalty=2.2,
    persistence=3.4,
    cell_weights=(
        ("bias", 0.5),
        ("small_corpus", 0.08),
        ("posterior", 0.75),
        ("rivals", -0.6),
        ("best_rivals", -0.41),
        ("swaps", 0.75),
        ("word_with_punctuation", -2.17),
        ("frequency", -0.04),
        ("unlike_frequency", -0.28),
        ("fertility", 0.72),
    ),
    offer_weights=(
        ("bias", -4.73),
        ("small_corpus", 0.21),
        ("leaning", 1.33),
        ("length_ratio", 0.93),
        ("linked_elsewhere", -0.89),
        ("distance", -0.96),
        ("second_head", -1.03),
        ("faces_head", 0.39),
        ("head_ends_phrase", 0.45),
        ("frequency", -0.16),
        ("null_odds", 0.35),
        ("mutual_head", 1.18),
        ("head_frequency", 0.11),
        ("head_length", -0.72),
        ("head_fertility", -0.7),
        ("host_frequency", -0.36),
        ("host_length", 0.88),
        ("host_fertility", -1.3),
        ("host_ending", 1.38),
        ("host_short_ending", 2.7),
        ("host_beginning", 1.58),
    ),
)
