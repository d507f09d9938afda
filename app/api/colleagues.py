"""Annotate with colleagues: send pairs, merge their work, measure agreement, and settle."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordweft.app.api.calling import FilePath, paths_of, warn
from wordweft.app.api.tables import Rows, rows_of
from wordweft.app.project.project import Project
from wordweft.app.views import agreement as views
from wordweft.app.workflows import merging, sending, settling
from wordweft.core.tables.table import Table
from wordweft.core.work import finish


def send_pairs(
    project: Project,
    path: FilePath,
    rows: Iterable[int] | None = None,
    *,
    checked: bool = False,
    sample: int | None = None,
    seed: int = 0,
    to: str = "",
    links: sending.Start = "model",
    notes: bool = False,
) -> list[int]:
    """Write a project of those rows, or of the checked ones or a sample, and give the rows."""
    given = None if rows is None else np.array(list(map(project.text.require_row, rows)), np.int64)
    chosen = sending.chosen_rows(project, given, checked, sample, seed)
    warn(finish(sending.send(project, paths_of([path])[0], chosen, to, links, notes)))
    return chosen.tolist()


def merge_work(project: Project, theirs: Project | FilePath, name: str | None = None) -> Project:
    """The project with their checked links and notes, under `name` or the one it was sent to."""
    title = "That project"
    if not isinstance(theirs, Project):
        path: Path = paths_of([theirs])[0]
        title, theirs = path.name, finish(merging.open_theirs(path, None))
    merged, notices = finish(merging.merge(project, theirs, name, title))
    warn(notices[1:])
    return merged


def remove_colleague(project: Project, name: str) -> Project:
    """The project without their work. What was settled stays."""
    return merging.remove(project, name)


def agreement(project: Project) -> Rows:
    """A row for each two annotators."""
    return rows_of(views.agreement_table(project))


def disagreements(project: Project, colleague: str | None = None) -> Rows:
    """The pairs on which you and that colleague, or any, differ. Each has its `row`."""
    team = project.team
    chosen = team.colleagues if colleague is None else [team.require(colleague)]
    found = [(each, case) for each in chosen for case in views.disagreements(project, each)]
    table = Table("", views.DISAGREEMENTS, [views.disagreement_row(project, *own) for own in found])
    both = zip(found, rows_of(table), strict=True)
    return [{"row": case.row, **told} for (_, case), told in both]


def settle(
    project: Project, row: int, take: settling.Take, colleague: str | None = None
) -> Project:
    """The project with that pair checked with "mine", "theirs", or these (i, j) links."""
    return settling.settle(project, project.team.require(colleague), [row], take)
