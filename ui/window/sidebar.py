"""The list of pages, with the two things that are done from any of them."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from wordweft.ui.icons import icon
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import action_button, button
from wordweft.ui.widgets.layouts import across, stacked
from wordweft.ui.window.actions import Actions
from wordweft.ui.window.page_stack import PageStack


class Sidebar(QFrame):
    def __init__(self, session: Session, pages: PageStack, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._session, self._pages = session, pages
        self.list = QListWidget()
        self.list.setObjectName("pages")
        self.list.setAccessibleName("Pages")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for key, kind in PAGES.items():
            item = QListWidgetItem(icon(key), kind.title, self.list)
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 20))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Model tables") + 90)

        self.narrow = button("Narrow…", "narrow")
        self.narrow.setToolTip("Show only some documents, or pairs with certain metadata or ids")
        self.narrow.clicked.connect(actions.narrow.trigger)
        self.narrow.hide()  # until there is something to narrow by
        actions.narrow.enabledChanged.connect(self.narrow.setVisible)
        self.run, self.export = button("Run", "run"), button("Export…", "export")
        for made, action in (self.run, actions.run), (self.export, actions.export):
            made.clicked.connect(action.trigger)
            made.setEnabled(action.isEnabled())
            action.enabledChanged.connect(made.setEnabled)
        back, forward, helping = map(action_button, (actions.back, actions.forward, actions.help))
        top = across(back, forward, None, helping, margins=(8, 10, 8, 0))
        bottom = stacked(self.narrow, self.run, self.export, gap=6, margins=(10, 0, 10, 10))
        self.setLayout(stacked(top, self.list, bottom, grow=self.list, gap=0))
        self._follow()
        pages.moved.connect(self._follow)
        self.list.currentRowChanged.connect(self._choose)

    def _follow(self) -> None:
        self.list.setCurrentRow(list(PAGES).index(self._pages.key))

    def _choose(self, row: int) -> None:
        self._session.go(Place(list(PAGES)[row]))
