"""What one class is: a row for each kind of trait, and then some sentences."""

from functools import partial

from PySide6.QtWidgets import QMenu

from wordweft.app.views.classes.profile import Example, Item, Profile
from wordweft.ui.icons import icon
from wordweft.ui.pages.word_links import add_word_menu
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.actions import new_menu
from wordweft.ui.widgets.delegates import TokensDelegate
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.widgets.tokens import Tokens


class ProfileTable(TableView):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name, "Describing the class…")
        self._session = session
        self._rows: list[tuple[str, list[Item] | Example]] = []
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.menu_requested.connect(self._fill_menu)
        self.row_activated.connect(self._follow)

    def show_profile(self, profile: Profile | None) -> None:
        """None while it is being made."""
        self._rows = []
        if profile:
            self._rows += [(heading, items) for heading, items in profile.traits.items() if items]
            self._rows += [("Example", example) for example in profile.examples]
        width = self.fontMetrics().horizontalAdvance("Parts of speech") + 20
        columns = [
            Column("Trait", lambda row: self._rows[row][0], width=width),
            Column("Values", self._tokens, tooltip=self._details, delegate=TokensDelegate),
        ]
        self.set_table(columns, len(self._rows))

    def _tokens(self, row: int) -> Tokens:
        shown = self._rows[row][1]
        if isinstance(shown, Example):
            return Tokens(shown.tokens, [shown.position])
        return Tokens(list(map(str, shown)), boxed=True)

    def _details(self, row: int) -> str:
        shown = self._rows[row][1]
        return shown.text if isinstance(shown, Example) else "\n".join(i.in_full for i in shown)

    def _fill_menu(self, row: int, _: int, menu: QMenu) -> None:
        shown = self._rows[row][1]
        if isinstance(shown, Example):
            menu.addAction(icon("alignments"), "Open the pair", partial(self._follow, row))
            return
        for item in shown:
            if item.side:
                add_word_menu(menu, self._session, item.side, item.text)

    def _follow(self, row: int) -> None:
        """A sentence opens; a row of words offers each of them."""
        shown = self._rows[row][1]
        if isinstance(shown, Example):
            self._session.go(Place("alignments", shown.row))
        elif any(item.side for item in shown):
            self._fill_menu(row, 0, menu := new_menu(self))
            corner = self.visualRect(self.currentIndex().siblingAtColumn(1)).bottomLeft()
            menu.popup(self.viewport().mapToGlobal(corner))
