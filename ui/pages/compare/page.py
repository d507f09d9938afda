"""Which setting is better?"""

from wordweft.app.views.classes import comparison
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.pages.compare.alignments_tab import AlignmentsTab
from wordweft.ui.pages.compare.annotators_tab import AnnotatorsTab
from wordweft.ui.pages.compare.methods_tab import MethodsTab
from wordweft.ui.pages.page import Page
from wordweft.ui.place import ANNOTATORS, SCORES, Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.layouts import tabbed


class ComparePage(Page):
    key = "compare"
    needs = "links"
    follows_text = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.methods, self.alignments = MethodsTab(session), AlignmentsTab(session)
        self.annotators = AnnotatorsTab(session)
        tabs = {"Clustering methods": self.methods, "Alignments": self.alignments}
        self.tabs = tabbed("What to compare", {**tabs, "Annotators": self.annotators})
        self.body.addWidget(self.tabs)
        self.methods.export.clicked.connect(self._export_methods)
        self.tabs.currentChanged.connect(self.catch_up)

    def refresh(self) -> None:
        for of_links in 1, 2:
            self.tabs.setTabVisible(of_links, not self.session.current.is_one_sided)
        (self.methods, self.alignments, self.annotators)[self.tabs.currentIndex()].refresh()

    def visit(self, place: Place) -> None:
        if place.tab == SCORES.tab:
            self.tabs.setCurrentWidget(self.alignments)
        elif place.tab == ANNOTATORS.tab:
            self.tabs.setCurrentWidget(self.annotators)
            self.annotators.pairs.setFocus()

    def place(self) -> Place:
        return (Place(self.key), SCORES, ANNOTATORS)[self.tabs.currentIndex()]

    def _export_methods(self) -> None:
        save_table(self, self.session, comparison.table(self.methods.shown), "the comparison")
