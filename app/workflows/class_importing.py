"""Another tool's classes: mkcls, ClusterCat or Brown files, one for either side or for both."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.app.workflows import pipeline
from wordweft.app.workflows.fitting import is_reversed
from wordweft.core.cluster import engine
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.formats.classes import read_classes
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Work

WELL_COVERED = 0.9


def import_classes(
    project: Project,
    paths: Mapping[SideName, Path],
    settings: ClusterSettings,
    improve: bool,
    threads: int | None = None,
    test: Project | None = None,
) -> Work[KeptClustering]:
    """As a start for clustering or, without `improve`, as they stand; scored like our own."""
    start, notices = {}, []
    for name, path in paths.items():
        start[name], told = _labels(project.corpus, name, path)
        notices += told
    origin = " + ".join(path.name for path in paths.values())
    if improve:
        grouping = yield from pipeline.group(project, settings, threads, start=start, test=test)
        grouping = replace(grouping, origin=f"From {origin}")
    else:
        task = yield from pipeline.cluster_task(project, settings, threads, test)
        given = yield from engine.imported(replace(task, start=start))
        grouping = pipeline.as_grouping(project, given, task.test)
        grouping = replace(grouping, origin=origin)
    clustering = replace(grouping.clustering, notices=(*notices, *grouping.clustering.notices))
    inputs = *map(Input.of, paths.values()), *(test.inputs if test else ())
    return replace(grouping, clustering=clustering, inputs=inputs)


def sized_by(paths: Mapping[SideName, Path], settings: ClusterSettings) -> ClusterSettings:
    """Settings that leave the number of classes to the file, on each side that has one."""
    return replace(
        settings,
        source_classes=None if "source" in paths else settings.source_classes,
        target_classes=None if "target" in paths else settings.target_classes,
    )


def _labels(
    corpus: Corpus, name: SideName, path: Path
) -> tuple[dict[str, int | str], list[Notice]]:
    (written, notices), side = read_classes(path), corpus.side(name)
    # Other tools tell The from the: our own spelling speaks for the word, so it comes last.
    spellings = sorted(written, key=lambda spelling: side.id_of.spelt(spelling) == spelling)
    labels = {side.id_of.spelt(text): written[text] for text in spellings if text in side.id_of}
    if is_reversed({name: written}, corpus):
        raise InputError(f"{path.name} has the words of the other side, not those of {side.name}.")
    if not labels:
        raise InputError(f"No word of {path.name} is in {side.name}. Is it for the other side?")
    covered = side.counts[[side.id_of[word] for word in labels]].sum() / side.counts.sum()
    if covered < WELL_COVERED:
        text = f"{path.name} covers {covered:.0%} of the {name}'s tokens. Wordweft placed the rest."
        notices.append(Notice(text))
    return labels, notices
