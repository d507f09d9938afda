"""The evidence of a bead's words: how much likelier each side's are, given the other side's.

The model is IBM Model 2 with a diagonal prior. What the lexicon does not know of a stem's
translations, it leaves to chance, so an unknown word counts neither for a bead nor against it.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from wordweft.core.arrays import Floats, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import offsets_of
from wordweft.core.sentences.cells import TENSION
from wordweft.core.sentences.lattice import LARGEST, SHAPES, Band
from wordweft.core.sentences.lexicon import LEAST_COUNT, Lexicon
from wordweft.core.sentences.stems import MOST_TOKENS, Stems

WEIGHT: Final = 0.42
TRUST: Final = 0.95  # in the lexicon
GROWTH: Final = 0.4  # words stray less far, for its size, in a longer bead
HOPELESS: Final = -9.0  # a bead whose surface scores less is dropped
NEAR: Final = 1  # a sentence's neighbours share its topic, so their links are left out too
_FINE: Final = 64
_DECAY: Final = np.exp(-np.arange(64 * _FINE) / _FINE).astype(np.float32)


class Links(NamedTuple):
    """The pairs of tokens that the lexicon knows, for each source sentence and each one near it."""

    firsts: Longs  # where each source sentence's pairs of sentences begin in:
    offsets: Longs
    tokens: Ids  # by link and side
    ratios: Floats  # how much likelier that token is, given the other


def score_words(
    lexicon: Lexicon,
    source: Stems,
    target: Stems,
    band: Band,
    start: int,
    stop: int,
    scores: Floats,
) -> None:
    """Add to the scores of the beads that begin in those rows."""
    last = min(stop + LARGEST, len(source.lengths))
    firsts = offsets_of(
        np.minimum(band.high[start + 1 : last + 1], len(target.lengths)) - band.low[start:last]
    )
    offsets, size = np.zeros(firsts[-1] + 1, np.int64), 50 * firsts[-1]
    while True:
        links = Links(
            firsts, offsets, np.empty((size, 2), np.int32), np.empty((size, 2), np.float32)
        )
        own, heads = np.zeros_like(lexicon.counts), np.full(len(target.shares), -1, np.int32)
        if _link(
            lexicon, source, target, band, start, own, heads, np.empty((size, 3), np.int32), links
        ):
            break
        size *= 4
    sums = np.zeros((2, LARGEST * MOST_TOKENS), np.float32)
    _score(
        lexicon, source.rows.offsets, target.rows.offsets, band, start, stop, links, sums, scores
    )


@kernel
def _link(
    lexicon: Lexicon,
    source: Stems,
    target: Stems,
    band: Band,
    start: int,
    own: Floats,
    heads: Ids,
    chains: Ids,
    links: Links,
) -> bool:
    """False if there is too little room.

    A source sentence's entries are chained by their target stem: each holds the next one, its
    token and its entry. `heads` begins the chains, and is -1 for a stem that is not near.
    """
    (ours, rows), (theirs, columns), (stems, entries) = source.rows, target.rows, lexicon.targets
    count = 0
    for i in range(start, start + len(links.firsts) - 1):
        pair, width = links.firsts[i - start], links.firsts[i - start + 1] - links.firsts[i - start]
        given = (
            lexicon.own.offsets[max(i - NEAR, 0)],
            lexicon.own.offsets[min(i + NEAR + 1, len(rows) - 1)],
        )
        for at in range(*given):
            own[lexicon.own.values[at]] += lexicon.own_counts[at]
        near = columns[band.low[i]], columns[band.low[i] + width]
        for token in range(*near):
            heads[theirs[token]] = 0
        used = 1
        for token in range(rows[i], rows[i + 1]):
            for entry in range(
                np.uint64(entries[ours[token]]), np.uint64(entries[ours[token] + 1])
            ):
                stem = np.uint32(stems[entry])
                if heads[stem] >= 0 and lexicon.counts[entry] - own[entry] > LEAST_COUNT:
                    if used >= len(chains):
                        return False
                    chains[used, 0], chains[used, 1], chains[used, 2] = heads[stem], token, entry
                    heads[stem], used = used, used + 1
        for j in range(band.low[i], band.low[i] + width):
            for other in range(np.uint64(columns[j]), np.uint64(columns[j + 1])):
                link = np.uint32(heads[np.uint32(theirs[other])])
                while link:
                    if count == len(links.tokens):
                        return False
                    token, entry = chains[link, 1], chains[link, 2]
                    amount = lexicon.counts[entry] - own[entry]
                    links.tokens[count, 0], links.tokens[count, 1] = token, other
                    links.ratios[count, 0] = (
                        amount * lexicon.target.scales[other] / source.shares[ours[token]]
                    )
                    links.ratios[count, 1] = (
                        amount * lexicon.source.scales[token] / target.shares[theirs[other]]
                    )
                    link, count = np.uint32(chains[link, 0]), count + 1
            links.offsets[pair + j - band.low[i] + 1] = count
        for token in range(*near):
            heads[theirs[token]] = -1
        for at in range(*given):
            own[lexicon.own.values[at]] = 0
    return True


@kernel
def _score(
    lexicon: Lexicon,
    rows: Longs,
    columns: Longs,
    band: Band,
    start: int,
    stop: int,
    links: Links,
    sums: Floats,
    scores: Floats,
) -> None:
    ours, theirs, (firsts, offsets, tokens, ratios) = sums[0], sums[1], links
    source_masses, target_masses = lexicon.source.masses, lexicon.target.masses

    def explained(own: Floats, count: int, step: np.float32, scale: float, rest: float) -> float:
        total, product = 0.0, 1.0
        for n in range(np.uint32(count)):
            reach = (
                2
                - _DECAY[np.uint32((n + 0.5) * step)]
                - _DECAY[np.uint32((count - n - 0.5) * step)]
            )
            product *= rest + scale * own[n] / reach
            own[n] = 0
            if n % 32 == 31:  # before it can overflow
                total, product = total + math.log(product), 1.0
        return total + math.log(product)

    for i in range(start, stop):
        for j in range(band.low[i], band.high[i]):
            node = band.offsets[i] + j - band.low[i]
            for shape in range(len(SHAPES)):
                if scores[node, shape] < HOPELESS:
                    scores[node, shape] = -np.inf
                    continue
                a, b = SHAPES[shape]
                s0, s1, t0, t1 = rows[i], rows[i + a], columns[j], columns[j + b]
                height, width = s1 - s0, t1 - t0
                if height == 0 or width == 0:
                    continue
                tension = TENSION * ((height + width) / 50) ** GROWTH
                dx, dy = np.float32(_FINE * tension / height), np.float32(_FINE * tension / width)
                for row in range(i, i + a):
                    pair = firsts[row - start] - band.low[row]
                    low, high = max(j, band.low[row]), min(j + b, band.high[row + 1])
                    if low >= high:
                        continue
                    for link in range(
                        np.uint64(offsets[pair + low]), np.uint64(offsets[pair + high])
                    ):
                        x, y = np.uint32(tokens[link, 0] - s0), np.uint32(tokens[link, 1] - t0)
                        apart = (np.float32(x) + np.float32(0.5)) * dx - (
                            np.float32(y) + np.float32(0.5)
                        ) * dy
                        ours[x] += _DECAY[np.uint32(abs(apart))] * ratios[link, 0]
                        theirs[y] += _DECAY[np.uint32(abs(apart))] * ratios[link, 1]
                rest = 1 - TRUST * (target_masses[t1] - target_masses[t0]) / width
                total = explained(ours, height, dx, TRUST * tension / width, rest)
                rest = 1 - TRUST * (source_masses[s1] - source_masses[s0]) / height
                total += explained(theirs, width, dy, TRUST * tension / height, rest)
                scores[node, shape] += WEIGHT * total / 2
