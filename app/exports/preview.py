"""The first lines of an export, without writing it."""

from dataclasses import dataclass
from pathlib import Path

from wordweft.app.exports.export import ExportOptions
from wordweft.app.exports.preparing import prepare
from wordweft.app.exports.registry import ExportFormat
from wordweft.app.project.project import Project
from wordweft.core.formats.files.output import Chunks, as_bytes
from wordweft.core.messages import Notice
from wordweft.core.work import Work

LINES, LINE_LENGTH, ENOUGH_BYTES = 40, 300, 60_000
READABLE_FORM = {".xlsx": ".tsv"}


@dataclass(frozen=True)
class ExportPreview:
    names: tuple[str, ...]  # of all the files
    text: str  # how the first begins
    notices: tuple[Notice, ...]


def preview(
    project: Project, kind: ExportFormat, path: Path, options: ExportOptions
) -> Work[ExportPreview]:
    shown = path.with_suffix(READABLE_FORM.get(path.suffix, path.suffix))
    export = yield from prepare(kind, project, shown, options)
    names = tuple(path.name if file == shown else file.name for file in export.files)
    return ExportPreview(names, _beginning(next(iter(export.files.values()))), export.notices)


def _beginning(chunks: Chunks) -> str:
    data = b""
    for chunk in chunks:
        data += as_bytes(chunk)[:ENOUGH_BYTES]
        if len(data) >= ENOUGH_BYTES or data.count(b"\n") >= LINES:
            break
    lines = data.decode("utf-8-sig", errors="ignore").split("\n")[:LINES]
    return "\n".join(line[:LINE_LENGTH] for line in lines)
