"""From the two directions' posteriors to each cell's confidence.

A cell is a link on its own evidence, or because a loose word shares its head's link. Each of these
chances is a logistic function of a few terms that mean the same in any language.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final, NamedTuple, Self

import numpy as np

from wordweft.core.align.model import logistic
from wordweft.core.align.weft.agreement import Cells
from wordweft.core.align.weft.attachment import BestLinks, Offers, shared_cells
from wordweft.core.align.weft.constants import Weights
from wordweft.core.align.weft.parameters import Language, Parameters
from wordweft.core.align.weft.shard import Shard, ShardSide
from wordweft.core.align.weft.vocabulary import FUNCTION_WORDS
from wordweft.core.arrays import Floats, Ids, Longs, Mask, Positions
from wordweft.core.kernel import kernel
from wordweft.core.links.links import Links
from wordweft.core.ragged import offsets_of

LOOSE: Final = 0.75  # the strength of its best link, up to which a word gets offers
LEAST_SHARE: Final = 0.05  # of a head's link, to make a new candidate
MARGIN: Final = 0.02  # keeps the odds of a posterior finite
RAREST: Final = 2e-5  # rarer words count as this rare, so that the corpus's size does not matter
FEW_TOKENS: Final = 5000  # a corpus with fewer has less to agree on, and no word in it is common
USUAL: Final = 2.5e-3  # the share of tokens at which a word's frequency term is 0
Terms = Mapping[str, np.ndarray]


class Attachments(NamedTuple):
    """One side's offers."""

    keys: Longs  # of the cells that they would make
    strengths: Floats  # of the heads' links
    terms: Terms


class Evidence(NamedTuple):
    mean: Links  # of the two posteriors
    terms: Terms  # of those cells
    attachments: tuple[Attachments, Attachments]


class _Tokens(NamedTuple):
    """One side's. Rates are logarithms."""

    text: ShardSide
    language: Language
    best: BestLinks
    of_cells: Longs  # each cell's token
    is_word: Mask
    frequency: Floats
    length: Floats
    fertility: Floats
    smallness: np.float32  # of the corpus that was trained on

    @classmethod
    def of(cls, text: ShardSide, language: Language, best: BestLinks, of_cells: Longs) -> Self:
        words, features = text.sentences.values, text.features
        dilution = np.float32(1 + FEW_TOKENS / features.tokens)
        frequency = np.log(np.maximum(text.shares / dilution, RAREST) / USUAL)
        traits = features.is_word.take(words), frequency, features.lengths.take(words)
        fertility = np.log(language.fertility.take(text.known))
        return cls(text, language, best, of_cells, *traits, fertility, np.log(dilution))


def confidences(parameters: Parameters, evidence: Evidence) -> Links:
    """A cell is a link unless its own evidence and every offer of it fail."""
    constants, mean = parameters.constants, evidence.mean
    keys, shares = attachment_shares(parameters, evidence)
    own = replace(mean, confidence=_chances(constants.cell_weights, evidence.terms))
    links, places = own.with_cells(keys)
    doubt = 1 - links.confidence
    np.multiply.at(doubt, places, 1 - shares)
    return replace(links, confidence=1 - doubt)


def attachment_shares(parameters: Parameters, evidence: Evidence) -> tuple[Longs, Floats]:
    """The cell of each likely offer, and its chance."""
    weights, sides = parameters.constants.offer_weights, evidence.attachments
    shares = np.concatenate([side.strengths * _chances(weights, side.terms) for side in sides])
    kept = np.flatnonzero(shares > LEAST_SHARE)
    return np.concatenate([side.keys for side in sides]).take(kept), shares.take(kept)


def evidence_of(parameters: Parameters, shard: Shard, cells: Cells) -> Evidence:
    mean = cells.links(((cells.forward + cells.reverse) / 2).clip(0, 1))
    rows, best = mean.rows(), BestLinks.of(mean, shard)
    e, f = (
        _Tokens.of(text, language, side, text.sentences.offsets.take(rows) + positions)
        for text, language, side, positions in (
            (shard.source, parameters.source, best[0], cells.source),
            (shard.target, parameters.target, best[1], cells.target),
        )
    )
    starts = offsets_of(np.bincount(e.of_cells, minlength=len(shard.source)))
    sides = []
    for swapped, (ours, theirs, own) in enumerate(((e, f, cells.reverse), (f, e, cells.forward))):
        offers = Offers.of(ours.best, ours.text, ours.best.strengths <= LOOSE)
        rows = ours.best.rows.take(offers.tokens)
        hosts = theirs.text.sentences.offsets.take(rows) + ours.best.partners.take(offers.heads)
        source, target = (hosts, offers.tokens) if swapped else (offers.tokens, hosts)
        leaning = values_at(own, starts, cells.target, source, f.best.positions.take(target))
        ratios = np.log(ours.text.sentences.lengths / theirs.text.sentences.lengths)
        terms = {
            "leaning": np.sqrt(leaning),
            "length ratio": ratios.astype(np.float32).take(rows),
            **_offer_terms(offers, hosts, ours, theirs),
        }
        keys = shared_cells(ours.best, offers.tokens, offers.heads, swapped)
        sides.append(Attachments(keys, ours.best.strengths.take(offers.heads), terms))
    return Evidence(mean, _cell_terms(mean, starts, e, f), (sides[0], sides[1]))


