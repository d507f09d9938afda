"""Mending by hand which sentences are paired.

The pair that an edit is about counts as fixed. A neighbour that it changed is left to be checked.
"""

from collections.abc import Iterator
from itertools import count

from wordweft.app.project.project import Project
from wordweft.app.workflows.editing import restructured
from wordweft.app.workflows.sentences import bounds, marked
from wordweft.core.corpus.annotations import FIXED_BY_USER, PAIRING, UNSURE
from wordweft.core.corpus.corpus import SIDES, SideName, require_side
from wordweft.core.messages import InputError, counted
from wordweft.core.text.beads import Cut, Stretch, cuts_of, recut, with_pairing
from wordweft.core.text.segments import Segment
from wordweft.core.text.text import Text


def is_fixed(segment: Segment) -> bool:
    return segment.metadata.get(PAIRING) == FIXED_BY_USER


def fix(project: Project, row: int, fixed: bool = True) -> Project:
    """As right; or else as yet to be checked."""
    text, segment = project.text, project.text[row]
    if is_fixed(segment) == fixed:
        return project
    new = with_pairing(segment, FIXED_BY_USER if fixed else UNSURE)
    return project.with_text(text.replaced(row, row + 1, [new]))


def move_boundary(project: Project, row: int, side: SideName, by: int) -> Project:
    """That side of the pair ends a sentence later (1) or earlier (-1)."""
    text, n = project.text, SIDES.index(require_side(side))
    if by not in (1, -1):
        raise InputError(f"A boundary moves by 1 or by -1, not by {by!r}.")
    old = [marked(text, row)]
    if by < 0 and not old[0].side(side).tokens:
        raise InputError(f"This pair has no {side} sentence to give to the next.")
    for later in _later_rows(text, row):
        old.append(other := marked(text, later))
        if other.side(side).tokens or (by < 0 and not is_fixed(other)):
            break
    else:  # only omissions follow, to the end of the document
        if by > 0:
            raise InputError(f"No {side} sentence follows this pair in its document.")
        other, old = None, old[:1]
    first, *inner, last = cuts_of(old)
    inner = inner or [last]  # then the sentence makes a new last pair
    at = inner[0][n] + bounds(other, side)[1] if other and by > 0 else bounds(old[0], side)[-2]
    moved = [(cut[0], at) if n else (at, cut[1]) for cut in inner]
    cuts = list(dict.fromkeys([first, *moved, last]))
    if len(cuts) == 2 and len(old) == 1:
        raise InputError("No pair follows this one in its document.")
    return _mended(project, row, old, cuts, [FIXED_BY_USER])


def omit(project: Project, row: int, side: SideName, sentence: int) -> Project:
    """That sentence of the pair, counted from 0, has no translation and stands alone."""
    old, n = marked(project.text, row), SIDES.index(require_side(side))
    starts, (first, last) = bounds(old, side), cuts_of([old])
    if not isinstance(sentence, int) or not 0 <= sentence < len(starts) - 1:
        raise InputError(f"The {side} of this pair has {counted(len(starts) - 1, 'sentence')}.")
    if sentence not in (0, len(starts) - 2):
        raise InputError(
            "That sentence stands between two others of its pair. Split the pair beside it first."
        )
    rest = FIXED_BY_USER if len(starts) > 2 and last[1 - n] else UNSURE
    if sentence == 0:
        at, other, states = starts[1], 0, [FIXED_BY_USER, rest]
    else:
        at, other, states = starts[-2], last[1 - n], [rest, FIXED_BY_USER]
    if (cut := (other, at) if n else (at, other)) == last:
        return fix(project, row)
    return _mended(project, row, [old], [first, cut, last], states)


def _later_rows(text: Text, row: int) -> Iterator[int]:
    for later in range(row + 1, len(text)):
        if text.documents[later] != text.documents[row]:
            return
        yield later


def _mended(
    project: Project, row: int, old: list[Segment], cuts: list[Cut], states: list[str]
) -> Project:
    """`states` are those of the first new pairs. Of the others, the unchanged keep their own."""
    text, before = project.text, {each.id: each for each in old}
    new = []
    for place, made in enumerate(recut(old, cuts, count(text.next_id))):
        was = before.get(made.id)
        same = was and (was.source, was.target) == (made.source, made.target)
        state = states[place] if place < len(states) else UNSURE
        new.append(was if was and same else with_pairing(made, state))
    stretch = Stretch(range(row, row + len(old)), range(row, row + len(new)))
    return restructured(project, text.replaced(row, row + len(old), new), [stretch])
