"""What a user can choose about an alignment. Light to import: `--help` reads it."""

from dataclasses import dataclass, replace
from typing import Self

from wordweft.core.align.registry import MODELS
from wordweft.core.encoder.models import spelled_out
from wordweft.core.messages import InputError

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
    encoder: str | None = None  # a pretrained one: "labse", or a model's folder
    encoder_budget: int | None = None  # the most pairs to encode; None for all
    train_pairs: int | None = None  # the most pairs to train on; None for as many as fit

    @property
    def method(self) -> str:
        """The symmetrisation in force."""
        return self.symmetrise or MODELS[self.model].symmetrise

    def swapped(self) -> Self:
        """The same choice of links, once the sides are exchanged."""
        opposite = {"forward": "reverse", "reverse": "forward"}.get(self.method)
        return replace(self, symmetrise=opposite or self.symmetrise)

    def for_model_of(self, trained: "AlignSettings") -> Self:
        """The same choice of links, from a model that is trained already."""
        return replace(self, model=trained.model, schedule=trained.schedule, train_pairs=None)

    def completed(self) -> Self:
        """The same, checked, and with the model's own choices spelled out."""
        if self.model not in MODELS:
            raise InputError(f"There is no model {self.model!r}. Choose {', '.join(MODELS)}.")
        kind = MODELS[self.model]
        schedule = self.schedule or kind.schedule
        if len(schedule) != len(kind.stages) or min(schedule) < 0 or schedule[-1] < 1:
            raise InputError(
                f"The schedule of {kind.title} is a number of iterations for each of its stages "
                f"({', '.join(kind.stages)}), the last at least 1, such as "
                f"{','.join(map(str, kind.schedule))}."
            )
        if self.method not in SYMMETRISATIONS:
            choices = ", ".join(SYMMETRISATIONS)
            raise InputError(f"There is no symmetrisation {self.method!r}. Choose {choices}.")
        if not 1 <= self.max_length <= LONGEST_PAIR:
            raise InputError(f"The length limit must be from 1 to {LONGEST_PAIR:,} tokens.")
        if not 0 <= self.threshold <= 1:
            raise InputError("The threshold must be from 0 to 1.")
        encoder = spelled_out(self.encoder)
        if encoder and not kind.takes_encoder:
            raise InputError(f"{kind.title} cannot use an encoder. Only Weft can.")
        if self.encoder_budget is not None and self.encoder_budget < 1:
            raise InputError("The encoder's budget must be at least 1 pair.")
        if self.train_pairs is not None and self.train_pairs < 1:
            raise InputError("Train on at least 1 pair.")
        return replace(self, schedule=schedule, symmetrise=self.method, encoder=encoder)
