"""How good a run is, by gold links or by the pairs that the user has checked."""

from dataclasses import replace
from typing import NamedTuple

from wordweft.app.project import Gold, Project
from wordweft.app.runs import Run
from wordweft.core.align import scoring
from wordweft.core.corpus.corpus import SideName
from wordweft.core.work import Progress, Work


class Measured(NamedTuple):
    run: Run
    score: scoring.Score | None  # None if there is nothing fair to score it on
    agreement: float  # with the run on view, in percent


def fair_part(gold: Gold, run: Run) -> Gold:
    """The gold less the pairs that the run was taught, which it could not get wrong."""
    rows, links = scoring.gold_without(gold.rows, gold.links, run.guidance.pinned_rows)
    return replace(gold, rows=rows, links=links)


def measure(run: Run, gold: Gold) -> scoring.Score:
    """Score the run's own links, before any correction."""
    fair = fair_part(gold, run)
    return scoring.score(run.alignment.links, fair.rows, fair.links)


def measure_runs(project: Project, gold: Gold) -> Work[list[Measured]]:
    measured, on_view = [], project.require_run()
    for number, run in enumerate(project.runs):
        yield Progress("Scoring", number / len(project.runs))
        score, agreement = measure(run, gold), 100.0
        if run is not on_view:
            apart = yield from scoring.disagreement(on_view.alignment.links, run.alignment.links)
            agreement = apart.agreement
        measured.append(Measured(run, score if score.pairs else None, agreement))
    return measured


def word_errors(project: Project, run: Run, gold: Gold, side: SideName) -> scoring.WordErrors:
    fair = fair_part(gold, run)
    return scoring.errors_by_word(project.corpus, run.alignment.links, fair.rows, fair.links, side)
