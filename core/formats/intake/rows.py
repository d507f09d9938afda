"""What a reader returns: the text of each pair, not yet split into tokens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from wordweft.core.corpus.lines import Lines
from wordweft.core.formats.intake import limits
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.written_links import WrittenLinks
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Work

ROWS_PER_REPORT = 2000


@dataclass
class Rows:
    names: tuple[str, str] = ("source", "target")
    source: Lines = field(default_factory=Lines)
    target: Lines = field(default_factory=Lines)
    ids: Lines | None = None
    lemmas: tuple[Lines, Lines] | None = None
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


Reader = Callable[[Sequence[InputFile], ReadOptions], Work[Rows]]


def lone_file(file: InputFile) -> InputError:
    return InputError(
        f"{file.name} holds only one side of a corpus. Give the file of its translation too, "
        "or one file with both sides, parted by a tab or by ' ||| ' (or say --format csv)."
    )


def unequal(files: Sequence[InputFile], counts: Sequence[int], unit: str) -> InputError:
    first, second = (f.path if files[0].name == files[1].name else f.name for f in files[:2])
    return InputError(
        f"{first} has {counted(counts[0], unit)} but {second} has {counts[1]:,}. Each {unit} "
        "needs its translation at the same place in the other file: add or remove the odd ones."
    )


def pairing(
    files: Sequence[InputFile], source_ids: list[str], target_ids: list[str]
) -> tuple[Sequence[int], list[Notice]]:
    """The target sentence for each source sentence: by id if both have the same, else in turn."""
    places = {label: place for place, label in enumerate(target_ids)}
    if len(places) == len(target_ids) == len(source_ids) and places.keys() == set(source_ids):
        return [places[label] for label in source_ids], []
    if any(file.cut for file in files):
        return range(min(len(source_ids), len(target_ids))), []
    if len(source_ids) != len(target_ids):
        raise unequal(files, (len(source_ids), len(target_ids)), "sentence")
    differing = [row for row, label in enumerate(source_ids) if label != target_ids[row]]
    if not differing or not any(source_ids) or not any(target_ids):
        return range(len(source_ids)), []
    notice = Notice(
        f"{files[0].name} and {files[1].name} do not have the same sentence ids (first at pair "
        f"{differing[0] + 1}), so their sentences were paired in order.",
        (differing[0],),
    )
    return range(len(source_ids)), [notice]
