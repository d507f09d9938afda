"""Phrase pairs that are consistent with the links (Och 2002).

A source and a target span are consistent if a link joins them and no link leaves them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask, Positions
from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.kernel import kernel
from wordweft.core.lexicon.tally import SCATTER
from wordweft.core.links.links import Links
from wordweft.core.ragged import places_in

# A table of phrase pairs has these columns. The last two bound its links among the row's.
ROW, SOURCE_START, SOURCE_STOP, TARGET_START, TARGET_STOP, LINK_START, LINK_STOP = range(7)
COLUMNS = 7
ANY_SOURCE = np.zeros(0, np.int32)
_Labelled = tuple[Ids, Ids, Longs]  # a side's forms, each form's label, and the rows' offsets
_Ends = tuple[Positions, Positions, Longs]  # the links' sources, targets and offsets


class Fingerprints(NamedTuple):
    """64-bit hashes of each phrase pair, with its inner links."""

    labels: Longs
    words: Longs


def bounds(table: Ids, name: SideName) -> tuple[Ids, Ids]:
    """Where each phrase pair starts on this side, and its length."""
    column = SOURCE_START if name == "source" else TARGET_START
    return table[:, column], table[:, column + 1] - table[:, column]


@dataclass(frozen=True, eq=False)
class Phrases:
    """The phrase pairs of a corpus whose forms bear labels, such as their classes."""

    corpus: Corpus
    links: Links
    source_labels: Ids  # one per form
    target_labels: Ids
    max_length: int
    unlinked_edges: bool  # whether a phrase may begin or end with a word that has no link

    def extract(self, shard: tuple[int, int], wanted: Ids = ANY_SOURCE) -> Ids:
        """The table for a run of rows; if labels are `wanted`, only of sources with just those."""
        source, target, (start, stop) = self.corpus.source, self.corpus.target, shard
        longest = max(side.lengths[start:stop].max(initial=0) for side in (source, target))
        scratch = np.empty((3, longest + 1), np.int32)
        arrays = self._labelled("source"), target.lengths, self._ends
        rules = self.max_length, self.unlinked_edges, wanted
        room = self.max_length * int(source.offsets[stop] - source.offsets[start])
        while True:
            table = np.empty((room, COLUMNS), np.int32)
            room = _extract(start, stop, *arrays, *rules, scratch, table)
            if room <= len(table):
                return table[:room]

    def holding(self, table: Ids, name: SideName, forms: Mask) -> Mask:
        """Which phrase pairs have one of these forms on this side."""
        held = np.zeros(len(table), np.bool_)
        if forms.any():
            side, (starts, lengths) = self.corpus.side(name), bounds(table, name)
            tokens = side.offsets[table[:, ROW]] + starts
            for position in range(self.max_length):
                held |= forms[side.form_ids[tokens + np.minimum(position, lengths - 1)]]
        return held

    def fingerprints(self, table: Ids) -> Fingerprints:
        keys = np.empty((2, len(table)), np.int64)
        words = self.corpus.source.word_of_form, self.corpus.target.word_of_form
        _hash(table, self._labelled("source"), self._labelled("target"), words, self._ends, keys)
        return Fingerprints(*keys)

    def words(self, phrase: Ids) -> tuple[Ids, Ids]:
        """The source and target word ids of one line of a table."""
        source = self.corpus.source.words_in(phrase[ROW])
        target = self.corpus.target.words_in(phrase[ROW])
        return (
            source[phrase[SOURCE_START] : phrase[SOURCE_STOP]],
            target[phrase[TARGET_START] : phrase[TARGET_STOP]],
        )

    def inner_links(self, phrase: Ids) -> tuple[tuple[int, int], ...]:
        row, source_start, _, target_start, _, link_start, link_stop = phrase.tolist()
        inside = self.links[row][link_start:link_stop]
        return tuple((link.source - source_start, link.target - target_start) for link in inside)

    def labels_of(self, table: Ids, name: SideName) -> tuple[Ids, Ids]:
        """The labels of all the table's phrases on this side, and how many each has."""
        (forms, labels, offsets), (starts, lengths) = self._labelled(name), bounds(table, name)
        return labels[forms[places_in(offsets[table[:, ROW]] + starts, lengths)]], lengths

    def links_of(self, table: Ids) -> tuple[Ids, Ids]:
        """The same for their inner links, each as i * max_length + j."""
        links, lengths = self.links, table[:, LINK_STOP] - table[:, LINK_START]
        places = places_in(links.offsets[table[:, ROW]] + table[:, LINK_START], lengths)
        origins = table[:, SOURCE_START] * self.max_length + table[:, TARGET_START]
        codes = links.source[places].astype(np.int32) * self.max_length + links.target[places]
        return codes - np.repeat(origins, lengths), lengths

    def _labelled(self, name: SideName) -> _Labelled:
        side = self.corpus.side(name)
        return side.form_ids, getattr(self, f"{name}_labels"), side.offsets

    @property
    def _ends(self) -> _Ends:
        return self.links.source, self.links.target, self.links.offsets


