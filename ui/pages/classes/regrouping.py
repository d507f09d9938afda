"""Ask how to merge or split a class, and make that edit."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.app.views.classes.regrouping import merged, proposed_half, split
from wordweft.core.corpus.corpus import SideName
from wordweft.core.messages import counted
from wordweft.ui.pages.classes.loader import Loader
from wordweft.ui.pages.classes.move_dialog import MergeDialog
from wordweft.ui.pages.classes.split_dialog import SplitDialog
from wordweft.ui.session import Session


def ask_to_merge(
    parent: QWidget, session: Session, loader: Loader, side: SideName, number: int
) -> None:
    view, surveyed = loader.view, loader.surveyed(side)
    if view is None or not loader.ready:
        return
    classes = view.side(side)

    def merge(into: int) -> None:
        remark = f"Merged class {classes.label(number)} into class {classes.label(into)}."
        session.try_edit(
            "merging two classes", lambda p: merged(p, view, side, number, into), remark
        )

    nearest = int(surveyed.tree.nearest[number]) if surveyed else None
    dialog = MergeDialog(parent, classes, number, nearest)
    dialog.chosen.connect(merge)
    dialog.open()


def ask_to_split(
    parent: QWidget, session: Session, loader: Loader, side: SideName, number: int, words: list[int]
) -> None:
    view, fit = loader.view, None if loader.measuring else loader.fit
    if view is None or not loader.ready:  # or the new class's number might be taken
        return
    classes = view.side(side)

    def split_off(leaving: list[int]) -> None:
        new = classes.label(classes.free_number or 0)
        remark = f"Split {counted(len(leaving), 'word')} off as class {new}."
        session.try_edit(
            "splitting a class", lambda p: split(p, view, side, number, leaving), remark
        )

    propose = partial(
        proposed_half, session.current, view, side, number, fit.counts if fit else None
    )
    dialog = SplitDialog(parent, classes, number, words, propose)
    dialog.chosen.connect(split_off)
    dialog.open()
