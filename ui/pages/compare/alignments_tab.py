"""Which run's links are better: each against the gold, and each against the one on view."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.project.team import Colleague
from wordweft.app.views.pairs import reference
from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.app.workflows import imports
from wordweft.app.workflows.measuring import Measured, measure_runs
from wordweft.core.messages import Notice
from wordweft.ui.asking import choose_file
from wordweft.ui.pages import other_runs
from wordweft.ui.pages.compare.word_errors import WordErrorsPanel
from wordweft.ui.place import Place
from wordweft.ui.session import Session
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.widgets.buttons import button
from wordweft.ui.widgets.choice import Choice
from wordweft.ui.widgets.labels import body, muted
from wordweft.ui.widgets.layouts import across, holder, one_above_another, stacked
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column
from wordweft.ui.worker import Task

# The number of a sentence's first word, and whether the target word is written first.
GOLD_READINGS = {
    (None, None): "Numbering: automatic",
    (0, False): "Counts from 0",
    (1, False): "Counts from 1",
    (0, True): "From 0, target first",
    (1, True): "From 1, target first",
}
MEASURES = (
    ("Precision", "precision", "The share of the run's links that the gold has. Higher is better."),
    ("Recall", "recall", "The share of the gold's sure links that the run has. Higher is better."),
    ("F", "f_measure", "Precision and recall in one figure. Higher is better."),
    ("Error rate", "aer", "The alignment error rate, AER. Lower is better."),
)
NOTHING_TO_SCORE_ON = (
    "To score the runs, import gold links that people made, or mark pairs as checked on the "
    "Alignments page."
)


class AlignmentsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[object, ...] = ()
        self._measured: list[Measured] = []
        self._scoring = Task(self)
        self.standard = Choice("Score against", letters=20)
        self.gold_reading = Choice("How the gold file numbers its words", GOLD_READINGS)
        self.import_gold = button("Import gold…", "import")
        self.import_links = button("Import links…", "import")
        self.against_gold = button("Show right and wrong links", "alignments")
        self.overlay = button("Overlay on the run on view", "compare")
        self.banner, self.note = Banner(), muted()
        self.runs = TableView("Runs", "Scoring…")
        self.errors = WordErrorsPanel(session)
        self._lay_out()

        self.standard.chosen.connect(self.refresh)
        self.import_gold.clicked.connect(self._import_gold)
        self.import_links.clicked.connect(
            partial(other_runs.import_links, self, session, show=False)
        )
        self.against_gold.clicked.connect(self._show_against_gold)
        self.overlay.clicked.connect(self._show_overlay)
        self.runs.row_changed.connect(self._show_run)

    def refresh(self) -> None:
        project = self._session.current
        for part in self.import_gold, self.import_links:
            part.setEnabled(not self._session.busy)
        gold_file = {"gold": f"Gold: {project.gold.name}"} if project.gold else {}
        people = {reference.key_of(c): f"Checked by {c.name}" for c in project.team.colleagues}
        is_new = project.gold is not None and "gold" not in self.standard.keys
        self.standard.offer(gold_file | {"checked": "Pairs that you checked"} | people)
        if is_new:
            self.standard.show_value("gold")
        colleague = reference.colleague(project, self.standard.key)
        others = colleague or (project.gold if self.standard.key == "gold" else None)
        shown = project.text, project.runs, project.run, project.reviews, others, project.subcorpus
        if shown != self._shown and project.run:
            if shown[:1] != self._shown[:1]:  # its rows and words are those of another text
                self.runs.set_rows(0)
                self.errors.clear()
                for part in self.against_gold, self.overlay:
                    part.hide()
            self._shown = shown
            theirs = others.checked_pairs(project.text) if isinstance(others, Colleague) else others
            gold = self._gold = theirs or project.checked_pairs()
            self._scoring.start(lambda: measure_runs(project, gold), self._fill)

    def _fill(self, measured: list[Measured]) -> None:
        self._measured, on_view = measured, self._session.current.run

        def figure(name: str) -> Callable[[int], float | None]:
            return lambda row: getattr(measured[row].score, name, None)

        def title(row: int) -> str:
            return measured[row].run.title + ("  (on view)" if measured[row].run is on_view else "")

        agreement = "The share of links, in percent, that it has in common with the run on view."
        columns = [
            Column("Run", title),
            Column("Pairs scored", figure("pairs"), ",", "Less those taught or left out."),
            *(Column(name, figure(field), ".1f", text) for name, field, text in MEASURES),
            Column("Agreement", lambda row: measured[row].agreement, ".1f", agreement),
        ]
        self.runs.set_table(columns, len(measured))
        self.runs.select_row(next((n for n, m in enumerate(measured) if m.run is on_view), 0))

    def _show_run(self, row: int) -> None:
        run, score, _, left_out = self._measured[row]
        self.note.setText(left_out or ("" if score else NOTHING_TO_SCORE_ON))
        for part in self.against_gold, self.errors:
            part.setVisible(score is not None)
        self.overlay.setVisible(run is not self._session.current.run)
        self.errors.show_run(run, self._gold)

    def _chosen_run(self) -> Run:
        return self._measured[self.runs.current_row() or 0].run

    def _show_against_gold(self) -> None:
        self.errors.step_through(self._chosen_run(), ChosenPairs(self._gold.name, self._gold.rows))

    def _show_overlay(self) -> None:
        self._session.go(Place("alignments", other_run=self._chosen_run().key))

    def _import_gold(self) -> None:
        session, reading = self._session, self.gold_reading.key
        if path := choose_file(self, "Gold links: Pharaoh, WPT or A3"):
            project = session.current
            keep = partial(self._keep_gold, project)
            session.start_job("Reading gold", lambda: imports.gold(project, path, *reading), keep)

    def _keep_gold(self, read_for: Project, found: tuple[Gold, tuple[Notice, ...]]) -> None:
        gold, notices = found
        self.standard.show_value("gold")
        kept = read_for.with_gold(gold).kept_gold  # by its words, as rows may have shifted since
        self._session.edit("importing gold", replace(self._session.current, kept_gold=kept))
        self.banner.show_message(
            " ".join(n.text for n in notices), "notice" if notices[1:] else "info"
        )

    def _lay_out(self) -> None:
        self.gold_reading.setToolTip(self.gold_reading.accessibleName())
        self.import_links.setToolTip("Add another tool's links for this corpus, to compare")
        name = body("Score against", wrap=False)
        top = across(name, self.standard, self.import_gold, self.gold_reading, None)
        bottom = across(self.against_gold, self.overlay, None, self.import_links)
        upper = holder(stacked(self.runs, self.note, bottom, grow=self.runs))
        upper.setContentsMargins(0, 0, 0, 8)
        both = one_above_another(upper, self.errors, 42)
        self.setLayout(stacked(top, self.banner, both, grow=both, top=4))
