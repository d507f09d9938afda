"""Bring other tools' and people's files into a project: links, gold, a dictionary, classes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path

from wordweft.app.pipeline import cluster_task
from wordweft.app.project import Gold, Project
from wordweft.app.runs import Grouping, Run
from wordweft.core.align.alignment import Alignment
from wordweft.core.cluster import engine
from wordweft.core.cluster.clustering import Labels
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Side, SideName
from wordweft.core.formats.classes import read_classes
from wordweft.core.formats.lexicons.dictionary import read_dictionary
from wordweft.core.formats.link_files import read_gold, read_links
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import Work


def links(project: Project, path: Path) -> Work[Run]:
    found = yield from read_links(path, project.corpus)
    return Run(Alignment.given(found), f"links from {path.name}")


def gold(
    project: Project, path: Path, base: int | None = None, swapped: bool | None = None
) -> Work[tuple[Gold, tuple[Notice, ...]]]:
    compared = project.run.alignment.links if project.run else None
    found = yield from read_gold(path, project.corpus, base, swapped, compared)
    return Gold(path.name, found.rows, found.links), found.notices


def dictionary(project: Project, path: Path) -> Work[tuple[tuple[str, str], ...]]:
    """The word pairs of a two-column file that the corpus has. A phrase pairs all its words."""
    entries = yield from read_dictionary(path, project.origin.splitting)
    source, target = project.corpus.source.id_of, project.corpus.target.id_of
    pairs = dict.fromkeys(pair for entry in entries for pair in product(*entry))
    known = tuple((e, f) for e, f in pairs if e in source and f in target)
    if not known or sum(f in source and e in target for e, f in pairs) > 2 * len(known):
        raise InputError(
            f"The entries of {path.name} do not fit this corpus. Its first column must be "
            "in the source language, and its second in the target language."
        )
    return known


def class_labels(project: Project, paths: Mapping[SideName, Path]) -> Labels:
    """The classes in a mkcls, ClusterCat or Brown file for each side that has one."""
    return {name: _labels(project.corpus.side(name), path) for name, path in paths.items()}


def classes(
    project: Project, paths: Mapping[SideName, Path], settings: ClusterSettings
) -> Work[Grouping]:
    """Another tool's classes as they stand, scored like our own."""
    task = replace(cluster_task(project, settings), start=class_labels(project, paths), pins={})
    clustering = yield from engine.imported(task)
    return Grouping(clustering, " + ".join(path.name for path in paths.values()))


def _labels(side: Side, path: Path) -> dict[str, int | str]:
    written = read_classes(path)
    # Other tools keep case: where ours is folded, the lowercase spelling speaks for the word.
    labels = {word.lower(): number for word, number in written.items()} | written
    if not any(word in side.id_of for word in labels):
        raise InputError(f"No word of {path.name} is in {side.name}. Is it for the other side?")
    return labels
