"""What every export shares: which pairs it covers, and what its reader must be told."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np

from wordweft.app.exports.export import Export, ExportOptions
from wordweft.app.exports.registry import ExportFormat
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.views.classes.view import staleness
from wordweft.app.workflows.flags import flag_notice
from wordweft.app.workflows.narrowing import narrowed
from wordweft.core.align.alignment import Alignment
from wordweft.core.arrays import Longs
from wordweft.core.formats.links.ids import IDS
from wordweft.core.formats.links.wpt import own_ids
from wordweft.core.messages import InputError, Notice
from wordweft.core.ragged import Selection, Texts
from wordweft.core.text.text import Text
from wordweft.core.work import Work

WHOLE = "This is of the whole corpus, not of the sub-corpus on view."


def prepare(
    kind: ExportFormat, project: Project, path: Path, options: ExportOptions
) -> Work[Export]:
    if options.only and "only" not in kind.options:
        raise InputError(f"{kind.title} cannot be limited to the checked pairs.")
    if options.where and "where" not in kind.options:
        raise InputError(f"{kind.title} cannot be limited to a sub-corpus.")
    if kind.needs_translation and project.is_one_sided:
        raise InputError(
            f"This text has one language, and the export “{kind.title}” needs a translation too. "
            "Its classes, or the corpus as a table, can be exported."
        )
    module, function = kind.function.rsplit(".", 1)
    make = getattr(import_module(f"{__package__}.{module}"), function)
    was_narrowed, project = bool(project.subcorpus), narrowed(project, options.where)
    if options.only:
        covered = only_checked(project, kind.distinct_ids)
    else:
        covered = project if kind.counts else only_in_view(project, kind.distinct_ids)
    options = replace(options, min_count=options.min_count or kind.usual_count)
    export: Export = yield from make(covered, path, options)
    # A part of the corpus needs its ids, which the text's own formats hold.
    if not kind.counts and (options.only or (project.subcorpus and kind.needs != "text")):
        main = next(iter(export.files))
        ids = path / IDS if main.parent == path else path.with_name(f"{path.stem}.{IDS}")
        labels = map(project.text.label, _rows(project, bool(options.only)).tolist())
        export = replace(export, files={**export.files, ids: (f"{each}\n" for each in labels)})
    told = [project.narrowing or WHOLE * was_narrowed, covered.left_out if kind.counts else ""]
    told.append(flag_notice(project))
    if kind.needs != "text" and project.run and not options.only:
        told.append(project.behind(project.run))
    if kind.needs == "classes":
        told.append((yield from staleness(project)))
    return replace(export, notices=(*export.notices, *map(Notice, filter(None, told))))


def only_checked(project: Project, distinct_ids: bool = False) -> Project:
    """A project of the checked pairs alone, under the labels that they have in the whole."""
    checked, rows = project.checked_pairs(), _rows(project, checked=True)
    if not len(rows):
        which = " of the sub-corpus" * bool(project.subcorpus)
        raise InputError(f"No pair{which} is checked yet, so there is nothing to export.")
    text = _text_of(project, rows, distinct_ids)
    links = checked.links.take(np.searchsorted(checked.rows, rows))
    run = Run.of(text, Alignment.given(links), checked.name)
    return Project(
        text, project.documents, (run,), project.edits, lexicon_edits=project.lexicon_edits
    )


def only_in_view(project: Project, distinct_ids: bool = False) -> Project:
    """The same for the pairs of its sub-corpus."""
    if not project.subcorpus:
        return project
    text = _text_of(project, rows := _rows(project, checked=False), distinct_ids)
    if project.run is None:
        return Project(text, project.documents, edits=project.edits)
    whole = project.own_links.alignment
    part = Alignment.gathered([(whole, Selection(rows, np.arange(len(rows))))], len(rows))
    run = Run.of(text, replace(part, model=whole.model))
    return Project(text, project.documents, (run,), project.edits)


def _rows(project: Project, checked: bool) -> Longs:
    rows = project.checked_pairs().rows if checked else np.arange(len(project.text))
    return rows[project.in_view[rows]]


def _text_of(project: Project, rows: Longs, distinct_ids: bool) -> Text:
    batch = project.text.take(rows)
    # An id that is distinct only among these pairs would name another pair of the whole.
    numbered = distinct_ids and own_ids(project.corpus) is None
    labels = (str(row + 1) if numbered else project.text.label(row) for row in rows.tolist())
    corpus = replace(batch.corpus, ids=Texts.of(labels))
    return Text.of(replace(batch, corpus=corpus), project.text.splitting)
