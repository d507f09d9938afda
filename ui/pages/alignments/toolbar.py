"""Beside the title: which run is on view, what it is laid over, and the colours."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft.app.views.pairs import reference
from wordweft.ui.pages.alignments.drawing import Look
from wordweft.ui.session import Session
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import tooltip
from wordweft.ui.widgets.layouts import across

OVERLAYS = "Lay gold, your checked pairs, or a colleague's, run's or tool's links over this run's."


class Toolbar(QWidget):
    changed = Signal()  # the look

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.run, self.overlay = Choice("Run on view"), Choice("Compare with")
        for box, text in (self.run, "The run on view."), (self.overlay, OVERLAYS):
            box.setToolTip(tooltip(text))
            box.setMinimumWidth(110)
            box.setMaximumWidth(280)
        self.coloured = QCheckBox("Colour by class")
        self.coloured.setToolTip(tooltip("Words of one class share a colour."))
        self.plain = QAction("Draw my corrections as ordinary links", self, checkable=True)
        self.plain.toggled.connect(self.changed)
        self.run.chosen.connect(self._switch_run)
        self.overlay.chosen.connect(self.changed)
        self.coloured.toggled.connect(self.changed)
        self.setLayout(across(self.run, None, self.overlay, self.coloured))
        self.setContentsMargins(0, 0, 4, 0)

    def look(self) -> Look:
        overlay = self.overlay.key or ""
        return Look(overlay, self.coloured.isChecked(), self.plain.isChecked())

    def refresh(self, overlay: str | None = None) -> None:
        """Offer what the project has now, perhaps choosing another overlay."""
        project = self._session.current
        self.run.offer({run.key: run.title for run in project.runs})
        self.run.show_value(project.run and project.run.key)
        titles = {key: f"Against {title}" for key, title in reference.choices(project).items()}
        if overlay == reference.GOLD and overlay not in titles:
            overlay = reference.CHECKED
        self.overlay.offer({"": "No comparison"} | titles)
        if overlay is not None:
            self.overlay.show_value(overlay if overlay in titles else "")
        for box in self.run, self.overlay:
            box.setVisible(box.count() > 1)
        self.coloured.setVisible(project.grouping is not None)

    def _switch_run(self) -> None:
        self._session.update(replace(self._session.current, run_key=self.run.key))
