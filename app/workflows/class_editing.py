"""What the user can do to a grouping: name a class, place words, or delete it."""

from collections.abc import Iterable
from dataclasses import replace

from wordweft.app.project.edits import Edits, Placement
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.core.corpus.corpus import SideName


def named(
    project: Project, grouping: KeptClustering, side: SideName, number: int, name: str
) -> Edits:
    edits = project.class_edits(grouping)
    if edits.name_of(side, number) == (name := " ".join(name.split())):
        return project.edits
    return project.edits.with_classes(grouping.key, edits.named(side, number, name))


def placed(
    project: Project,
    grouping: KeptClustering,
    side: SideName,
    words: Iterable[int],
    number: int,
    pinned: bool,
) -> Edits:
    """Put words in a class. One that is back where it was found, unpinned, leaves no trace."""
    spellings, own = project.corpus.side(side).words, project.corpus.side(side).id_of
    edits = project.class_edits(grouping)
    found_in = edits.after_merges(side, grouping.on(project.corpus).clustering.classes(side))
    chosen = {spellings[word]: word for word in words}
    others = [p for p in edits.placements if p.side != side or own.spelt(p.word) not in chosen]
    placements = [
        Placement(side, spelling, number, pinned)
        for spelling, word in chosen.items()
        if pinned or found_in[word] != number
    ]
    return project.edits.with_classes(
        grouping.key, replace(edits, placements=(*others, *placements))
    )


def without_grouping(project: Project, key: str) -> Project:
    """Less that grouping, and what was said of it."""
    runs = tuple(
        replace(run, groupings=tuple(grouping for grouping in run.groupings if grouping.key != key))
        for run in project.runs
    )
    said = {other: edits for other, edits in project.edits.classes.items() if other != key}
    return replace(project, runs=runs, edits=replace(project.edits, classes=said))
