"""Which files hold another tool's classes, and what to do with them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QPushButton, QRadioButton, QWidget

from wordweft.app.views.sides import side_heading
from wordweft.app.workflows.class_importing import import_classes, sized_by
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.ui.asking import choose_file
from wordweft.ui.session import Session
from wordweft.ui.text import shortened
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.dialog import Dialog
from wordweft.ui.widgets.labels import body, literal, muted

ABOUT = (
    "Class files from mkcls, ClusterCat or Brown clustering. One file is enough: "
    "a language that has none is grouped here. Words that a file lacks go where they fit best."
)


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Import classes", "&Import")
        self._session = session
        self._paths: dict[SideName, Path] = {}
        self.choosers: dict[SideName, QPushButton] = {}
        self.as_given = QRadioButton("&Browse and score them as they are")
        self.as_given.setChecked(True)
        self.as_start = QRadioButton("&Start from them, and improve them")
        self.confirm.setEnabled(False)
        self.arrange(muted(ABOUT), self._file_choosers(), self.as_given, self.as_start)
        self.setMinimumWidth(440)
        self.confirm.clicked.connect(self._import)

    def _choose(self, side: SideName) -> None:
        if path := choose_file(self, f"The {side} classes"):
            self._paths[side] = path
            self.choosers[side].setText(literal(shortened(path.name)))
            self.confirm.setEnabled(True)
            self.confirm.setDefault(True)

    def _import(self) -> None:
        session, project = self._session, self._session.current
        settings = sized_by(self._paths, session.cluster_settings)
        asked = project, self._paths, settings, self.as_start.isChecked()
        keep = partial(session.add_grouping, project.require_run().key)
        session.start_job("Importing classes", lambda: import_classes(*asked), keep)
        self.accept()

    def _file_choosers(self) -> QWidget:
        grid = QGridLayout(holder := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        corpus = self._session.current.text.sample
        for row, side in enumerate(SIDES):
            if corpus.side(side).words:
                self.choosers[side] = chooser = button("Choose a file…", "open")
                chooser.setAccessibleName(f"File of {side} classes")
                chooser.clicked.connect(partial(self._choose, side))
                grid.addWidget(body(side_heading(corpus, side), wrap=False), row, 0)
                grid.addWidget(chooser, row, 1)
        return holder
