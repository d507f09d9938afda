"""The one window: a page list, the page, and a status bar."""

from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from wordweft.app.project.history import Step
from wordweft.ui import files, preferences
from wordweft.ui.session import Session
from wordweft.ui.text import suit_fonts_to
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.layouts import across, holder, stacked
from wordweft.ui.window.about import UnexpectedError
from wordweft.ui.window.actions import Actions
from wordweft.ui.window.help_panel import HelpPanel
from wordweft.ui.window.narrowing import SubcorpusBar
from wordweft.ui.window.page_stack import PageStack
from wordweft.ui.window.placing import fit_to_screen, limit_minimum_size
from wordweft.ui.window.shortcuts import ShortcutGuard
from wordweft.ui.window.sidebar import Sidebar
from wordweft.ui.window.status_bar import StatusBar
from wordweft.ui.window.undoing import place_of
from wordweft.ui.worker import stop_workers


class MainWindow(QMainWindow):
    left = Signal()  # closed, with all that is to be kept on disk; workers may still be running

    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.pages = PageStack(session)
        self.commands = Actions(self, session, self.pages)
        self.sidebar = Sidebar(session, self.pages, self.commands)
        self.banner = Banner()
        self.subcorpus = SubcorpusBar(session, self.pages)
        self.help = HelpPanel()
        self.status = StatusBar(session)
        self._saved_path: Path | None = None
        self._lay_out()
        ShortcutGuard(self)
        self.sidebar.list.setFocus()
        self.setAcceptDrops(True)
        self.resize(1280, 800)
        if geometry := preferences.recall("geometry"):
            self.restoreGeometry(geometry)
        fit_to_screen(self)

        session.adopted.connect(self._suit_fonts)
        session.text_changed.connect(self.banner.hide)
        session.failed.connect(self._show_failure)
        session.noticed.connect(self._show_notice)
        session.undone.connect(self._show_step)
        session.job.started.connect(self.banner.hide)
        session.saver.failed.connect(self._show_saving_failure)
        session.saver.changed.connect(self._show_title)
        session.changed.connect(self._show_title)
        self.commands.help.toggled.connect(self._show_help)
        self.pages.moved.connect(self._show_help)
        self._show_title()

    def report_unexpected(self, error: BaseException) -> None:
        """Log it and show it, but not again while it is on view: a fault in painting repeats."""
        if shown := self.findChild(UnexpectedError):
            shown.add(error)
        else:
            UnexpectedError(self, error)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            limit_minimum_size(self)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if files.may_leave(self, self.session):
            event.accept()
            preferences.remember("geometry", self.saveGeometry())
            self.hide()
            self.session.adopt(None)
            self.left.emit()
            stop_workers()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        files.open_paths(self, self.session, _dropped_files(event))

    def _suit_fonts(self) -> None:
        if self.session.project:
            suit_fonts_to(self.session.project.text.sample)

    def _show_title(self) -> None:
        project, path = self.session.project, self.session.saver.path
        name = path.name if path else project.title if project else ""
        self.setWindowTitle(f"{name} — Wordweft".replace("[*]", "[*][*]") if name else "Wordweft")
        if path and path != self._saved_path:
            preferences.add_recent_project(path)
        self._saved_path = path

    def _show_help(self) -> None:
        wanted = self.commands.help.isChecked()
        if wanted:
            self.help.explain(self.pages.key)
        self.help.setVisible(wanted)

    def _show_step(self, step: Step) -> None:
        if place := place_of(step, self.session.current, self.pages.here()):
            self.session.go(place)

    def _show_failure(self, message: str) -> None:
        self.banner.show_message(message, "error")

    def _show_notice(self, message: str) -> None:
        self.banner.show_message(message, "notice")

    def _show_saving_failure(self, message: str) -> None:
        self.banner.show_message(message, "error", "Save as…", self.commands.save_as.trigger)

    def _lay_out(self) -> None:
        messages = stacked(self.banner, self.subcorpus, gap=6, margins=(20, 10, 20, 0))
        middle = stacked(messages, self.pages, grow=self.pages)
        self.setCentralWidget(holder(across(self.sidebar, middle, self.help, grow=middle, gap=0)))
        self.setStatusBar(self.status)


def _dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
