"""What a user can choose about an alignment. Light to import: `--help` reads it."""

from dataclasses import dataclass

SYMMETRISATIONS = {
    "posterior": "Links that the two directions together believe in",
    "grow-diag-final-and": "Agreed links, their neighbours, then links of two unlinked words",
    "grow-diag-final": "Agreed links, their neighbours, then links of any unlinked word",
    "grow-diag": "Agreed links and their neighbours",
    "intersect": "Only links that both directions make: fewer, and safer",
    "union": "Every link that either direction makes",
    "forward": "Each target word's best source word",
    "reverse": "Each source word's best target word",
}
LONGEST_PAIR = 10_000  # the most that max_length may be raised to


@dataclass(frozen=True)
class AlignSettings:
    model: str = "weft"
    schedule: tuple[int, ...] = ()  # iterations of each stage; empty for the model's own
    smoothing: bool = True  # the textbook models: False is plain EM
    max_length: int = 1000  # tokens a side; a longer pair gets no links
    symmetrise: str | None = None  # None for the model's own
    threshold: float = 0.5  # of `posterior`
