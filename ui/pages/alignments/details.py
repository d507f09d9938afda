"""What the tabs that tell more of a pair have in common."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.layouts import stacked

DIRECTIONS = {False: "Forward: source → target", True: "Reverse: target → source"}
OPEN, CLOSE = "\u2068", "\u2069"  # the text between them runs its own way, and moves no other
_LEFTWARD = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")


def left_to_right(formula: str) -> str:
    """For display: Arabic and Hebrew words would otherwise reverse the signs between them."""
    return _LEFTWARD.sub(rf"{OPEN}\g<0>{CLOSE}", formula)


class Detail(QWidget):
    """A tab. It is told of the pair only while it is on view."""

    def __init__(self) -> None:
        super().__init__()
        self.column = stacked()
        self.setLayout(self.column)

    def show_pair(self, project: Project, row: int) -> None:
        raise NotImplementedError


class Directed(Detail):
    """A tab that shows one direction of the model at a time."""

    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.direction = Choice("Direction", DIRECTIONS)
        self.direction.chosen.connect(self.turned)
        self._shown: tuple[object, ...] = ()

    @property
    def reverse(self) -> bool:
        return self.direction.key

    def is_news(self, project: Project, row: int) -> bool:
        """Whether the pair, its links or the direction differ from when this was last asked."""
        before, links = self._shown, (project.links_in(row), project.model_links_in(row))
        self._shown = (
            project.run and project.run.key,
            row,
            project.text.editions[row],
            links,
            self.reverse,
        )
        return self._shown != before
