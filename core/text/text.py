"""The whole text, as a piece table: runs of rows from batches that never change.

An edit adds a small batch and splices it in, so it takes time and disk in proportion to the edit.
The flat corpus that models and searches need is gathered when one of them first asks for it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from wordweft.core.arrays import Doubles, Ids, Longs, Mask, freeze
from wordweft.core.corpus.annotations import ANALYSIS, LEMMA
from wordweft.core.corpus.corpus import SIDES, Corpus, SideName
from wordweft.core.messages import InputError, counted
from wordweft.core.ragged import Selection, offsets_of, rows_holding, selections
from wordweft.core.text.segments import Segment, Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.text.wording import Wording
from wordweft.core.work import in_order

SMALL_BATCH, MANY_BATCHES = 10, 200  # rows; batches
LARGE_BATCH = 50_000  # rows; a smaller one is read through in no time


class Piece(NamedTuple):
    batch: Segments
    start: int
    stop: int

    @classmethod
    def of(cls, batch: Segments) -> Self:
        return cls(batch, 0, len(batch))

    @property
    def size(self) -> int:
        return self.stop - self.start


class Overlay(NamedTuple):
    """A text that is mostly one large batch, told by how it differs from that."""

    rows: Longs  # each row's place in the batch, or -1
    rest: Corpus  # the rows that are not in it
    words: Corpus  # those of the whole text, with no rows; its forms begin with the batch's
    rest_words: tuple[Ids, Ids]  # for each side, the word of each of the rest's forms


@dataclass(frozen=True, eq=False, repr=False)
class Text:
    pieces: tuple[Piece, ...]
    splitting: Splitting = field(default_factory=Splitting)
    next_id: int = 0  # no id is given twice, even after its segment is deleted
    is_edited: bool = False  # so that reading its files would not give it again
    is_swapped: bool = False

    @classmethod
    def of(cls, batch: Segments, splitting: Splitting) -> Self:
        return cls((Piece.of(batch),), splitting, int(batch.ids.max(initial=-1)) + 1)

    def __repr__(self) -> str:
        return f"<Text: {counted(len(self), 'segment')}>"

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __getitem__(self, row: int) -> Segment:
        batch, own = self.locate(row)
        return batch[own]

    def require_row(self, row: int) -> int:
        if not isinstance(row, int | np.integer) or not 0 <= row < len(self):
            raise InputError(f"There is no row {row!r}: they run from 0 to {len(self) - 1}.")
        return int(row)

    def locate(self, row: int) -> tuple[Segments, int]:
        """The batch that holds the row, and its row there."""
        number = int(np.searchsorted(self._starts, self.require_row(row), "right")) - 1
        batch, start, _ = self.pieces[number]
        return batch, start + row - int(self._starts[number])

    def pair(self, row: int) -> Corpus:
        """One row as a corpus, in time that does not grow with the text."""
        batch, own = self.locate(row)
        return batch.corpus.single(own)

    def wording(self, row: int) -> tuple[Wording, Wording]:
        batch, own = self.locate(row)
        return batch.wording(own)

    def label(self, row: int) -> str:
        batch, own = self.locate(row)
        return (batch.corpus.ids is not None and batch.corpus.ids[own]) or str(row + 1)

    @cached_property
    def largest(self) -> Segments:
        """The batch that has the most of its rows."""
        sizes = Counter[Segments]()
        for piece in self.pieces:
            sizes[piece.batch] += piece.size
        return max(sizes, key=sizes.__getitem__)

    @property
    def sample(self) -> Corpus:
        """Quick to have, for the sides' names and common words."""
        return self.largest.corpus

    @cached_property
    def whole(self) -> Segments:
        """Slow on a large text that has been edited, so not for the interface thread."""
        batch = self.pieces[0].batch
        if self.pieces == (Piece.of(batch),):
            return batch
        return self.take(np.arange(len(self)), self.overlay and self.overlay.words)

    @cached_property
    def overlay(self) -> Overlay | None:
        """Far quicker to have than `whole`. A lemma's word cannot be told from its form."""
        from wordweft.core.corpus.revising import revised  # numba would slow the window's start

        batch = self.largest
        if len(batch) < max(LARGE_BATCH, len(self) / 2) or self.splitting.lemmas:
            return None
        rows = self.column(lambda b: np.arange(len(b)) if b is batch else np.full(len(b), -1))
        kept, rest = np.zeros(len(batch), np.bool_), self.take(np.flatnonzero(rows < 0)).corpus
        kept[rows[rows >= 0]] = True
        if kept.all() and not len(rest):
            return Overlay(rows, rest, batch.corpus, (rest.source.form_ids, rest.target.form_ids))
        (source, of_source), (target, of_target) = in_order(
            lambda s: revised(batch.corpus.side(s), kept, rest.side(s), self.splitting.keep_case),
            SIDES,
        )
        return Overlay(rows, rest, Corpus(source, target), (of_source, of_target))

    def take(self, rows: Longs, words: Corpus | None = None) -> Segments:
        from wordweft.core.text.gathering import gathered  # numba would slow the window's start

        pieces = rows_holding(self._starts, rows)
        batches = list(dict.fromkeys(piece.batch for piece in self.pieces))
        numbers = {batch: number for number, batch in enumerate(batches)}
        of_piece = np.array([numbers[piece.batch] for piece in self.pieces])
        shifts = np.array([piece.start for piece in self.pieces]) - self._starts[:-1]
        chosen = selections(of_piece[pieces], rows + shifts[pieces]) or {0: Selection(rows, rows)}
        parts = [(batches[number], choice) for number, choice in chosen.items()]
        return gathered(parts, self.splitting, self.sample, words)

    @cached_property
    def ids(self) -> Ids:
        return self._column([batch.ids for batch, _, _ in self.pieces])

    @cached_property
    def editions(self) -> Longs:
        return self._column([batch.editions for batch, _, _ in self.pieces])

    @cached_property
    def documents(self) -> Ids:
        return self._column([batch.documents for batch, _, _ in self.pieces])

    @cached_property
    def two_sided(self) -> Mask:
        return self._column([batch.corpus.two_sided for batch, _, _ in self.pieces])

    @cached_property
    def confidences(self) -> Doubles:
        return self._column([batch.confidences for batch, _, _ in self.pieces])

    @property
    def has_lemmas(self) -> bool:
        return any(layer.name == LEMMA for piece in self.pieces for layer in piece.batch.layers)

    @property
    def has_morphemes(self) -> bool:
        return any(layer.name == ANALYSIS for piece in self.pieces for layer in piece.batch.layers)

    def lengths(self, side: SideName) -> Longs:
        return self._column([batch.corpus.side(side).lengths for batch, _, _ in self.pieces])

    def column(self, of_batch: Callable[[Segments], np.ndarray]) -> np.ndarray:
        """A value for each row, from one for each row of each batch."""
        made = {b: of_batch(b) for b in dict.fromkeys(piece.batch for piece in self.pieces)}
        return self._column([made[batch] for batch, _, _ in self.pieces])

    def rows_of(self, ids: Ids | Sequence[int]) -> Longs:
        """-1 for a segment that is gone."""
        return self._row_of_id.take(np.asarray(ids, np.int64), mode="clip").astype(np.int64)

    def between(self, start: int, stop: int) -> tuple[Piece, ...]:
        first, last = rows_holding(self._starts, [start, stop - 1])
        pieces = list(self.pieces[first : last + 1]) if start < stop else []
        if pieces:
            pieces[-1] = pieces[-1]._replace(stop=pieces[-1].start + stop - int(self._starts[last]))
            pieces[0] = pieces[0]._replace(start=pieces[0].start + start - int(self._starts[first]))
        return tuple(pieces)

    def difference(self, other: "Text") -> tuple[int, tuple[Piece, ...], tuple[Piece, ...]]:
        """The first row at which the two differ, and what each has from there until they agree."""
        head = _shared(self.pieces, other.pieces, "start")
        tail = _shared(self.pieces[::-1], other.pieces[::-1], "stop")
        tail = min(tail, len(self) - head, len(other) - head)
        return head, self.between(head, len(self) - tail), other.between(head, len(other) - tail)

    def spliced(self, start: int, stop: int, new: Sequence[Piece]) -> Self:
        """With those pieces in place of those rows."""
        pieces: list[Piece] = []
        for piece in (*self.between(0, start), *new, *self.between(stop, len(self))):
            if pieces and pieces[-1].batch is piece.batch and pieces[-1].stop == piece.start:
                pieces[-1] = pieces[-1]._replace(stop=piece.stop)  # as before an undone edit
            elif piece.size:
                pieces.append(piece)
        if not pieces:
            raise InputError("That would leave no pair. Open another corpus instead.")
        batches = {piece.batch for piece in new}
        highest = max((int(batch.ids.max(initial=-1)) for batch in batches), default=-1)
        return replace(self, pieces=tuple(pieces), next_id=max(self.next_id, highest + 1))

    def replaced(self, start: int, stop: int, rows: Sequence[Segment]) -> Self:
        return self.spliced(start, stop, [Piece.of(Segments.of(rows, self.splitting, self.sample))])

    def compacted(self) -> Self:
        """The same text, with the batches of single edits as one once there are many of them."""
        small = [len(piece.batch) < SMALL_BATCH for piece in self.pieces]
        if sum(small) < MANY_BATCHES:
            return self
        sizes = np.diff(self._starts)
        batch = self.take(np.flatnonzero(np.repeat(small, sizes)))
        bounds = pairwise(offsets_of(sizes * small).tolist())
        both = zip(self.pieces, bounds, strict=True)
        pieces = [Piece(batch, a, b) if a < b else piece for piece, (a, b) in both]
        return self.spliced(0, len(self), pieces)

    def swapped(self) -> Self:
        turned = {batch: batch.swapped() for batch in {piece.batch for piece in self.pieces}}
        pieces = tuple(piece._replace(batch=turned[piece.batch]) for piece in self.pieces)
        return replace(
            self, pieces=pieces, splitting=self.splitting.swapped(), is_swapped=not self.is_swapped
        )

    @cached_property
    def _starts(self) -> Longs:
        return offsets_of([piece.size for piece in self.pieces])

    @cached_property
    def _row_of_id(self) -> Ids:
        rows = np.full(self.next_id + 1, -1, np.int32)
        rows[self.ids] = np.arange(len(self), dtype=np.int32)
        return rows

    def _column(self, arrays: list[np.ndarray]) -> np.ndarray:
        if len(arrays) == 1 and len(arrays[0]) == len(self):
            return arrays[0]
        parts = [array[a:b] for array, (_, a, b) in zip(arrays, self.pieces, strict=True)]
        return freeze(np.concatenate(parts))


def _shared(ours: Sequence[Piece], theirs: Sequence[Piece], end: str) -> int:
    """How many rows two lists of pieces have in common, from that end."""
    rows = 0
    for own, other in zip(ours, theirs, strict=False):
        if own.batch is other.batch and getattr(own, end) == getattr(other, end):
            rows += min(own.size, other.size)
        if own != other:
            break
    return rows
