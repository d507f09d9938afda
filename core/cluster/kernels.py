"""Weigh and move single words. Every method is made of these loops.

Each kind of event gives two *relations*: 2n looks from the given word to the predicted one, and
2n + 1 looks back. `table[r, c, k]` counts the events in which a word of class k has relation r
to a word of class c, so a word's gain for every class reads whole rows. The last row of each
relation holds the classes' totals; the one before it stays empty, and names the word in hand.

    G = sum of score[cell] - sum of score[total], with each kind's cells counted once

Counts and indices are unsigned, which spares numba a test for negative indices on each access.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Bytes, Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel

Unsigned = NDArray[np.uint32]

UNPLACED = -1
TIE = 1e-6  # a smaller gain is rounding, and chasing it might never end


class Graph(NamedTuple):
    """Each word's events, from its own point of view."""

    offsets: Longs
    neighbours: Unsigned
    relations: Bytes
    counts: Unsigned


class State(NamedTuple):
    classes: Ids  # of each node
    sides: Bytes  # of each node
    limits: Longs  # the number of classes of each side
    sizes: Longs  # [side, class]: its number of words
    table: Unsigned
    score: Doubles  # of each count: h(n) = n log n, or a smoothed stand-in


class Scratch(NamedTuple):
    """The word in hand."""

    profile: Unsigned  # [relation, class]: its events, laid out like a column of the table
    touched: Unsigned  # the (relation, class) of each cell of the profile that is not 0
    candidates: Unsigned  # the classes to weigh
    gains: Doubles  # of each candidate


@kernel
def tally(given: Ids, predicted: Ids, counts: Ids, classes: Ids, table: Unsigned) -> None:
    """Add to `table[given class, predicted class]` the events whose two words are placed."""
    for event in range(len(counts)):
        row, column = classes[given[event]], classes[predicted[event]]
        if row != UNPLACED and column != UNPLACED:
            table[row, column] += counts[event]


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


@kernel
def _gather(graph: Graph, classes: Ids, word: int, profile: Unsigned, touched: Unsigned) -> int:
    """Sum the word's events by its neighbours' classes. Return how many cells that fills."""
    totals = profile.shape[1] - 1
    filled = np.uint64(0)
    for entry in range(np.uint64(graph.offsets[word]), np.uint64(graph.offsets[word + 1])):
        neighbour, relation = graph.neighbours[entry], graph.relations[entry]
        context = totals - 1 if neighbour == word else classes[neighbour]
        if context != UNPLACED:
            before = profile[relation, np.uint32(context)]
            profile[relation, np.uint32(context)] = before + graph.counts[entry]
            touched[filled, 0], touched[filled, 1] = relation, context
            filled += np.uint64(before == 0)
    for cell in range(filled):
        relation = touched[cell, 0]
        profile[relation, totals] += profile[relation, touched[cell, 1]]
    return np.int64(filled)  # type: ignore[return-value]


@kernel
def _shift(table: Unsigned, scratch: Scratch, filled: int, to: int, sign: int) -> None:
    """Add the word's events to a class, or take them out of it."""
    totals, own = table.shape[1] - 1, np.uint32(to)
    for cell in range(filled):
        relation, context = scratch.touched[cell, 0], scratch.touched[cell, 1]
        change = sign * scratch.profile[relation, context]
        if context == totals - 1:
            table[relation, own, own] += change
        else:
            table[relation, context, own] += change
            table[relation ^ np.uint32(1), own, context] += change
    for relation in range(len(table)):
        table[relation, totals, own] += sign * scratch.profile[relation, totals]


@kernel
def _weigh(table: Unsigned, score: Doubles, scratch: Scratch, filled: int, choices: int) -> None:
    """What G gains, but for a constant, if the word joins each candidate class."""
    profile, touched, candidates, gains = scratch
    totals = table.shape[1] - 1
    for choice in range(choices):
        gains[choice] = 0.0
    for cell in range(filled):
        relation, context = touched[cell, 0], touched[cell, 1]
        added = profile[relation, context]
        for choice in range(choices):
            count = table[relation, context, candidates[choice]]
            gains[choice] += score[count + added] - score[count]
    for relation in range(len(table)):
        added = profile[relation, totals]
        for choice in range(choices if added else 0):
            count = table[relation, totals, candidates[choice]]
            gains[choice] -= score[count + added] - score[count]
    # A class's events with itself fall in one cell, which the rows above took for several.
    for relation in range(0, len(table), 2):
        loops = profile[relation, totals - 1]
        both_ways = profile[relation, totals] and profile[relation + 1, totals]
        for choice in range(choices if both_ways else 0):
            own = candidates[choice]
            out, back = profile[relation, own], profile[relation + 1, own]
            if loops or (out and back):
                count = table[relation, own, own]
                gains[choice] += score[count + out + back + loops] - score[count + out]
                gains[choice] -= score[count + back] - score[count]


@kernel
def _clear(profile: Unsigned, touched: Unsigned, filled: int) -> None:
    for cell in range(filled):
        profile[touched[cell, 0], touched[cell, 1]] = 0
    for relation in range(len(profile)):
        profile[relation, profile.shape[1] - 1] = 0


@kernel
def sweep(
    graph: Graph,
    state: State,
    scratch: Scratch,
    words: Ids,
    heat: Floats,
    noise: Floats,
    draws: Longs,
) -> int:
    """Put each word in its best class, whether or not it had one. Return how many moved.

    With Gumbel `noise` times its `heat` added to the gains, the best class is a draw in
    proportion to exp(gain / heat). `draws` says where in the noise each word starts to read.
    """
    classes, sides, limits, sizes, table, score = state
    profile, touched, candidates, gains = scratch
    totals, moved = table.shape[1] - 1, 0
    for number in range(len(words)):
        word = words[number]
        side, old = sides[word], classes[word]
        if old != UNPLACED and sizes[side, old] == 1:
            continue
        filled = _gather(graph, classes, word, profile, touched)
        if old != UNPLACED:
            _shift(table, scratch, filled, old, -1)
            sizes[side, old] -= 1
        else:  # its events begin to count, in its neighbours' totals too
            for cell in range(filled):
                relation, context = touched[cell, 0], touched[cell, 1]
                if context != totals - 1:
                    table[relation ^ 1, totals, context] += profile[relation, context]
        _weigh(table, score, scratch, filled, limits[side])
        if heat[number]:
            for choice in range(limits[side]):
                gains[choice] += heat[number] * noise[draws[number] + choice]
        new = max(old, 0)
        best = gains[new] + TIE
        for choice in range(limits[side]):
            if gains[choice] > best:
                new, best = choice, gains[choice] + TIE
        _shift(table, scratch, filled, new, 1)
        _clear(profile, touched, filled)
        classes[word] = new
        sizes[side, new] += 1
        moved += new != old
    return moved
