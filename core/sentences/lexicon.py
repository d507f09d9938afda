"""Which stems translate which, learned from the beads that are likely so far.

A sentence must not vouch for itself, so the lexicon knows what each one gave to its counts.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.ragged import Ragged, row_numbers, rows_holding
from wordweft.core.sentences.cells import Cells, expected_links
from wordweft.core.sentences.lattice import Beads
from wordweft.core.sentences.stems import Stems

LEAST_COUNT: Final = 0.05
_LEAST_SHARE: Final = 0.04  # of the rarer stem's tokens
_FAINT: Final = 0.002  # a link that is dropped
_AT_ONCE: Final = 1 << 19  # cells
_COGNATE: Final = 1.4  # links' worth
_SMOOTHING: Final = 1.2  # tokens that each stem is taken to have had besides, with no known link


class Explaining(NamedTuple):
    """For each token of a side, with its own sentence left out."""

    scales: Floats  # turn an entry's count into the probability of the other stem
    masses: Doubles  # the running sum of how much probability its entries have together

    @classmethod
    def of(cls, side: Stems, seen: Doubles, linked: np.ndarray, cognates: np.ndarray) -> Self:
        """From how often each token was seen and linked, and the stems of all pairs of cognates."""
        stems = side.rows.values

        def elsewhere(each: np.ndarray) -> np.ndarray:
            return np.bincount(stems, each)[stems] - np.bincount(side.repeats, each)[side.repeats]

        bonuses = _COGNATE * np.bincount(cognates, minlength=len(side.shares))
        links = elsewhere(linked) + bonuses[stems]
        scales = 1 / np.maximum(elsewhere(seen) + _SMOOTHING, links)
        return cls(scales.astype(np.float32), np.append(0, (links * scales).cumsum()))


class Lexicon(NamedTuple):
    targets: Ragged  # the entries: the stems that each source stem goes with
    counts: Floats
    own: Ragged  # the entry of each link that a source sentence gave
    own_counts: Floats
    source: Explaining
    target: Explaining

    @classmethod
    def learned(
        cls, source: Stems, target: Stems, cognates: Ragged, beads: Beads, threads: int | None
    ) -> Self:
        cells = Cells.of(source, target, cognates, beads)
        met, alike = cells.targets, row_numbers(cognates.lengths)
        bonuses = np.zeros(len(met.values), np.float32)
        bonuses[met.offsets[alike] + np.arange(len(alike)) - cognates.offsets[alike]] = _COGNATE
        links, counts = expected_links(cells, source, target, bonuses, threads)
        seen = cells.coverage(0, len(source.repeats)), cells.coverage(1, len(target.repeats))

        kept = np.flatnonzero(counts + bonuses > LEAST_COUNT)
        rarer = np.minimum(
            np.bincount(source.rows.values, seen[0], len(source.shares))[
                rows_holding(met.offsets, kept)
            ],
            np.bincount(target.rows.values, seen[1], len(target.shares))[met.values[kept]],
        )
        kept = kept[(counts[kept] > _LEAST_SHARE * rarer) | (bonuses[kept] > 0)]
        numbers = np.full(len(counts), -1, np.int32)
        numbers[kept] = np.arange(len(kept))

        places = np.concatenate([np.zeros(0, np.int64), *_sure(links, cells.entries, numbers)])
        ours, theirs = cells.tokens(places)
        order = np.argsort(ours, kind="stable")
        ours, theirs, places = ours[order], theirs[order], places[order]
        entries, given = numbers[cells.entries[places]], links[places]
        del cells, links  # by far the largest
        return cls(
            Ragged(met.values[kept], np.searchsorted(kept, met.offsets)),
            np.bincount(entries, given, len(kept)).astype(np.float32) + bonuses[kept],
            Ragged(entries, np.searchsorted(ours, source.rows.offsets)),
            given,
            Explaining.of(source, seen[0], np.bincount(ours, given, len(seen[0])), alike),
            Explaining.of(
                target, seen[1], np.bincount(theirs, given, len(seen[1])), cognates.values
            ),
        )


def _sure(links: Floats, entries: Ids, numbers: Ids) -> Iterator[Longs]:
    """The cells whose link is not faint, and whose entry has a number. A run at a time."""
    for start in range(0, len(links), _AT_ONCE):
        places = start + np.flatnonzero(links[start : start + _AT_ONCE] > _FAINT)
        yield places[numbers[entries[places]] >= 0]
