"""What is worth telling about a corpus that has been read."""

import re

import numpy as np

from wordweft.core.arrays import Mask
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.corpus.drift import Drift
from wordweft.core.messages import Notice, counted

_OTHER_SPACE = re.compile(r"\s")


def empty_sides(corpus: Corpus) -> list[Notice]:
    rows = _rows(~corpus.two_sided)
    if not rows:
        return []
    verb = "has" if len(rows) == 1 else "have"
    text = f"{counted(len(rows), 'pair')} {verb} an empty side and will get no links."
    return [Notice(text, rows)]


def inner_spaces(corpus: Corpus) -> list[Notice]:
    rows = _rows(_has_inner_space(corpus.source) | _has_inner_space(corpus.target))
    if not rows:
        return []
    text = (
        f"A no-break or other special space is kept inside a token in {counted(len(rows), 'pair')}"
        ". Some tools split there, and would number the words differently."
    )
    return [Notice(text, rows)]


def drift_notice(drift: Drift) -> Notice:
    text = (
        f"From about pair {drift.row + 1} the two sides seem out of step: by their lengths, each "
        f"source sentence goes with the target {counted(abs(drift.shift), 'row')} "
        f"{'below' if drift.shift > 0 else 'above'} it. Look there for a missing or split line."
    )
    return Notice(text, (drift.row,))


def _has_inner_space(side: Side) -> Mask:
    rows = np.zeros(len(side), bool)
    if _OTHER_SPACE.search("".join(side.forms)):
        spaced = np.array([bool(_OTHER_SPACE.search(form)) for form in side.forms])
        tokens = np.flatnonzero(spaced[side.form_ids])
        rows[np.searchsorted(side.offsets, tokens, "right") - 1] = True
    return rows


def _rows(chosen: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(chosen).tolist())
