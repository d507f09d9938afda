"""Every setting of the next run that a first-time user can do without."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows import transfer
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.messages import counted
from wordweft.ui.asking import choose_files
from wordweft.ui.pages.training.align_forms import AlignForm
from wordweft.ui.pages.training.cluster_form import ClusterForm
from wordweft.ui.session import Session
from wordweft.ui.widgets.attachment import Attachment
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.labels import muted, subheading, tooltip
from wordweft.ui.widgets.layouts import across, holder, scrolling, stacked

TEST_CORPUS = "Two text files, or one file that holds both languages"


class AdvancedPanel(QWidget):
    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.test_corpus = Attachment("test corpus", "Choose…", TEST_CORPUS)
        self.aligning, self.clustering = AlignForm(), ClusterForm(self.test_corpus)
        self.defaults = button("Restore defaults", "undo")
        self.cluster = button("Make classes again", "classes")
        self.cluster.setToolTip(tooltip("New classes from the links on view (Ctrl+Shift+R)"))
        self._lay_out()
        self.aligning.edited.connect(self._take_aligning)
        self.clustering.edited.connect(self._take_clustering)
        self.test_corpus.add.clicked.connect(self._choose_test_corpus)
        self.test_corpus.remove.clicked.connect(self._remove_test_corpus)
        self.defaults.clicked.connect(self._restore_defaults)
        self.cluster.clicked.connect(session.cluster)

    def refresh(self) -> None:
        session, test = self._session, self._session.test_corpus
        self.aligning.show_settings(session.align_settings)
        self.clustering.show_settings(session.cluster_settings)
        self.clustering.set_row_visible(self.clustering.held_out, test is None)
        self.test_corpus.describe(counted(len(test.text), "pair") if test else "")
        self.test_corpus.label.setToolTip(tooltip(test.title if test else ""))
        self.test_corpus.add.setEnabled(not session.busy)
        self.cluster.setEnabled(session.current.run is not None and not session.busy)

    def _take_aligning(self, settings: AlignSettings) -> None:
        self._session.align_settings = settings
        self.edited.emit()

    def _take_clustering(self, settings: ClusterSettings) -> None:
        self._session.cluster_settings = settings
        self.edited.emit()

    def _take_test_corpus(self, test: Project | None) -> None:
        self._session.test_corpus = test
        if test and (notices := test.reading_notices()):
            self._session.reported.emit(" ".join(map(str, notices)))
        self.edited.emit()

    def _choose_test_corpus(self) -> None:
        project = self._session.current
        if paths := choose_files(self, f"Choose a test corpus: {TEST_CORPUS.lower()}"):
            self._session.start_job(
                "Reading the test corpus",
                lambda: transfer.read_test_corpus(project, paths),
                self._take_test_corpus,
            )

    def _remove_test_corpus(self) -> None:
        self._take_test_corpus(None)

    def _restore_defaults(self) -> None:
        self._session.align_settings = AlignSettings()
        self._session.cluster_settings = ClusterSettings()
        self._remove_test_corpus()

    def _lay_out(self) -> None:
        columns = across(gap=24, margins=(0, 6, 6, 0))
        for title, form in ("Alignment", self.aligning), ("Word classes", self.clustering):
            columns.addLayout(stacked(subheading(title), form, grow=form, gap=10), 1)
        (forms := holder(columns)).setMaximumWidth(1100)
        note, area = muted("These apply to the next run."), scrolling(forms)
        foot = across(note, self.defaults, self.cluster, grow=note)
        self.setLayout(stacked(area, foot, grow=area))
