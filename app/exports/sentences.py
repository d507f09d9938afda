"""Paired sentences as files: beads by their numbers, a translation memory, or a table.

What a project needs is imported only for the last two.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordweft.app.exports.export import ExportOptions, Files, table_path
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.inputs import Input, refuse_to_overwrite
from wordweft.core.formats.corpora.beads import PairedText
from wordweft.core.formats.documents.finding import DocumentFiles
from wordweft.core.formats.files.output import check_writable, write_files
from wordweft.core.formats.options import ReadOptions
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Work, portion


class Plan(NamedTuple):
    found: Sequence[DocumentFiles]
    beads: list[Path]  # a file for each document, or none
    out: Path | None


def plan(found: Sequence[DocumentFiles], folder: Path | None, out: Path | None) -> Plan:
    """Refuse now, not after the work, what could not be written."""
    if folder and folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --beads the name of a folder.")
    beads = [folder / f"{n + 1}.txt" for n in range(len(found))] if folder else []
    if out and not _is_tmx(out):
        out = table_path(out, "pairs.tsv")
    if out and out.resolve() in map(Path.resolve, beads):
        raise InputError(f"--beads writes {out} too. Give --out another name.")
    outputs = [*beads, *filter(None, [out])]
    refuse_to_overwrite(outputs, [Input.at(file) for each in found for file in each.files])
    for path in outputs:
        check_writable(path)
    return Plan(found, beads, out)


def write_beads(plan: Plan, paired: Sequence[PairedText]) -> Work[None]:
    return write_files(_bead_files(plan, paired))


def export(
    plan: Plan, paired: Sequence[PairedText], options: ExportOptions, threads: int | None
) -> Work[list[Notice]]:
    """Write the pairs as a project of them would be exported, and any beads with them."""
    from wordweft.app.exports.preparing import prepare
    from wordweft.app.workflows import reading, writing

    assert plan.out
    found = [each._replace(paired=own) for each, own in zip(plan.found, paired, strict=True)]
    project = yield from portion(reading.read_found(found, [], threads), 0, 0.5)
    kind = EXPORTS["tmx" if _is_tmx(plan.out) else "pairs"]
    made = yield from portion(prepare(kind, project, plan.out, options), 0.5, 0.5)
    yield from portion(writing.write(project, {**made.files, **_bead_files(plan, paired)}), 0.5, 1)
    return [*project.reading_notices(), *made.notices]


def _is_tmx(path: Path) -> bool:
    return path.suffix.lower() in EXPORTS["tmx"].suffixes


def _bead_files(plan: Plan, paired: Sequence[PairedText]) -> Files:
    documents = zip(plan.beads, paired, plan.found, strict=False)
    return {path: _bead_lines(own, each.options) for path, own, each in documents}


def _bead_lines(paired: PairedText, options: ReadOptions) -> Iterator[str]:
    """A bead a line, as `3,4<TAB>3`. Sentences that came a line each go by those lines, from 0."""
    numbers = [
        side.origins if options.sentence_per_line else range(len(side.sentences))
        for side in paired.text.sides
    ]
    for bead in paired.pairing.beads():
        cells = [
            ",".join(str(own[n]) for n in side) for own, side in zip(numbers, bead, strict=True)
        ]
        yield "\t".join(cells[:: -1 if options.swap else 1]) + "\n"
