"""The weighted sums of terms that `confidence` rests on. Each term means the same in any language.

Frequencies, lengths, fertilities and odds are logarithms, and 0 for an ordinary word. A model
stores its weights by the names of these fields.
"""

from typing import Final, NamedTuple, Self, TypeVar

import numpy as np

from wordweft.core.align.weft.agreement import Cells
from wordweft.core.align.weft.attachment import BestLinks, Offers
from wordweft.core.align.weft.constants import Weights
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import FUNCTION_WORDS
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Mask, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links
from wordweft.core.ragged import offsets_of

LOOSE: Final = 0.75  # the strength of its best link, up to which a word gets offers
MARGIN: Final = 0.02  # keeps the odds of a posterior finite
RAREST: Final = 2e-5  # rarer words count as this rare, so that a large corpus's size has no say
USUAL: Final = 2.5e-3  # an ordinary word's share of the tokens
FEW_TOKENS: Final = 5000  # a corpus with fewer has less to agree on, and no word in it is common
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


class Attachments(NamedTuple):
    """One side's offers, and the cells that they would make."""

    rows: Longs
    source: Positions
    target: Positions
    strengths: Floats  # of the heads' links
    logits: Floats


class Evidence(NamedTuple):
    mean: Links  # of the two posteriors
    logits: Floats
    attachments: tuple[Attachments, Attachments]


class _Tokens(NamedTuple):
    """One side's."""

    offsets: Longs
    words: Ids
    best: BestLinks
    is_word: Mask
    frequency: Floats
    fertility: Floats
    null_odds: Floats
    lengths: Floats  # these three by word
    edges: Floats
    clues: Bytes
    attachment: Floats
    smallness: np.float32

    @classmethod
    def of(cls, text: ShardSide, language: Language, best: BestLinks) -> Self:
        words, features, known = text.sentences.values, text.features, text.known
        dilution = np.float32(1 + FEW_TOKENS / features.tokens)
        return cls(
            text.sentences.offsets,
            words,
            best,
            text.is_word,
            np.log(np.maximum(text.shares / dilution, RAREST) / USUAL),
            np.log(language.fertility.take(known)),
            np.log(language.null_odds.take(known)),
            features.lengths,
            features.edges,
            features.clues,
            language.attachment,
            np.log(dilution),
        )


class _Grid(NamedTuple):
    """A value for each cell, to look up."""

    values: Floats
    starts: Longs  # each source token's first cell
    targets: Positions


def evidence_of(parameters: Parameters, shard: Shard, cells: Cells) -> Evidence:
    mean = cells.links(((cells.forward + cells.reverse) / 2).clip(0, 1))
    posterior, rows, best = mean.confidence, mean.rows(), BestLinks.of(mean, shard)
    e = _Tokens.of(shard.source, parameters.source, best[0])
    f = _Tokens.of(shard.target, parameters.target, best[1])
    i, j = e.offsets.take(rows) + cells.source, f.offsets.take(rows) + cells.target
    starts = offsets_of(np.bincount(i, minlength=len(e.words)))

    weights = _by_name(CellWeights, parameters.constants.cell_weights)
    totals = np.bincount(i, posterior, 1).take(i) + np.bincount(j, posterior, 1).take(j)
    logits = weights.posterior * np.log((posterior + MARGIN) / (1 + MARGIN - posterior))
    logits += weights.rivals * (totals.astype(np.float32) - 2 * posterior)
    _weigh_cells(_Grid(posterior, starts, cells.target), i, j, e, f, weights, logits)

    offers = _by_name(OfferWeights, parameters.constants.offer_weights)
    reverse, forward = (_Grid(own, starts, cells.target) for own in (cells.reverse, cells.forward))
    source = _attachments(shard.source, reverse, e, f, offers, swapped=False)
    target = _attachments(shard.target, forward, f, e, offers, swapped=True)
    return Evidence(mean, logits, (source, target))


def _by_name(kind: type[Named], weights: Weights) -> Named:
    given = dict(weights)
    return kind._make(np.float32(given.get(name, 0)) for name in kind._fields)


def _attachments(
    text: ShardSide,
    own: _Grid,
    ours: _Tokens,
    theirs: _Tokens,
    weights: OfferWeights,
    swapped: bool,
) -> Attachments:
    offers = Offers.of(ours.best, text, ours.best.strengths <= LOOSE)
    rows = ours.best.rows.take(offers.tokens)
    ratios = np.log(np.diff(ours.offsets) / np.diff(theirs.offsets)).astype(np.float32)
    source, target = np.empty((2, len(rows)), np.int16)
    logits = (weights.length_ratio * ratios).take(rows)
    found = Attachments(rows, source, target, np.empty_like(logits), logits)
    _weigh_offers(offers, own, ours, theirs, swapped, FUNCTION_WORDS, weights, found)
    return found


