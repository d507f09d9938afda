"""The clustering methods compared: what is asked for, the run, and its table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import nan
from typing import NamedTuple

from wordweft.app.project.comparing import KeptComparison
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.app.workflows import pipeline
from wordweft.core.cluster import engine
from wordweft.core.cluster.clustering import Clustering, ClusterTask
from wordweft.core.cluster.compare import compare
from wordweft.core.cluster.comparison import Cell, Classes, Comparison
from wordweft.core.cluster.settings import METHODS, MOST_CLASSES, ClusterSettings
from wordweft.core.cluster.tags import taggings
from wordweft.core.corpus.corpus import SIDES, Corpus, SideName
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError, Notice
from wordweft.core.tables.table import Table
from wordweft.core.work import Progress, Work, observed

MOST_SIZES = 20
_SIZE = re.compile("([0-9]{1,9})(?::([0-9]{1,9}))?")
TAG_FIGURES = {
    "words": ("words right %", "The words that have their class's commonest part of speech"),
    "tokens": ("tokens right %", "The tokens that have their class's commonest part of speech"),
    "v_measure": ("V-measure", "How well classes and parts of speech predict each other"),
}


class Measure(NamedTuple):
    """A column of the table. A value that a cell lacks is NaN."""

    title: str
    meaning: str
    number_format: str
    value: Callable[[Cell], float]
    spread: Callable[[Cell], float] | None = None  # the standard deviation over the seeds


def read_sizes(text: str) -> tuple[Classes, ...]:
    """Numbers of classes as they are typed: `100, 200`, or `100:80` for two unequal sides."""
    found = [_SIZE.fullmatch(part) for part in re.split(r"[\s,;，、]+", text) if part]
    sizes = [(int(size[1]), int(size[2] or size[1])) for size in found if size]
    if not sizes or len(sizes) < len(found):
        raise InputError("Write the numbers of classes like 100,200,300,400.")
    if not all(1 <= number <= MOST_CLASSES for size in sizes for number in size):
        raise InputError(f"Each number of classes must be from 1 to {MOST_CLASSES:,}.")
    if len(sizes) > MOST_SIZES:
        raise InputError(f"At most {MOST_SIZES} numbers of classes can be compared at once.")
    return tuple(sorted(set(sizes)))


def written_sizes(sizes: Sequence[Classes]) -> str:
    return ", ".join(":".join(map(str, dict.fromkeys(size))) for size in sizes)


def compare_methods(
    project: Project,
    settings: ClusterSettings,
    sizes: Sequence[Classes],
    seeds: int = 1,
    threads: int | None = None,
    test: Project | None = None,
    deliver: Callable[[KeptComparison], object] = lambda _: None,
) -> Work[KeptComparison]:
    """Every method at each size, from the links on view. `deliver` gets each partial result."""
    task = yield from pipeline.cluster_task(project, settings, threads, test)
    yield from observed(_warm_up(), lambda _: Progress("Starting", 0))
    tagged = taggings(project.corpus, project.text.whole.layers, project.counted)
    words = project.corpus.source.words, project.corpus.target.words
    groupings: dict[Clustering, KeptClustering] = {}

    def kept(so_far: Comparison) -> KeptComparison:
        firsts = [cell.clusterings[0] for cell in so_far.cells]
        for made in set(firsts) - groupings.keys():
            groupings[made] = replace(pipeline.as_grouping(project, made, None), words=((), ()))
        run = project.require_run()
        return KeptComparison(so_far, run.key, words, tuple(map(groupings.__getitem__, firsts)))

    work = compare(task, sizes, seeds=seeds, deliver=lambda c: deliver(kept(c)), tagged=tagged)
    return kept((yield from work))


def staleness(project: Project) -> str:
    """That the kept table is not of the text and links on view, in a sentence; or nothing."""
    kept = project.comparison
    if kept is None:
        return ""
    run = next((run for run in project.runs if run.key == kept.run_key), None)
    if run is None:
        return "This comparison is out of date: the run that it was made from was deleted."
    if run is not project.run:
        return f"This comparison was made from the links of {run.title}, which is not on view."
    if project.outdates(kept.groupings[0]):
        return "This comparison is out of date: the text or links have changed since it was made."
    return ""


def _warm_up() -> Work[None]:
    """Or the first cell's seconds would include loading the kernels."""
    corpus = Corpus.of([("a b c", "x y z"), ("b c d", "y z w")])
    links = Links.of([[(0, 0), (1, 1)]] * len(corpus))
    for method in METHODS:
        yield from engine.cluster(ClusterTask(corpus, links, ClusterSettings(method, effort=0.1)))


