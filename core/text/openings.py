"""The marks on the tokens that open sentences, and where they go when the tokens change."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordweft.core.corpus.annotations import OPENS, SENTENCE, Layer
from wordweft.core.ragged import rows_holding
from wordweft.core.text.segments import Segments
from wordweft.core.text.wording import Heir, Wording, heirs
from wordweft.core.work import Progress, Work


def followed(marks: Sequence[str], found: Sequence[Heir], new: Wording) -> list[str]:
    """A sentence opens after what is left of the one before, whatever became of its first word."""
    moved, start = [""] * len(new.tokens), 0
    for position, mark in enumerate(marks):
        if not mark:
            continue
        own = next((heir.tokens[0] for heir in found[position:] if heir.tokens), len(moved))
        if position and (last := found[position - 1].tokens):
            start = max(start, last[-1] + 1)
            while start < own and _closes(new, start):
                start += 1
        elif position:
            start = max(start, own if found[position].tokens else own - 1)
        if start < len(moved) and not (moved[start] and mark == SENTENCE):
            moved[start] = mark
    return moved


def kept_in(old: Segments, new: Segments) -> Work[Segments]:
    """`new`, which has the same text in other tokens, with the marks of `old`."""
    layers = []
    for layer in (each for each in old.layers if each.name == OPENS):
        before, after = (batch.corpus.side(layer.side) for batch in (old, new))
        values = tuple(dict.fromkeys((*layer.values, "")))
        ids = np.full(len(after.form_ids), values.index(""), np.int32)
        filled = np.flatnonzero((before.lengths > 0) & (after.lengths > 0))
        ids[after.offsets[filled]] = layer.ids[before.offsets[filled]]
        marked = np.flatnonzero(layer.ids != values.index(""))
        rows = rows_holding(before.offsets, marked)
        for row in np.unique(rows[marked > before.offsets[rows]]).tolist():  # several sentences
            yield Progress("Finding the sentences", row / len(old))
            was, now = (Wording.of(side, row) for side in (before, after))
            marks = followed(layer.of_row(old.corpus, row), heirs(was, now), now)
            ids[after.offsets[row] : after.offsets[row + 1]] = list(map(values.index, marks))
        layers.append(Layer(layer.side, OPENS, values, ids))
    return replace(new, layers=tuple(layers))


def _closes(wording: Wording, position: int) -> bool:
    """Whether it is a sign that clings to the token before, as a closing quote does."""
    clings = wording.spans[position - 1][1] == wording.spans[position][0]
    return clings and not wording.tokens[position].isalnum()
