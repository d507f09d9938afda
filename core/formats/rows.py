"""What a reader returns: the text of each pair, not yet split into tokens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.metadata import Columns
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.written_links import WrittenLinks
from wordweft.core.messages import Notice
from wordweft.core.words.lines import Lines
from wordweft.core.work import Work

ROWS_PER_REPORT = 2000


class WordListOptions(ReadOptions):
    """For a dictionary: its first columns are its sides, however short, and nobody is asked."""


@dataclass
class RawPairs:
    names: tuple[str, str] = ("source", "target")
    source: Lines = field(default_factory=Lines)
    target: Lines = field(default_factory=Lines)
    ids: Lines | None = None
    metadata: Columns = field(default_factory=dict)  # the last rows of a column may be missing
    layers: tuple[Columns, Columns] = field(default_factory=lambda: ({}, {}))  # token for token
    source_tokens: Lines | None = None  # of a glossed text, with spaces between them
    is_exported: bool = False  # by us, so its text is as it should be
    links: WrittenLinks | None = None
    choices: Choices = field(default_factory=Choices)
    notices: list[Notice] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.source)

    def add(self, source: str, target: str) -> None:
        self.source.append(source)
        self.target.append(target)

    def label(self, ids: Iterable[str]) -> None:
        """Keep the ids, if there are any. A pair that lacks one goes by its number."""
        labels = [label.strip() for label in ids]
        if any(labels):
            self.ids = Lines.of(label or str(row + 1) for row, label in enumerate(labels))

    def check_lengths(self, name: str) -> None:
        for lines in (self.source, self.target):
            if max(map(len, lines.blocks), default=0) > limits.LINE_LENGTH:
                for row, text in enumerate(lines):
                    if len(text) > limits.LINE_LENGTH:
                        raise limits.too_long(f"{name}, pair {row + 1}")


Reader = Callable[[Sequence[InputFile], ReadOptions], Work[RawPairs]]
