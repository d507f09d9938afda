"""What every export shares: which pairs it covers, and what its reader must be told."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions
from wordweft.app.exports.links import id_lines
from wordweft.app.exports.registry import ExportFormat
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.views.classes.view import staleness
from wordweft.app.workflows.flags import flag_notice
from wordweft.core.align.alignment import Alignment
from wordweft.core.formats.links.ids import IDS
from wordweft.core.messages import InputError, Notice
from wordweft.core.ragged import Texts
from wordweft.core.text.text import Text
from wordweft.core.work import Work

Maker = Callable[[Project, Path, ExportOptions], Work[Export]]


def prepare(
    kind: ExportFormat, make: Maker, project: Project, path: Path, options: ExportOptions
) -> Work[Export]:
    if options.only and "only" not in kind.options:
        raise InputError(f"{kind.title} cannot be limited to the checked pairs.")
    covered = only_checked(project) if options.only else project
    export = yield from make(covered, path, options)
    if options.only and not kind.counts:
        main = next(iter(export.files))
        ids = path / IDS if main.parent == path else path.with_name(f"{path.stem}.{IDS}")
        export = replace(export, files={**export.files, ids: id_lines(covered.corpus)})
    told = [covered.left_out] if kind.counts else []
    told.append(flag_notice(project))
    if kind.needs != "text" and project.run and not options.only:
        told.append(project.behind(project.run))
    if kind.needs == "classes":
        told.append((yield from staleness(project)))
    return replace(export, notices=(*export.notices, *map(Notice, filter(None, told))))


def only_checked(project: Project) -> Project:
    """A project of the checked pairs alone, under the labels that they have in the whole."""
    checked = project.checked_pairs()
    if not (rows := checked.rows.tolist()):
        raise InputError("No pair is checked yet, so there is nothing to export.")
    batch = project.text.take(checked.rows)
    corpus = replace(batch.corpus, ids=Texts.of(map(project.text.label, rows)))
    text = Text.of(replace(batch, corpus=corpus), project.text.splitting)
    run = Run.of(text, Alignment.given(checked.links), checked.name)
    return Project(text, project.documents, (run,), project.edits)
