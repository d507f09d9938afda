"""No link is not no translation: the aligner may have missed one that stands in the sentence."""

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.corpus.corpus import OTHER_SIDE
from wordweft.core.kernel import kernel
from wordweft.core.lexicon.concordance import Occurrences
from wordweft.core.lexicon.counted import Ends
from wordweft.core.ragged import Selection
from wordweft.core.work import in_order

# A translation is usual if it is met twice, and has this share of the query's occurrences, or
# the query has that share of its own: a rare form of the right word.
SHARE_OF_QUERY, SHARE_OF_ITS_OWN = 0.1, 0.3
MOST_WORDS = 63  # of all the usual translations; each has a bit


def overlooked(found: Occurrences, unlinked: Mask, examples: Longs, counts: Longs) -> Mask:
    """Which `unlinked` occurrences have a usual translation on the other side, unlinked too.

    `examples` and `counts` give the translations, commonest first.
    """
    name, missed = OTHER_SIDE[found.side], np.zeros(len(found), np.bool_)
    other, rows = found.index.corpus.side(name), found.rows[unlinked]
    bits, usual = _usual(found, examples, counts) if len(rows) else ({}, [])
    if not usual:
        return missed
    of_word = np.zeros(len(other.words) + 1, np.int64)
    of_word[list(bits)] = list(bits.values())
    of_form, wanted = of_word[other.word_of_form], np.array(usual, np.int64)

    def search(shard: tuple[int, int]) -> Mask:
        own = rows[slice(*np.searchsorted(rows, shard))].astype(np.int64)
        present = np.zeros(len(own), np.bool_)
        for held in found.links.holding(own) if len(own) else ():
            linked = np.full(other.lengths[slice(*shard)].max(), -1, np.int32)
            tokens = other.form_ids, other.offsets, of_form
            _search(own, held.selection, held.ends(name), tokens, wanted, linked, present)
        return present

    missed[unlinked] = np.concatenate(list(in_order(search, found.index.side(found.side).shards)))
    return missed


def _usual(found: Occurrences, examples: Longs, counts: Longs) -> tuple[dict[int, int], list[int]]:
    """A bit for each word of a usual translation, and the bits of each translation."""
    other = found.index.corpus.side(OTHER_SIDE[found.side])
    bits: dict[int, int] = {}
    usual = []
    for example, count in zip(examples[: 4 * MOST_WORDS], counts.tolist(), strict=False):
        words = set(other.words_in(found.rows[example])[found.linked(example)].tolist())
        rarest = other.counts[list(words)].min()
        telling = count >= min(SHARE_OF_QUERY * len(found), SHARE_OF_ITS_OWN * rarest)
        if count > 1 and telling and len(words | bits.keys()) <= MOST_WORDS:
            usual.append(sum(bits.setdefault(word, 1 << len(bits)) for word in words))
    return bits, usual


@kernel
def _search(
    rows: Longs,
    selection: Selection,
    ends: Ends,
    tokens: tuple[Ids, Longs, Longs],
    usual: Longs,
    linked: Ids,
    present: Mask,
) -> None:
    (positions, _, chosen, link_offsets), (forms, offsets, bits) = ends, tokens
    for at, number in enumerate(selection.places):
        row, own = rows[number], selection.rows[at]
        for link in range(np.uint64(link_offsets[own]), np.uint64(link_offsets[own + 1])):
            end = np.uint16(positions[link])
            linked[end] = max(linked[end], chosen[link] * (row + 1) - 1)  # the rows ascend
        free = 0
        for position in range(offsets[row + 1] - offsets[row]):
            if linked[position] != row:
                free |= bits[forms[offsets[row] + position]]
        for words in usual:
            present[number] |= free & words == words
