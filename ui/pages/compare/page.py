"""Which setting is better?"""

from PySide6.QtWidgets import QTabWidget

from wordweft.ui.pages.compare.alignments_tab import AlignmentsTab
from wordweft.ui.pages.compare.methods_tab import MethodsTab
from wordweft.ui.pages.page import Page
from wordweft.ui.session import Session


class ComparePage(Page):
    key = "compare"
    needs = "links"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.methods, self.alignments = MethodsTab(session), AlignmentsTab(session)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.methods, "Clustering methods")
        self.tabs.addTab(self.alignments, "Alignments")
        self.body.addWidget(self.tabs)
        self.tabs.currentChanged.connect(self.catch_up)

    def refresh(self) -> None:
        on_methods = self.tabs.currentWidget() is self.methods
        (self.methods if on_methods else self.alignments).refresh()
