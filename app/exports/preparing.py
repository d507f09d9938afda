"""What every export shares: which pairs it covers, and what its reader must be told."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from wordweft.app.exports.export import Export, ExportOptions
from wordweft.app.exports.links import id_lines
from wordweft.app.exports.registry import ExportFormat
from wordweft.app.project.edits import Edits
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.views.classes.view import staleness
from wordweft.core.align.alignment import Alignment
from wordweft.core.formats.links.ids import IDS
from wordweft.core.messages import InputError, Notice
from wordweft.core.texts import Texts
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
    if kind.needs == "classes":
        told.append((yield from staleness(project)))
    return replace(export, notices=(*export.notices, *map(Notice, filter(None, told))))


def only_checked(project: Project) -> Project:
    """A project of the checked pairs alone, under the labels that they have in the whole."""
    checked, corpus = project.checked_pairs(), project.corpus
    if not (rows := checked.rows.tolist()):
        raise InputError("No pair is checked yet, so there is nothing to export.")
    kept = np.isin(np.arange(len(corpus)), checked.rows)
    return Project(
        replace(corpus.only(kept), ids=Texts.of(map(corpus.label, rows))),
        project.origin,
        (Run(Alignment.given(checked.links), checked.name),),
        Edits(dict(enumerate(map(project.edits.review, rows)))),
    )
