"""The words of a large side after an edit, without working out those that it cannot affect."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.corpus.corpus import Side, ranked
from wordweft.core.kernel import kernel
from wordweft.core.words.identity import families, is_turkic, words_of


def revised(side: Side, kept: Mask, added: Side, keep_case: bool) -> tuple[Side, Ids]:
    """The words of the kept rows and the added ones, as `Side.build` would find and rank them.

    They come as a side with no rows, whose forms begin with `side`'s; then each added form's word.
    """
    known = len(side.forms)
    before = np.zeros((2, known), np.int64)  # in the rows that are gone, and in the others
    firsts = np.flatnonzero(np.diff(kept, prepend=~kept[:1]))
    _count(side.form_ids, side.offsets[np.append(firsts, len(kept))], kept[firsts], before)
    old, new = np.split(families(side.forms + added.forms), [known])
    touched = np.flatnonzero(np.isin(old, np.append(old[before[0] > 0], new)))

    numbers = {side.forms[number]: number for number in touched.tolist()}
    strangers = tuple(form for form in added.forms if form not in numbers)
    forms = side.forms + strangers
    numbers.update(zip(strangers, range(known, len(forms)), strict=True))
    of_added = np.array([numbers[form] for form in added.forms], np.int64)
    counts = np.pad(before[1], (0, len(strangers)))
    np.add.at(counts, of_added[added.form_ids], 1)

    turkic = is_turkic(list(compress(forms, (counts > 0).tolist())))
    touched = touched if turkic == is_turkic(side.forms) else np.arange(known)
    stays = np.ones(len(side.words) + 1, np.bool_)
    stays[side.word_of_form[touched]] = False
    anew = np.append(np.flatnonzero(~stays[side.word_of_form]), np.arange(known, len(forms)))
    anew = anew[counts[anew] > 0]
    own_counts = counts[anew].tolist()
    spelt = words_of([forms[number] for number in anew.tolist()], own_counts, keep_case, turkic)
    own_words, own_ranks, own_totals = ranked(spelt, own_counts)

    staying = np.flatnonzero(stays[:-1])
    words, totals = np.array(side.words, object)[staying], side.counts[staying]
    places = _places(words, totals, own_words, own_totals)
    rank = np.full(len(stays), -1, np.int32)
    rank[staying] = (order := np.arange(len(staying))) + np.searchsorted(places, order, "right")
    word_of_form = np.pad(rank[side.word_of_form], (0, len(strangers)), constant_values=-1)
    word_of_form[anew] = places[own_ranks] + own_ranks
    words = np.insert(words, places, np.array(own_words, object))
    ranking = tuple[str, ...](words.tolist()), word_of_form, np.insert(totals, places, own_totals)
    rowless = Side(side.name, forms, np.zeros(0, np.int32), np.zeros(1, np.int64), *ranking)
    return rowless, word_of_form[of_added]


def _places(words: np.ndarray, counts: Longs, others: Sequence[str], their_counts: Longs) -> Longs:
    """Where the others belong among ranked words."""
    starts, stops = (np.searchsorted(-counts, -their_counts, end) for end in ("left", "right"))
    each = zip(others, starts.tolist(), stops.tolist(), strict=True)
    return np.array([bisect_left(words, *ties) for ties in each], np.int64)


@kernel
def _count(forms: Ids, bounds: Longs, kept: Mask, counts: Longs) -> None:
    """Runs of tokens are counted in the first row of `counts`, or in the second if kept."""
    for run in range(len(kept)):
        own = counts[np.uint8(kept[run])]
        for token in range(np.uint64(bounds[run]), np.uint64(bounds[run + 1])):
            own[np.uint32(forms[token])] += 1
