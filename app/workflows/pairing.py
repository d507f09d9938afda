"""Pairing a project's sentences again, around the pairs that the user has fixed or worked on."""

from dataclasses import replace
from itertools import count

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.app.project.project import Project
from wordweft.app.workflows import documents
from wordweft.app.workflows.editing import restructured
from wordweft.app.workflows.running_text import known_pairs
from wordweft.app.workflows.sentences import MarkedRows, bounds, sentences
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.annotations import CERTAIN, PAIRING
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.encoder import models
from wordweft.core.messages import InputError
from wordweft.core.sentences.bitext import DOUBTFUL, Bead, Bitext, Sentence
from wordweft.core.sentences.pairing import pair
from wordweft.core.text.repairing import repaired
from wordweft.core.text.text import Piece, Text
from wordweft.core.work import Progress, Work, portion


def doubtful_rows(text: Text) -> Longs:
    return np.flatnonzero(text.confidences < DOUBTFUL)


def left_unpaired(text: Text, document: Document) -> bool:
    """Whether it has text on both sides, but no pair: they seemed not to be translations."""
    if not document.options.documents:
        return False
    own = text.documents == document.number
    return not text.two_sided[own].any() and all(text.lengths(side)[own].any() for side in SIDES)


def pair_again(project: Project, name: str, threads: int | None = None) -> Work[Project]:
    """One document. The others teach which words go together."""
    document, text = documents.find(project, name), project.text
    start, stop = documents.rows_of(project, document)
    rows, held = MarkedRows(text, range(start, stop)), _held(project, document)
    bitext, tokens, kept = yield from portion(_bitext(rows, held[start:stop]), 0, 0.2)
    if not bitext.source or not bitext.target:
        raise InputError(f"{document.name} has text on one side only, so there is nothing to pair.")
    known = known_pairs(project, but_document=document.number)
    encoder = document.options.encoder
    encoder = encoder if encoder and models.find(encoder) else None
    work = pair([bitext] + [Bitext.of_pairs(known)] * bool(known), threads, encoder)
    found, *_ = yield from portion(work, 0.2, 0.8)
    if not (found.is_translation or document.options.pair_anyway or bitext.fixed):
        raise InputError(
            f"The two sides of {document.name} do not seem to be translations of each other, so "
            "their pairs were left as they are. If they are, fix a pair as right and try again."
        )
    cuts = zip(tokens[0][found.source].tolist(), tokens[1][found.target].tolist(), strict=True)
    values = [
        kept.get(bead, f"{confidence:.2f}")
        for bead, confidence in zip(found.beads(), found.confidences.tolist(), strict=True)
    ]
    old = text.take(np.arange(start, stop))
    making = repaired(old, rows, list(cuts), values, count(text.next_id), text.splitting)
    new, stretches = yield from portion(making, 0.8, 1)
    text = text.spliced(start, stop, [Piece.of(new)])
    if any(notice.needs_pairing for notice in document.notices):
        cured = replace(document, notices=tuple(n for n in document.notices if not n.needs_pairing))
        project = replace(
            project, documents=tuple(cured if d is document else d for d in project.documents)
        )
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
    held |= np.isin(text.ids, project.team.ids)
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
