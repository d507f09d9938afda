"""The terms that `confidence` weighs. Each means the same in any language.

Frequencies, lengths, fertilities and odds are logarithms, and 0 for an ordinary word. A model
stores its weights by the names of these fields.
"""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.weft.agreement import Cells
from wordweft.core.align.weft.attachment import BestLinks, Offers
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


class CellTerms(NamedTuple):
    """Of a cell that has a posterior. A word's trait is summed over its two words."""

    bias: Floats
    small_corpus: Floats
    posterior: Floats  # the odds of the two directions' mean
    rivals: Floats  # the words' other cells
    best_rivals: Floats  # how far the words' best cells are above this one
    swaps: Floats  # the cells of neighbours that have changed places, which jumps make too unlikely
    word_with_punctuation: Floats
    frequency: Floats
    unlike_frequency: Floats
    fertility: Floats


class OfferTerms(NamedTuple):
    """Of a loose word, its head, and the head's partner: the host that it would be linked to."""

    bias: Floats
    small_corpus: Floats
    leaning: Floats  # the root of the word's own posterior for the host
    length_ratio: Floats  # of its sentence to the other
    linked_elsewhere: Floats
    distance: Floats  # the words between it and the head
    second_head: Floats
    faces_head: Floats  # "the" opens clauses and never closes one, so it faces what follows
    head_ends_phrase: Floats  # on the side away from the word
    frequency: Floats
    null_odds: Floats
    mutual_head: Floats  # the host's best link is the head
    head_frequency: Floats
    head_length: Floats
    head_fertility: Floats
    host_frequency: Floats
    host_length: Floats
    host_fertility: Floats
    host_ending: Floats  # how well each of these three predicts the word
    host_short_ending: Floats
    host_beginning: Floats


class Attachments(NamedTuple):
    """One side's offers, and the cells that they would make."""

    rows: Longs
    source: Positions
    target: Positions
    strengths: Floats  # of the heads' links
    terms: OfferTerms


class Evidence(NamedTuple):
    mean: Links  # of the two posteriors
    terms: CellTerms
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

    terms = CellTerms(*np.empty((len(CellTerms._fields), len(rows)), np.float32))
    terms.bias[:], terms.small_corpus[:] = 1, e.smallness + f.smallness
    terms.posterior[:] = np.log((posterior + MARGIN) / (1 + MARGIN - posterior))
    totals = np.bincount(i, posterior, 1).take(i) + np.bincount(j, posterior, 1).take(j)
    terms.rivals[:] = totals - 2 * posterior
    _describe_cells(_Grid(posterior, starts, cells.target), i, j, e, f, terms)

    reverse, forward = (_Grid(own, starts, cells.target) for own in (cells.reverse, cells.forward))
    source = _attachments(shard.source, reverse, e, f, swapped=False)
    return Evidence(mean, terms, (source, _attachments(shard.target, forward, f, e, swapped=True)))


def _attachments(
    text: ShardSide, own: _Grid, ours: _Tokens, theirs: _Tokens, swapped: bool
) -> Attachments:
    offers = Offers.of(ours.best, text, ours.best.strengths <= LOOSE)
    rows = ours.best.rows.take(offers.tokens)
    strengths, *columns = np.empty((1 + len(OfferTerms._fields), len(rows)), np.float32)
    source, target = np.empty((2, len(rows)), np.int16)
    terms = OfferTerms(*columns)
    terms.bias[:], terms.small_corpus[:] = 1, ours.smallness + theirs.smallness
    terms.length_ratio[:] = np.log(np.diff(ours.offsets) / np.diff(theirs.offsets)).take(rows)
    found = Attachments(rows, source, target, strengths, terms)
    _describe_offers(offers, own, ours, theirs, swapped, FUNCTION_WORDS, found)
    return found


@kernel
def _value_at(values: Floats, starts: Longs, targets: Positions, token: int, j: int) -> np.float32:
    found = np.float32(0)
    for cell in range(np.uint64(starts[token]), np.uint64(starts[token + 1])):
        found += values[cell] * np.float32(targets[cell] == j)
    return found


@kernel
def _describe_cells(
    grid: _Grid, sources: Longs, targets: Longs, e: _Tokens, f: _Tokens, terms: CellTerms
) -> None:
    values, starts, positions = grid
    for n in range(len(sources)):
        i, j = np.uint64(sources[n]), np.uint64(targets[n])
        terms.best_rivals[n] = e.best.strengths[i] + f.best.strengths[j] - 2 * values[n]
        terms.word_with_punctuation[n] = e.is_word[i] != f.is_word[j]
        terms.frequency[n] = e.frequency[i] + f.frequency[j]
        terms.unlike_frequency[n] = abs(e.frequency[i] - f.frequency[j])
        terms.fertility[n] = e.fertility[i] + f.fertility[j]
        swaps = np.float32(0)
        if e.best.positions[i] > 0:
            swaps += _value_at(values, starts, positions, sources[n] - 1, positions[n] + 1)
        if sources[n] + 1 < e.offsets[e.best.rows[i] + 1]:
            swaps += _value_at(values, starts, positions, sources[n] + 1, positions[n] - 1)
        terms.swaps[n] = swaps


@kernel
def _describe_offers(
    offers: Offers,
    own: _Grid,
    ours: _Tokens,
    theirs: _Tokens,
    swapped: bool,
    function_words: int,
    found: Attachments,
) -> None:
    best, terms, edges, table = ours.best, found.terms, ours.edges, ours.attachment
    values, starts, targets = own
    for n in range(len(offers.tokens)):
        token, head, side = np.uint64(offers.tokens[n]), np.uint64(offers.heads[n]), offers.sides[n]
        position, partner = best.positions[token], best.partners[head]
        place = theirs.offsets[found.rows[n]] + partner
        host, source = np.uint64(place), place if swapped else offers.tokens[n]
        found.source[n] = partner if swapped else position
        found.target[n] = position if swapped else partner
        found.strengths[n] = best.strengths[head]
        terms.leaning[n] = np.sqrt(_value_at(values, starts, targets, source, found.target[n]))
        terms.linked_elsewhere[n] = best.strengths[token] * (best.partners[token] != partner)
        terms.distance[n] = abs(offers.heads[n] - offers.tokens[n]) - 1
        terms.second_head[n] = offers.passed[n]
        word, head_word = np.uint32(ours.words[token]), np.uint32(ours.words[head])
        terms.faces_head[n] = edges[word, 1 - side] - edges[word, side]
        terms.head_ends_phrase[n] = edges[head_word, side]
        terms.frequency[n], terms.null_odds[n] = ours.frequency[token], ours.null_odds[token]
        terms.mutual_head[n] = theirs.best.partners[host] == best.positions[head]
        terms.head_frequency[n] = ours.frequency[head]
        terms.head_length[n] = ours.lengths[head_word]
        terms.head_fertility[n] = ours.fertility[head]
        host_word = np.uint32(theirs.words[host])
        terms.host_frequency[n] = theirs.frequency[host]
        terms.host_length[n] = theirs.lengths[host_word]
        terms.host_fertility[n] = theirs.fertility[host]
        kind, common = (
            min(best.kinds[token], function_words - 1),
            best.kinds[token] < function_words,
        )
        terms.host_ending[n] = common * table[0, side, kind, theirs.clues[0, host_word]]
        terms.host_short_ending[n] = common * table[1, side, kind, theirs.clues[1, host_word]]
        terms.host_beginning[n] = common * table[2, side, kind, theirs.clues[2, host_word]]
