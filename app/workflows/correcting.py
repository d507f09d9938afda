"""What a click or a key makes of a pair's review."""

import operator
from collections.abc import Iterable
from dataclasses import replace

from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Cell, Correction, Review, Verdict
from wordweft.core.corpus.corpus import SideName
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.core.messages import InputError


def verdict_on(links: Iterable[Link], cell: Cell) -> Verdict:
    found = next((link for link in links if link[:2] == cell), None)
    return "none" if found is None else "possible" if found.flags & POSSIBLE else "sure"


def cycled(review: Review, model_links: list[Link], cell: Cell) -> Review:
    """One click makes or breaks the link, a second makes it possible, a third takes both back."""
    untouched = replace(review, corrections=tuple(c for c in review.corrections if c[:2] != cell))
    first = verdict_on(untouched.over(model_links), cell)
    cycle: list[Verdict] = ["none", "sure", "possible"]
    if first == "sure":
        cycle.reverse()
    following = cycle[(cycle.index(verdict_on(review.over(model_links), cell)) + 1) % len(cycle)]
    return untouched if following == first else review.corrected(*cell, following)


def judged(review: Review, model_links: list[Link], cell: Cell, verdict: Verdict) -> Review:
    """Confirming a link keeps it through later runs. Removing one that is not there is nothing."""
    if verdict == "none" == verdict_on(review.over(model_links), cell):
        return review
    return review if (*cell, verdict) in review.corrections else review.corrected(*cell, verdict)


def unlinked(review: Review, model_links: list[Link], side: SideName, position: int) -> Review:
    """Without any link of that word."""
    for link in review.over(model_links):
        if getattr(link, side) == position:
            review = review.corrected(link.source, link.target, "none")
    return review


def moved(review: Review, model_links: list[Link], cell: Cell) -> Review:
    """With this as the only link of both its words."""
    for link in review.over(model_links):
        if (link.source == cell[0]) != (link.target == cell[1]):
            review = review.corrected(link.source, link.target, "none")
    return judged(review, model_links, cell, "sure")


def checked_as(review: Review, model_links: list[Link], links: Iterable[Link | Cell]) -> Review:
    """Checked, with just these links. Where they differ from the model's, they are corrections."""
    try:
        given = [link if isinstance(link, Link) else _cell(*link) for link in links]
    except TypeError:
        raise InputError("Give each link as two whole numbers: (source, target).") from None
    wanted = {link[:2]: verdict_on([link], link[:2]) for link in given}
    made: dict[Cell, Verdict] = {link[:2]: "sure" for link in model_links}
    corrections = tuple(
        Correction(*cell, verdict)
        for cell in sorted(wanted | made)
        if (verdict := wanted.get(cell, "none")) != made.get(cell)
    )
    return Review(corrections, tuple(made), review.excluded, review.note)


def _cell(source: int, target: int) -> Link:
    return Link(operator.index(source), operator.index(target))


def reverted(review: Review) -> Review:
    """Back to the model's links. The note stays, and so does an exclusion."""
    return Review(excluded=review.excluded, note=review.note)


def untaught(project: Project) -> int:
    """How many pairs are checked or excluded otherwise than when the run on view was trained."""
    run, text = project.require_run(), project.text
    told = run.guidance
    pinned = told.pinned.swapped() if run.links.turned else told.pinned
    places = {row: n for n, row in enumerate(run.rows_now(text, told.pinned_rows).tolist())}
    excluded = run.rows_now(text, told.excluded_rows)
    changed = set(excluded.tolist()) ^ set(project.excluded_rows().tolist())
    for row, review in project.reviews.items():
        place = places.pop(row, None) if review.checked else None
        if review.checked and (place is None or pinned[place] != review.over([])):
            changed.add(row)
    return len((changed | places.keys()) - {-1})
