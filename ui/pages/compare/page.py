"""Which setting is better?"""

from wordweft.app.views.classes import comparison
from wordweft.ui.export.table_saver import save_table
from wordweft.ui.pages.compare.alignments_tab import AlignmentsTab
from wordweft.ui.pages.compare.methods_tab import MethodsTab
from wordweft.ui.pages.page import Page
from wordweft.ui.session import Session
from wordweft.ui.widgets.layouts import tabbed


class ComparePage(Page):
    key = "compare"
    needs = "links"
    follows_text = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.methods, self.alignments = MethodsTab(session), AlignmentsTab(session)
        self.tabs = tabbed(
            "What to compare", {"Clustering methods": self.methods, "Alignments": self.alignments}
        )
        self.body.addWidget(self.tabs)
        self.methods.export.clicked.connect(self._export_methods)
        self.tabs.currentChanged.connect(self.catch_up)

    def refresh(self) -> None:
        self.tabs.setTabVisible(
            1, not self.session.current.is_one_sided
        )  # it has no links to score
        on_methods = self.tabs.currentWidget() is self.methods
        (self.methods if on_methods else self.alignments).refresh()

    def _export_methods(self) -> None:
        save_table(self, self.session, comparison.table(self.methods.shown), "the comparison")
