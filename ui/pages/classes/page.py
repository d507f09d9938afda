"""What groups did it find?"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from wordweft.app.views.classes.fit import summary
from wordweft.app.views.classes.view import OUT_OF_DATE, ClassView
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName
from wordweft.ui.pages.classes.clustering_bar import ClusteringBar
from wordweft.ui.pages.classes.contrast_tab import ContrastTab
from wordweft.ui.pages.classes.heat_tab import HeatTab
from wordweft.ui.pages.classes.loader import Loader
from wordweft.ui.pages.classes.members import MembersPanel
from wordweft.ui.pages.classes.paired_tab import PairedTab
from wordweft.ui.pages.page import NextStep, Page
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button, icon_button
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, one_above_another, stacked, tabbed

Direction = QBoxLayout.Direction


class ClassesPage(Page):
    key = "classes"
    needs = "classes"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._view: ClassView | None = None
        self._wanted: Place | None = None  # asked for before the classes were ready
        self.loader, self.bar = Loader(self), ClusteringBar(session)
        self.summary = muted("Pairing the classes…")
        self.stale = Banner()
        self.paired = PairedTab(session, self.task())
        self.heat, self.contrast = HeatTab(), ContrastTab()
        views = {
            "Paired classes": self.paired,
            "Heat map": self.heat,
            "Side by side": self.contrast,
        }
        self.tabs, self.opened = tabbed("Views of the classes", views), QWidget()
        self.members = {side: MembersPanel(session, self.loader, side) for side in SIDES}
        self._last_used = self.members["source"]
        self.close_members = icon_button("close", "Close the lists of words")
        self.import_first = button("Import classes…")
        self.empty.add_button(self.import_first)
        self._panels = QBoxLayout(Direction.LeftToRight)
        self._splitter = one_above_another(self.tabs, self.opened, 52)
        self._arrange()
        self._change_tab()

        self.loader.changed.connect(self._show_classes)
        self.loader.described.connect(self._show_table)
        self.loader.failed.connect(self.show_error)
        self.tabs.currentChanged.connect(self._change_tab)
        self.paired.search.searched.connect(self.banner.hide)
        self.paired.class_chosen.connect(self._open_with_partner)
        self.paired.partner_chosen.connect(self._open)
        self.paired.word_found.connect(self._open_word)
        self.contrast.class_chosen.connect(self._open_with_partner)
        self.contrast.alone.clicked.connect(partial(session.go, Place("compare")))
        self.heat.pair_chosen.connect(self._open_pair)
        for panel in self.members.values():
            panel.word_chosen.connect(self._note_use)
        self.close_members.clicked.connect(self.opened.hide)
        self.import_first.clicked.connect(self.bar.import_classes)

    def next_step(self) -> NextStep | None:
        project = self.session.project
        self.import_first.setVisible(bool(project and project.run and not self.session.busy))
        return super().next_step()

    def refresh(self) -> None:
        self.bar.refresh()
        self.loader.follow(self.session.current)
        self._show_tab()

    def visit(self, place: Place) -> None:
        if not self.loader.ready:
            self._wanted = place
            return
        assert self._view is not None
        classes = self._view.side(place.side)
        word = classes.language.id_of.get(place.word)
        if word is not None and not classes.shown[word]:
            self.session.reported.emit(f"Only pairs that are left out have “{place.word}”.")
            return
        number = place.class_number if word is None else int(classes.of_word[word])
        if number is not None and number in classes.numbers:
            self.tabs.setCurrentWidget(self.paired)
            self._open_with_partner(place.side, number)
            self.paired.point_at(place.side, number)
            if word is not None:
                self._open_word(place.side, word)
                self.members[place.side].focus_words()

    def place(self) -> Place:
        if self.opened.isHidden():
            return Place(self.key)
        panel = self._last_used
        return Place(self.key, side=panel.side, word=panel.word, class_number=panel.number)

    def take_focus(self) -> None:
        self.paired.table.setFocus()

    def focus_search(self) -> None:
        self.tabs.setCurrentWidget(self.paired)
        super().focus_search()

    def _show_classes(self) -> None:
        view, fit = self.loader.view, self.loader.fit
        if view is None:
            return
        if self._view is None or view.grouping is not self._view.grouping:
            self.opened.hide()
        measured = None if self.loader.measuring else fit
        self.summary.setText(summary(view, measured))
        stale = OUT_OF_DATE * bool(view.out_of_date or (measured and measured.out_of_date))
        self.stale.show_message(stale, "notice", "Make classes again", self.session.cluster)
        self.tabs.setTabVisible(self.tabs.indexOf(self.heat), view.paired)
        self._show_table()
        for side, panel in self.members.items():
            panel.setVisible(bool(view.side(side).numbers))
            if view.side(side).numbers:
                panel.show_view(view, fit.standing[side] if fit else None)
        self._view = view
        self._show_tab()
        if wanted := self._wanted:
            self._wanted = None
            self.visit(wanted)

    def _show_table(self) -> None:
        if self.loader.view:
            self.paired.show_view(self.loader.view, self.loader.survey)

    def _change_tab(self) -> None:
        """The heat map is square and needs the height, so the words open beside it."""
        self.opened.hide()
        beside = self.tabs.currentWidget() is self.heat
        self._panels.setDirection(Direction.TopToBottom if beside else Direction.LeftToRight)
        self._splitter.setOrientation(
            Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
        )
        self._splitter.setSizes([6000, 4000] if beside else [5200, 4800])
        self._show_tab()

    def _show_tab(self) -> None:
        if self._view and self.tabs.currentWidget() is self.heat:
            self.heat.show_view(self._view)
        if self._view and self.tabs.currentWidget() is self.contrast:
            self.contrast.show_view(self.session.current, self._view)

    def _open(self, side: SideName, number: int) -> None:
        self.opened.show()
        self._splitter.refresh()  # now, so that the tables can scroll to their current rows
        self.members[side].open_class(number)

    def _open_with_partner(self, side: SideName, number: int) -> None:
        assert self._view is not None
        self._open(side, number)
        self._note_use(side)
        for partner in self._view.side(side).partners(number)[:1]:
            self._open(OTHER_SIDE[side], partner.number)

    def _note_use(self, side: SideName) -> None:
        self._last_used = self.members[side]

    def _open_pair(self, source: int, target: int) -> None:
        self._open("source", source)
        self._open("target", target)

    def _open_word(self, side: SideName, word: int) -> None:
        self.members[side].open_word(word)

    def _arrange(self) -> None:
        self.tools.addWidget(self.bar)
        parts = self._panels, stacked(self.close_members, None)
        self.opened.setLayout(across(*parts, grow=self._panels, gap=2, margins=(0, 4, 0, 0)))
        self._panels.setSpacing(12)
        for panel in self.members.values():
            self._panels.addWidget(panel, 1)
        self.body.addWidget(self.stale)
        self.body.addWidget(self.summary)
        self.body.addWidget(self._splitter, 1)
