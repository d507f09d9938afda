"""Every clustering method at several numbers of classes, filled in as the results come."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.app.views.classes import comparison
from wordweft.app.workflows.pipeline import as_grouping
from wordweft.core.cluster.clustering import Clustering
from wordweft.core.cluster.compare import Cell, Comparison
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

T = TypeVar("T")
SEEDS = "With several, the methods that use chance are repeated, to show their spread."
INVITATION = "Press Compare to try each method at each of these numbers of classes."


@dataclass(eq=False)
class Trial:
    """One press of Compare. The worker sets `latest`, so what is done outlives a Cancel."""

    project: Project  # as it was then
    latest: Comparison = field(default_factory=lambda: Comparison((), ()))
    opened: dict[Clustering, KeptClustering] = field(default_factory=dict)

    def deliver(self, so_far: Comparison) -> None:
        self.latest = so_far


class MethodsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._trial: Trial | None = None
        self.shown = Comparison((), ())
        self.sizes = QLineEdit(", ".join(map(str, COMPARED_CLASSES)))
        self.seeds = QSpinBox(minimum=1, maximum=MOST_SEEDS)
        self.start = button("Compare", "run", primary=True)
        self.open_classes = button("Open classes", "classes")
        self.export = button("Export…", "export")
        self.banner, self.note = Banner(), muted()
        self.table, self.plots = TableView("Clustering methods", INVITATION), MethodPlots()
        self._lay_out()

        self.start.clicked.connect(self._start)
        self.sizes.returnPressed.connect(self.start.click)
        self.open_classes.clicked.connect(self._open)
        self.table.row_activated.connect(self._open)
        self.table.row_changed.connect(self.refresh)
        session.job.progressed.connect(self._catch_up)

    def refresh(self) -> None:
        self._catch_up()
        busy, trial = self._session.busy, self._trial
        self.start.setEnabled(not busy)
        self.table.empty_text = "Waiting for the first result…" if trial and busy else INVITATION
        self.table.refresh()
        self.export.setEnabled(bool(self.shown.cells))
        self.open_classes.setEnabled(self.table.current_row() is not None)
        run = (trial.project if trial else self._session.current).require_run()
        basis = f"From the links of {run.title}. " * (not self._session.current.is_one_sided)
        self.note.setText(f"{basis}Lower perplexity is better.")

    def _catch_up(self) -> None:
        if self._trial is None or (latest := self._trial.latest) is self.shown:
            return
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
            self._show_error(str(error))
            self.sizes.setFocus()
            return
        session = self._session
        self._trial = trial = Trial(session.current)
        asked = trial.project, session.cluster_settings, sizes, self.seeds.value()
        test = session.test_corpus
        work = partial(comparison.compare_methods, *asked, test=test, deliver=trial.deliver)
        session.start_job("Comparing", work, trial.deliver)

    def _open(self) -> None:
        """The first seed's classes join the run, once however often they are opened."""
        session, trial, row = self._session, self._trial, self.table.current_row()
        if trial is None or row is None:
            return
        made, key = self.shown.cells[row].clusterings[0], trial.project.require_run().key
        grouping = trial.opened.setdefault(made, as_grouping(trial.project, made, self.shown.test))
        run = next((run for run in session.current.runs if run.key == key), None)
        if run is None:
            self._show_error("The run that these classes came from was deleted. Compare again.")
            return
        if grouping in run.groupings:
            session.update(replace(session.current, run_key=key, grouping_key=grouping.key))
        else:
            session.add_grouping(key, grouping)
        session.go(Place("classes"))

    def _show_error(self, message: str) -> None:
        self.banner.show_message(message, "error")

    def _lay_out(self) -> None:
        top = across()
        add_labelled(top, "Numbers of classes", self.sizes, "100:80 is 100 source and 80 target.")
        add_labelled(top, "Seeds", self.seeds, SEEDS)
        top.addWidget(self.start)
        actions = across(self.note, self.open_classes, self.export, grow=self.note)
        both = one_above_another(self.table, self.plots, 54)
        self.setLayout(stacked(top, actions, self.banner, both, grow=both, top=2))


def _columns(result: Comparison) -> list[Column]:
    def of_cells(value: Callable[[Cell], T]) -> Callable[[int], T]:
        return lambda row: value(result.cells[row])

    purpose = of_cells(lambda cell: METHODS[cell.method].purpose)
    ascending = np.arange(len(result.cells))
    return [
        Column("Classes", of_cells(comparison.size_of), sort_key=ascending, width=84),
        Column("Method", of_cells(lambda c: METHODS[c.method].title), tooltip=purpose, width=110),
        *(
            Column(measure.title, of_cells(measure.value), measure.number_format, measure.meaning)
            for measure in comparison.columns(result)
        ),
    ]
