"""A slider that shows the matrix as it stood in each iteration of training."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider

from wordweft.app.project.project import Project
from wordweft.app.views.pairs.showing import why_left_out, with_history
from wordweft.app.workflows import pipeline
from wordweft.core.links.links import Link
from wordweft.ui.pages.alignments.details import Detail
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, subheading
from wordweft.ui.widgets.layouts import across, stacked

HOW = "Drag the slider to watch the matrix sharpen. A stronger shade is a firmer belief."
UNWATCHED = (
    f"Iterations are kept for {pipeline.WATCHED_PAIRS:,} pairs at a time, and this is not among "
    "them. Replaying takes as long as training did, and changes no link."
)


class IterationsTab(Detail):
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._row = session, 0
        self._history: list[tuple[str, list[Link]]] = []
        self.stage, self.remark = subheading(), muted()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, 0)
        self.slider.setPageStep(1)
        self.slider.setMinimumHeight(20)
        self.slider.setAccessibleName("Iteration")
        self.slider.valueChanged.connect(self.moved)
        self.replay = button("Replay training", "run")
        self.replay.clicked.connect(self._replay)
        foot = across(self.remark, self.replay, grow=self.remark)
        self.column.addLayout(stacked(self.stage, self.slider, foot, None, margins=(4, 4, 4, 0)))

    def cells(self) -> list[Link] | None:
        """Those of the chosen iteration; None at the slider's end, which is the result."""
        step = self.slider.value()
        return self._history[step][1] if step < len(self._history) else None

    def go_to_end(self) -> None:
        self.slider.setValue(self.slider.maximum())

    def show_pair(self, project: Project, row: int) -> None:
        run, self._row = project.run, row
        self._history = history = project.own_links.history_of(row) if run else []
        if history and len(history) != self.slider.maximum():
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(history))
                self.go_to_end()
        step = self.slider.value()
        self.stage.setText(history[step][0] if step < len(history) else "The result")
        obstacle = "Training left this pair out." if run and why_left_out(project, row) else ""
        if run is None:
            obstacle = "Nothing has been trained yet."
        elif not project.own_links.is_as_trained:
            obstacle = "The text has changed since this run. Train again to watch this pair."
        if run and run.origin:
            obstacle = "These links were not trained in this project."
        self.remark.setText(HOW if history else obstacle or UNWATCHED)
        self.stage.setVisible(bool(history))
        self.slider.setVisible(bool(history))
        self.replay.setVisible(not history and not obstacle)
        self.replay.setEnabled(not self._session.busy)

    def _replay(self) -> None:
        session, row = self._session, self._row
        project, run = session.current, session.current.require_run()
        session.start_job(
            "Replaying training",
            lambda: pipeline.replay(project, row),
            lambda replayed: session.update(with_history(session.current, run.key, replayed)),
        )
