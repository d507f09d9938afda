"""A pair as the review shows it: its sentences, and how sure their pairing is."""

from typing import Literal, NamedTuple

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.workflows.pairing import doubtful_rows
from wordweft.app.workflows.sentences import marked, sentences
from wordweft.core.arrays import Longs
from wordweft.core.corpus.annotations import CERTAIN, PAIRING, UNSURE, confidence_of
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.sentences.bitext import DOUBTFUL, Sentence
from wordweft.core.text.text import Text

State = Literal["plain", "doubtful", "fixed"]


class ShownBead(NamedTuple):
    label: str
    sides: tuple[list[Sentence], ...]
    state: State
    verdict: str  # in a word or a number
    document: str  # its name, at the first pair of each of several


def shown_bead(project: Project, row: int) -> ShownBead:
    text, segment = project.text, marked(project.text, row)
    value = segment.metadata.get(PAIRING, "")
    state: State = "plain"
    if (confidence := confidence_of(value)) == CERTAIN:
        state, verdict = "fixed", "Fixed"
    elif confidence < DOUBTFUL:
        state, verdict = "doubtful", "Check" if value == UNSURE else f"{confidence:.0%}"
    else:
        verdict = f"{confidence:.0%}" if confidence >= 0 else ""
    opens = len(project.documents) > 1 and (not row or text[row - 1].document != segment.document)
    name = next(d.name for d in project.documents if d.number == segment.document) if opens else ""
    sides = tuple(sentences(segment, side) for side in SIDES)
    return ShownBead(text.label(row), sides, state, verdict, name)


def doubts_in(text: Text) -> int | None:
    """How many pairs are doubtful. None if no pair says how sure it is."""
    return None if np.isnan(text.confidences).all() else len(doubtful_rows(text))


def following(rows: Longs, row: int, step: int) -> int | None:
    """The next of those rows (1) or the one before (-1), going round at the ends."""
    if not len(rows):
        return None
    place = np.searchsorted(rows, row, "right") if step > 0 else np.searchsorted(rows, row) - 1
    return int(rows[place % len(rows)])
