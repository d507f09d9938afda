"""A pattern of tokens as a position automaton (Glushkov's), and its scan of one side.

As under CQP's standard strategy, a match is the shortest from its first token, and one that lies
inside an earlier match is not counted.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.kernel import kernel
from wordweft.core.messages import InputError
from wordweft.core.ragged import offsets_of
from wordweft.core.search.cql import Either, Pattern, Repeat, Row, Test, Token, Words
from wordweft.core.search.index import SideIndex
from wordweft.core.search.query import Spans, find
from wordweft.core.search.values import Fitting

LARGEST = 1_000  # parts and positions, once every repetition is written out
Step = tuple[int, int, Mask]  # of plain words: from a sign, to a sign, by any of these forms


class Fragment(NamedTuple):
    """The positions at which a part of the pattern can begin and end."""

    first: frozenset[int] = frozenset()
    last: frozenset[int] = frozenset()
    optional: bool = True


class Nfa:
    """Each position reads one token."""

    def __init__(
        self,
        index: SideIndex,
        pattern: Pattern,
        fitting: Callable[[Test], Fitting | None],
        steps_of: Callable[[str], tuple[list[Step], int]],
    ) -> None:
        """`steps_of` gives the steps of some words, and the sign at which they end."""
        self._index, self._side = index, index.side
        self._fitting, self._steps_of = fitting, steps_of
        self._tests: dict[Test, Fitting | None] = {}
        self._readers: list[Token | Mask] = []
        self._reader_of: dict[object, int] = {}
        self._reads: list[int] = []  # each position's reader
        self._follow: list[set[int]] = []
        self._size = 0
        whole = self._build(pattern)
        follow = [*self._follow, whole.first]  # the last position is the start
        self._graph = (
            np.array(self._reads, np.int32),
            np.array([position for each in follow for position in sorted(each)], np.int32),
            offsets_of([len(each) for each in follow]),
            np.isin(np.arange(len(self._reads)), list(whole.last)),
        )
        self._opening = sorted({self._reads[position] for position in whole.first})
        self.lacks_layer = any(each is None for each in self._tests.values())
        self.is_void = self.lacks_layer or not whole.first
        by_form = all(each is None or each.of_token is None for each in self._tests.values())
        self._by_form = self._tables(None) if by_form and not self.is_void else None
        self.is_void |= self._by_form is not None and not self._by_form[1].any()
        self._is_one_token = whole.first <= whole.last

    def find(self, shard: tuple[int, int]) -> Spans:
        """Every match in a run of rows, in the corpus's order."""
        if self._by_form and self._is_one_token and not self.is_void:  # the simpler scan is quicker
            return find(self._index, self._by_form[1][None].astype(np.int16), shard)
        offsets = self._side.offsets[shard[0] : shard[1] + 1]
        tokens = slice(offsets[0], offsets[0] if self.is_void else offsets[-1])
        found, count = np.empty((3, tokens.stop - tokens.start), np.int32), 0
        if found.size:
            symbols = self._side.form_ids[tokens]
            if not self._by_form:
                symbols = np.arange(len(symbols), dtype=np.int32)
                symbols.setflags(write=False)  # or the kernel is compiled twice
            fits, opening = self._by_form or self._tables(tokens)
            work = np.full((3, len(self._reads) + 1), -1, np.int64)
            count = _scan(symbols, offsets - offsets[0], fits, opening, self._graph, work, found)
        rows, starts, stops = found[:, :count].copy()
        return Spans(rows + np.int32(shard[0]), starts, stops)

    def _tables(self, tokens: slice | None) -> tuple[Mask, Mask]:
        """What each reader takes, and what can open a match: by form, or for each token."""
        size = len(self._side.forms) if tokens is None else tokens.stop - tokens.start

        def read(reader: Token | Mask) -> Mask:
            if isinstance(reader, Test | np.ndarray):
                found = self._tests[reader] if isinstance(reader, Test) else Fitting(reader)
                assert found is not None
                ids = self._side.form_ids if found.of_token is None else found.of_token
                return found.values if tokens is None else found.values.take(ids[tokens])
            if reader.operator == "|":
                return reduce(np.logical_or, map(read, reader.operands))
            every = reduce(np.logical_and, map(read, reader.operands), np.ones(size, np.bool_))
            return ~every if reader.operator == "!" else every

        fits = np.array([read(reader) for reader in self._readers])
        return fits, np.logical_or.reduce(fits[self._opening])

    def _build(self, pattern: Pattern) -> Fragment:
        self._grow()
        match pattern:
            case Row(parts):
                return reduce(self._then, map(self._build, parts))
            case Either(parts):
                firsts, lasts, optional = zip(*map(self._build, parts), strict=True)
                return Fragment(_union(firsts), _union(lasts), any(optional))
            case Repeat():
                return self._repeat(pattern)
            case Words(text):
                return self._words(text)
        self._resolve(pattern)
        only = frozenset([self._position(pattern, pattern)])
        return Fragment(only, only, False)

    def _repeat(self, repeat: Repeat) -> Fragment:
        rest = Fragment()
        for _ in range(1 if repeat.most is None else repeat.most - repeat.least):
            rest = self._then(self._build(repeat.part), rest)._replace(optional=True)
        if repeat.most is None:
            self._then(rest, rest)
        needed = [self._build(repeat.part) for _ in range(repeat.least)]
        return reduce(self._then, [*needed, rest])

    def _words(self, text: str) -> Fragment:
        steps, end = self._steps_of(text)
        made = [(self._position((text, a, b), forms), a, b) for a, b, forms in steps]
        for position, _, stop in made:
            self._follow[position].update(other for other, start, _ in made if start == stop)
        first = frozenset(position for position, start, _ in made if start == 0)
        return Fragment(first, frozenset(p for p, _, stop in made if stop == end), False)

    def _then(self, earlier: Fragment, later: Fragment) -> Fragment:
        for position in earlier.last:
            self._follow[position] |= later.first
        first = earlier.first | later.first if earlier.optional else earlier.first
        last = earlier.last | later.last if later.optional else later.last
        return Fragment(first, last, earlier.optional and later.optional)

    def _resolve(self, token: Token) -> None:
        if not isinstance(token, Test):
            for operand in token.operands:
                self._resolve(operand)
        elif token not in self._tests:
            self._tests[token] = self._fitting(token)

    def _position(self, name: object, reader: Token | Mask) -> int:
        self._grow()
        if name not in self._reader_of:
            self._reader_of[name] = len(self._readers)
            self._readers.append(reader)
        self._reads.append(self._reader_of[name])
        self._follow.append(set())
        return len(self._reads) - 1

    def _grow(self) -> None:
        self._size += 1
        if self._size > LARGEST:
            raise InputError("The query has too many parts. Shorten it, or repeat less.")


