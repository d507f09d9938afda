"""Weigh and move single words. Every method is made of these loops.

Each kind of event gives two *relations*: 2n looks from the given word to the predicted one, and
2n + 1 looks back. `table[r, c, k]` counts the events in which a word of class k has relation r
to a word of class c, so a word's gain for every class reads whole rows. Two more rows end each
relation: a copy of its diagonal, where a word's events with itself fall, and its totals.

    G = sum of h(cell) - sum of h(total), with each kind's cells counted once

Looking h up for every class would be slow. So a pass in vector instructions first bounds each
class's gain from above, and only a class whose bound beats the best so far is weighed exactly.

Counts and indices are unsigned, which spares numba a test for negative indices on each access.
"""

import math
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel

Unsigned = NDArray[np.uint32]
Row = tuple[np.uint32, np.uint32]  # a relation and a class

UNPLACED = -1
TIE = 1e-6  # a smaller gain is rounding, and chasing it might never end
LANES = 8  # rows are padded to a multiple of this, so that vector loops leave no remainder
NOISE = 1 << 14  # places in the noise at which a word may start to read
STRIDE = 6257  # odd, and far from any simple fraction of NOISE: neighbours read far apart

# The bits of a float32, read as an integer, are nearly its logarithm.
BITS_OF_ONE = 127 << 23
LOG_PER_BIT = math.log(2) / (1 << 23)
LOG_ERROR = 0.06  # they fall short by at most this
ROUNDING = 0.002  # per event: covers float32's error in summing the bounds

# Helpers are merged into their kernel: a call that hands over arrays, counting references to
# each, costs as much as weighing a rare word.
inlined = numba.njit(
    forceinline=True,
    no_cpython_wrapper=True,
    no_cfunc_wrapper=True,
    error_model="numpy",
    _nrt=False,
)


class Graph(NamedTuple):
    """Each word's events, from its own point of view."""

    offsets: Longs
    neighbours: Unsigned
    relations: Bytes
    counts: Unsigned


class Shapes(NamedTuple):
    """Each word's traits, such as an ending. `shapes.py` gives the model.

    A class in which n other words have a trait offers the word
    weight * log(n + expected) - spread * log(n + concentration).
    """

    offsets: Longs
    traits: Unsigned
    terms: Floats  # [trait]: weight, expected, spread, concentration


class ShapeTable(NamedTuple):
    counts: Ids  # [trait, class]: the words that have it
    offers: Floats  # [trait, class]


class SweepState(NamedTuple):
    classes: Ids  # of each node
    sides: Bytes  # of each node
    limits: Longs  # the number of classes of each side
    sizes: Longs  # [side, class]: its number of words
    table: Unsigned
    h: Doubles  # h(n) = n log n
    size_weight: float  # a class of n words is worth this times log(n + 1) more
    size_caps: Longs  # of each side: n counts up to this
    shapes: Shapes
    shape_table: ShapeTable


class Scratch(NamedTuple):
    """The word in hand."""

    profile: Unsigned  # [relation, class]: its events, laid out like a column of the table
    touched: Unsigned  # the (relation, class) of each cell of the profile that is not 0
    size_bonus: Floats  # [side, class]
    bonus: Floats  # what each class offers it besides G
    bounds: Floats  # on its gain and bonus in each class


@kernel
def tally(given: Ids, predicted: Ids, counts: Ids, classes: Ids, table: Unsigned, met: Ids) -> int:
    """Add to `table[given class, predicted class]` the events whose two words are placed.

    The two rows of `met` get the classes of each cell that this fills. Return how many those are.
    """
    filled = 0
    for event in range(len(counts)):
        row, column = classes[given[event]], classes[predicted[event]]
        if row != UNPLACED and column != UNPLACED:
            met[0, filled], met[1, filled] = row, column
            filled += table[row, column] == 0 and counts[event] > 0
            table[row, column] += counts[event]
    return filled


