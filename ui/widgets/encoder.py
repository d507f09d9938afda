"""The switch for the pretrained encoder, and the dialog that brings it to this computer."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft.app.views.time_left import TimeLeft
from wordweft.app.workflows import encoder as workflow
from wordweft.core.encoder import models
from wordweft.core.work import Progress
from wordweft.ui.asking import choose_directory
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.labels import body, muted, tooltip
from wordweft.ui.widgets.layouts import across
from wordweft.ui.widgets.progress import ProgressBar
from wordweft.ui.worker import Task

PURPOSE = (
    "The encoder is a model that has learned 109 languages beforehand. For those it gives more "
    "accurate results, but takes longer."
)


class EncoderDialog(Dialog):
    """Nothing is fetched until Download is pressed. Cancel keeps what has come."""

    obtained = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Get the encoder", "Download")
        self._task, self._time_left = Task(self), TimeLeft()
        self.terms, self.status = body(), muted(wrap=False)
        self.progress, self.problem = ProgressBar("Downloading"), Banner()
        self.folder = button("Use a folder…", "open")
        self.folder.setToolTip(tooltip(f"With no network: a copy of {', '.join(models.FILES)}"))
        under_way = across(self.progress, self.status, None)
        self.arrange(body(PURPOSE), self.terms, self.problem, under_way, beside_buttons=self.folder)
        self.setMinimumWidth(520)
        self.terms.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.terms.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(self.fontMetrics().lineSpacing())
        self._task.progressed.connect(self._show_progress)
        self._task.failed.connect(self._show_problem)
        self._task.started.connect(self._show_state)
        self._task.ended.connect(self._show_state)
        self.confirm.clicked.connect(self._download)
        self.folder.clicked.connect(self._choose_folder)
        self.finished.connect(self._task.cancel)
        self._task.call(lambda: workflow.download_terms(models.DEFAULT), self.terms.setText)

    def _download(self) -> None:
        self._task.start(lambda: workflow.obtain(models.DEFAULT, lambda _: None), self._end)

    def _choose_folder(self) -> None:
        if path := choose_directory(self, "The folder that holds the encoder"):
            self._task.start(lambda: models.named(str(path)), self._end)

    def _end(self, encoder: str | None) -> None:
        self.obtained.emit(encoder)
        self.accept()

    def _show_state(self) -> None:
        running = self._task.running
        self.confirm.setEnabled(not running and bool(self.terms.text()))
        self.folder.setEnabled(not running)
        self.progress.hide()
        self.status.clear()
        if running:
            self.problem.hide()
        else:
            self.confirm.setFocus()

    def _show_progress(self, progress: Progress) -> None:
        self.progress.show()
        self.progress.show_progress(progress)
        left = self._time_left.update(progress.fraction)
        self.status.setText(f"{progress.stage}: {progress.fraction:.0%}" + f", {left}" * bool(left))

    def _show_problem(self, message: str) -> None:
        self.problem.show_message(message, "error")
        self.adjustSize()


class EncoderSwitch(QCheckBox):
    """Ticking it finds an encoder, or offers to get one. Until then it stays unticked."""

    chosen = Signal(object)  # its name; None when it is unticked

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setToolTip(tooltip(PURPOSE))
        self.value: str | None = None
        self.kept: str | None = None  # one whose evidence the project has, which may do without it
        self._task = Task(self)
        self.clicked.connect(self._take_click)

    def show_value(self, encoder: str | None) -> None:
        self.value = encoder
        self.setChecked(bool(encoder))

    def _take_click(self, ticked: bool) -> None:
        if not ticked:
            self._choose(None)
            return
        self.setChecked(False)
        wanted = [*filter(None, [self.kept, models.DEFAULT])]
        self._task.call(lambda: next(filter(models.find, wanted), None), self._take_found)

    def _take_found(self, encoder: str | None) -> None:
        if encoder or self.kept:
            self._choose(encoder or self.kept)
        if not encoder:
            self.dialog = EncoderDialog(self)
            self.dialog.obtained.connect(self._choose)
            self.dialog.open()

    def _choose(self, encoder: str | None) -> None:
        self.show_value(encoder)
        self.chosen.emit(encoder)