def _cell_terms(mean: Links, starts: Longs, e: _Tokens, f: _Tokens) -> Terms:
    posterior, i, j = mean.confidence, e.of_cells, f.of_cells
    ours, theirs = e.frequency.take(i), f.frequency.take(j)
    rivals = np.bincount(i, posterior).take(i) + np.bincount(j, posterior).take(j) - 2 * posterior
    swaps = np.zeros_like(posterior)
    for step in (1, -1):
        beside = (i + step).clip(0, len(e.text) - 1)
        inside = e.best.positions.take(beside) == mean.source + step
        swaps += inside * values_at(posterior, starts, mean.target, beside, mean.target - step)
    return {
        "bias": np.ones_like(posterior),
        "small corpus": np.full_like(posterior, e.smallness + f.smallness),
        "posterior": np.log((posterior + MARGIN) / (1 + MARGIN - posterior)),
        "rivals": rivals.astype(np.float32),  # the two words' other cells
        "best rivals": e.best.strengths.take(i) + f.best.strengths.take(j) - 2 * posterior,
        "swaps": swaps,  # with a neighbour, which a jump makes too unlikely
        "word with punctuation": e.is_word.take(i) != f.is_word.take(j),
        "frequency": ours + theirs,
        "unlike frequency": np.abs(ours - theirs),
        "fertility": e.fertility.take(i) + f.fertility.take(j),
    }


def _offer_terms(offers: Offers, hosts: Longs, ours: _Tokens, theirs: _Tokens) -> Terms:
    """A host is the head's partner, which the loose word would be linked to."""
    tokens, heads, best = offers.tokens, offers.heads, ours.best
    words, edges = ours.text.sentences.values, ours.text.features.edges
    back, own = offers.sides, 2 * words.take(tokens)
    elsewhere = best.partners.take(tokens) != best.partners.take(heads)
    common = best.kinds.take(tokens) < FUNCTION_WORDS
    ending, short_ending, beginning = (
        common * ours.language.attachment.take(places, mode="clip")
        for places in offers.places(best, theirs.text)
    )
    return {
        "bias": np.ones(len(tokens), np.float32),
        "small corpus": np.full(len(tokens), ours.smallness + theirs.smallness),
        "linked elsewhere": best.strengths.take(tokens) * elsewhere,
        "distance": (np.abs(heads - tokens) - 1).astype(np.float32),
        "second head": offers.passed,
        # "the" often opens a clause and never closes one, so it belongs to what follows.
        "faces head": edges.take(own + 1 - back) - edges.take(own + back),
        "head ends phrase": edges.take(2 * words.take(heads) + back),
        "frequency": ours.frequency.take(tokens),
        "null odds": np.log(ours.language.null_odds.take(ours.text.known.take(tokens))),
        "mutual head": theirs.best.partners.take(hosts) == best.positions.take(heads),
        "head's frequency": ours.frequency.take(heads),
        "head's length": ours.length.take(heads),
        "head's fertility": ours.fertility.take(heads),
        "host's frequency": theirs.frequency.take(hosts),
        "host's length": theirs.length.take(hosts),
        "host's fertility": theirs.fertility.take(hosts),
        "host's ending": ending,
        "host's short ending": short_ending,
        "host's beginning": beginning,
    }


def _chances(weights: Weights, terms: Terms) -> Floats:
    logits = np.zeros(len(terms["bias"]), np.float32)
    for name, weight in weights:
        logits += np.float32(weight) * terms[name]
    return logistic(logits)


def values_at(
    values: Floats, starts: Longs, targets: Positions, tokens: Longs, positions: np.ndarray
) -> Floats:
    """At some source tokens and target positions; 0 where there is no cell.

    `starts` has the first cell of each source token, and `targets` each cell's target position.
    """
    found = np.zeros(len(tokens), np.float32)
    _look_up(values, starts, targets, tokens, positions.astype(np.int32), found)
    return found


@kernel
def _look_up(
    values: Floats, starts: Longs, targets: Positions, tokens: Longs, positions: Ids, found: Floats
) -> None:
    for n in range(len(tokens)):
        for cell in range(np.uint64(starts[tokens[n]]), np.uint64(starts[tokens[n] + 1])):
            found[n] += values[cell] * (targets[cell] == positions[n])