@kernel
def file_events(
    words: Ids, others: Ids, counts: Ids, relation: int, free: Longs, graph: Graph
) -> None:
    """Write each event at its word's next free place in the graph."""
    for event in range(len(counts)):
        place = free[words[event]]
        free[words[event]] += 1
        graph.neighbours[place] = others[event]
        graph.relations[place] = relation
        graph.counts[place] = counts[event]


@inlined
def _gather(graph: Graph, classes: Ids, word: int, profile: Unsigned, touched: Unsigned) -> int:
    """Sum the word's events by its neighbours' classes. Return how many cells that fills."""
    diagonal, totals = profile.shape[1] - 2, profile.shape[1] - 1
    filled = 0
    for entry in range(np.uint64(graph.offsets[word]), np.uint64(graph.offsets[word + 1])):
        neighbour, relation = graph.neighbours[entry], graph.relations[entry]
        context = diagonal if neighbour == word else classes[neighbour]
        if context != UNPLACED:
            before = profile[relation, np.uint32(context)]
            profile[relation, np.uint32(context)] = before + graph.counts[entry]
            touched[np.uint64(filled), 0], touched[np.uint64(filled), 1] = relation, context
            filled += before == 0
    for cell in range(filled):
        relation = touched[cell, 0]
        profile[relation, totals] += profile[relation, touched[cell, 1]]
    return filled


@inlined
def _shift(
    table: Unsigned, profile: Unsigned, touched: Unsigned, filled: int, to: int, sign: int
) -> None:
    """Add the word's events to a class, or take them out of it."""
    diagonal, totals, own = table.shape[1] - 2, table.shape[1] - 1, np.uint32(to)
    for cell in range(filled):
        relation, context = touched[cell, 0], touched[cell, 1]
        change = sign * profile[relation, context]
        if context == diagonal:
            table[relation, own, own] += change
        else:
            table[relation, context, own] += change
            table[relation ^ np.uint32(1), own, context] += change
    for relation in range(len(table)):
        if profile[relation, totals]:  # another thread may be at work on the other relations
            table[relation, diagonal, own] = table[relation, own, own]
            table[relation ^ 1, diagonal, own] = table[relation, own, own]
            table[relation, totals, own] += sign * profile[relation, totals]


@inlined
def _overlap(table: Unsigned, h: Doubles, profile: Unsigned, relation: int, own: int) -> float:
    """What is gained because the word's events to, from and within a class share one cell."""
    out, back = profile[relation, own], profile[relation + 1, own]
    loops, count = profile[relation, profile.shape[1] - 2], table[relation, own, own]
    apart = h[count + out] + h[count + back] + h[count + loops] - 2 * h[count]
    return h[count + out + back + loops] - apart


@inlined
def _gain(
    table: Unsigned, h: Doubles, profile: Unsigned, touched: Unsigned, filled: int, to: int
) -> float:
    """What G gains if the word, now in no class, joins this one."""
    diagonal, totals, own = table.shape[1] - 2, table.shape[1] - 1, np.uint32(to)
    gain = 0.0
    for cell in range(filled):
        relation, context = touched[cell, 0], touched[cell, 1]
        if context != diagonal or relation % 2 == 0:  # both relations list the same loops
            count = table[relation, context, own]
            gain += h[count + profile[relation, context]] - h[count]
    for relation in range(len(table)):
        if profile[relation, totals]:
            count = table[relation, totals, own]
            gain -= h[count + profile[relation, totals]] - h[count]
            if relation % 2 == 0 and profile[relation + 1, totals]:
                gain += _overlap(table, h, profile, relation, to)
    return gain


@inlined
def _add_logs(
    table: Unsigned, row: Row, weight: float, shift: float, bounds: Floats, end: int
) -> None:
    """Add weight * log(count + shift) along a row, by a logarithm that never errs upwards."""
    scale, plus = np.float32(weight * LOG_PER_BIT), np.float32(shift)
    least = np.float32(abs(weight) / math.e)
    for own in range(end):
        count = np.int32(table[row[0], row[1], own])
        bits = np.float32(np.float32(count) + plus if count else least).view(np.int32)
        bounds[own] += scale * np.float32(np.int32(bits - BITS_OF_ONE))


