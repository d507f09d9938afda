"""A trained model's tables, in either direction."""

from PySide6.QtWidgets import QStackedWidget, QTabBar

from wordweft.app.views.model_tables import Direction, direction_of, has_table
from wordweft.app.views.sides import side_title
from wordweft.core.align.model import Model
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.pages.page import Page
from wordweft.ui.pages.tables.distributions import FertilityPanel, Jumps, Translations
from wordweft.ui.pages.tables.missing import Missing
from wordweft.ui.pages.tables.panel import Panel
from wordweft.ui.pages.tables.positions import Positions
from wordweft.ui.pages.tables.words import WordList, opening_row
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import tooltip
from wordweft.ui.widgets.layouts import across


class TablesPage(Page):
    key = "tables"
    needs = "links"
    needs_translation = "A model's tables"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model: Model | None = None
        self._direction: Direction | None = None
        self._loading = self.task()
        self.direction = Choice("Direction", {"source": "Forward", "target": "Reverse"})
        self.export = button("Export for GIZA++…", "export")
        self.export.setToolTip(tooltip("Write the tables of both directions as GIZA++ does"))
        self.tabs = QTabBar(expanding=False)
        self.words = WordList(session, self.task())
        self.words.search.searched.connect(self.banner.hide)
        self.translations = Translations(self.task(), session)
        self.fertility = FertilityPanel(self.task())
        self.positions = Positions(self.task())
        self.jumps = Jumps(self.task())
        self._panels: dict[str, Panel] = {
            "translations": self.translations,
            "fertility": self.fertility,
            "positions": self.positions,
            "jumps": self.jumps,
        }
        self.missing = Missing(session)
        self._stack = QStackedWidget()
        self._arrange()
        self.direction.chosen.connect(self._turn)
        self.tabs.currentChanged.connect(self._show_table)
        self.words.chosen.connect(self._show_table)
        self.export.clicked.connect(self._export)

    @property
    def _side(self) -> SideName:
        return self.direction.key

    def refresh(self) -> None:
        project = self.session.current
        source, target = (side_title(project.text.sample, side) for side in SIDES)
        forward, reverse = f"{source} → {target}", f"{target} → {source}"
        self.direction.offer({"source": f"Forward: {forward}", "target": f"Reverse: {reverse}"})
        model = project.require_run().model
        self.direction.setEnabled(model is not None)
        if model is not self._model:
            self._model = model
            self._load(self.words.word or "")
        if self._direction is None or self._stack.currentWidget() is self.missing:
            self._show_table()

    def visit(self, place: Place) -> None:
        self.direction.show_value(place.side)
        self._load(place.word, asked=bool(place.word))
        if place.word:
            self.tabs.setCurrentIndex(0)

    def place(self) -> Place:
        return Place(self.key, side=self._side, word=self.words.word or "")

    def focus_search(self) -> None:
        if self.words.isHidden():
            self.tabs.setCurrentIndex(0)
        super().focus_search()

    def _turn(self) -> None:
        self._load("")

    def _load(self, word: str, asked: bool = False) -> None:
        project, side = self.session.current, self._side

        def load() -> tuple[Direction, int]:
            direction = direction_of(project, side)
            return direction, opening_row(direction, word)

        def loaded(found: tuple[Direction, int]) -> None:
            direction, row = found
            self._direction = direction
            self.words.show_words(direction, row)
            if asked and word not in direction.rows:
                self.banner.show_message(f"This model has not met “{word}”.", "notice")

        self._direction = None
        self.banner.hide()
        self._loading.cancel()
        if self._model is not None:
            self._loading.call(load, loaded)

    def _show_table(self) -> None:
        table, panel = list(self._panels.items())[self.tabs.currentIndex()]
        if not has_table(self.session.current.require_run(), table):
            self.missing.explain(table)
            self.words.hide()
            self._stack.setCurrentWidget(self.missing)
        elif self._direction:
            panel.show_table(self._direction, self.words.word)
            self.words.setVisible(panel.is_by_word(self._direction))
            self._stack.setCurrentWidget(panel)

    def _export(self) -> None:
        ExportDialog(self, self.session, "giza-tables").open()

    def _arrange(self) -> None:
        for name, panel in self._panels.items():
            self.tabs.addTab(name.capitalize())
            self._stack.addWidget(panel)
        self._stack.addWidget(self.missing)
        self.tabs.setAccessibleName("Tables")
        self.tools.addStretch(1)
        self.tools.addWidget(self.direction)
        self.tools.addWidget(self.export)
        self.body.addWidget(self.tabs)
        self.body.addLayout(across(self.words, self._stack, grow=self._stack, gap=14), 1)
