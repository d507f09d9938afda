"""The menus, and when each of their commands can be used."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from wordweft.ui import files, preferences
from wordweft.ui.icons import icon
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import FLAGGED, REVIEW, Place
from wordweft.ui.session import Session
from wordweft.ui.theme import Scheme, apply_theme
from wordweft.ui.widgets.labels import literal
from wordweft.ui.window.about import show_about
from wordweft.ui.window.narrowing import SubcorpusDialog
from wordweft.ui.window.page_stack import PageStack

Key = QKeySequence.StandardKey
SCHEMES: dict[Scheme, str] = {"system": "Like the &system", "light": "&Light", "dark": "&Dark"}


class Actions(QObject):
    def __init__(self, window: QMainWindow, session: Session, pages: PageStack) -> None:
        super().__init__(window)
        self._window, self._session, self._pages = window, session, pages
        bar = window.menuBar()
        self._file_menu(bar.addMenu("&File"))
        self._edit_menu(bar.addMenu("&Edit"))
        self._view_menu(bar.addMenu("&View"))
        self._run_menu(bar.addMenu("&Run"))
        self._help_menu(bar.addMenu("&Help"))
        for signal in session.changed, session.busy_changed, pages.moved:
            signal.connect(self._refresh)
        self._refresh()

    def _file_menu(self, menu: QMenu) -> None:
        def with_window(function: Callable[..., object]) -> Callable[[], object]:
            return partial(function, self._window, self._session)

        self._add(menu, "&Open corpus…", with_window(files.choose_corpus), Key.Open, "open")
        self.open_folder = self._add(menu, "Open &folder…", with_window(files.choose_folder))
        self.open_project = self._add(
            menu, "Open &project…", with_window(files.choose_project), "Ctrl+Shift+O"
        )
        self.recent = menu.addMenu("Open &recent")
        menu.aboutToShow.connect(self._list_recent)
        self.sample = self._add(menu, "&Try the sample", with_window(files.open_sample))
        menu.addSeparator()
        add = with_window(partial(files.choose_corpus, add=True))
        self.add = self._add(menu, "Add &documents…", add, "Ctrl+Shift+A", "add")
        menu.addSeparator()
        self.save = self._add(menu, "&Save project", with_window(files.save), Key.Save, "save")
        self.save_as = self._add(
            menu, "Save project &as…", with_window(files.save_as), "Ctrl+Shift+S"
        )
        self.export = self._add(menu, "&Export…", self._export, "Ctrl+E", "export")
        menu.addSeparator()
        self.send = self._add(menu, "Send pairs to a co&lleague…", self._send)
        self.merge = self._add(menu, "&Merge a colleague's work…", self._merge)
        menu.addSeparator()
        self.close = self._add(menu, "&Close project", self._close_project, Key.Close)
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _edit_menu(self, menu: QMenu) -> None:
        self.undo = self._add(menu, "&Undo", self._session.undo, Key.Undo, "undo")
        self.redo = self._add(menu, "&Redo", self._session.redo, Key.Redo, "redo")
        menu.addSeparator()
        self.swap = self._add(menu, "&Swap the sides", self._session.swap_sides, "", "parallel")
        review = partial(self._session.go, REVIEW)
        self.review = self._add(menu, "Review the &pairing", review, "Ctrl+Shift+P", "check")
        self.flagged = self._add(
            menu, "F&lagged work", partial(self._session.go, FLAGGED), "", "warning"
        )
        menu.addSeparator()
        self.find = self._add(menu, "&Find", self._pages.focus_search, Key.Find, "search")

    def _view_menu(self, menu: QMenu) -> None:
        self.back = self._add(menu, "&Back", self._pages.back, Key.Back, "back")
        self.forward = self._add(menu, "&Forward", self._pages.forward, Key.Forward, "next")
        menu.addSeparator()
        for number, (key, kind) in enumerate(PAGES.items(), 1):
            go = partial(self._session.go, Place(key))
            self._add(menu, kind.title, go, f"Ctrl+{number % 10}", key)
        menu.addSeparator()
        self.narrow = self._add(menu, "&Narrow to a sub-corpus…", self._narrow, "Ctrl+L", "narrow")
        self.widen = self._add(menu, "&Whole corpus", self._session.widen)
        menu.addSeparator()
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for scheme, text in SCHEMES.items():
            action = group.addAction(self._add(themes, text, partial(_choose_theme, scheme)))
            action.setCheckable(True)
            action.setChecked(scheme == preferences.recall("theme", "system"))

    def _run_menu(self, menu: QMenu) -> None:
        self.run = self._add(menu, "&Run: align and make classes", self._run, "Ctrl+R", "run")
        self.cluster = self._add(menu, "Make &classes again", self._session.cluster, "Ctrl+Shift+R")
        self.cancel = self._add(menu, "Ca&ncel", self._session.job.cancel, "Ctrl+.", "stop")

    def _help_menu(self, menu: QMenu) -> None:
        self.help = menu.addAction(icon("help"), "&Help on this page")
        self.help.setShortcut(QKeySequence("F1"))
        self.help.setCheckable(True)
        self.about = self._add(menu, "&About Wordweft", partial(show_about, self._window))
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def _refresh(self) -> None:
        project, busy, history = self._session.project, self._session.busy, self._session.history
        filing = self.save, self.save_as, self.export, self.close, self.add
        for action in *filing, self.review, self.flagged:
            action.setEnabled(project is not None)
        for action in self.swap, self.send, self.merge:
            action.setEnabled(project is not None and not project.is_one_sided)
        self.run.setEnabled((project is not None or self._pages.key == "import") and not busy)
        self.cluster.setEnabled(bool(project and project.run) and not busy)
        self.cancel.setEnabled(busy)
        self.narrow.setEnabled(bool(project and project.varied_fields))
        self.widen.setEnabled(bool(project and project.subcorpus))
        self.back.setEnabled(bool(self._pages.behind))
        self.forward.setEnabled(bool(self._pages.ahead))
        for action, name, steps in (
            (self.undo, "&Undo", history.done),
            (self.redo, "&Redo", history.undone),
        ):
            action.setEnabled(bool(steps))
            action.setText(f"{name} {steps[-1].title}" if steps else name)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in preferences.recent_projects():
            reopen = partial(files.open_project, self._window, self._session, path)
            self._add(self.recent, literal(path.name), reopen).setStatusTip(str(path))
        self.recent.setEnabled(not self.recent.isEmpty())

    def _run(self) -> None:
        self._pages.page(self._pages.key).run()

    def _narrow(self) -> None:
        SubcorpusDialog(self._window, self._session).open()

    def _export(self) -> None:
        from wordweft.ui.export.dialog import ExportDialog  # its writers would slow the start

        ExportDialog(self._window, self._session).open()

    def _send(self) -> None:
        from wordweft.ui.pages.colleagues import SendDialog

        listed = self._pages.page(self._pages.key).listed_pairs()
        SendDialog(self._window, self._session, listed).open()

    def _merge(self) -> None:
        from wordweft.ui.pages.colleagues import merge_work

        merge_work(self._window, self._session)

    def _close_project(self) -> None:
        if files.may_leave(self._window, self._session):
            self._session.go(Place("start"))
            self._session.adopt(None)

    def _add(
        self,
        menu: QMenu,
        text: str,
        do: Callable[[], object],
        keys: Key | str = "",
        icon_name: str = "",
    ) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(self._session.typing_ends)
        action.triggered.connect(lambda: do())
        usual = QKeySequence.keyBindings(keys) if isinstance(keys, Key) else [QKeySequence(keys)]
        # Windows has Backspace for Back too, which would clash with the matrix's own use of it.
        action.setShortcuts([each for each in usual if each != QKeySequence("Backspace")])
        if icon_name:
            action.setIcon(icon(icon_name))
        return action


def _choose_theme(scheme: Scheme) -> None:
    preferences.remember("theme", scheme)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    apply_theme(application, scheme)
