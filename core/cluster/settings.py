"""What a user can choose about a clustering. Light to import: `--help` reads it."""

from dataclasses import dataclass

from wordweft.core.messages import InputError


@dataclass(frozen=True)
class Method:
    title: str
    purpose: str


# `engine.ALGORITHMS` has the function of each.
METHODS = {
    "hierarchical": Method(
        "Hierarchical", "The quickest: it places each word once, from the commonest down."
    ),
    "flat": Method("Flat", "Starts anywhere and moves words until no move helps."),
    "hybrid": Method("Hybrid", "Hierarchical, then flat from its result."),
    "annealed": Method(
        "Annealed", "The best classes: words wander, then settle by their use and their spelling."
    ),
}
FLAT_STARTS = {
    "random": "Words are dealt into the classes at random",
    "frequency": "The commonest words get a class each, and all the others share the last",
}
USUAL_CLASSES = 100
COMPARED_CLASSES = (100, 200, 300, 400)
MOST_SEEDS = 50  # of a comparison
MOST_CLASSES = 2000  # a side; the tables grow with its square
MOST_EFFORT = 100.0
MOST_HELD_OUT = 0.5


@dataclass(frozen=True)
class ClusterSettings:
    method: str = "annealed"
    source_classes: int | None = None  # None: USUAL_CLASSES, or fewer for a small vocabulary
    target_classes: int | None = None
    flat_start: str = "random"
    effort: float = 1.0  # of `annealed`: its sweeps, and so its time, grow in proportion
    min_count: int = 1  # rarer words do not shape the classes, and are placed afterwards
    target_bigrams: bool = False  # target words are also grouped by their own neighbours
    monolingual: bool = False  # each side alone, with no links
    held_out: float = 0.1  # the share of pairs; 0.1 is pairs 10, 20, 30, ...
    seed: int = 0
    pure: bool = False  # of `annealed`: no word shapes, and target bigrams only if asked for

    @property
    def uses_shapes(self) -> bool:
        return self.method == "annealed" and not self.pure

    def __post_init__(self) -> None:
        counts = [
            count for count in (self.source_classes, self.target_classes) if count is not None
        ]
        rules = {
            f"The method must be one of: {', '.join(METHODS)}.": self.method in METHODS,
            f"The start must be {' or '.join(FLAT_STARTS)}.": self.flat_start in FLAT_STARTS,
            "The number of classes must be at least 1.": all(count >= 1 for count in counts),
            f"The effort must be above 0 and at most {MOST_EFFORT:g}.": (
                0 < self.effort <= MOST_EFFORT
            ),
            "The minimum word count must be at least 1.": self.min_count >= 1,
            f"The held-out share must be from 0 to {MOST_HELD_OUT}.": (
                0 <= self.held_out <= MOST_HELD_OUT
            ),
            "The seed must be 0 or more.": self.seed >= 0,
        }
        for rule, kept in rules.items():
            if not kept:
                raise InputError(rule)