@inlined
def _bound(state: SweepState, scratch: Scratch, filled: int, limit: int) -> float:
    """Add to `bounds` all of each class's bound but a constant, and return that.

    h(N + n) - h(N) = n (1 + log x) for an x from N + n / e, which it is if N = 0, to N + n / 2.
    """
    table, profile, touched, bounds = state.table, scratch.profile, scratch.touched, scratch.bounds
    diagonal, totals = table.shape[1] - 2, table.shape[1] - 1
    end, constant = (limit + LANES - 1) // LANES * LANES, 0.0
    for cell in range(filled):
        relation, context = touched[cell, 0], touched[cell, 1]
        added, opposite = profile[relation, context], profile[relation ^ np.uint32(1), context]
        if context != diagonal or relation % 2 == 0:
            _add_logs(table, (relation, context), float(added), added / 2, bounds, end)
            constant += added * (1 + LOG_ERROR + ROUNDING)
        overlaps = (opposite or profile[relation, diagonal]) and context < limit
        if overlaps and (relation % 2 == 0 or not opposite):
            bounds[context] += _overlap(table, state.h, profile, relation & ~1, np.int64(context))
    for relation in range(len(table)):
        added = profile[relation, totals]
        if added:
            row = np.uint32(relation), np.uint32(totals)
            _add_logs(table, row, -float(added), added / math.e, bounds, end)
            constant -= added
    return constant


@inlined
def _clear(profile: Unsigned, touched: Unsigned, filled: int) -> None:
    for cell in range(filled):
        profile[touched[cell, 0], touched[cell, 1]] = 0
    for relation in range(len(profile)):
        profile[relation, profile.shape[1] - 1] = 0


@inlined
def _best(
    state: SweepState, scratch: Scratch, filled: int, limit: int, first: int
) -> tuple[int, float]:
    """The class with the highest gain plus bonus, and that sum. Ties go to `first`."""
    table, h = state.table, state.h
    profile, touched, _, bonus, bounds = scratch
    for own in range(limit):
        bounds[own] = bonus[own]
    constant = _bound(state, scratch, filled, limit)
    chosen, best = first, _gain(table, h, profile, touched, filled, first) + bonus[first]
    bar = np.float32(best - constant)
    rivals = np.int32(0)  # counted in vectors: most words have none
    for own in range(limit):
        rivals = np.int32(rivals + np.int32(bounds[own] > bar))
    for own in range(limit if rivals > (bounds[first] > bar) else 0):
        if bounds[own] > bar and own != first:
            gain = _gain(table, h, profile, touched, filled, own) + bonus[own]
            if gain > best + TIE:
                chosen, best, bar = own, gain, np.float32(gain - constant)
    return chosen, best


@inlined
def _transfer(
    state: SweepState, scratch: Scratch, filled: int, side: int, own: int, sign: int
) -> None:
    """Put the word in hand into a class, or take it out."""
    _shift(state.table, scratch.profile, scratch.touched, filled, own, sign)
    state.sizes[side, own] += sign
    size = min(state.sizes[side, own], state.size_caps[side])
    scratch.size_bonus[side, own] = state.size_weight * math.log(size + 1)


@inlined
def _count_traits(state: SweepState, word: int, own: int, sign: int) -> None:
    """Add the word's traits to a class, or take them out of it."""
    (offsets, traits, terms), (counts, offers) = state.shapes, state.shape_table
    first, last, column = np.uint64(offsets[word]), np.uint64(offsets[word + 1]), np.uint32(own)
    for entry in range(first, last):  # a loop of its own, so that the waits for memory overlap
        counts[traits[entry], column] += sign
    for entry in range(first, last):
        trait = traits[entry]
        words = np.float32(counts[trait, column])
        offer = terms[trait, 0] * np.log(words + terms[trait, 1])
        if terms[trait, 2]:
            offer -= terms[trait, 2] * np.log(words + terms[trait, 3])
        offers[trait, column] = offer


