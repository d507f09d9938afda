"""Start a run, watch it, and keep its results in order."""

from wordweft.ui.pages.page import Page
from wordweft.ui.pages.training.advanced import AdvancedPanel
from wordweft.ui.pages.training.next_run import Forecast, RunBar
from wordweft.ui.pages.training.progress import ProgressPanel
from wordweft.ui.pages.training.runs import RunsPanel
from wordweft.ui.session import ALIGNING, CLUSTERING, Session
from wordweft.ui.widgets.layouts import scrolling, tabbed


class TrainingPage(Page):
    key = "training"
    needs = "corpus"
    follows_text = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bar = RunBar(session)
        self.forecast = Forecast(session, self.task())
        self.progress = ProgressPanel(session)
        self.runs = RunsPanel(session, self.task())
        self.advanced = AdvancedPanel(session)
        self.tabs = tabbed(
            "Training",
            {"Progress": scrolling(self.progress), "Runs": self.runs, "Advanced": self.advanced},
        )
        self.tools.addWidget(self.bar)
        self.body.addWidget(self.forecast)
        self.body.addWidget(self.tabs, 1)
        for signal in self.bar.edited, self.forecast.edited, self.advanced.edited:
            signal.connect(self.catch_up)
        self.tabs.currentChanged.connect(self.catch_up)
        session.job.started.connect(self._follow_job)

    def refresh(self) -> None:
        for part in self.bar, self.forecast, self.progress, self.runs, self.advanced:
            part.refresh()
        count = len(self.session.current.runs)
        self.tabs.setTabText(self.tabs.indexOf(self.runs), f"Runs ({count})" if count else "Runs")

    def take_focus(self) -> None:
        self.tabs.setFocus()

    def _follow_job(self) -> None:
        """The clustering that follows an alignment leaves the user where they are."""
        title, project = self.session.job_title, self.session.project
        if title == ALIGNING or (title == CLUSTERING and project and project.grouping):
            self.tabs.setCurrentIndex(0)
