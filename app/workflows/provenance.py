"""People's links and a model's must never pass for each other, however they travel."""

import numpy as np

from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.project.teaching import digests, was_taught
from wordweft.core.arrays import Longs
from wordweft.core.links import scoring
from wordweft.core.links.links import Links
from wordweft.core.work import Work

# People differ from a model about as often as its own doubts foretell. A file that differs a
# tenth as often, where so many differences were due, was made by it.
DUE_DIFFERENCES, TOO_CLOSE = 20, 0.1


def lessons_in(project: Project, links: Links) -> Longs:
    """The digests of the user's own pairs, if `links` is an export that holds their work."""
    rows = np.array([row for row, said in project.reviews.items() if said.sets_links], np.int64)
    telling = np.array([bool(project.reviews[row].corrections) for row in rows], np.bool_)
    for run in project.runs:
        telling |= was_taught(project.text, run, rows)
    cells = (
        [link[:2] for link in each] for row in rows for each in (links[row], project.links_in(row))
    )
    same = np.array([ours == theirs for ours, theirs in zip(cells, cells, strict=True)], np.bool_)
    exported = 2 * (telling & same).sum() > telling.sum()
    return digests(project.text, rows[same].tolist() if exported else [])


def maker_of(project: Project, gold: Gold, exported: bool) -> Work[Run | None]:
    """The run whose own links this supposed gold is. `exported`: it lies as our exports do."""
    own = [row for row, review in project.reviews.items() if review.sets_links]
    rows, links = scoring.gold_without(gold.rows, gold.links, np.array(own, np.int64))
    for run in project.runs:
        if run.model is None or not len(links.source):
            continue
        made = run.links.on(project.text).alignment
        apart = yield from scoring.disagreement(made.links.take(rows), links)
        confidence = made.candidates.take(rows).confidence
        due, found = np.minimum(confidence, 1 - confidence).sum(), apart.differing.sum()
        if (exported and not found) or (due >= DUE_DIFFERENCES and found < TOO_CLOSE * due):
            return run
    return None
