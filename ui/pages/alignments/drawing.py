"""A project's pair as the figures draw it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordweft.app.project.project import Project
from wordweft.app.views.pairs import reference, showing
from wordweft.app.workflows.settling import Case
from wordweft.core.links.links import POSSIBLE, Link
from wordweft.ui.figures.marks import Mark
from wordweft.ui.figures.pair import AlignedPair, against_gold, against_other

USER_MARKS = {"sure": Mark.USER, "possible": Mark.USER_POSSIBLE}
WHOSE = {  # by whether a link was the user's, was the colleague's, and is the pair's now
    (True, True, True): Mark.BOTH,
    (True, True, False): Mark.WRONG,
    (True, False, True): Mark.ONLY_A,
    (True, False, False): Mark.A_DROPPED,
    (False, True, True): Mark.B_TAKEN,
    (False, True, False): Mark.ONLY_B,
    (False, False, True): Mark.USER,
}


@dataclass(frozen=True)
class Look:
    overlay: str = ""  # a reference, as in app/views/pairs/reference.py
    coloured: bool = False  # by class
    plain: bool = False  # the user's links look like any others


def drawn(project: Project, row: int, look: Look) -> AlignedPair:
    if showing.too_long_to_draw(project, row):
        return AlignedPair()
    corrections = project.review(row).corrections
    pair = _bare(project, row, look, project.own_links.candidates_in(row) if project.run else [])
    yours = {(i, j): USER_MARKS[verdict] for i, j, verdict in corrections if verdict != "none"}
    case = reference.case(project, look.overlay, row)
    if case and case.theirs.checked:
        name = look.overlay.removeprefix(reference.COLLEAGUE)
        return _between_annotators(pair, case, project.links_in(row), name)
    others = reference.links_in(project, look.overlay, row)
    if others is None or case:
        return replace(pair, links=project.links_in(row), marks={} if look.plain else yours)
    own, other_run = project.model_links_in(row), reference.other_run(project, look.overlay)
    marks = against_other(own, others) if other_run else against_gold(own, others)
    if look.overlay != reference.CHECKED:  # there, the corrections are what is compared with
        removed = {link[:2] for link in own} & {(i, j) for i, j, _ in corrections}
        marks = {cell: mark for cell, mark in marks.items() if cell not in removed} | yours
    names = {Mark.ONLY_A: "Only in this run"}
    if other_run:
        names[Mark.ONLY_B] = f"Only in {other_run.title}"
    return replace(pair, marks=marks, names=names)


def _between_annotators(pair: AlignedPair, case: Case, now: list[Link], name: str) -> AlignedPair:
    """The shape says whose link it is, and it is filled if the pair now has it."""
    mine, theirs, kept = ({x[:2] for x in each} for each in (case.my_links, case.their_links, now))
    possible = {link[:2] for link in now if link.flags & POSSIBLE}
    marks = {c: WHOSE[c in mine, c in theirs, c in kept] for c in mine | theirs | kept}
    marks |= dict.fromkeys(mine & theirs & possible, Mark.POSSIBLE)
    marks |= dict.fromkeys(mine & theirs & case.differing & kept - possible, Mark.SURE_IN_ONE)
    marks |= dict.fromkeys(possible - mine - theirs, Mark.USER_POSSIBLE)
    own = "yours" if case.mine.sets_links else "the model's"
    names = {
        Mark.BOTH: "Both",
        Mark.POSSIBLE: "Both, possible",
        Mark.SURE_IN_ONE: "Both, sure for one",
        Mark.WRONG: "Both, dropped",
        Mark.ONLY_A: f"Only {own}, kept",
        Mark.A_DROPPED: f"Only {own}, dropped",
        Mark.ONLY_B: f"Only by {name}",
        Mark.B_TAKEN: f"Only by {name}, taken",
        Mark.USER: "Added since",
        Mark.USER_POSSIBLE: "Added since, possible",
    }
    return replace(pair, marks=marks, names=names, shades=None)


def drawn_in_training(project: Project, row: int, look: Look, cells: Sequence[Link]) -> AlignedPair:
    return replace(_bare(project, row, look, cells), links=showing.likely(cells))


def _bare(project: Project, row: int, look: Look, cells: Sequence[Link]) -> AlignedPair:
    pair, segment = project.text.pair(row), project.text[row]
    return AlignedPair(
        pair.source.tokens(0),
        pair.target.tokens(0),
        shades=showing.shades(pair, cells),
        source_classes=showing.token_classes(project, "source", row) if look.coloured else (),
        target_classes=showing.token_classes(project, "target", row) if look.coloured else (),
        typed={"source": segment.source, "target": segment.target},
        layers=segment.layers,
    )
