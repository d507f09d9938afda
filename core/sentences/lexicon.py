"""Which stems translate which, learned from the beads that are likely so far.

A sentence must not vouch for itself, so the lexicon knows what each one gave to its counts.
"""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Longs
from wordweft.core.ragged import Ragged, row_numbers, rows_holding
from wordweft.core.sentences.cells import Cells, expected_links
from wordweft.core.sentences.lattice import Beads
from wordweft.core.sentences.stems import Stems

LEAST_COUNT: Final = 0.05
_LEAST_SHARE: Final = 0.04  # of the rarer stem's tokens
_FAINT: Final = 0.002  # a link that is dropped
_COGNATE: Final = 1.4  # links' worth
_SMOOTHING: Final = 1.2  # tokens that each stem is taken to have had besides, with no known link


class Explaining(NamedTuple):
    """For each token of a side, with its own sentence left out."""

    scales: Floats  # turn an entry's count into the probability of the other stem
    masses: Doubles  # the running sum of how much probability its entries have together

    @classmethod
    def of(cls, side: Stems, seen: Doubles, linked: Doubles, bonuses: Doubles) -> Self:
        stems = side.rows.values

        def elsewhere(each: Doubles) -> Doubles:
            return np.bincount(stems, each)[stems] - np.bincount(side.repeats, each)[side.repeats]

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
        met, bounds = cells.targets, cells.bounds
        bonuses, alike = np.zeros(len(met.values), np.float32), row_numbers(cognates.lengths)
        bonuses[met.offsets[alike] + np.arange(len(alike)) - cognates.offsets[alike]] = _COGNATE
        links, counts = expected_links(cells, source, target, bonuses, threads)
        kept = np.flatnonzero(counts + bonuses > LEAST_COUNT)
        stems = rows_holding(met.offsets, kept), met.values[kept]
        tokens = [
            own.shares[s] * len(own.repeats) for own, s in zip((source, target), stems, strict=True)
        ]
        kept = kept[(counts[kept] > _LEAST_SHARE * np.minimum(*tokens)) | (bonuses[kept] > 0)]
        numbers = np.full(len(counts), -1, np.int32)
        numbers[kept] = np.arange(len(kept))

        places = np.flatnonzero(links > _FAINT)
        places = places[numbers[cells.entries[places]] >= 0]
        bead = rows_holding(cells.offsets, places)
        down, across = np.divmod(places - cells.offsets[bead], np.diff(bounds)[bead, 2])
        ends = bounds[bead, 0] + down, bounds[bead, 2] + across
        ours, theirs = (
            Explaining.of(
                own,
                _covered(bounds[:, 2 * n : 2 * n + 2], cells.weights, len(own.repeats)),
                np.bincount(ends[n], links[places], len(own.repeats)),
                _COGNATE * np.bincount(related, minlength=len(own.shares)),
            )
            for n, (own, related) in enumerate(((source, alike), (target, cognates.values)))
        )
        order = np.argsort(ends[0], kind="stable")
        entries, given = numbers[cells.entries[places[order]]], links[places[order]]
        return cls(
            Ragged(met.values[kept], np.searchsorted(kept, met.offsets)),
            np.bincount(entries, given, len(kept)).astype(np.float32) + bonuses[kept],
            Ragged(entries, np.searchsorted(ends[0][order], source.rows.offsets)),
            given,
            ours,
            theirs,
        )


def _covered(bounds: Longs, weights: Doubles, count: int) -> Doubles:
    """The weight of the beads that hold each token."""
    starts, stops = (np.bincount(ends, weights, count + 1) for ends in bounds.T)
    return (starts - stops).cumsum()[:-1]
