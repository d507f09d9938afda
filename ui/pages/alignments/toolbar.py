"""Beside the title: which run is on view, what it is laid over, and the colours."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from wordweft.app.pairs import reference
from wordweft.ui.pages.alignments.drawing import Look
from wordweft.ui.session import Session
from wordweft.ui.widgets.labels import tooltip

OVERLAYS = "Lay gold, your checked pairs, or another run's or tool's links over the matrix."


class Choice(QComboBox):
    def __init__(self, name: str, help_text: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tooltip(help_text))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(110)
        self.setMaximumWidth(280)
        self._titles: dict[str, str] = {}

    def offer(self, titles: dict[str, str], key: str) -> None:
        """With `key` chosen, or else the first. It is shown only if there is a choice."""
        if titles != self._titles:
            self._titles = titles
            self.clear()
            for each, title in titles.items():
                self.addItem(title, each)
            self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 600))
        self.setCurrentIndex(max(self.findData(key), 0))
        self.setVisible(len(titles) > 1)


class Toolbar(QWidget):
    changed = Signal()  # the look

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.run, self.overlay = Choice("Run", "The run on view."), Choice("Compare with", OVERLAYS)
        self.coloured = QCheckBox("Colour by class")
        self.coloured.setToolTip(tooltip("Words of one class share a colour."))
        self.plain = QAction("Draw my corrections as ordinary links", self, checkable=True)
        self.plain.toggled.connect(self.changed)
        self.run.activated.connect(self._switch_run)
        self.overlay.activated.connect(self.changed)
        self.coloured.toggled.connect(self.changed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        row.setSpacing(8)
        row.addWidget(self.run)
        row.addStretch()
        row.addWidget(self.overlay)
        row.addWidget(self.coloured)

    def look(self) -> Look:
        overlay = self.overlay.currentData() or ""
        return Look(overlay, self.coloured.isChecked(), self.plain.isChecked())

    def refresh(self, overlay: str | None = None) -> None:
        """Offer what the project has now, perhaps choosing another overlay."""
        project = self._session.current
        self.run.offer({run.key: run.title for run in project.runs}, project.require_run().key)
        titles = {key: f"Against {title}" for key, title in reference.choices(project).items()}
        if overlay == reference.GOLD and overlay not in titles:
            overlay = reference.CHECKED
        chosen = self.look().overlay if overlay is None else overlay
        self.overlay.offer({"": "No comparison"} | titles, chosen)
        self.coloured.setEnabled(project.grouping is not None)

    def _switch_run(self) -> None:
        self._session.update(replace(self._session.current, run_key=self.run.currentData()))
