"""Merging and splitting classes, with the checks that window, commands and API share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import ClassView, SideClasses, scoring_task, unscored_view
from wordweft.app.workflows import class_editing
from wordweft.core.cluster.events import EventCounts, count
from wordweft.core.cluster.halving import halve
from wordweft.core.cluster.settings import MOST_CLASSES
from wordweft.core.corpus.corpus import SideName, require_side
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.messages import InputError
from wordweft.core.work import Work, portion

Which = int | str  # a class's number as files have it, its name, or one of its words


def find_class(view: ClassView, which: Which, side: SideName | None) -> tuple[SideClasses, int]:
    """With no side, a number is the source's, and a name or word must be of one side only."""
    sides, text = [view.side(require_side(side))] if side else view.sides, str(which).strip()
    if text.isdecimal() or not isinstance(which, str):
        found = [(c, n) for c in sides[:1] for n in c.numbers if str(n + FIRST_CLASS) == text]
    else:
        named = ((c, n) for c in sides for n in c.numbers if c.name(n))
        found = [(c, n) for c, n in named if c.name(n).casefold() == text.casefold()]
        words = ((c, c.language.id_of.get(text)) for c in sides)
        found = found or [(c, int(c.of_word[w])) for c, w in words if w is not None and c.shown[w]]
    if not found:
        where = f"{side} " if side else ""
        raise InputError(f"No {where}class has the number, name or word {text!r}.")
    if len(found) > 1:
        both = " or ".join(f"{c.side} class {n + FIRST_CLASS}" for c, n in found)
        raise InputError(f"{text!r} could mean {both}. Give its side (--side), or its number.")
    return found[0]


def merge_classes(
    project: Project, first: Which, second: Which, side: SideName | None
) -> Work[Project]:
    """The second class joins the first."""
    view = yield from unscored_view(project)
    classes, into = find_class(view, first, side)
    return merged(project, view, classes.side, find_class(view, second, classes.side)[1], into)


def split_class(
    project: Project, which: Which, words: Iterable[str] | None, side: SideName | None
) -> Work[Project]:
    """Those words leave the class; by default, the half that `proposed_half` finds."""
    view = yield from portion(unscored_view(project), 0, 0.1)
    classes, number = find_class(view, which, side)
    if words is None:
        leaving = yield from portion(proposed_half(project, view, classes.side, number), 0.1, 1)
    else:
        ids = {word: classes.language.id_of.get(word, -1) for word in words}
        members = set(classes.members(number).tolist())
        if strangers := [word for word, id in ids.items() if id not in members]:
            raise InputError(f"{strangers[0]!r} is not in class {classes.sketch(number)}.")
        leaving = list(ids.values())
    return split(project, view, classes.side, number, leaving)


def merged(project: Project, view: ClassView, side: SideName, number: int, into: int) -> Project:
    if number == into:
        raise InputError(f"Both are class {view.side(side).sketch(number)}. Choose two classes.")
    edits = project.class_edits(view.grouping).merged(side, number, into)
    return replace(project, edits=project.edits.with_classes(view.grouping.key, edits))


def split(
    project: Project, view: ClassView, side: SideName, number: int, leaving: Sequence[int]
) -> Project:
    """Those words become the class of the side's free number. Pinned ones stay pinned."""
    classes = view.side(side)
    new = _room_to_split(classes, number)
    if not 0 < len(set(leaving)) < classes.sizes[number]:
        raise InputError("Each half needs a word. Choose some of the class's words, but not all.")
    for pinned in False, True:
        words = [word for word in leaving if classes.all_pinned([word]) == pinned]
        edits = class_editing.placed(project, view.grouping, side, words, new, pinned)
        project = replace(project, edits=edits)
    return project


def proposed_half(
    project: Project,
    view: ClassView,
    side: SideName,
    number: int,
    counts: EventCounts | None = None,
) -> Work[list[int]]:
    """The words whose leaving lowers perplexity most. `counts` are those of the classes' fit."""
    if project.subcorpus:  # which orders the members otherwise
        view = yield from portion(unscored_view(project.widened, view.grouping), 0, 0)
    classes = view.side(side)
    _room_to_split(classes, number)
    counts = counts or (yield from portion(count(scoring_task(project, view.grouping)), 0, 0.5))
    members = classes.members(number)
    leaving = yield from portion(halve(counts, view.clustering, side, members), 0.5, 1)
    return members[leaving].tolist()


def _room_to_split(classes: SideClasses, number: int) -> int:
    if classes.sizes[number] < 2:
        raise InputError(
            f"Class {classes.sketch(number)} has just one word, so it cannot be split."
        )
    if classes.free_number is None:
        raise InputError(f"A side has at most {MOST_CLASSES:,} classes. Merge two first.")
    return classes.free_number
