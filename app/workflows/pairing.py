"""Pairing a project's sentences again, around the pairs that the user has fixed or worked on."""

from itertools import count

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows import documents
from wordweft.app.workflows.editing import restructured
from wordweft.app.workflows.sentences import MarkedRows, bounds, sentences
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.annotations import CERTAIN, PAIRING
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.messages import InputError
from wordweft.core.sentences.bitext import Bead, Bitext, Sentence
from wordweft.core.sentences.pairing import DOUBTFUL, pair
from wordweft.core.text.repairing import repaired
from wordweft.core.text.text import Piece, Text
from wordweft.core.work import Progress, Work, portion

MOST_TEACHING = 20_000  # pairs of the other documents


def doubtful_rows(text: Text) -> Longs:
    return np.flatnonzero(text.confidences < DOUBTFUL)


def pair_again(project: Project, name: str, threads: int | None = None) -> Work[Project]:
    """One document. The others teach which words go together."""
    document, text = documents.find(project, name), project.text
    start, stop = documents.rows_of(project, document)
    rows, held = MarkedRows(text, range(start, stop)), _held(project, document)
    bitext, tokens, kept = yield from portion(_bitext(rows, held[start:stop]), 0, 0.2)
    if not bitext.source or not bitext.target:
        raise InputError(f"{document.name} has text on one side only, so there is nothing to pair.")
    work = pair([bitext, *_teaching(project, document)], threads)
    found, *_ = yield from portion(work, 0.2, 0.8)
    if not found.is_translation:
        raise InputError(
            f"The two sides of {document.name} do not seem to be translations of each other, so "
            "their pairs were left as they are."
        )
    cuts = zip(tokens[0][found.source].tolist(), tokens[1][found.target].tolist(), strict=True)
    values = [
        kept.get(bead, f"{confidence:.2f}")
        for bead, confidence in zip(found.beads(), found.confidences.tolist(), strict=True)
    ]
    old = text.take(np.arange(start, stop))
    work = repaired(old, rows, list(cuts), values, count(text.next_id), text.splitting)
    new, stretches = yield from portion(work, 0.8, 1)
    text = text.spliced(start, stop, [Piece.of(new)])
    return restructured(project, text, [each.shifted(start) for each in stretches])


def _held(project: Project, document: Document) -> Mask:
    """The pairs that are fixed or worked on, or were merged or split and have no confidence."""
    text = project.text
    held = np.zeros(len(text), np.bool_)
    reshaped = (each for each in document.departures if len(each.ids) != len(each.read))
    rows = text.rows_of([id for each in reshaped for id in each.ids])
    held[rows[rows >= 0]] = True
    held &= np.isnan(text.confidences)
    held |= text.confidences == CERTAIN
    held[list(project.reviews)] = True
    held[project.gold.rows if project.gold else []] = True
    return held


def _bitext(rows: MarkedRows, held: Mask) -> Work[tuple[Bitext, list[Longs], dict[Bead, str]]]:
    """With the token at which each sentence begins, and what each held bead says of its pairing."""
    sides: list[list[Sentence]] = [[], []]
    tokens, kept = [[0], [0]], {}
    for row, segment in enumerate(rows):
        yield Progress("Finding the sentences", row / len(rows))
        numbers = []
        for side, found, starts in zip(SIDES, sides, tokens, strict=True):
            first, before = starts[-1], len(found)
            starts += [first + at for at in bounds(segment, side)[1:]]
            found += sentences(segment, side)
            numbers.append(range(before, len(found)))
        if any(numbers) and held[row]:
            kept[Bead(*numbers)] = segment.metadata.get(PAIRING, "")
    return Bitext(sides[0], sides[1], list(kept)), list(map(np.array, tokens)), kept


def _teaching(project: Project, document: Document) -> list[Bitext]:
    text = project.text
    sound = text.two_sided & (text.documents != document.number) & ~(text.confidences < DOUBTFUL)
    sound[project.excluded_rows()] = False
    if not len(rows := np.flatnonzero(sound)):
        return []
    source, target = text.take(rows[:: 1 + len(rows) // MOST_TEACHING]).corpus.sides
    return [Bitext.of_pairs([(source.text(n), target.text(n)) for n in range(len(source))])]
