"""Occurrences of a query, each in its context and with the words that it is linked to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.search.index import CorpusIndex, alphabetical
from wordweft.core.work import Progress, Work

GAP = "…"
NO_LINK = "(no link)"
OVERLOOKED = "(no link, usual translation present)"
SORTED_WORDS = 3  # of context
WIDEST_PLACE = 8  # tokens; neighbours that went further apart were reordered, and frame nothing
ContextOrder = Literal["corpus", "left", "match", "right"]


@dataclass(frozen=True)
class Line:
    """One occurrence. Tokens are as typed."""

    row: int
    tokens: list[str]  # of the searched side
    positions: range  # the ones that matched
    other_tokens: list[str]
    other_positions: list[int]  # the ones linked to them, ascending
    overlooked: bool = False  # it has no link, but a usual translation is there and has none
    expected: range = range(0)  # if it has no link: the other side's tokens where it would stand

    @property
    def translation(self) -> str:
        return OVERLOOKED if self.overlooked else with_gaps(self.other_tokens, self.other_positions)


@dataclass(frozen=True, eq=False)
class Occurrences:
    index: CorpusIndex
    links: CountedLinks
    side: SideName  # the one that was searched
    rows: Ids
    starts: Ids  # positions in the row
    stops: Ids
    overlooked: Mask

    def __len__(self) -> int:
        return len(self.rows)

    def line(self, number: int) -> Line:
        row, other = int(self.rows[number]), OTHER_SIDE[self.side]
        positions = range(self.starts[number], self.stops[number])
        linked = self.linked(number)
        tokens, other_tokens = (self.index.corpus.side(s).tokens(row) for s in (self.side, other))
        line = Line(row, tokens, positions, other_tokens, linked, bool(self.overlooked[number]))
        if linked or not other_tokens:
            return line
        return replace(line, expected=_expected(line, self._links_in(row)))

    def linked(self, number: int) -> list[int]:
        """The other side's positions that an occurrence is linked to, ascending."""
        start, stop = int(self.starts[number]), int(self.stops[number])
        links = self._links_in(int(self.rows[number]))
        return sorted({far for near, far in links if start <= near < stop})

    def words(self, number: int, name: SideName) -> list[str]:
        """On the searched side, an occurrence's words; on the other, those linked to them."""
        line, side = self.line(number), self.index.corpus.side(name)
        positions = line.positions if name == self.side else line.other_positions
        return [side.words[word] for word in side.words_in(line.row)[list(positions)].tolist()]

    def take(self, chosen: Longs | Mask | slice) -> Self:
        rows, starts, stops = self.rows[chosen], self.starts[chosen], self.stops[chosen]
        return replace(
            self, rows=rows, starts=starts, stops=stops, overlooked=self.overlooked[chosen]
        )

    def sorted_by(self, order: ContextOrder) -> Work[Self]:
        """In the corpus's order, or alphabetically: from the match on, or outwards from it."""
        ordered = self.take(np.argsort(self.rows.astype(np.int64) << 32 | self.starts))
        if order == "corpus":
            return ordered
        for distance in reversed(range(SORTED_WORDS)):
            yield Progress("Sorting", 1 - (distance + 1) / SORTED_WORDS)
            onwards = ordered.stops if order == "right" else ordered.starts
            positions = ordered.starts - 1 - distance if order == "left" else onwards + distance
            # Its present place breaks ties: a stable sort, by the quickest routine.
            keys = ordered._alphabetical_at(positions) << 32 | np.arange(len(self))
            ordered = ordered.take(np.sort(keys) & 0xFFFFFFFF)
        return ordered

    def _links_in(self, row: int) -> list[tuple[int, int]]:
        """Each with the searched side's position first."""
        source, target = self.links.ends_in(row)
        ends = (source, target) if self.side == "source" else (target, source)
        return list(zip(*ends, strict=True))

    def _alphabetical_at(self, positions: Ids) -> Longs:
        """The alphabetical place of the word at each position; -1 beyond the sentence."""
        side = self.index.corpus.side(self.side)
        inside = (positions >= 0) & (positions < side.lengths[self.rows])
        forms = side.form_ids[side.offsets[self.rows] + positions * inside]
        return np.where(inside, alphabetical(side)[side.word_of_form[forms]], -1).astype(np.int64)


def _expected(line: Line, links: list[tuple[int, int]]) -> range:
    """From the translation of the nearest linked word before it to that of the nearest after it.

    If those lie far apart, it is around the nearer one's; in a pair with no link, in proportion.
    """
    start, stop, size = line.positions.start, line.positions.stop, len(line.other_tokens)
    before = max((link for link in links if link[0] < start), default=None)
    after = min((link for link in links if link[0] >= stop), default=None)
    low, high = sorted((before[1] if before else 0, after[1] if after else size - 1))
    if high - low < WIDEST_PLACE:
        return range(low, high + 1)
    if before and not (after and after[0] - stop < start - 1 - before[0]):
        middle = before[1] + 1
    else:
        middle = after[1] - 1 if after else (start + stop) * size // (2 * len(line.tokens))
    return range(max(middle - 1, 0), min(middle + 2, size))


def with_gaps(words: Sequence[str], positions: Sequence[int]) -> str:
    """The words at ascending positions, such as `ne … pas`."""
    shown: list[str] = []
    for number, position in enumerate(positions):
        if number and position > positions[number - 1] + 1:
            shown.append(GAP)
        shown.append(words[position])
    return " ".join(shown) or NO_LINK