def size_of(cell: Cell) -> str:
    """The numbers of classes that were really made."""
    made = cell.clusterings[0].settings
    counts = dict.fromkeys(filter(None, (made.source_classes, made.target_classes)))
    return ":".join(map(str, counts))


def seeded(comparison: Comparison) -> bool:
    return any(len(cell.clusterings) > 1 for cell in comparison.cells)


def measures(comparison: Comparison) -> list[Measure]:
    """The figures of a cell: its perplexities, gain, seconds, and any scores by tags."""

    def gain(cell: Cell) -> float:
        return nan if (found := comparison.gain(cell)) is None else found

    held_out = Measure(
        "Held-out perplexity",
        "On pairs that the classes were not made from. Lower is better",
        ",.2f",
        lambda cell: cell.held_out.mean if cell.held_out else nan,
        lambda cell: cell.held_out.deviation if cell.held_out else nan,
    )
    training = Measure(
        "Training perplexity",
        "On the pairs that the classes were made from. More classes always lower it",
        ",.2f",
        lambda cell: cell.training.mean,
        lambda cell: cell.training.deviation,
    )
    seconds = Measure(
        "Seconds",
        "For one clustering, once the corpus is counted",
        ",.2f",
        lambda cell: cell.seconds.mean,
    )
    below = "How far its perplexity is below that of the flat method"
    return [
        *[held_out] * all(cell.held_out for cell in comparison.cells),
        *(training, Measure("Gain over flat %", below, "+.1f", gain), seconds),
        *(
            _tag_measure(side, figure)
            for figure in TAG_FIGURES
            for side in SIDES
            if comparison.cells and comparison.cells[0].tag_score(side)
        ),
    ]


def _tag_measure(side: SideName, figure: str) -> Measure:
    title, meaning = TAG_FIGURES[figure]
    return Measure(
        f"{side.title()} {title}",
        f"{meaning}. Higher is better, at the same number of classes",
        ".1f",
        lambda cell: getattr(cell.tag_score(side), figure),
    )


def columns(comparison: Comparison) -> list[Measure]:
    """The measures, each with its spread if there were several seeds."""
    found = []
    for measure in measures(comparison):
        found.append(measure)
        if measure.spread and seeded(comparison):
            title = f"{measure.title.split()[0]} SD"
            found.append(
                Measure(title, "The standard deviation over seeds", ",.2f", measure.spread)
            )
    return found


def _stages(comparison: Comparison) -> list[str]:
    """In the order in which they run."""
    places = [
        (place / max(len(cell.stages) - 1, 1), stage)
        for cell in comparison.cells
        for place, (stage, _) in enumerate(cell.stages)
    ]
    return list(dict.fromkeys(stage for _, stage in sorted(places)))


def _stage_column(stage: str) -> Measure:
    meaning = "The seconds spent in this stage"
    return Measure(f"{stage} (s)", meaning, ",.2f", lambda cell: dict(cell.stages).get(stage, nan))


def notices(comparison: Comparison) -> list[Notice]:
    return list(dict.fromkeys(n for cell in comparison.cells for n in cell.clusterings[0].notices))


def table(comparison: Comparison) -> Table:
    figures = [*columns(comparison), *map(_stage_column, _stages(comparison))]
    header = ["Classes", "Method", "Seeds", *(measure.title for measure in figures)]
    rows = [
        [
            int(size) if (size := size_of(cell)).isdecimal() else size,
            *(cell.method, len(cell.clusterings)),
            *(round(measure.value(cell), 3) for measure in figures),
        ]
        for cell in comparison.cells
    ]
    return Table("Clustering methods (lower perplexity is better)", header, rows)


def kept_table(project: Project) -> Table:
    if project.comparison is None:
        raise InputError("This project holds no comparison of the methods. Compare them first.")
    return table(project.comparison.comparison)
