"""For each cell and each offer, the weighted sum of its `terms`."""

from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.model import logistic
from wordweft.core.align.weft.agreement import Cells
from wordweft.core.align.weft.attachment import BestLinks, Offers
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, padded_cells
from wordweft.core.align.weft.terms import CellWeights, OfferWeights, by_name
from wordweft.core.align.weft.vocabulary import CLUES, FUNCTION_WORDS
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Mask, Positions, freeze
from wordweft.core.kernel import inlined, kernel
from wordweft.core.links.links import Links, link_keys
from wordweft.core.ragged import row_numbers

LOOSE: Final = 0.75  # the strength of its best link, up to which a word gets offers
MARGIN: Final = 0.02  # keeps the odds of a posterior finite


class Attachments(NamedTuple):
    """One side's offers, and the cells that they would make."""

    source: Positions
    target: Positions
    strengths: Floats  # of the heads' links
    logits: Floats
    offsets: Longs

    def shares(self) -> Floats:
        """Each one's chance."""
        return self.strengths * logistic(self.logits)

    def keys(self) -> Longs:
        return link_keys(row_numbers(np.diff(self.offsets)), self.source, self.target)


class Evidence(NamedTuple):
    mean: Links  # of the two posteriors
    logits: Floats
    attachments: tuple[Attachments, Attachments]


# What a token adds to the sums, whatever its partner: in a cell, and in each role of an offer.
_TOKEN: Final = np.dtype(
    [
        ("as_link", np.float32),
        ("as_word", np.float32),
        ("as_head", np.float32),
        ("as_host", np.float32),
        ("faces_on", np.float32),
        ("ends_phrase", np.float32, 2),
        ("frequency", np.float32),
        ("kind", np.uint32),
        ("clues", np.uint8, CLUES),
    ],
    align=True,
)


class _Side(NamedTuple):
    words: Ids
    offsets: Longs
    is_word: Mask
    strengths: Floats  # these two of each token's best link
    partners: Positions
    known: Ids  # these by word
    kinds: Ids
    frequencies: Floats
    lengths: Floats
    edges: Floats
    clues: Bytes
    log_odds: Floats  # by the vocabulary's word
    attachment: Floats
    smallness: np.float32
    offers: Offers
    found: Attachments
    terms: np.ndarray  # room for a _TOKEN for each of one sentence's

    @classmethod
    def of(cls, best: BestLinks, language: Language) -> Self:
        text, features = best.text, best.text.features
        offers = Offers.of(best, best.strengths <= LOOSE)
        source, target = np.empty((2, len(offers.tokens)), np.int16)
        strengths, logits = np.empty((2, len(offers.tokens)), np.float32)
        return cls(
            *text.sentences,
            text.is_word,
            best.strengths,
            best.partners,
            features.known,
            features.kinds,
            features.frequencies,
            features.lengths,
            features.edges,
            features.clues,
            language.log_odds,
            freeze(language.attachment.view()),  # as a stored one is, so that one kernel serves
            features.smallness,
            offers,
            Attachments(source, target, strengths, logits, offers.offsets),
            np.empty(text.lengths.max(), _TOKEN),
        )


def evidence_of(parameters: Parameters, shard: Shard, cells: Cells) -> Evidence:
    mean = cells.links(((cells.forward + cells.reverse) / 2).clip(0, 1))
    posterior, best = mean.confidence, BestLinks.of(mean, shard)
    e, f = _Side.of(best[0], parameters.source), _Side.of(best[1], parameters.target)
    weights = by_name(CellWeights, parameters.constants.cell_weights)
    logits = weights.posterior * np.log((posterior + MARGIN) / (1 + MARGIN - posterior))
    both = weights, by_name(OfferWeights, parameters.constants.offer_weights)
    grids = np.zeros(
        (3, padded_cells(shard.source.lengths, shard.target.lengths).max()), np.float32
    )
    _weigh(cells, posterior, e, f, both, grids, logits)
    return Evidence(mean, logits, (e.found, f.found))


@kernel
def _weigh(
    cells: Cells,
    mean: Floats,
    e: _Side,
    f: _Side,
    weights: tuple[CellWeights, OfferWeights],
    grids: Floats,
    logits: Floats,
) -> None:
    """`grids` has one pair's forward, reverse and mean posteriors, within a margin of zeros."""
    for pair in range(len(cells.offsets) - 1):
        own = range(np.uint64(cells.offsets[pair]), np.uint64(cells.offsets[pair + 1]))
        width = f.offsets[pair + 1] - f.offsets[pair] + 1
        _weigh_tokens(e, pair, weights[0], weights[1])
        _weigh_tokens(f, pair, weights[0], weights[1])
        for n in own:
            i, j = np.uint16(cells.source[n]), np.uint16(cells.target[n])
            at = np.uint64((i + 1) * width + j)
            grids[0, at], grids[1, at], grids[2, at] = cells.forward[n], cells.reverse[n], mean[n]
            e.terms[i].as_link += weights[0].rivals * mean[n]
            f.terms[j].as_link += weights[0].rivals * mean[n]
        for n in own:
            i, j = np.uint16(cells.source[n]), np.uint16(cells.target[n])
            swaps = grids[2, np.uint64(i * width + j + 1)]
            swaps += grids[2, np.uint64((i + 2) * width + j - 1)]
            logits[n] += _of_cell(e, f, pair, i, j, mean[n], swaps, weights[0])
        _weigh_offers(e, f, pair, False, grids[1], width, weights[1])
        _weigh_offers(f, e, pair, True, grids[0], width, weights[1])
        for n in own:
            at = np.uint64((cells.source[n] + 1) * width + cells.target[n])
            grids[0, at] = grids[1, at] = grids[2, at] = 0


