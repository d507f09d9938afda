"""How good a run is, by gold links or by the pairs that the user has checked."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordweft.app.project.gold import Gold
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.project.teaching import was_taught
from wordweft.core.corpus.corpus import SideName
from wordweft.core.links import scoring
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Progress, Work


class Measured(NamedTuple):
    run: Run
    score: scoring.Score | None  # None if there is nothing fair to score it on
    agreement: float  # with the run on view, in percent
    left_out: str


def fair_part(project: Project, run: Run, gold: Gold) -> tuple[Gold, str]:
    """The gold less what the run could not get wrong or never saw; and a sentence on those."""
    if project.subcorpus:
        outside = gold.rows[~project.in_view[gold.rows]]
        rows, links = scoring.gold_without(gold.rows, gold.links, outside)
        gold = replace(gold, rows=rows, links=links)
    taught = was_taught(project.text, run, gold.rows)
    unseen = np.isin(gold.rows, project.excluded_rows())
    if run.model is not None:  # another tool answers for its empty lines
        unseen |= ~run.aligned(project.text)[gold.rows]
    flagged = np.isin(gold.rows, list(gold.flagged)) & ~taught & ~unseen
    reasons = {
        "that the run was taught": taught,
        "excluded or not aligned": unseen & ~taught,
        "whose gold no longer fits the text": flagged,
    }
    told = [f"{counted(int(m.sum()), 'pair')} {why}" for why, m in reasons.items() if m.any()]
    rows, links = scoring.gold_without(gold.rows, gold.links, gold.rows[taught | unseen | flagged])
    sentence = f"Left out of the score: {', and '.join(told)}." if told else ""
    if approved := run.guidance.approved:
        sentence += (
            f" The run was guided by {counted(approved, 'approved rendering')}, so its score is "
            "too good if you chose them from these pairs."
        )
    return replace(gold, rows=rows, links=links), sentence.strip()


def measure(project: Project, gold: Gold) -> tuple[scoring.Score, tuple[Notice, ...]]:
    """Score the own links of the run on view, before any correction."""
    score, left_out = _scored(project, project.require_run(), gold)
    if score is None:
        cure = "Give gold links for other pairs" if left_out else "Give it as a file (--gold)"
        where = " in this sub-corpus" * bool(project.subcorpus)
        raise InputError(f"{left_out} There is no gold to score against{where}. {cure}.".strip())
    return score, (Notice(left_out),) if left_out else ()


def measure_runs(project: Project, gold: Gold) -> Work[list[Measured]]:
    measured, on_view = [], project.require_run()
    for number, run in enumerate(project.runs):
        yield Progress("Scoring", number / len(project.runs))
        (score, left_out), agreement = _scored(project, run, gold), 100.0
        if run is not on_view:
            ours, theirs = (_links(project, r).within(project.in_view) for r in (on_view, run))
            apart = yield from scoring.disagreement(ours, theirs)
            agreement = apart.agreement
        measured.append(Measured(run, score, agreement, left_out))
    return measured


def word_errors(project: Project, run: Run, gold: Gold, side: SideName) -> scoring.WordErrors:
    fair, _ = fair_part(project, run, gold)
    return scoring.errors_by_word(project.corpus, _links(project, run), fair.rows, fair.links, side)


def _links(project: Project, run: Run) -> Links:
    return run.links.on(project.text).links


def _scored(project: Project, run: Run, gold: Gold) -> tuple[scoring.Score | None, str]:
    fair, left_out = fair_part(project, run, gold)
    score = scoring.score(_links(project, run), fair.rows, fair.links)
    return score if score.pairs else None, left_out
