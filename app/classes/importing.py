"""Another tool's classes: mkcls, ClusterCat or Brown files, one for either side or for both."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wordweft.app import pipeline
from wordweft.app.project import Project
from wordweft.app.runs import Grouping
from wordweft.core.cluster import engine
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Side, SideName
from wordweft.core.formats.classes import read_classes
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Work


def import_classes(
    project: Project,
    paths: Mapping[SideName, Path],
    settings: ClusterSettings,
    improve: bool,
    threads: int | None = None,
    test: Project | None = None,
) -> Work[Grouping]:
    """As a start for clustering or, without `improve`, as they stand; scored like our own."""
    start, notices = {}, []
    for name, path in paths.items():
        start[name], told = _labels(project.corpus.side(name), path)
        notices += told
    origin = " + ".join(path.name for path in paths.values())
    if improve:
        grouping = yield from pipeline.group(project, settings, threads, start=start, test=test)
        grouping = replace(grouping, origin=f"From {origin}")
    else:
        task = replace(
            pipeline.cluster_task(project, settings, threads, test), start=start, pins={}
        )
        grouping = Grouping((yield from engine.imported(task)), origin, test=task.test)
    clustering = replace(grouping.clustering, notices=(*notices, *grouping.clustering.notices))
    return replace(grouping, clustering=clustering)


def sized_by(paths: Mapping[SideName, Path], settings: ClusterSettings) -> ClusterSettings:
    """Settings that leave the number of classes to the file, on each side that has one."""
    return replace(
        settings,
        source_classes=None if "source" in paths else settings.source_classes,
        target_classes=None if "target" in paths else settings.target_classes,
    )


def _labels(side: Side, path: Path) -> tuple[dict[str, int | str], list[Notice]]:
    written, notices = read_classes(path)
    # Other tools keep case: where ours is folded, the lowercase spelling speaks for the word.
    labels = {word.lower(): number for word, number in written.items()} | written
    if not any(word in side.id_of for word in labels):
        raise InputError(f"No word of {path.name} is in {side.name}. Is it for the other side?")
    return labels, notices
