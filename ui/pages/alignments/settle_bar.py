"""Above a pair that a colleague has worked on: their note, and the ways to settle it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from wordweft.app.project.project import Project
from wordweft.app.views.pairs import reference
from wordweft.ui.widgets.actions import add_action
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import body, tooltip
from wordweft.ui.widgets.layouts import across


class SettleBar(QFrame):
    taken = Signal(str)  # "mine" or "theirs"

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.label = body()
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.mine, self.theirs = button("Take mine"), button("Take theirs")
        for part, take, key in (self.mine, "mine", "M"), (self.theirs, "theirs", "T"):
            part.setToolTip(tooltip(f"Settle the pair so, and go to the next. ({key})"))
            part.clicked.connect(partial(self._take, take))
            action = add_action(panel, part.text(), "check", partial(self._take, take), key)
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.setLayout(
            across(self.label, self.mine, self.theirs, grow=self.label, margins=(9, 4, 4, 4))
        )
        self.hide()

    def show_pair(self, project: Project, overlay: str, row: int) -> None:
        case = reference.case(project, overlay, row)
        self.setVisible(case is not None)
        if case:
            self.label.setText("\n".join(reference.remarks(project, overlay, case)))
            for part in self.mine, self.theirs:
                part.setVisible(case.theirs.checked)

    def _take(self, take: str, *_: object) -> None:
        if self.mine.isVisible():
            self.taken.emit(take)
