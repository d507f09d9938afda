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
ROWS_AT_ONCE = 20_000
MOST_WORDS = 63  # of all the usual translations; each has a bit


def overlooked(found: Occurrences, unlinked: Longs, examples: Longs, counts: Longs) -> Mask:
    """Which `unlinked` occurrences have a usual translation on the other side, unlinked too.

    `examples` and `counts` give the translations, commonest first.
    """
    name, missed = OTHER_SIDE[found.side], np.zeros(len(unlinked), np.bool_)
    other = found.index.corpus.side(name)
    bits, usual = _usual(found, examples, counts)
    if not usual:
        return missed
    of_word = np.zeros(len(other.words) + 1, np.int64)
    of_word[list(bits)] = list(bits.values())
    of_form, wanted = of_word[other.word_of_form], np.array(usual, np.int64)
    tokens = other.form_ids, other.offsets, of_form

    def search(first: int) -> None:
        own = slice(first, first + ROWS_AT_ONCE)
        rows = found.rows[unlinked[own]].astype(np.int64)
        for held in found.links.holding(rows):
            _search(rows, held.selection, held.ends(name), tokens, wanted, missed[own])

    list(in_order(search, range(0, len(unlinked), ROWS_AT_ONCE)))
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
    present: Mask,
) -> None:
    (positions, _, chosen, link_offsets), (forms, offsets, bits) = ends, tokens
    for at, number in enumerate(selection.places):
        row, own = rows[number], selection.rows[at]
        cells = range(np.uint64(link_offsets[own]), np.uint64(link_offsets[own + 1]))
        first, size, free = np.uint64(offsets[row]), offsets[row + 1] - offsets[row], 0
        for block in range(0, size, 64):  # tokens, each with a bit in `linked`
            linked = np.uint64(0)
            for link in cells:
                end = np.uint64(positions[link] - block)
                linked |= np.uint64(chosen[link] & (end < np.uint64(64))) << (end & np.uint64(63))
            for token in range(np.uint64(min(size - block, 64))):
                form = np.uint32(forms[first + np.uint64(block) + token])
                free |= bits[form] & np.int64(linked >> token & np.uint64(1)) - 1
        is_present = False
        for place in range(np.uint64(len(usual) if free else 0)):
            is_present |= free & usual[place] == usual[place]
        present[number] = is_present
