"""What every page has: a title, a place for messages, and something to say when it is empty."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from wordweft.ui import files
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.empty import EmptyState
from wordweft.ui.widgets.labels import heading
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.widgets.search import SearchField
from wordweft.ui.worker import Task

if TYPE_CHECKING:
    from wordweft.ui.widgets.table import TableView


class NextStep(NamedTuple):
    text: str
    button: str = ""
    action: Callable[[], object] = lambda: None


class Page(QWidget):
    """Fill `tools` and `body`, and write `refresh`. A hidden page does no work.

    A page that needs a project lives only as long as that project: another gets new pages.
    """

    key: ClassVar[str]
    needs: ClassVar[Literal["nothing", "corpus", "links", "classes"]] = "nothing"
    needs_translation: ClassVar[str] = ""  # what a text in one language cannot give it
    follows_text: ClassVar[bool] = False  # or else a change of the text makes it anew, at its place

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._retired = False
        self.setAccessibleName(f"{PAGES[self.key].title} page")
        self.title = heading(PAGES[self.key].title)
        self.banner = Banner()
        self.empty = EmptyState("", "", self.key)
        self._tools, self._body = QWidget(self), QWidget(self)
        self.tools = QHBoxLayout(self._tools)  # beside the title
        self.body = QVBoxLayout(self._body)
        self._views = QStackedLayout()
        self._views.addWidget(self._body)
        self._views.addWidget(self.empty)
        self._lay_out()
        self.empty.clicked.connect(self._take_next_step)
        session.changed.connect(self.catch_up)
        session.busy_changed.connect(self.catch_up)

    def refresh(self) -> None:
        """Show the session as it is now. Called often: skip what is the same object as before."""

    def visit(self, place: Place) -> None:
        """Show what a link or Back asks for. Called after `refresh`."""

    def place(self) -> Place:
        """Where Back should return to."""
        return Place(self.key)

    def run(self) -> None:
        """What the Run command does on this page."""
        self.session.run()

    def listed_pairs(self) -> "TableView | None":
        """Its list, if the rows are pairs of the corpus: those can be sent to a colleague."""

    def take_focus(self) -> None:
        """On the first visit, if the keyboard comes along. Qt would choose the first control."""

    def focus_search(self) -> None:
        """What the Find command does on this page."""
        if field := next((f for f in self.findChildren(SearchField) if f.isVisible()), None):
            field.setFocus()
            field.selectAll()

    def next_step(self) -> NextStep | None:
        """What the user must do before this page has anything to show."""
        project, session = self.session.project, self.session
        if self.needs == "nothing":
            return None
        if project is None:
            return self.open_a_corpus()
        if project.is_one_sided and self.needs_translation:
            text = f"This text has one language. {self.needs_translation} need a translation too."
            return self.open_a_corpus()._replace(text=text)
        result = {"corpus": project, "links": project.run, "classes": project.grouping}[self.needs]
        if result is not None:
            return None
        if session.busy:
            return NextStep(f"{session.job_title}… The {self.needs} will appear here.")
        if project.is_one_sided:
            return NextStep("The text is read. Run groups its words.", "Run", session.run)
        if project.run is None:
            return NextStep(
                "The corpus is read. Run aligns and groups its words.", "Run", session.run
            )
        return NextStep("These links have no word classes yet.", "Make classes", session.cluster)

    def open_a_corpus(self) -> NextStep:
        text = "Open a corpus to begin: a text and its translation, or one file with both."
        return NextStep(text, "Open corpus…", lambda: files.choose_corpus(self, self.session))

    def task(self) -> Task:
        """A slot for this page's background work. Its failures show in the banner."""
        task = Task(self)
        task.failed.connect(self.show_error)
        return task

    def show_error(self, message: str) -> None:
        self.banner.show_message(message, "error")

    def retire(self) -> None:
        """Stop all work, and following the session: the page is about to be deleted."""
        self._retired = True
        for task in self.findChildren(Task):
            task.blockSignals(True)
            task.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.catch_up()

    def catch_up(self) -> None:
        """Show the next step if there is one, or else `refresh`."""
        if self._retired or not self.isVisible():
            return
        step = self.next_step()
        self._views.setCurrentWidget(self.empty if step else self._body)
        self._tools.setVisible(step is None)
        if step:
            self.empty.set_text(step.text, step.button)
        else:
            self.refresh()

    def _take_next_step(self) -> None:
        if step := self.next_step():
            step.action()

    def _lay_out(self) -> None:
        for layout in self.tools, self.body:
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(8)
        self.title.setMinimumHeight(34)
        top = across(self.title, self._tools, grow=self._tools, gap=18)
        parts = top, self.banner, self._views
        self.setLayout(stacked(*parts, grow=self._views, gap=10, margins=(20, 14, 20, 12)))
