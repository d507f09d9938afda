"""The alignment models on offer. Light to import: a model is loaded when it is used."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from wordweft.core.align.model import Trainer


@dataclass(frozen=True)
class ModelKind:
    title: str
    purpose: str
    module: str  # under wordweft.core.align
    stages: tuple[str, ...]
    schedule: tuple[int, ...]  # default iterations of each stage
    symmetrise: str = "grow-diag-final-and"

    def trainer(self) -> "Trainer":
        return cast("Trainer", import_module(f"wordweft.core.align.{self.module}"))


MODELS = {
    "weft": ModelKind(
        "Weft",
        "The most accurate and the fastest. It also learns from word beginnings and spelling.",
        "weft.training",
        ("Diagonal", "Word order"),
        (2, 3),
        symmetrise="posterior",
    ),
}
