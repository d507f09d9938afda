"""The terms that a confidence rests on. Each means the same in any language.

Frequencies, lengths, fertilities and odds are logarithms, and 0 for an ordinary word. A model
stores its weights by the names of these fields.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from wordweft.core.align.weft.constants import Weights

Weight = np.float32
Named = TypeVar("Named", "CellWeights", "OfferWeights")


class CellWeights(NamedTuple):
    """Of a cell that has a posterior. A word's trait is summed over its two words."""

    bias: Weight
    small_corpus: Weight
    posterior: Weight  # the odds of the two directions' mean
    rivals: Weight  # the words' other cells
    best_rivals: Weight  # how far the words' best cells are above this one
    swaps: Weight  # the cells of neighbours that have changed places, which jumps make too unlikely
    word_with_punctuation: Weight
    frequency: Weight
    unlike_frequency: Weight
    fertility: Weight


class OfferWeights(NamedTuple):
    """Of a loose word, its head, and the head's partner: the host that it would be linked to."""

    bias: Weight
    small_corpus: Weight
    leaning: Weight  # the root of the word's own posterior for the host
    length_ratio: Weight  # of its sentence to the other
    linked_elsewhere: Weight
    distance: Weight  # the words between it and the head
    second_head: Weight
    faces_head: Weight  # "the" opens clauses and never closes one, so it faces what follows
    head_ends_phrase: Weight  # on the side away from the word
    frequency: Weight
    null_odds: Weight
    mutual_head: Weight  # the host's best link is the head
    head_frequency: Weight
    head_length: Weight
    head_fertility: Weight
    host_frequency: Weight
    host_length: Weight
    host_fertility: Weight
    host_ending: Weight  # how well each of these three predicts the word
    host_short_ending: Weight
    host_beginning: Weight


def by_name(kind: type[Named], weights: Weights) -> Named:
    given = dict(weights)
    return kind._make(np.float32(given.get(name, 0)) for name in kind._fields)
