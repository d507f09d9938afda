"""Find the stretches of a corpus whose pairs are no translations: shuffled, or out of step.

The run's pair scores say where to look. But a list of names scores badly too, and a model can fit
any small corpus, so the worst blocks of rows get a similarity test. Where a block fails, more
blocks are tested until the stretch's ends are known.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.align.similarity import Matcher, Votes
from wordweft.core.arrays import Doubles, Floats, Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.messages import Notice
from wordweft.core.work import Progress, Work

BLOCK: Final = 16  # rows
FEWEST_PAIRS: Final = 4 * BLOCK
PASSES_TO_STOP: Final = 3  # the search ends when so many of the worst blocks have passed
ROWS_PER_EXTRA_PASS: Final = 100_000  # more
MOST_BLOCKS: Final = 120
NEARBY: Final = 10  # blocks
SAMPLES: Final = 16  # about so many blocks stand for the inside of a long stretch
# Skill is how often a source picks its own target, from 0 for chance to 1 for always. True pairs
# are credited with this share of the skill that the other tested rows show, within these bounds.
CREDIT, LEAST_SKILL, MOST_SKILL = 0.9, 0.3, 0.7
SUSPECT_ODDS, REPORTED_ODDS = 4.0, 12.0  # log odds against a stretch
SHORTEST_SENTENCE: Final = 3  # tokens


class Stretch(NamedTuple):
    first: int
    last: int


def find_mismatches(corpus: Corpus, pair_scores: Floats) -> Work[list[Stretch]]:
    """Every pair of `corpus` has two sides and a score."""
    if len(corpus) < FEWEST_PAIRS:
        return []
    starts = np.arange(0, len(corpus), BLOCK)
    means = np.add.reduceat(pair_scores, starts) / np.diff(starts, append=len(corpus))
    worst = np.argsort(np.convolve(np.pad(means, 1, "edge"), [1, 2, 1], "valid"), kind="stable")
    tests, passes_left = _BlockTests(corpus), PASSES_TO_STOP + len(corpus) // ROWS_PER_EXTRA_PASS
    near = max(int(worst[0]) - NEARBY, 0)
    tests.test(near + int(means[near : near + 2 * NEARBY].argmax()))  # to see true pairs' skill
    for block in worst.tolist():
        if (passes_left <= 0 and tests.is_conclusive()) or len(tests.tested) >= MOST_BLOCKS:
            break
        if block in tests.tested or tests.suspects(block):
            continue
        wanted: int | None = block
        while wanted is not None and len(tests.tested) < MOST_BLOCKS:
            tests.test(wanted)
            yield Progress("Checking pairs", len(tests.tested) / MOST_BLOCKS)
            wanted = next(tests.unsettled(), None)
        passes_left -= not tests.suspects(block)
    return [_trimmed(stretch, pair_scores) for stretch in _merged(tests.significant())]


def mismatch_notices(
    corpus: Corpus, scores: Floats, first_row: int | None = None
) -> Work[tuple[Notice, ...]]:
    """`scores` has NaN for each row that was not aligned, which `corpus` may lack already.

    A batch gives its `first_row` among all the pairs.
    """
    aligned = ~np.isnan(scores)
    pairs = corpus.only(aligned) if len(corpus) == len(scores) else corpus
    stretches = yield from find_mismatches(pairs, scores[aligned])
    rows = np.flatnonzero(aligned) + (first_row or 0)
    return tuple(_notice(stretch, rows, first_row is None) for stretch in stretches)


def _notice(stretch: Stretch, rows: Longs, are_all: bool) -> Notice:
    """`rows` gives the user's row for each pair that was searched."""
    if are_all and stretch == (0, len(rows) - 1):
        return Notice(
            "The two sides do not seem to be translations of each other, from the first pair to "
            "the last, so the links mean little. Check that the files belong together, have "
            "their lines in the same order, and start at the same line."
        )
    rows = rows[stretch.first : stretch.last + 1]
    text = (
        f"From about pair {rows[0] + 1} to pair {rows[-1] + 1} the two sides do not seem to be "
        "translations of each other, so their links mean little. They may be shuffled or out of "
        "step: look for a missing or split line where this starts."
    )
    return Notice(text, tuple(rows.tolist()))


