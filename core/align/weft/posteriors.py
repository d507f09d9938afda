"""From lifts to link posteriors. A pair goes through every step while it is in the cache."""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.agreement import Cells, collect, find_best
from wordweft.core.align.weft.grid import CellLayout, aligned, padded, turn
from wordweft.core.align.weft.hmm import Trellis, diagonal, forward_backward
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.priors import Lifts
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.simd import WIDTH, broadcast, load, store
from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs, Positions
from wordweft.core.kernel import inlined, kernel, prefetch
from wordweft.core.links.links import FORWARD, REVERSE, Links

NOISE: Final = 0.02  # the lift that any two words have
NULL_ODDS: Final = 0.065  # that the average word has no link
_FORESIGHT: Final = 48  # tokens; time enough to fetch what is known of a word from memory


class _Side(NamedTuple):
    words: Ids
    offsets: Longs
    known: Ids  # these two by word
    kinds: Ids
    odds: Floats  # by the vocabulary's word
    moves: Floats

    @classmethod
    def of(cls, text: ShardSide, language: Language) -> Self:
        by_word = text.features.known, text.features.kinds
        return cls(*text.sentences, *by_word, language.odds, language.moves)


class _Sentence(NamedTuple):
    """Room for one side of one pair."""

    weights: Floats  # of each token's links
    floors: Floats
    nulls: Floats
    kinds: Ids
    partners: Positions
    cells: Floats  # with this side running down

    @classmethod
    def of(cls, longest: int, largest: int) -> Self:
        weights, floors, nulls = aligned(3, longest)
        kinds, partners = np.empty(longest, np.int32), np.empty(longest, np.int16)
        return cls(weights, floors, nulls, kinds, partners, aligned(largest))


class _Recalled(NamedTuple):
    """The last pass's links weigh their words down, against second links, and their cells up."""

    source: Positions
    target: Positions
    offsets: Longs
    penalties: Floats
    rewards: Floats
    unlinked: np.float32  # the weight of a word without any


def posteriors_of(
    parameters: Parameters,
    shard: Shard,
    layout: CellLayout,
    lifts: Lifts,
    by_jumps: bool,
    floor: float,
    previous: Links | None,
) -> tuple[Cells, Doubles]:
    """The cells above `floor`, with the best ones flagged; and each direction's log lifts."""
    links = Links.none(len(shard)) if previous is None else previous
    penalty = 0.0 if previous is None else parameters.constants.penalty
    persistence = parameters.constants.persistence
    factors = (np.exp(np.float32(own) * links.confidence) for own in (-penalty, persistence))
    columns = links.source, links.target, links.offsets
    recalled = _Recalled._make([*columns, *factors, np.float32(np.exp(penalty / 2))])

    sides = _Side.of(shard.source, parameters.source), _Side.of(shard.target, parameters.target)
    sizes = layout.longest, layout.largest
    room = _Sentence.of(*sizes), _Sentence.of(*sizes), Trellis.of(*sizes)
    most = int(1.01 * (len(shard.source) + len(shard.target)) / floor)
    found = Cells.empty(min(layout.size, most), len(shard))
    fits, linked = sums = np.empty((2, 2, len(shard)))
    _align(lifts, layout.starts, sides, recalled, by_jumps, floor, room, found, sums)
    if previous is not None:  # roughly undo what constants above 1 added, which is no evidence
        kept = np.bincount(links.rows(), links.confidence, len(links))
        fits -= (penalty - 1) / 2 * linked + (persistence - penalty) * kept
    return found.trimmed(), fits


@kernel
def _align(
    lifts: Lifts,
    starts: Longs,
    sides: tuple[_Side, _Side],
    recalled: _Recalled,
    by_jumps: bool,
    floor: float,
    room: tuple[_Sentence, _Sentence, Trellis],
    found: Cells,
    sums: Doubles,
) -> None:
    e, f, trellis = room
    for pair in range(len(starts) - 1):
        l = _read(sides[0], pair, by_jumps, recalled.unlinked, e)
        m = _read(sides[1], pair, by_jumps, recalled.unlinked, f)
        _emit(lifts, starts[pair], recalled, pair, l, m, e, f)
        for way in range(2):
            given, made, columns, rows = (f, e, m, l) if way else (e, f, l, m)
            if by_jumps:
                moves = sides[1].moves if way else sides[0].moves
                upcoming = lifts[way][starts[pair + 1] :]
                forward_backward(
                    made.cells, made.nulls, columns, rows, moves, given.kinds, trellis, upcoming
                )
            else:
                diagonal(made.cells, made.nulls, columns, rows, trellis)
            sums[0, way, pair], sums[1, way, pair] = _fit(trellis.likelihoods, made.nulls, rows)
        for cell in range(m * padded(l), padded(m) * padded(l), WIDTH):
            store(f.cells, cell, broadcast(0))
        turn(f.cells, 0, padded(m), padded(l), trellis.linked)
        collect(trellis.linked, e.cells, l, padded(m), floor, found, pair)
        own = found.offsets[pair], found.offsets[pair + 1]
        _flag(found.target, found.source, found.forward, own, f, FORWARD, found.flags)
        _flag(found.source, found.target, found.reverse, own, e, REVERSE, found.flags)


