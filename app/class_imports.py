"""Another tool's classes, brought in from the window."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wordweft.app import imports, pipeline
from wordweft.app.project import Project
from wordweft.app.runs import Grouping
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SideName
from wordweft.core.work import Work


def import_classes(
    project: Project, paths: Mapping[SideName, Path], settings: ClusterSettings, improve: bool
) -> Work[Grouping]:
    """As they stand, or as a start. Either way a file decides its side's number of classes."""
    settings = replace(
        settings,
        source_classes=None if "source" in paths else settings.source_classes,
        target_classes=None if "target" in paths else settings.target_classes,
    )
    if not improve:
        return (yield from imports.classes(project, paths, settings))
    start = imports.class_labels(project, paths)
    grouping = yield from pipeline.group(project, settings, start=start)
    return replace(grouping, origin=f"From {' + '.join(path.name for path in paths.values())}")
