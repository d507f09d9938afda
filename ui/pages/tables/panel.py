"""What the view of every table has: a title, a sentence, and work done in the background."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from wordweft.app.views.model_tables import Direction
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.layouts import stacked
from wordweft.ui.worker import Task


class Panel(QWidget):
    def __init__(self, task: Task) -> None:
        super().__init__()
        self.task = task
        self.title, self.meaning = subheading(), muted()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.column = stacked(self.title, self.meaning, top=4)
        self.setLayout(self.column)

    def is_by_word(self, direction: Direction) -> bool:
        return True

    def show_table(self, direction: Direction, word: str | None) -> None:
        raise NotImplementedError
