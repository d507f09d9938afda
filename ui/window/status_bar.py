"""What is going on, how long it will take, and whether the project is saved."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar

from wordweft.app.views.time_left import TimeLeft
from wordweft.core import compiling
from wordweft.core.messages import counted
from wordweft.core.work import Progress
from wordweft.ui.session import ALIGNING, CLUSTERING, Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import body, muted, tooltip
from wordweft.ui.widgets.progress import ProgressBar

REMARK_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._time_left = TimeLeft()
        self.summary = muted(wrap=False)
        self.compiling = muted(wrap=False)
        self.stage = body(wrap=False)
        self.bar = ProgressBar("Progress")
        self.keep_best = button("Stop and keep")
        self.keep_best.setToolTip(tooltip("Stop clustering, and keep the best classes so far"))
        self.cancel = button("Cancel")
        self.saved = muted(wrap=False)
        self.setSizeGripEnabled(False)
        self.setContentsMargins(12, 0, 12, 0)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 10)
        self.addWidget(self.summary)
        for part in self.compiling, self.stage, self.bar, self.keep_best, self.cancel, self.saved:
            self.addPermanentWidget(part)

        self.keep_best.clicked.connect(session.keep_best_so_far)
        self.cancel.clicked.connect(self._cancel)
        session.job.started.connect(self._begin)
        session.job.progressed.connect(self._advance)
        session.reported.connect(self._remark)
        aligning = session.catching_up.task
        for signal in (
            session.changed,
            session.busy_changed,
            session.saver.changed,
            aligning.started,
            aligning.ended,
        ):
            signal.connect(self._refresh)
        watch = QTimer(self, interval=300)
        watch.timeout.connect(self._show_compiling)
        watch.start()
        self._refresh()
        self._show_compiling()

    def _refresh(self) -> None:
        session, project = self._session, self._session.project
        for part in self.stage, self.bar, self.cancel:
            part.setVisible(session.busy)
        self.keep_best.setVisible(session.busy and session.job_title == CLUSTERING)
        self.saved.setText(self._saving_state())
        facts = [counted(len(project.text), "pair")] if project else []
        facts += [project.run.title[:40]] if project and project.run else []
        facts += ["aligning the changed pairs…"] * session.catching_up.task.running
        self.summary.setText("  ·  ".join(facts))

    def _saving_state(self) -> str:
        saver = self._session.saver
        if self._session.project is None:
            return ""
        if saver.saving:
            return "Saving…"
        if saver.behind:
            return "Not saved"
        if saver.path:
            return "Saved"
        return "Untitled" if self._session.busy else "Untitled: save it from the File menu"

    def _begin(self) -> None:
        self._time_left = TimeLeft()
        self.clearMessage()
        self._advance(Progress(self._session.job_title, 0))

    def _advance(self, progress: Progress) -> None:
        title, stage = self._session.job_title, progress.stage
        if title in (ALIGNING, CLUSTERING) and not stage.startswith(title):  # such as "Diagonal"
            stage = f"{title}: {stage}"
        parts = stage, self._time_left.update(progress.fraction)
        self.stage.setText(", ".join(filter(None, parts)))
        self.bar.show_progress(progress)

    def _cancel(self) -> None:
        self._session.job.cancel()
        self._remark("Cancelled. Earlier results are as they were.")

    def _remark(self, text: str) -> None:
        self.showMessage(text, REMARK_MS)

    def _show_compiling(self) -> None:
        self.compiling.setText(f"{compiling.note()}…")
        self.compiling.setVisible(compiling.under_way.is_set())
