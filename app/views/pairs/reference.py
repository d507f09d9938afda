"""What a run's links can be laid over: gold, the checked pairs, or another run's links."""

from dataclasses import dataclass

import numpy as np

from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.project.teaching import was_taught
from wordweft.core.arrays import Floats, Longs
from wordweft.core.links import scoring
from wordweft.core.links.links import Link
from wordweft.core.work import Progress, Work

GOLD, CHECKED = "gold", "checked"  # any other reference is the key of a run
PAIRS_PER_STEP = 200


@dataclass(frozen=True, eq=False)
class Differences:
    counts: Floats  # of links, for each pair of the corpus; NaN where there is no gold
    rows: Longs | None  # those that have gold; None against a run


def choices(project: Project) -> dict[str, str]:
    """The title of each reference that the run on view has."""
    if project.run is None:
        return {}
    titles = {GOLD: f"gold: {project.kept_gold.name}"} if project.kept_gold else {}
    if any(review.checked for review in project.reviews.values()):
        titles[CHECKED] = "your checked pairs"
    return titles | {run.key: run.title for run in project.runs if run is not project.run}


def other_run(project: Project, reference: str) -> Run | None:
    return next((run for run in project.runs if run.key == reference), None)


def links_in(project: Project, reference: str, row: int) -> list[Link] | None:
    """None if the reference says nothing of this pair."""
    if run := other_run(project, reference):
        return run.links.on(project.text).links_in(row)
    if reference == CHECKED:
        return project.links_in(row) if project.review(row).checked else None
    if reference == GOLD and project.gold and row in project.gold.rows:
        return project.gold.links[int(np.searchsorted(project.gold.rows, row))]
    return None


def tally(project: Project, reference: str, row: int) -> str:
    """How the run's own links, before any correction, stand against the reference."""
    others = links_in(project, reference, row)
    if others is None:
        return "This pair is not checked." if reference == CHECKED else "This pair has no gold."
    right, wrong, missed, optional = map(len, scoring.verdicts(project.model_links_in(row), others))
    if other_run(project, reference):
        return f"{right} in both, {wrong} only here, {missed + optional} only there."
    (taught,) = was_taught(project.text, project.require_run(), np.array([row]))
    counts = f"{right} right, {wrong} wrong, {missed} missed"
    return f"{counts} (taught this pair)." if taught else f"{counts}."


def differences(project: Project, reference: str) -> Work[Differences]:
    alignment = project.own_links
    if run := other_run(project, reference):
        found = yield from scoring.disagreement(alignment.links, run.links.on(project.text).links)
        return Differences(found.differing.astype(np.float32), None)
    gold: Gold = project.gold if reference == GOLD and project.gold else project.checked_pairs()
    counts = np.full(len(project.text), np.nan, np.float32)
    for place, row in enumerate(gold.rows.tolist()):
        if place % PAIRS_PER_STEP == 0:
            yield Progress("Comparing links", place / len(gold.rows))
        verdicts = scoring.verdicts(alignment.links_in(row), gold.links[place])
        counts[row] = len(verdicts.wrong) + len(verdicts.missed)
    return Differences(counts, gold.rows)
