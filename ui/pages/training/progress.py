"""The curves of the job under way or of the run on view, and what came of it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from wordweft.core.work import CurvePoint
from wordweft.ui.figures.curves import PerplexityPlot
from wordweft.ui.pages.training import wording
from wordweft.ui.pages.training.outcome import Outcome
from wordweft.ui.session import ALIGNING, CLUSTERING, Session
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.layouts import stacked

REDRAW_MS = 150
LEAST_HEIGHT = 210


class Curves:
    """A plot, with its title and its meaning."""

    def __init__(
        self, title: str, x_title: str, explain: Callable[[Sequence[CurvePoint]], str]
    ) -> None:
        self.title = subheading(title)
        self.plot = PerplexityPlot(f"{title} perplexity", x_title)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.meaning = muted(explain(()))
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._explain = explain
        self._points: tuple[CurvePoint, ...] = ()

    def show_points(self, points: Sequence[CurvePoint], instead: str = "") -> None:
        if tuple(points) != self._points:
            self._points = tuple(points)
            self.plot.set_points(points)
        self.meaning.setText(instead or self._explain(points))


class ProgressPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.outcome = Outcome(session)
        self.alignment = Curves("Alignment", "Iteration", wording.alignment_meaning)
        self.clustering = Curves("Word classes", "Sweep", wording.clustering_meaning)
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self._draw)
        session.curve_grew.connect(self._draw_soon)
        self._lay_out()

    def refresh(self) -> None:
        self.outcome.refresh()
        aligns = not self._session.current.is_one_sided
        self._grid.setColumnStretch(0, aligns)
        for part in self.alignment.title, self.alignment.plot, self.alignment.meaning:
            part.setVisible(aligns)
        self._draw()

    def _draw_soon(self) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def _draw(self) -> None:
        session, project = self._session, self._session.project
        if project is None or not self.isVisible():
            return
        job = session.job_title if session.busy else ""
        run, grouping = project.run, project.grouping
        if job == ALIGNING:
            self.alignment.show_points(session.live_curve)
            self.clustering.show_points(())
            return
        untrained = "This run was not trained here, so it has no curve." if run else ""
        self.alignment.show_points(run.curve if run else (), "" if run and run.curve else untrained)
        kept = grouping.curve if grouping else ()
        live = [point for point in session.live_curve if point.plot == "clustering"]
        self.clustering.show_points(live if job == CLUSTERING else kept)

    def _lay_out(self) -> None:
        grid = self._grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setRowStretch(1, 1)
        grid.setRowMinimumHeight(1, LEAST_HEIGHT)
        for place, curves in enumerate((self.alignment, self.clustering)):
            grid.setColumnStretch(place, 1)
            for row, part in enumerate((curves.title, curves.plot, curves.meaning)):
                grid.addWidget(part, row, place)
        self.setLayout(stacked(self.outcome, grid, grow=grid, gap=10, top=4))
