"""Pairing the sentences of two files: by their ids where they have them, and else in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wordweft.core.corpus.drift import find_parting
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.metadata import Columns
from wordweft.core.formats.rows import RawPairs
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.words.lines import Lines


@dataclass
class RawSide:
    """One file's side of a corpus."""

    texts: Lines = field(default_factory=Lines)
    ids: list[str] = field(default_factory=list)  # one for each text, or none
    metadata: Columns = field(default_factory=dict)
    layers: Columns = field(default_factory=dict)

    def add(self, label: str, text: str) -> None:
        self.ids.append(label)
        self.texts.append(text)


class PairingNeeded(InputError):
    """The files are out of step from about `row`, and can be read as running text."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


class UnequalFiles(PairingNeeded):
    """Two files differ in length. `rows` has both as they are, to be shown side by side."""

    def __init__(self, message: str, rows: RawPairs, row: int) -> None:
        super().__init__(message, row)
        self.rows = rows


class OneSide(InputError):
    """A file has one language. It can be read with `one_sided`."""


def paired(
    files: Sequence[InputFile],
    source: RawSide,
    target: RawSide | None = None,
    *,
    unit: str = "sentence",
    one_sided: bool = False,
) -> RawPairs:
    """The pairs, in the source's order. A `unit` is what the files count their sentences in."""
    if target is None:
        if not one_sided:
            raise OneSide(
                f"{files[0].name} holds only one side of a corpus. Give the file of its "
                "translation too, or one file with both sides, parted by a tab or by ' ||| ' "
                "(or say --format csv)."
            )
        rows = RawPairs((files[0].name, "target"), source.texts)
        rows.metadata, rows.layers = source.metadata, (source.layers, {})
        rows.target.pad(len(rows))
        rows.label(source.ids)
        return rows
    rows = RawPairs((files[0].name, files[1].name), source.texts, target.texts)
    counts = len(source.texts), len(target.texts)
    if (order := _order_by_id(source.ids, target.ids)) is not None:
        rows.target = target.texts.take(order)
        for columns in target.metadata, target.layers:
            columns.update({name: lines.take(order) for name, lines in columns.items()})
    elif any(file.cut for file in files):
        rows.source.cut(min(counts))
        rows.target.cut(min(counts))
    elif any(source.ids) and any(target.ids) and source.ids != target.ids:
        if counts[0] != counts[1]:
            raise _unequal(files, rows, unit)
        row = next(row for row, label in enumerate(source.ids) if label != target.ids[row])
        if len(shifts(source.ids, target.ids)) > 1:
            raise InputError(
                f"{files[0].name} and {files[1].name} share most of their ids, but each lacks some "
                f"(first at {unit} {row + 1}). Give both files the same {unit}s."
            )
        text = (
            f"{files[0].name} and {files[1].name} do not have the same sentence ids (first at "
            f"pair {row + 1}), so their sentences were paired in order."
        )
        rows.notices.append(Notice(text, (row,)))
    elif not (rows.source.trim(min(counts)) and rows.target.trim(min(counts))):
        raise _unequal(files, rows, unit)
    rows.label((source.ids if any(source.ids) else target.ids)[: len(rows)])
    rows.metadata, rows.layers = _of_both(files, source, target), (source.layers, target.layers)
    return rows


def _of_both(files: Sequence[InputFile], source: RawSide, target: RawSide) -> Columns:
    """A field in which the files differ is kept of each, under the file's name or its number."""
    both = source.metadata.keys() & target.metadata.keys()
    differing = {
        name for name in both if list(source.metadata[name]) != list(target.metadata[name])
    }
    marks = ("1", "2") if files[0].name == files[1].name else (files[0].name, files[1].name)
    return {
        name + f" ({mark})" * (name in differing): lines
        for mark, side in zip(marks, (source, target), strict=True)
        for name, lines in side.metadata.items()
    }


def shifts(source_ids: list[str], target_ids: list[str]) -> set[int]:
    """How far the shared ids have moved from one file to the other, if most ids are shared."""
    first, second = (
        {label: row for row, label in enumerate(ids) if label} for ids in (source_ids, target_ids)
    )
    shared = first.keys() & second.keys()
    distinct = len(first) + len(second) == sum(map(bool, source_ids + target_ids))
    if not distinct or 2 * len(shared) <= min(len(first), len(second)):
        return set()
    return {second[label] - first[label] for label in shared}


def _order_by_id(source_ids: list[str], target_ids: list[str]) -> list[int] | None:
    """The target sentence for each source sentence, if both have the same ids in another order."""
    if source_ids == target_ids:
        return None
    places = {label: place for place, label in enumerate(target_ids)}
    if len(places) == len(target_ids) == len(source_ids) and places.keys() == set(source_ids):
        return [places[label] for label in source_ids]
    return None


def _unequal(files: Sequence[InputFile], rows: RawPairs, unit: str) -> UnequalFiles:
    first, second = (f.path if files[0].name == files[1].name else f.name for f in files[:2])
    row = find_parting(rows.source.sizes(), rows.target.sizes())
    return UnequalFiles(
        f"{first} has {counted(len(rows.source), unit)} but {second} has {len(rows.target):,}. "
        f"They seem to part at about {unit} {row + 1:,}. Have their sentences paired "
        f"(--documents), or add or remove the odd {unit}s.",
        rows,
        row,
    )
