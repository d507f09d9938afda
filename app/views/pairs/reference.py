"""What a run's links can be laid over: gold, checked pairs, another run's, or a colleague's."""

from dataclasses import dataclass

import numpy as np

from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.project.teaching import was_taught
from wordweft.app.project.team import Colleague
from wordweft.app.views.agreement import spelt
from wordweft.app.workflows import settling
from wordweft.core.arrays import Floats, Longs
from wordweft.core.links import scoring
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.messages import counted
from wordweft.core.work import Progress, Work

GOLD, CHECKED = "gold", "checked"  # any other reference is the key of a run, or of a colleague
COLLEAGUE = "colleague/"  # and their name
STATES = {
    "open": "You and {name} differ in {links}. Take a side, or change links and check it.",
    "only theirs": "Only {name} has checked this pair. It counts as checked once you settle it.",
    "settled": "Settled. Both originals are kept.",
    "agreed": "You and {name} agree.",
    "note": "Not checked by {name}.",
}
PAIRS_PER_STEP = 200


@dataclass(frozen=True, eq=False)
class Differences:
    counts: Floats  # of links, for each pair of the corpus; NaN where there is no gold
    rows: Longs | None  # those that have gold; None against a run


def choices(project: Project) -> dict[str, str]:
    """The title of each reference that the run on view has."""
    people = {key_of(each): each.name for each in project.team.colleagues}
    if project.run is None:
        return people
    titles = {GOLD: f"gold: {project.kept_gold.name}"} if project.kept_gold else {}
    if any(review.checked for review in project.reviews.values()):
        titles[CHECKED] = "your checked pairs"
    return titles | people | {run.key: run.title for run in project.runs if run is not project.run}


def key_of(colleague: Colleague) -> str:
    return COLLEAGUE + colleague.name


def colleague(project: Project, reference: str) -> Colleague | None:
    return next((each for each in project.team.colleagues if key_of(each) == reference), None)


def case(project: Project, reference: str, row: int) -> settling.Case | None:
    """If the reference is a colleague, who has worked on this pair."""
    other = colleague(project, reference)
    return settling.case(project, other, row) if other else None


def remarks(project: Project, reference: str, found: settling.Case) -> list[str]:
    """How the pair stands, and what its marks cannot show."""
    name = f"\u2068{reference.removeprefix(COLLEAGUE)}\u2069"
    told = [STATES[found.state].format(name=name, links=counted(len(found.differing), "link"))]
    shared = {link[:2] for link in found.my_links} & {link[:2] for link in found.their_links}
    for who, links in ("you", found.my_links), (name, found.their_links):
        sure = [link for link in links if not link.flags & POSSIBLE]
        if words := spelt(project.text, found.row, sure, found.differing & shared):
            told.append(f"Sure only for {who}: {words}")
    if found.theirs.excluded:
        told.append(f"Excluded by {name}.")
    return told + [f"Their note: \u2068{found.theirs.note}\u2069"] * bool(found.theirs.note)


def other_run(project: Project, reference: str) -> Run | None:
    return next((run for run in project.runs if run.key == reference), None)


def links_in(project: Project, reference: str, row: int) -> list[Link] | None:
    """None if the reference says nothing of this pair."""
    if run := other_run(project, reference):
        return run.links.on(project.text).links_in(row)
    if found := case(project, reference, row):
        return found.their_links
    if reference == CHECKED:
        return project.links_in(row) if project.review(row).checked else None
    if reference == GOLD and project.gold and row in project.gold.rows:
        return project.gold.links[int(np.searchsorted(project.gold.rows, row))]
    return None


def tally(project: Project, reference: str, row: int) -> str:
    """How the run's own links, before any correction, stand against the reference."""
    others = links_in(project, reference, row)
    if colleague(project, reference):
        return "They have not worked on this pair." * (others is None)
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
    counts = np.full(len(project.text), np.nan, np.float32)
    if other := colleague(project, reference):
        cases = settling.cases(project, other)
        rows = np.array([each.row for each in cases], np.int64)
        counts[rows] = [len(c.differing) * (c.state in settling.UNSETTLED) for c in cases]
        return Differences(counts, rows)
    gold: Gold = project.gold if reference == GOLD and project.gold else project.checked_pairs()
    for place, row in enumerate(gold.rows.tolist()):
        if place % PAIRS_PER_STEP == 0:
            yield Progress("Comparing links", place / len(gold.rows))
        verdicts = scoring.verdicts(alignment.links_in(row), gold.links[place])
        counts[row] = len(verdicts.wrong) + len(verdicts.missed)
    return Differences(counts, gold.rows)
