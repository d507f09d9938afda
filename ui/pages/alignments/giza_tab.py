"""The pair as GIZA++ would write it, to copy."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.showing import giza_text
from wordweft.core.messages import counted
from wordweft.ui.pages.alignments.details import CLOSE, OPEN, Directed, left_to_right
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.worker import Task


class PlainText(QPlainTextEdit):
    def createMimeDataFromSelection(self) -> QMimeData:
        """Without the marks that keep the text in order on the screen."""
        copied, text = QMimeData(), self.textCursor().selection().toPlainText()
        copied.setText(text.replace(OPEN, "").replace(CLOSE, ""))
        return copied


class GizaTab(Directed):
    def __init__(self) -> None:
        super().__init__()
        self._task, self._plain = Task(self), ""
        self.text = PlainText(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("GIZA text")
        self.remark, self.copy = muted(), button("Copy", "copy")
        self.copy.clicked.connect(self._copy)
        self.remark.setFixedWidth(150)
        side = stacked(self.direction, self.copy, self.remark, None)
        self.column.addLayout(across(self.text, side, grow=self.text))

    def show_pair(self, project: Project, row: int) -> None:
        if self.is_news(project, row):
            reverse = self.reverse
            self._task.call(lambda: giza_text(project, row, reverse), self._show)

    def _show(self, found: tuple[str, int]) -> None:
        self._plain, left_out = found
        above, _, bracketed = self._plain.rpartition("\n")
        self.text.setPlainText(f"{above}\n{left_to_right(bracketed)}")
        rule = f"a {'source' if self.reverse else 'target'} word can have only one"
        self.remark.setText(f"{counted(left_out, 'link')} left out: {rule}." if left_out else "")

    def _copy(self) -> None:
        self._task.wait()
        QApplication.clipboard().setText(self._plain)
