"""Wordweft from a notebook. Each step gives a new project and leaves the old one as it was.

Bad input raises `InputError`. Notices arrive as `NoticeWarning`s.
"""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordweft.app.exports.export import ExportOptions, destination
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.project import Project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.views.classes.view import open_classes, staleness, unscored_view
from wordweft.app.workflows import imports, pipeline, writing
from wordweft.app.workflows.correcting import checked_as
from wordweft.app.workflows.measuring import measure
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.clustering import Perplexities
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.formats.options import ReadOptions
from wordweft.core.links.links import Link
from wordweft.core.links.scoring import Score
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import finish

FilePath = str | os.PathLike[str]


class NoticeWarning(UserWarning):
    """Something worth knowing that stopped nothing, such as a guessed encoding."""


class LinkedWords(NamedTuple):
    source: str
    target: str
    confidence: float


def read(*paths: FilePath, options: ReadOptions | None = None) -> Project:
    """A corpus from two files (source, then target), or from one that holds both sides."""
    project = finish(pipeline.read([Path(path) for path in paths], options))
    _warn(project.origin.notices)
    return project


def align(
    project: Project,
    settings: AlignSettings | None = None,
    *,
    using: Project | None = None,
    threads: int | None = None,
) -> Project:
    """The project with a new run of links: trained on it, or by the model of `using`."""
    if using is None:
        run = finish(pipeline.train(project, settings or AlignSettings(), threads))
    else:
        settings = settings or using.require_run().alignment.settings
        run = finish(pipeline.align_using(project, using, settings, threads))
    _warn(run.alignment.notices)
    return project.with_run(run)


def cluster(
    project: Project, settings: ClusterSettings | None = None, *, threads: int | None = None
) -> Project:
    """The project with new word classes. It is aligned first if that is needed."""
    settings = settings or ClusterSettings()
    if project.run is None and settings.monolingual:
        project = project.with_run(pipeline.without_links(project))
    elif project.run is None:
        project = align(project, threads=threads)
    grouping = finish(pipeline.group(project, settings, threads))
    _warn([*grouping.clustering.notices, *map(Notice, filter(None, [project.left_out]))])
    return project.with_grouping(project.require_run().key, grouping)


def correct(project: Project, row: int, links: Iterable[tuple[int, int] | Link]) -> Project:
    """The project with that pair checked, with just these (source, target) links, all from 0."""
    row = project.require_row(row)
    review = checked_as(project.edits.review(row), project.model_links_in(row), links)
    return project.with_review(row, review)


def linked_words(project: Project, row: int) -> list[LinkedWords]:
    """The links of one pair, counted from 0, with the user's corrections."""
    project.require_run()
    row = project.require_row(row + len(project.corpus) if row < 0 else row)
    source, target = project.corpus.source.tokens(row), project.corpus.target.tokens(row)
    return [LinkedWords(source[i], target[j], p) for i, j, p, _ in project.links_in(row)]


def word_classes(project: Project, side: SideName = "source") -> dict[int, list[str]]:
    """Each class's words, commonest first, under its number in class files."""
    if side not in SIDES:
        raise InputError(f"The side is 'source' or 'target', not {side!r}.")
    classes = finish(unscored_view(project)).side(side)
    _warn(map(Notice, filter(None, [project.left_out, finish(staleness(project))])))
    return {number + FIRST_CLASS: classes.words(number) for number in classes.numbers}


def score_classes(project: Project) -> Perplexities:
    """The perplexities of the classes on the links as they now stand, with the user's moves."""
    return finish(open_classes(project)).clustering.perplexity


def score(
    project: Project, gold: FilePath, *, base: int | None = None, swapped: bool | None = None
) -> Score:
    """Precision, recall, F and AER of the current run against a file of gold links."""
    standard, notices = finish(imports.gold(project, Path(gold), base, swapped))
    found, left_out = measure(project, standard)
    _warn([*notices, *left_out])
    return found


def export(
    project: Project, format: str, path: FilePath, options: ExportOptions | None = None
) -> list[Path]:
    """Write one of the formats of `wordweft export`, and give the files that were written."""
    if format not in EXPORTS:
        raise InputError(f"There is no format {format!r}. Choose {', '.join(EXPORTS)}.")
    with destination(path) as place:
        made = finish(EXPORTS[format].prepare(project, place, options or ExportOptions()))
        finish(writing.write(project, made.files, outdated=made.outdated))
    _warn(made.notices)
    return list(made.files)


def open_project(path: FilePath) -> Project:
    """A project that the window, a command or `save_project` saved."""
    return finish(ProjectFile.open(Path(path)))[1]


def save_project(project: Project, path: FilePath) -> None:
    """Write a `.weft` file. A project there is not replaced if any of its work would be lost."""
    finish(writing.save(project, Path(path)))


def _warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        warnings.warn(str(notice), NoticeWarning, stacklevel=3)