class _BlockTests:
    """The blocks that have been tested, and the stretches that they make suspect."""

    def __init__(self, corpus: Corpus) -> None:
        self.tested: dict[int, Votes] = {}
        self.stretches: list[Stretch] = []
        self._corpus, self._matcher = corpus, Matcher(corpus)
        self._rows, self._votes = np.zeros(0, np.int64), Votes(np.zeros(0), np.zeros(0))

    def test(self, block: int) -> None:
        size = len(self._corpus)
        self.tested[block] = self._matcher.votes(block * BLOCK, min((block + 1) * BLOCK, size))
        blocks = sorted(self.tested)
        rows = (BLOCK * np.array(blocks)[:, None] + np.arange(BLOCK)).ravel()
        self._rows = rows[rows < size]
        self._votes = Votes(*np.concatenate([self.tested[block] for block in blocks], axis=1))
        runs = _runs(self._log_odds(max(self._skill(), LEAST_SKILL)))
        self.stretches = [Stretch(int(rows[first]), int(rows[last])) for first, last in runs]

    def suspects(self, block: int) -> bool:
        return any(first // BLOCK <= block <= last // BLOCK for first, last in self.stretches)

    def is_conclusive(self) -> bool:
        """A few shuffled blocks can pass by luck, so those that passed must show skill together."""
        shown = -self._log_odds(LEAST_SKILL)[self._outside()].sum()
        return shown > SUSPECT_ODDS or len(self.tested) >= SAMPLES

    def unsettled(self) -> Iterator[int]:
        """Blocks to test: in each stretch's wide gaps, and in the gaps that may hide its ends."""
        blocks = [-1, *sorted(self.tested), -(-len(self._corpus) // BLOCK)]
        gaps = [(before, after) for before, after in pairwise(blocks) if after - before > 1]
        for stretch in self.stretches:
            first, last = stretch.first // BLOCK, stretch.last // BLOCK
            span = last + 1 - first
            for before, after in gaps:
                half = (after - before) // 2
                if first <= before and after <= last and after - before > span / SAMPLES:
                    yield before + half
                elif before == last:
                    yield before + min(half, span)
                elif after == first:
                    yield after - min(half, span)

    def significant(self) -> list[Stretch]:
        size, skill = len(self._corpus), self._skill()
        for_the_rest = -self._log_odds(LEAST_SKILL)[self._outside()].sum()
        if min(side.lengths.mean() for side in self._corpus.sides) >= SHORTEST_SENTENCE:
            skill = max(skill, LEAST_SKILL)
        elif for_the_rest < 2 * REPORTED_ODDS:
            return []  # in a word list true pairs may show no skill, and the other rows show none
        odds = self._log_odds(skill)
        significant = [
            stretch
            for stretch in self.stretches
            if odds[self._inside(stretch)].sum() > REPORTED_ODDS
        ]
        most = sum(last - first for first, last in significant) > size / 2
        return [Stretch(0, size - 1)] if most and for_the_rest < REPORTED_ODDS else significant

    def _inside(self, stretch: Stretch) -> Mask:
        return (self._rows >= stretch.first) & (self._rows <= stretch.last)

    def _outside(self) -> Mask:
        outside = np.ones(len(self._rows), np.bool_)
        for stretch in self.stretches:
            outside &= ~self._inside(stretch)
        return outside

    def _skill(self) -> float:
        """What true pairs are credited with: less, while few rows have shown it."""
        won, chance = (column[self._outside()] for column in self._votes)
        shown = (won - chance).sum() / ((1 - chance).sum() + BLOCK / 2)
        return float(np.clip(CREDIT * shown, 0, MOST_SKILL))

    def _log_odds(self, skill: float) -> Doubles:
        """For each tested row: that its vote is chance's, against that it is a true pair's."""
        won, chance = self._votes
        return -np.log(1 - skill + skill * won / chance)


def _runs(log_odds: Doubles) -> list[tuple[int, int]]:
    """The first and last place of each run that rises by SUSPICION, with no fall of twice that."""
    runs, first, last, total, peak = [], 0, 0, 0.0, 0.0
    for place, odds in enumerate([*log_odds.tolist(), -np.inf]):
        total += odds
        if total > peak:
            last, peak = place, total
        elif total <= max(peak - 2 * SUSPECT_ODDS, 0):
            runs += [(first, last)] * (peak > SUSPECT_ODDS)
            first, total, peak = place + 1, 0.0, 0.0
    return runs


def _merged(stretches: list[Stretch]) -> list[Stretch]:
    merged = stretches[:1]
    for stretch in stretches[1:]:
        if stretch.first - merged[-1].last > 2 * BLOCK:
            merged.append(stretch)
        else:
            merged[-1] = Stretch(merged[-1].first, stretch.last)
    return merged


def _trimmed(stretch: Stretch, pair_scores: Floats) -> Stretch:
    """Less its ends that score as well as the rows beside it.

    Beside a long stretch true pairs fail too, since most rows that describe them are wrong.
    """
    start, stop = stretch.first, stretch.last + 1
    scores = pair_scores[start:stop].astype(np.float64)
    beside = np.append(pair_scores[:start][-4 * BLOCK :], pair_scores[stop:][: 4 * BLOCK])
    low, middle, high = np.percentile(scores, (25, 50, 75))
    if not len(beside) or np.median(beside) - middle <= high - low:
        return stretch
    sums = np.append(0, np.cumsum((np.median(beside) + middle) / 2 - scores))
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    return Stretch(start + int(sums[:end].argmin()), start + end - 1)