@kernel
def _value_at(values: Floats, starts: Longs, targets: Positions, token: int, j: int) -> np.float32:
    found = np.float32(0)
    for cell in range(np.uint64(starts[np.uint64(token)]), np.uint64(starts[np.uint64(token + 1)])):
        found += values[cell] * np.float32(targets[cell] == j)
    return found


@kernel
def _weigh_cells(
    grid: _Grid,
    sources: Longs,
    targets: Longs,
    e: _Tokens,
    f: _Tokens,
    w: CellWeights,
    logits: Floats,
) -> None:
    values, starts, positions = grid
    for n in range(len(sources)):
        i, j = np.uint64(sources[n]), np.uint64(targets[n])
        swaps = np.float32(0)
        if e.best.positions[i] > 0:
            swaps += _value_at(values, starts, positions, sources[n] - 1, positions[n] + 1)
        if sources[n] + 1 < e.offsets[e.best.rows[i] + 1]:
            swaps += _value_at(values, starts, positions, sources[n] + 1, positions[n] - 1)
        logits[n] += (
            w.bias
            + w.small_corpus * (e.smallness + f.smallness)
            + w.best_rivals * (e.best.strengths[i] + f.best.strengths[j] - 2 * values[n])
            + w.word_with_punctuation * (e.is_word[i] != f.is_word[j])
            + w.frequency * (e.frequency[i] + f.frequency[j])
            + w.unlike_frequency * abs(e.frequency[i] - f.frequency[j])
            + w.fertility * (e.fertility[i] + f.fertility[j])
            + w.swaps * swaps
        )


@kernel
def _weigh_offers(
    offers: Offers,
    own: _Grid,
    ours: _Tokens,
    theirs: _Tokens,
    swapped: bool,
    function_words: int,
    w: OfferWeights,
    found: Attachments,
) -> None:
    best, edges, table = ours.best, ours.edges, ours.attachment
    values, starts, targets = own
    for n in range(len(offers.tokens)):
        token, head, side = np.uint64(offers.tokens[n]), np.uint64(offers.heads[n]), offers.sides[n]
        position, partner = best.positions[token], best.partners[head]
        place = theirs.offsets[np.uint64(found.rows[n])] + partner
        host, source = np.uint64(place), place if swapped else offers.tokens[n]
        found.source[n] = partner if swapped else position
        found.target[n] = position if swapped else partner
        found.strengths[n] = best.strengths[head]
        word, head_word = np.uint32(ours.words[token]), np.uint32(ours.words[head])
        host_word = np.uint32(theirs.words[host])
        kind = np.uint32(min(best.kinds[token], function_words - 1))
        of_word = (
            w.leaning * np.sqrt(_value_at(values, starts, targets, source, found.target[n]))
            + w.linked_elsewhere * best.strengths[token] * (best.partners[token] != partner)
            + w.faces_head * (edges[word, np.uint8(1 - side)] - edges[word, side])
            + w.frequency * ours.frequency[token]
            + w.null_odds * ours.null_odds[token]
        )
        of_head = (
            w.distance * np.float32(abs(offers.heads[n] - offers.tokens[n]) - 1)
            + w.second_head * offers.passed[n]
            + w.head_ends_phrase * edges[head_word, side]
            + w.mutual_head * (theirs.best.partners[host] == best.positions[head])
            + w.head_frequency * ours.frequency[head]
            + w.head_length * ours.lengths[head_word]
            + w.head_fertility * ours.fertility[head]
        )
        of_host = (
            w.host_frequency * theirs.frequency[host]
            + w.host_length * theirs.lengths[host_word]
            + w.host_fertility * theirs.fertility[host]
        )
        of_clues = (best.kinds[token] < function_words) * (
            w.host_ending * table[0, side, kind, theirs.clues[0, host_word]]
            + w.host_short_ending * table[1, side, kind, theirs.clues[1, host_word]]
            + w.host_beginning * table[2, side, kind, theirs.clues[2, host_word]]
        )
        of_corpus = w.bias + w.small_corpus * (ours.smallness + theirs.smallness)
        found.logits[n] += of_corpus + of_word + of_head + of_host + of_clues
