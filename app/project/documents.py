"""A document: the part of the text that came from one file, or one pair of files."""

from dataclasses import dataclass, field, replace
from typing import Self

from wordweft.app.project.inputs import Input
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.messages import Notice
from wordweft.core.text.departures import Departure


@dataclass(frozen=True, repr=False)
class Document:
    """How it was read. The project does not need its files again, and names no folder."""

    name: str = "Untitled"
    number: int = 0  # by which its segments know it
    files: tuple[str, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    format: str = ""
    tokenised: bool = True
    notices: tuple[Notice, ...] = ()  # their rows are segment ids
    seconds: float = 0.0
    encodings: tuple[str, ...] = ()
    choices: Choices = field(default_factory=Choices)
    inputs: tuple[Input, ...] = ()
    departures: tuple[Departure, ...] = ()

    def __repr__(self) -> str:
        return f"<Document {self.name}>"

    def swapped(self) -> Self:
        return replace(self, departures=tuple(each.swapped() for each in self.departures))
