"""How good a run is, by gold links or by the pairs that the user has checked."""

from dataclasses import replace

from wordweft.app.project import Gold
from wordweft.app.runs import Run
from wordweft.core.align import scoring


def fair_part(gold: Gold, run: Run) -> Gold:
    """The gold less the pairs that the run was taught, which it could not get wrong."""
    rows, links = scoring.gold_without(gold.rows, gold.links, run.guidance.pinned_rows)
    return replace(gold, rows=rows, links=links)


def measure(run: Run, gold: Gold) -> scoring.Score:
    """Score the run's own links, before any correction."""
    fair = fair_part(gold, run)
    return scoring.score(run.alignment.links, fair.rows, fair.links)
