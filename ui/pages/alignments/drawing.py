"""A project's pair as the figures draw it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordweft.app.project.project import Project
from wordweft.app.views.pairs import reference, showing
from wordweft.core.links.links import Link
from wordweft.ui.figures.marks import Mark
from wordweft.ui.figures.pair import AlignedPair, against_gold, against_other

USER_MARKS = {"sure": Mark.USER, "possible": Mark.USER_POSSIBLE}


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
    others = reference.links_in(project, look.overlay, row)
    if others is None:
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
