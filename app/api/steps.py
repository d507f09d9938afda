"""Read, align, cluster, score, export and save."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordweft.app.api.calling import FilePath, paths_of, provide, warn, with_keywords
from wordweft.app.exports.export import ExportOptions, destination
from wordweft.app.exports.preparing import prepare
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.project import Project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.views.classes.view import open_classes
from wordweft.app.workflows import encoder, imports, pipeline, reading, writing
from wordweft.app.workflows.measuring import measure
from wordweft.app.workflows.narrowing import Where, narrowed
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.clustering import Perplexities
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.formats.options import ReadOptions
from wordweft.core.links.scoring import Score
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def read(*paths: FilePath, options: ReadOptions | None = None, **settings: Any) -> Project:
    """A corpus from two files (source, then target), from files that hold both, or a folder."""
    options = provide(with_keywords(options or ReadOptions(), settings))
    project = finish(reading.read(paths_of(paths), options))
    warn(project.reading_notices())
    return project


def from_pairs(
    pairs: Iterable[Sequence[str | Sequence[str]] | Mapping[str, Any]],
    options: ReadOptions | None = None,
    **settings: Any,
) -> Project:
    """A corpus from (source, target) strings, which are split, or from lists of tokens.

    A pair may also be a dict with the keys `source` and `target`.
    """
    if not isinstance(pairs, Iterable):
        raise InputError(f"Give a list of (source, target) pairs, not {pairs!r}.")
    sides: Iterable[Any] = (
        [p.get(name) for name in SIDES] if isinstance(p, Mapping) else p for p in pairs
    )
    project = finish(reading.from_pairs(sides, with_keywords(options or ReadOptions(), settings)))
    warn(project.reading_notices())
    return project


def align(
    project: Project,
    settings: AlignSettings | None = None,
    *,
    using: Project | None = None,
    threads: int | None = None,
    **keywords: Any,
) -> Project:
    """The project with a new run of links: trained on it, or by the model of `using`."""
    base = settings or (using.require_run().settings if using else AlignSettings())
    if "threshold" in keywords:
        keywords.setdefault("symmetrise", "posterior")
    settings = with_keywords(base, keywords)
    settings = provide(settings, download=False)
    known = replace(project, evidence=using.evidence) if using else project
    if settings.encoder and (coming := encoder.forecast(known, settings, threads)).pairs:
        provide(settings, download="encoder" in keywords or not known.evidence)
        warn([coming.advice("encoder_budget=")] * coming.is_long)
    if using is None:
        run = finish(pipeline.train(project, settings, threads))
    else:
        run = finish(pipeline.align_using(project, using, settings, threads))
    warn(project.notices_of(run))
    return project.with_run(run)


def cluster(
    project: Project,
    settings: ClusterSettings | None = None,
    *,
    classes: int | tuple[int, int] | None = None,
    threads: int | None = None,
    **keywords: Any,
) -> Project:
    """The project with new word classes. It is aligned first if that is needed."""
    if classes is not None:
        counts = classes if isinstance(classes, tuple | list) else (classes, classes)
        if len(counts) != 2:
            raise InputError("Give one number of classes, or two: the source's and the target's.")
        keywords = {"source_classes": counts[0], "target_classes": counts[1]} | keywords
    settings = with_keywords(settings or ClusterSettings(), keywords)
    if project.run is None and (settings.monolingual or project.is_one_sided):
        project = project.with_run(pipeline.without_links(project))
    elif project.run is None:
        project = align(project, threads=threads)
    grouping = finish(pipeline.group(project, settings, threads))
    warn([*grouping.clustering.notices, project.left_out])
    return project.with_grouping(project.require_run().key, grouping)


def score_classes(project: Project) -> Perplexities:
    """The perplexities of the classes on the links as they now stand, with the user's moves."""
    return finish(open_classes(project)).clustering.perplexity


def score(
    project: Project,
    gold: FilePath | None = None,
    *,
    base: int | None = None,
    swapped: bool | None = None,
    where: Where = None,
    colleague: str | None = None,
) -> Score:
    """The current run against a file of gold, or a colleague's checked pairs.

    With neither, against the project's gold, or else its own checked pairs.
    """
    standard = project.gold or project.checked_pairs()
    if colleague is not None and gold is not None:
        raise InputError("Give either a file of gold or a colleague, not both.")
    if colleague is not None:
        standard = project.team.require(colleague).checked_pairs(project.text)
    if gold is not None:
        standard, notices = finish(imports.gold(project, Path(gold), base, swapped))
        warn(notices)
    found, left_out = measure(narrowed(project, where), standard)
    warn(left_out)
    return found


def export(
    project: Project,
    format: str,
    path: FilePath,
    options: ExportOptions | None = None,
    *,
    where: Where = None,
    **settings: Any,
) -> list[Path]:
    """Write one of the formats of `wordweft export`, and give the files that were written."""
    if format not in EXPORTS:
        raise InputError(f"There is no format {format!r}. Choose {', '.join(EXPORTS)}.")
    options = with_keywords(options or ExportOptions(), settings)
    options = replace(options, where=where or options.where)
    with destination(path) as place:
        made = finish(prepare(EXPORTS[format], project, place, options))
        finish(writing.write(project, made.files, outdated=made.outdated))
    warn(made.notices)
    return list(made.files)


def open_project(path: FilePath) -> Project:
    """A project that the window, a command or `save_project` saved."""
    return finish(pipeline.caught_up(finish(ProjectFile.open(Path(path)))[1]))


def save_project(project: Project, path: FilePath) -> None:
    """Write a `.weft` file. A project there is not replaced if any of its work would be lost."""
    finish(writing.save(project, Path(path)))
