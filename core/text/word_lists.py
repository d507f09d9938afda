"""Preparing a whole side for listed words that have spaces in them."""

import numpy as np

from wordweft.core.arrays import placed
from wordweft.core.corpus.vocabulary import Vocabulary
from wordweft.core.words.lines import Lines
from wordweft.core.words.listed import WordList, edges
from wordweft.core.work import Progress, Work

_SPACE, _LF = 32, 10
_GLUE = 0x1F  # a gap to the tokeniser, but no end of a run


def glue(lines: Lines, lists: tuple[WordList, ...]) -> Work[None]:
    """Make one run of the neighbours that a listed word may span.

    A side is split run by run, and each distinct run once, so this keeps the rest of it quick.
    """
    if not (gaps := {gap for each in lists for gap in each.gaps}):
        return
    numbers = {edge: n for n, edge in enumerate({edge for gap in gaps for edge in gap}, 1)}
    wanted = np.sort([numbers[before] << 32 | numbers[after] for before, after in gaps])
    runs, known, ends = Vocabulary(), 0, np.zeros(0, np.int64)  # each run's two edges in turn
    for done, block in enumerate(lines.blocks):
        yield Progress("Finding the listed words", done / len(lines.blocks))
        ids, lengths = runs.number(block)
        new = [numbers.get(edge, 0) for run in runs.forms(known) for edge in edges(run)]
        ends, known = placed(ends, 2 * known, np.array(new, np.int64)), known + len(new) // 2
        found = ends[2 * ids[:-1] + 1] << 32 | ends[2 * ids[1:]]
        spanned = np.zeros(len(ids) + 1, np.bool_)  # by the number of runs before the gap
        spanned[1:-1] = wanted.take(np.searchsorted(wanted, found), mode="clip") == found
        spanned[np.cumsum(lengths)] = False
        text = np.frombuffer(block, np.uint8).copy()
        inside = (text != _SPACE) & (text != _LF)
        begun = np.cumsum(inside & np.diff(inside, prepend=False))
        text[spanned[begun] & (text == _SPACE)] = _GLUE
        lines.blocks[done] = text.tobytes()
