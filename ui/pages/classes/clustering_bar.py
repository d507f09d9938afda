"""Choose a clustering; make, import, export or delete one."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.app.project.edits import ClassEdits
from wordweft.app.project.runs import KeptClustering
from wordweft.app.workflows.class_editing import without_grouping
from wordweft.ui.asking import ask
from wordweft.ui.export.dialog import ExportDialog
from wordweft.ui.icons import icon
from wordweft.ui.pages.classes.import_dialog import ImportDialog
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.buttons import button, menu_button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.layouts import across


class ClusteringBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.chooser = Choice("Clustering", letters=6)
        self.export, self.more = button("Export…", "export"), menu_button("More")
        menu = self.more.menu()
        self.again = menu.addAction(icon("run"), "Make classes again", session.cluster)
        settings = partial(session.go, Place("training"))
        self.settings = menu.addAction(icon("training"), "Change the method or number…", settings)
        self.importing = menu.addAction(icon("import"), "Import classes…", self.import_classes)
        self.delete = menu.addAction(icon("close"), "Delete this clustering…", self._delete)
        self.setLayout(across(self.chooser, self.export, self.more, grow=self.chooser))
        self.chooser.chosen.connect(
            lambda key: session.update(replace(session.current, grouping_key=key))
        )
        self.export.clicked.connect(self._export)

    def refresh(self) -> None:
        project = self._session.current
        groupings = project.require_run().groupings
        self.chooser.offer({g.key: described(n, g) for n, g in enumerate(groupings, 1)})
        self.chooser.show_value(project.require_grouping().key)
        self.again.setEnabled(not self._session.busy)
        self.importing.setEnabled(not self._session.busy)

    def import_classes(self) -> None:
        ImportDialog(self.window(), self._session).open()

    def _export(self) -> None:
        ExportDialog(self.window(), self._session, "classes").open()

    def _delete(self) -> None:
        project = self._session.current
        grouping = project.require_grouping()
        edited = project.class_edits(grouping) != ClassEdits()
        work = ", with your names, moves and pins in it" if edited else ""
        if ask(self, f"Delete “{grouping.title}”{work}? This cannot be undone.", "Delete"):
            self._session.update(without_grouping(self._session.current, grouping.key))


def described(number: int, grouping: KeptClustering) -> str:
    held_out = grouping.clustering.perplexity.held_out
    return f"{number}. {grouping.title}" + (f" · perplexity {held_out:.1f}" if held_out else "")