@inlined
def _weigh_tokens(side: _Side, pair: int, c: CellWeights, w: OfferWeights) -> None:
    for n in range(side.offsets[pair + 1] - side.offsets[pair]):
        token, terms = np.uint64(side.offsets[pair] + n), side.terms[n]
        word = np.uint32(side.words[token])
        known, frequency, length = (
            np.uint32(side.known[word]),
            side.frequencies[word],
            side.lengths[word],
        )
        fertility, null_odds = side.log_odds[known, 0], side.log_odds[known, 1]
        terms.frequency, terms.kind = frequency, side.kinds[word]
        terms.as_link = (
            c.best_rivals * side.strengths[token]
            + c.frequency * frequency
            + c.fertility * fertility
        )
        terms.as_word = w.frequency * frequency + w.null_odds * null_odds
        terms.faces_on = w.faces_head * (side.edges[word, 1] - side.edges[word, 0])
        terms.as_head = (
            w.head_frequency * frequency + w.head_length * length + w.head_fertility * fertility
        )
        terms.as_host = (
            w.host_frequency * frequency + w.host_length * length + w.host_fertility * fertility
        )
        for way in range(2):
            terms.ends_phrase[way] = w.head_ends_phrase * side.edges[word, way]
        for clue in range(CLUES):
            terms.clues[clue] = side.clues[clue, word]


@inlined
def _of_cell(
    e: _Side,
    f: _Side,
    pair: int,
    i: np.uint16,
    j: np.uint16,
    mean: np.float32,
    swaps: np.float32,
    w: CellWeights,
) -> np.float32:
    ours, theirs = e.terms[i], f.terms[j]
    words = e.is_word[np.uint64(e.offsets[pair] + i)], f.is_word[np.uint64(f.offsets[pair] + j)]
    return (
        w.bias
        + w.small_corpus * (e.smallness + f.smallness)
        + (ours.as_link + theirs.as_link - (w.rivals + w.best_rivals) * (mean + mean))
        + w.word_with_punctuation * np.float32(words[0] != words[1])
        + w.unlike_frequency * abs(ours.frequency - theirs.frequency)
        + w.swaps * swaps
    )


@inlined
def _weigh_offers(
    ours: _Side, theirs: _Side, pair: int, swapped: bool, grid: Floats, width: int, w: OfferWeights
) -> None:
    offers, found, table = ours.offers, ours.found, ours.attachment
    start, first = ours.offsets[pair], theirs.offsets[pair]
    ratio = np.float32(ours.offsets[pair + 1] - start) / np.float32(
        theirs.offsets[pair + 1] - first
    )
    of_pair = w.bias + w.small_corpus * (ours.smallness + theirs.smallness)
    of_pair += w.length_ratio * np.log(ratio)
    for n in range(np.uint64(offers.offsets[pair]), np.uint64(offers.offsets[pair + 1])):
        token, near = np.uint32(offers.tokens[n]), np.uint32(offers.heads[n])
        position, place = offers.tokens[n] - start, offers.heads[n] - start
        partner, side = ours.partners[near], np.uint8(place < position)
        i, j = (partner, position) if swapped else (position, partner)
        found.source[n], found.target[n], found.strengths[n] = i, j, ours.strengths[near]
        word, head = ours.terms[np.uint64(position)], ours.terms[np.uint64(place)]
        host, kind = theirs.terms[np.uint16(partner)], np.uint32(min(word.kind, FUNCTION_WORDS - 1))
        of_word = (
            word.as_word
            + word.faces_on * np.float32(1 - 2 * side)
            + w.leaning * np.sqrt(grid[np.uint64((i + 1) * width + j)])
            + w.linked_elsewhere
            * ours.strengths[token]
            * np.float32(ours.partners[token] != partner)
        )
        of_head = (
            head.as_head
            + head.ends_phrase[side]
            + w.distance * np.float32(abs(place - position) - 1)
            + w.second_head * np.float32(offers.passed[n])
            + w.mutual_head * np.float32(theirs.partners[np.uint64(first + partner)] == place)
        )
        of_clues = np.float32(word.kind < FUNCTION_WORDS) * (
            w.host_ending * table[0, side, kind, host.clues[0]]
            + w.host_short_ending * table[1, side, kind, host.clues[1]]
            + w.host_beginning * table[2, side, kind, host.clues[2]]
        )
        found.logits[n] = of_pair + of_word + of_head + host.as_host + of_clues
