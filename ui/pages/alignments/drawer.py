"""Under the matrix: the joined sentences, GIZA text, iterations and details, one at a time."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from wordweft.app.project.project import Project
from wordweft.core.links.links import Link
from wordweft.ui.figures.pair import AlignedPair
from wordweft.ui.icons import icon
from wordweft.ui.pages.alignments.about_tab import AboutTab
from wordweft.ui.pages.alignments.details import Detail
from wordweft.ui.pages.alignments.giza_tab import GizaTab
from wordweft.ui.pages.alignments.iterations_tab import IterationsTab
from wordweft.ui.pages.alignments.views import Sentences
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import icon_button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, stacked

LEAST_HEIGHT, CRAMPED = 182, 540


class Drawer(QWidget):
    changed = Signal()  # another tab, direction or iteration

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.sentences, self.giza, self.iterations = Sentences(), GizaTab(), IterationsTab(session)
        self.about = AboutTab()
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName("Under the matrix")
        self._stack, self.remark = QStackedWidget(), muted()
        self.fold = icon_button("down", "Fold away, to give the matrix all the room (F)")
        self.parallel = icon_button("parallel", self.sentences.parallel.text())
        self.parallel.setCheckable(True)
        self.parallel.toggled.connect(self.sentences.parallel.setChecked)
        self.sentences.parallel.toggled.connect(self.parallel.setChecked)
        self._height, self._cramped = LEAST_HEIGHT, False
        self._lay_out()
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self.tabs.tabBarClicked.connect(self._unfold)
        self.parallel.toggled.connect(self.changed)
        self.fold.clicked.connect(self.toggle)
        for signal in self.tabs.currentChanged, self.giza.turned, self.iterations.moved:
            signal.connect(self.changed)

    def show_pair(self, project: Project, row: int) -> None:
        if isinstance(tab := self._stack.currentWidget(), Detail):
            tab.show_pair(project, row)

    def set_pair(self, pair: AlignedPair) -> None:
        self.sentences.set_pair(pair)
        self.parallel.setVisible(self.sentences.isVisibleTo(self) and self.sentences.figure.opposed)

    @property
    def tangled(self) -> bool:
        """Whether the sentences run opposite ways, and their lines off the edge of the view."""
        too_long = self.sentences.figure.size().width() > self.sentences.viewport().width()
        return too_long and self.parallel.isVisibleTo(self) and not self.parallel.isChecked()

    def earlier_cells(self) -> list[Link] | None:
        """Those of an iteration that the user is looking back at."""
        return self.iterations.cells() if self.iterations.isVisibleTo(self) else None

    def toggle(self) -> None:
        self._set_open(self._stack.isHidden())

    def share(self, height: int) -> None:
        """Take a modest part of that height. In a low window, the matrix needs it all."""
        if (cramped := height < CRAMPED) != self._cramped:
            self._cramped = cramped
            self._set_open(not cramped)
        self._height = max(height // 4, LEAST_HEIGHT)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.remark.height() if self._stack.isHidden() else self._height)

    def _unfold(self) -> None:
        self._set_open(True)

    def _set_open(self, is_open: bool) -> None:
        self._stack.setVisible(is_open)
        self.fold.setIcon(icon("down" if is_open else "up"))
        self._fit()
        self.changed.emit()

    def _lay_out(self) -> None:
        tabs = {
            "Sentences": self.sentences,
            "GIZA text": self.giza,
            "Iterations": self.iterations,
            "Details": self.about,
        }
        for title, tab in tabs.items():
            self.tabs.addTab(title)
            self._stack.addWidget(tab)
        self.tabs.setUsesScrollButtons(False)
        # Two lines at all times, so that a new remark never moves the matrix.
        self.remark.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 1)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top = across(self.tabs, self.remark, self.parallel, self.fold, grow=self.remark)
        top.setSpacing(8)
        self.setLayout(whole := stacked(top, self._stack, grow=self._stack))
        whole.setSpacing(4)
        self._unfold()
