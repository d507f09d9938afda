"""Wordweft from a notebook. Each step gives a new project and leaves the old one as it was.

Bad input raises `InputError`. Notices arrive as `NoticeWarning`s.
"""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordweft.app import imports, pipeline
from wordweft.app.classes.view import open_classes
from wordweft.app.exports.export import ExportOptions, refuse_to_overwrite, write
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.models.measuring import measure
from wordweft.app.project import Project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.align.scoring import Score
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SideName
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.formats.options import ReadOptions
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
    _warn(grouping.clustering.notices)
    return project.with_grouping(project.require_run().key, grouping)


def linked_words(project: Project, row: int) -> list[LinkedWords]:
    """The links of one pair, counted from 0, with the user's corrections."""
    project.require_run()
    row = range(len(project.corpus))[row]
    source, target = project.corpus.source.tokens(row), project.corpus.target.tokens(row)
    return [LinkedWords(source[i], target[j], p) for i, j, p, _ in project.links_in(row)]


def word_classes(project: Project, side: SideName = "source") -> dict[int, list[str]]:
    """Each class's words, commonest first, under its number in class files."""
    classes = finish(open_classes(project)).side(side)
    return {number + FIRST_CLASS: classes.words(number) for number in classes.numbers}


def score(project: Project, gold: FilePath) -> Score:
    """Precision, recall, F and AER of the current run against a file of gold links."""
    standard, notices = finish(imports.gold(project, Path(gold)))
    _warn(notices)
    return measure(project.require_run(), standard)


def export(
    project: Project, format: str, path: FilePath, options: ExportOptions | None = None
) -> list[Path]:
    """Write one of the formats of `wordweft export`, and give the files that were written."""
    if format not in EXPORTS:
        raise InputError(f"There is no format {format!r}. Choose {', '.join(EXPORTS)}.")
    made = finish(EXPORTS[format].prepare(project, Path(path), options or ExportOptions()))
    finish(write(made.files, project.origin.paths))
    _warn(made.notices)
    return list(made.files)


def open_project(path: FilePath) -> Project:
    """A project that the window, a command or `save_project` saved."""
    return finish(ProjectFile.open(Path(path)))[1]


def save_project(project: Project, path: FilePath) -> None:
    """Write a `.weft` file. A project there that holds the user's own work is not replaced."""
    refuse_to_overwrite([Path(path)], project.origin.paths)
    finish(ProjectFile.create(Path(path), project))


def _warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        warnings.warn(str(notice), NoticeWarning, stacklevel=3)
