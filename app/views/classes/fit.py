"""How well the words fit their classes, and what the user's moves did to perplexity."""

from dataclasses import dataclass

from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import ClassView, has_changed, scoring_task
from wordweft.core.cluster.browse import Standing, rescored, standings
from wordweft.core.cluster.clustering import Clustering, Perplexities
from wordweft.core.cluster.events import EventCounts, count
from wordweft.core.corpus.corpus import SideName
from wordweft.core.messages import counted
from wordweft.core.work import Work


@dataclass(frozen=True, eq=False)
class ClassFit:
    basis: tuple[object, ...]  # all that the counts depend on
    counts: EventCounts
    clustering: Clustering  # with the user's moves, and scored with them
    unmoved: Perplexities  # without them, on the same counts
    standing: dict[SideName, Standing]
    out_of_date: bool


def measure_fit(
    project: Project, view: ClassView, earlier: ClassFit | None = None
) -> Work[ClassFit]:
    """The corpus is not counted again if the counts of `earlier` still hold."""
    task = scoring_task(project, view.grouping)
    grouping, settings = view.grouping, task.settings
    basis = (
        *(project.link_state(), grouping.test),
        *(settings.held_out, settings.monolingual, settings.target_bigrams, settings.uses_shapes),
    )
    if earlier is None or earlier.basis != basis:
        counts = yield from count(task)
    else:
        counts = earlier.counts
    standing = yield from standings(counts, view.clustering)
    unmoved = rescored(view.made, counts).perplexity
    stale = has_changed(project, grouping, unmoved)
    return ClassFit(basis, counts, rescored(view.clustering, counts), unmoved, standing, stale)


def summary(view: ClassView, fit: ClassFit | None) -> str:
    """The numbers of classes, their perplexity on the links as they are, and what is left out."""
    sizes = " and ".join(f"{len(c.numbers):,} {c.side}" for c in view.sides) + " classes."
    moves = f", with {counted(view.moved, 'word')} moved" if view.moved else ""
    if fit is not None:
        reading = (
            f"{_perplexities(fit.clustering.perplexity, fit.unmoved if moves else None)}{moves}."
        )
    elif view.moved or view.out_of_date:
        reading = f"Measuring the perplexity{moves.lstrip(',')}…"
    else:
        reading = f"{_perplexities(view.clustering.perplexity)}."
    return f"{sizes} {reading} {view.left_out}".strip()


def _perplexities(now: Perplexities, before: Perplexities | None = None) -> str:
    readings = (
        ("held out", now.held_out, before and before.held_out),
        ("in training", now.training, before and before.training),
    )
    return "Perplexity (lower is better): " + ", ".join(
        f"{value:,.2f} {f'({value - earlier:+,.3f}) ' if earlier else ''}{where}"
        for where, value, earlier in readings
        if value is not None
    )