@kernel
def _extract(
    first_row: int,
    last_row: int,
    source: _Labelled,
    target_lengths: Longs,
    links: _Ends,
    longest: int,
    loose: bool,
    wanted: Ids,
    scratch: Ids,
    table: Ids,
) -> int:
    """Fill the table as far as it has room, and return how many phrase pairs there are."""
    (forms, labels, offsets), (sources, targets, link_offsets) = source, links
    links_before, lowest, highest = scratch[0], scratch[1], scratch[2]
    count = 0
    for row in range(first_row, last_row):
        base, last = link_offsets[row], link_offsets[row + 1]
        length, width = offsets[row + 1] - offsets[row], target_lengths[row]
        _survey(sources, targets, base, last, length, width, links_before, lowest, highest)
        for start in range(length):
            if not loose and links_before[start + 1] == links_before[start]:
                continue
            low, high = width, -1  # the target positions that the source span reaches
            for stop in range(start + 1, min(start + (len(wanted) or longest), length) + 1):
                if (
                    len(wanted)
                    and labels[forms[offsets[row] + stop - 1]] != wanted[stop - 1 - start]
                ):
                    break
                for link in range(base + links_before[stop - 1], base + links_before[stop]):
                    low, high = min(low, targets[link]), max(high, targets[link])
                if high - low >= longest:
                    break
                edge_fits = loose or links_before[stop] > links_before[stop - 1]
                consistent = high >= 0 and edge_fits and stop - start >= len(wanted)
                for j in range(low, high + 1):
                    consistent &= (lowest[j] >= start) & (highest[j] < stop)
                if not consistent:
                    continue
                left, right = low, high  # how far unlinked neighbours may widen it
                while loose and left > max(high + 1 - longest, 0) and highest[left - 1] < 0:
                    left -= 1
                while loose and right + 1 < min(low + longest, width) and highest[right + 1] < 0:
                    right += 1
                for j in range(left, low + 1):
                    for end in range(high + 1, min(right + 1, j + longest) + 1):
                        if count < len(table):
                            table[count, ROW] = row
                            table[count, SOURCE_START], table[count, SOURCE_STOP] = start, stop
                            table[count, TARGET_START], table[count, TARGET_STOP] = j, end
                            table[count, LINK_START] = links_before[start]
                            table[count, LINK_STOP] = links_before[stop]
                        count += 1
    return count


@kernel
def _survey(
    sources: Positions,
    targets: Positions,
    first: int,
    last: int,
    length: int,
    width: int,
    links_before: Ids,
    lowest: Ids,
    highest: Ids,
) -> None:
    """For one pair: the links before each source position, and each target's range of sources."""
    for i in range(length + 1):
        links_before[i] = 0
    for j in range(width):
        lowest[j], highest[j] = length, -1
    for link in range(first, last):
        i, j = sources[link], targets[link]
        links_before[i + 1] += 1
        lowest[j], highest[j] = min(lowest[j], i), i
    for i in range(length):
        links_before[i + 1] += links_before[i]


@kernel
def _mix(key: int, value: int) -> int:
    return (key ^ key >> 29 ^ value) * SCATTER


@kernel
def _hash(
    table: Ids,
    source: _Labelled,
    target: _Labelled,
    words: tuple[Ids, Ids],
    ends: _Ends,
    keys: Longs,
) -> None:
    source_forms, source_labels, source_offsets = source
    target_forms, target_labels, target_offsets = target
    (source_words, target_words), (sources, targets, link_offsets) = words, ends
    for n in range(len(table)):
        # Unsigned places spare numba a test for negative indices.
        row, start, left = np.uint32(table[n, ROW]), table[n, SOURCE_START], table[n, TARGET_START]
        stop, right = table[n, SOURCE_STOP], table[n, TARGET_STOP]
        by_label = by_word = ((stop - start) << 16 | right - left) * SCATTER
        for i in range(source_offsets[row] + start, source_offsets[row] + stop):
            form = np.uint32(source_forms[np.uint64(i)])
            by_label = _mix(by_label, source_labels[form])
            by_word = _mix(by_word, source_words[form])
        for j in range(target_offsets[row] + left, target_offsets[row] + right):
            form = np.uint32(target_forms[np.uint64(j)])
            by_label = _mix(by_label, target_labels[form])
            by_word = _mix(by_word, target_words[form])
        base = link_offsets[row]
        for link in range(base + table[n, LINK_START], base + table[n, LINK_STOP]):
            code = (sources[np.uint64(link)] - start) << 16 | targets[np.uint64(link)] - left
            by_label, by_word = _mix(by_label, code), _mix(by_word, code)
        keys[0, n], keys[1, n] = by_label, by_word
