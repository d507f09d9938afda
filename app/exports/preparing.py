"""What every export shares: which pairs it covers, and what its reader must be told."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions
from wordweft.app.exports.registry import ExportFormat
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.views.classes.view import staleness
from wordweft.app.workflows.flags import flag_notice
from wordweft.core.align.alignment import Alignment
from wordweft.core.formats.links.ids import IDS
from wordweft.core.formats.links.wpt import own_ids
from wordweft.core.messages import InputError, Notice
from wordweft.core.ragged import Texts
from wordweft.core.text.text import Text
from wordweft.core.work import Work


def prepare(
    kind: ExportFormat, project: Project, path: Path, options: ExportOptions
) -> Work[Export]:
    if options.only and "only" not in kind.options:
        raise InputError(f"{kind.title} cannot be limited to the checked pairs.")
    if kind.needs_translation and project.is_one_sided:
        raise InputError(
            f"This text has one language, and the export “{kind.title}” needs a translation too. "
            "Its classes, or the corpus as a table, can be exported."
        )
    module, function = kind.function.rsplit(".", 1)
    make = getattr(import_module(f"{__package__}.{module}"), function)
    covered = only_checked(project, kind.distinct_ids) if options.only else project
    options = replace(options, min_count=options.min_count or kind.usual_count)
    export: Export = yield from make(covered, path, options)
    if options.only and not kind.counts:
        main = next(iter(export.files))
        ids = path / IDS if main.parent == path else path.with_name(f"{path.stem}.{IDS}")
        labels = map(project.text.label, project.checked_pairs().rows.tolist())
        export = replace(export, files={**export.files, ids: (f"{each}\n" for each in labels)})
    told = [covered.left_out] if kind.counts else []
    told.append(flag_notice(project))
    if kind.needs != "text" and project.run and not options.only:
        told.append(project.behind(project.run))
    if kind.needs == "classes":
        told.append((yield from staleness(project)))
    return replace(export, notices=(*export.notices, *map(Notice, filter(None, told))))


def only_checked(project: Project, distinct_ids: bool = False) -> Project:
    """A project of the checked pairs alone, under the labels that they have in the whole."""
    checked = project.checked_pairs()
    if not (rows := checked.rows.tolist()):
        raise InputError("No pair is checked yet, so there is nothing to export.")
    batch = project.text.take(checked.rows)
    # An id that is distinct only among these pairs would name another pair of the whole.
    numbered = distinct_ids and own_ids(project.corpus) is None
    labels = (str(row + 1) if numbered else project.text.label(row) for row in rows)
    corpus = replace(batch.corpus, ids=Texts.of(labels))
    text = Text.of(replace(batch, corpus=corpus), project.text.splitting)
    run = Run.of(text, Alignment.given(checked.links), checked.name)
    return Project(text, project.documents, (run,), project.edits)
