"""Every clustering method at several numbers of classes, filled in as the results come."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from wordweft.app.project.comparing import KeptComparison
from wordweft.app.project.project import Project
from wordweft.app.views.classes import comparison
from wordweft.core.cluster.comparison import Cell, Comparison
from wordweft.core.cluster.settings import COMPARED_CLASSES, METHODS, MOST_SEEDS
from wordweft.core.messages import InputError
from wordweft.ui.pages.compare.method_plots import MethodPlots
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.form import add_labelled
from wordweft.ui.widgets.labels import muted
from wordweft.ui.widgets.layouts import across, one_above_another, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

T = TypeVar("T")
SEEDS = "With several, the methods that use chance are repeated, to show their spread."
INVITATION = "Press Compare to try each method at each of these numbers of classes."


@dataclass(eq=False)
class Trial:
    """One press of Compare. The worker sets `latest`, so what is done outlives a Cancel."""

    latest: KeptComparison | None = None

    def deliver(self, so_far: KeptComparison) -> None:
        self.latest = so_far


class MethodsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._trial: Trial | None = None
        self._kept: KeptComparison | None = None
        self._checked: Project | None = None
        self._checking = Task(self)
        self.shown = Comparison((), ())
        self.sizes = QLineEdit(", ".join(map(str, COMPARED_CLASSES)))
        self.seeds = QSpinBox(minimum=1, maximum=MOST_SEEDS)
        self.start = button("Compare", "run", primary=True)
        self.open_classes = button("Open classes", "classes")
        self.export = button("Export…", "export")
        self.banner, self.stale, self.note = Banner(), Banner(), muted()
        self.table, self.plots = TableView("Clustering methods", INVITATION), MethodPlots()
        self._lay_out()

        self.start.clicked.connect(self._start)
        self.sizes.returnPressed.connect(self.start.click)
        self.open_classes.clicked.connect(self._open)
        self.table.row_activated.connect(self._open)
        self.table.row_changed.connect(self.refresh)
        session.job.progressed.connect(self._keep)
        session.job.ended.connect(self._end_trial)

    def refresh(self) -> None:
        project = self._session.current
        self._show(project.comparison)
        self.start.setEnabled(not self._session.busy)
        self.table.empty_text = "Waiting for the first result…" if self._trial else INVITATION
        self.table.refresh()
        for part in self.open_classes, self.export:
            part.setVisible(bool(self.shown.cells))
        key = self._kept.run_key if self._kept else project.require_run().key
        title = next((run.title for run in project.runs if run.key == key), "a deleted run")
        basis = f"From the links of {title}. " * (not project.is_one_sided)
        self.note.setText(f"{basis}Lower perplexity is better.")
        if project is not self._checked:
            self._checked = project
            self._checking.call(partial(comparison.staleness, project), self._show_staleness)

    def _show_staleness(self, sentence: str) -> None:
        self.stale.show_message(sentence, "notice", "Compare again", self._start)

    def _keep(self) -> None:
        """Each result goes into the project as it comes."""
        latest = self._trial.latest if self._trial else None
        if latest and latest is not self._session.current.comparison:
            self._session.update(replace(self._session.current, comparison=latest))

    def _end_trial(self) -> None:
        self._keep()
        self._trial = None
        self.table.empty_text = INVITATION

    def _show(self, kept: KeptComparison | None) -> None:
        if kept is None or kept is self._kept:
            return
        if self._kept is None and self._trial is None:  # from an earlier day
            self.sizes.setText(comparison.written_sizes(kept.comparison.classes))
            self.seeds.setValue(max(len(cell.clusterings) for cell in kept.comparison.cells))
        self._kept, latest = kept, kept.comparison
        self.shown, current = latest, self.table.current_row()
        bars = self.table.verticalScrollBar(), self.table.horizontalScrollBar()
        scrolled = [bar.value() for bar in bars]
        self.table.set_table(_columns(latest), len(latest.cells))
        self.table.select_row(current or 0)
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)
        self.plots.show_comparison(latest)
        if notices := comparison.notices(latest):
            self.banner.show_message(notices[0].text, "notice")

    def _start(self) -> None:
        self.banner.hide()
        try:
            sizes = comparison.read_sizes(self.sizes.text())
        except InputError as error:
            self.banner.show_message(str(error), "error")
            self.sizes.setFocus()
            return
        session = self._session
        trial, test = Trial(), session.test_corpus
        asked = session.current, session.cluster_settings, sizes, self.seeds.value()
        work = partial(comparison.compare_methods, *asked, test=test, deliver=trial.deliver)
        if not session.busy:
            self._trial = trial
        session.start_job("Comparing", work, lambda _: self._keep())

    def _open(self) -> None:
        """The first seed's classes join the run, once however often they are opened."""
        session, row = self._session, self.table.current_row()
        if self._kept is None or row is None:
            return
        grouping, key = self._kept.grouping(row), self._kept.run_key
        run = next((run for run in session.current.runs if run.key == key), None)
        if run is None:
            gone = "The run that these classes came from was deleted. Compare again."
            self.banner.show_message(gone, "error")
            return
        if any(other.key == grouping.key for other in run.groupings):
            session.update(replace(session.current, run_key=key, grouping_key=grouping.key))
        else:
            session.add_grouping(key, grouping)
        session.go(Place("classes"))

    def _lay_out(self) -> None:
        top = across()
        add_labelled(top, "Numbers of classes", self.sizes, "100:80 is 100 source and 80 target.")
        add_labelled(top, "Seeds", self.seeds, SEEDS)
        top.addWidget(self.start)
        actions = across(self.note, self.open_classes, self.export, grow=self.note)
        both = one_above_another(self.table, self.plots, 54)
        self.setLayout(stacked(top, actions, self.banner, self.stale, both, grow=both, top=2))


def _columns(result: Comparison) -> list[Column]:
    def of_cells(value: Callable[[Cell], T]) -> Callable[[int], T]:
        return lambda row: value(result.cells[row])

    def about(cell: Cell) -> str:
        stages = ", ".join(f"{stage.lower()} {seconds:,.2f}" for stage, seconds in cell.stages)
        return f"{METHODS[cell.method].purpose} Seconds: {stages}."

    purpose = of_cells(about)
    ascending = np.arange(len(result.cells))
    return [
        Column("Classes", of_cells(comparison.size_of), sort_key=ascending, width=84),
        Column("Method", of_cells(lambda c: METHODS[c.method].title), tooltip=purpose, width=110),
        *(
            Column(measure.title, of_cells(measure.value), measure.number_format, measure.meaning)
            for measure in comparison.columns(result)
        ),
    ]