@inlined
def _read(side: _Side, pair: int, by_jumps: bool, weight: np.float32, sentence: _Sentence) -> int:
    """Only jumps use fertility: the diagonal would learn to link function words ever less."""
    start, length = side.offsets[pair], side.offsets[pair + 1] - side.offsets[pair]
    store(sentence.weights, padded(length) - WIDTH, broadcast(0))
    store(sentence.floors, padded(length) - WIDTH, broadcast(0))
    for n in range(length):
        word = np.uint32(side.words[np.uint64(start + n)])
        ahead = side.words[np.uint64(min(start + n + _FORESIGHT, len(side.words) - 1))]
        prefetch(side.known, ahead)
        prefetch(side.kinds, ahead)
        prefetch(side.odds, 2 * ahead)  # in training, the vocabulary's words are the text's
        known, one = np.uint32(side.known[word]), np.float32(1)
        sentence.weights[n] = weight * (side.odds[known, 0] if by_jumps else one)
        sentence.nulls[n] = np.float32(NULL_ODDS) * (side.odds[known, 1] if by_jumps else one)
        sentence.floors[n], sentence.kinds[n], sentence.partners[n] = NOISE, side.kinds[word], -1
    return length


@inlined
def _emit(
    lifts: Lifts,
    start: int,
    recalled: _Recalled,
    pair: int,
    l: int,
    m: int,
    e: _Sentence,
    f: _Sentence,
) -> None:
    """Each direction's emissions: its lifts, weighed by the words that generate, and the noise."""
    links = range(np.uint64(recalled.offsets[pair]), np.uint64(recalled.offsets[pair + 1]))
    for n in links:
        e.weights[np.uint16(recalled.source[n])] *= recalled.penalties[n]
        f.weights[np.uint16(recalled.target[n])] *= recalled.penalties[n]
    turn(lifts.forward, start, padded(l), padded(m), f.cells)
    _weigh(f.cells, 0, m, padded(l), e, f.cells)
    _weigh(lifts.reverse, start, l, padded(m), f, e.cells)
    for n in links:
        i, j, noise = recalled.source[n], recalled.target[n], np.float32(NOISE)
        ahead, back = np.uint64(j * padded(l) + i), np.uint64(i * padded(m) + j)
        f.cells[ahead] = (f.cells[ahead] - noise) * recalled.rewards[n] + noise
        e.cells[back] = (e.cells[back] - noise) * recalled.rewards[n] + noise


@inlined
def _weigh(
    lifts: Floats, start: int, rows: int, width: int, given: _Sentence, cells: Floats
) -> None:
    for k in range(0, width, WIDTH):
        weights, floors = load(given.weights, k), load(given.floors, k)
        for row in range(rows):
            cell = row * width + k
            store(cells, cell, load(lifts, start + cell) * weights + floors)


@inlined
def _fit(likelihoods: Floats, nulls: Floats, rows: int) -> tuple[float, float]:
    """The log lift of the generated sentence, and the number of its words that are linked."""
    log, product, linked = -rows * np.log(1 + NULL_ODDS), 1.0, float(rows)
    for j in range(rows):
        product, linked = product * likelihoods[j], linked - nulls[j]
        if not 1e-200 < product < 1e200:
            log, product = log + np.log(product), 1.0
    return log + np.log(product), linked


@inlined
def _flag(
    ours: Positions,
    theirs: Positions,
    posteriors: Floats,
    cells: tuple[int, int],
    sentence: _Sentence,
    flag: int,
    flags: Bytes,
) -> None:
    """Flag each word's likeliest cell, if it is likelier than no link at all."""
    find_best(ours, theirs, posteriors, cells, 0, (sentence.nulls, sentence.partners))
    for cell in range(np.uint64(cells[0]), np.uint64(cells[1])):
        flags[cell] |= flag * (sentence.partners[np.uint16(ours[cell])] == theirs[cell])