def _union(sets: Iterable[frozenset[int]]) -> frozenset[int]:
    return frozenset().union(*sets)


@kernel
def _scan(
    symbols: Ids,
    offsets: Longs,
    fits: Mask,
    opening: Mask,
    graph: tuple[Ids, Ids, Longs, Mask],
    work: Longs,
    found: Ids,
) -> int:
    """`work` holds the live positions, those that come next, and the step that last met each."""
    reads, follow, bounds, final = graph
    count, row, reached, step = 0, 0, 0, 0
    for first in range(len(symbols)):
        if not opening[np.uint32(symbols[first])]:  # unsigned: no test for wrapping
            continue
        while offsets[row + 1] <= first:
            row += 1
        work[0, 0], now, live, token, done = len(reads), 0, 1, first, False
        while live and not done and token < offsets[row + 1]:
            symbol, coming, step = symbols[token], 0, step + 1
            for place in range(live):
                for edge in range(bounds[work[now, place]], bounds[work[now, place] + 1]):
                    position = follow[edge]
                    if work[2, position] != step and fits[reads[position], symbol]:
                        work[1 - now, coming], work[2, position] = position, step
                        coming, done = coming + 1, done or final[position]
            now, live, token = 1 - now, coming, token + 1
        if done and token > reached:
            found[0, count] = row
            found[1, count] = first - offsets[row]
            found[2, count] = token - offsets[row]
            count, reached = count + 1, token
    return count