@inlined
def _add_offers(state: SweepState, word: int, bonus: Floats, limit: int) -> None:
    (offsets, traits, _), offers = state.shapes, state.shape_table.offers
    end = (limit + LANES - 1) // LANES * LANES
    first, last = offsets[word], offsets[word + 1]
    rest = last - (last - first) % 4
    for entry in range(first, rest, 4):  # four rows at a time: they come from memory side by side
        a, b, c, d = traits[entry], traits[entry + 1], traits[entry + 2], traits[entry + 3]
        for own in range(end):
            half = bonus[own] + offers[a, own] + offers[b, own]
            bonus[own] = half + offers[c, own] + offers[d, own]
    for entry in range(rest, last):
        trait = traits[entry]
        for own in range(end):
            bonus[own] += offers[trait, own]


@inlined
def _admit(table: Unsigned, profile: Unsigned, touched: Unsigned, filled: int) -> None:
    """A new word's events begin to count in its neighbours' totals."""
    diagonal, totals = table.shape[1] - 2, table.shape[1] - 1
    for cell in range(filled):
        relation, context = touched[cell, 0], touched[cell, 1]
        if context != diagonal:
            table[relation ^ np.uint32(1), totals, context] += profile[relation, context]


@kernel
def sweep(
    graph: Graph, state: SweepState, scratch: Scratch, words: Ids, heat: Floats, noise: Floats
) -> int:
    """Put each word in its best class, whether or not it had one. Return how many moved.

    With Gumbel `noise` times the word's `heat` added to the gains, the best class is a draw in
    proportion to exp(gain / heat). The last word of a class stays in it.
    """
    profile, touched, size_bonus, bonus, _ = scratch
    moved = 0
    for word in words:
        side, old = state.sides[word], np.int64(state.classes[word])
        if old != UNPLACED and state.sizes[side, old] == 1:
            continue
        filled = _gather(graph, state.classes, word, profile, touched)
        if old == UNPLACED:
            _admit(state.table, profile, touched, filled)
        else:
            _transfer(state, scratch, filled, side, old, np.int64(-1))
            _count_traits(state, word, old, np.int64(-1))
        limit, warmth = state.limits[side], heat[word]
        draw = np.uint64(word * STRIDE % NOISE)
        for own in range(limit):
            bonus[own] = size_bonus[side, own] + warmth * noise[draw + np.uint64(own)]
        _add_offers(state, word, bonus, limit)
        new, _ = _best(state, scratch, filled, limit, max(old, 0))
        _transfer(state, scratch, filled, side, new, np.int64(1))
        _count_traits(state, word, new, np.int64(1))
        _clear(profile, touched, filled)
        if new != old:
            state.classes[word] = new
            moved += 1
    return moved


@kernel
def put(graph: Graph, state: SweepState, scratch: Scratch, words: Ids, classes: Ids) -> None:
    """Move each word from its class to the one given."""
    profile, touched, _, _, _ = scratch
    for place, word in enumerate(words):
        filled = _gather(graph, state.classes, word, profile, touched)
        for own, sign in ((state.classes[word], -1), (classes[place], 1)):
            _shift(state.table, profile, touched, filled, np.int64(own), sign)
            state.sizes[state.sides[word], own] += sign
            _count_traits(state, word, np.int64(own), sign)
        _clear(profile, touched, filled)
        state.classes[word] = classes[place]


@kernel
def find_rivals(
    graph: Graph, state: SweepState, scratch: Scratch, words: Ids, rivals: Ids, losses: Doubles
) -> None:
    """For each word, the best class but its own, and what G would lose if it moved there."""
    profile, touched, _, bonus, _ = scratch
    for word in words:
        side, own = state.sides[word], np.int64(state.classes[word])
        filled = _gather(graph, state.classes, word, profile, touched)
        _transfer(state, scratch, filled, side, own, np.int64(-1))
        for other in range(state.limits[side]):
            bonus[other] = 0 if state.sizes[side, other] and other != own else -math.inf
        rival, gain = _best(state, scratch, filled, state.limits[side], own)
        rivals[word] = UNPLACED if rival == own else rival
        losses[word] = _gain(state.table, state.h, profile, touched, filled, own) - gain
        _transfer(state, scratch, filled, side, own, np.int64(1))
        _clear(profile, touched, filled)
