"""A sub-corpus: the pairs of some documents, with some metadata, or whose ids begin alike.

It is a view. No project saves it, and training, classes and the user's work ignore it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.core.arrays import Mask
from wordweft.core.corpus.annotations import PAIRING
from wordweft.core.formats.metadata import headings_for
from wordweft.core.ragged import Texts
from wordweft.core.text.labels import Labelling, beginning_with, first_parts, only_value
from wordweft.core.text.segments import Segments
from wordweft.core.text.text import Text

DOCUMENT: Final = "document"
ID: Final = "id"
NO_VALUE: Final = "(none)"
NAMED_VALUES: Final = 4  # in a description

# By batch, so that an edit of a large text costs no more than the edit.
_labellings: WeakKeyDictionary[Segments, dict[str, Labelling]] = WeakKeyDictionary()
_only_values: WeakKeyDictionary[Segments, dict[str, str | None]] = WeakKeyDictionary()
_beginnings: WeakKeyDictionary[Segments, tuple[tuple[str, ...], Mask]] = WeakKeyDictionary()


class Condition(NamedTuple):
    """That a field has one of the values; or, for ID, that the id begins with one."""

    field: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        named = [f"“{value}”" if value else NO_VALUE for value in self.values[:NAMED_VALUES]]
        if more := len(self.values) - len(named):
            named.append(f"{more:,} more")
        verb = "begins with" if self.field == ID else "is"
        return f"{self.field} {verb} {' or '.join(named)}"


@dataclass(frozen=True)
class Subcorpus:
    """A pair must meet all the conditions. With none, it is the whole corpus, and is false."""

    conditions: tuple[Condition, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.conditions)

    def __str__(self) -> str:
        return ", and ".join(map(str, self.conditions))

    def pairs(self, text: Text, documents: Sequence[Document]) -> Mask:
        kept = np.ones(len(text), np.bool_)
        for condition in self.conditions:
            kept &= text.column(partial(_meeting, condition, documents))
        return kept


def fields_of(text: Text, documents: Sequence[Document]) -> list[str]:
    """What the pairs can be chosen or grouped by. Quick, whatever the size."""
    batches = dict.fromkeys(piece.batch for piece in text.pieces)
    names = dict.fromkeys(name for batch in batches for name in _metadata(batch))
    has_ids = any(batch.corpus.ids is not None for batch in batches)
    return [*[DOCUMENT] * (len(documents) > 1), *[ID] * has_ids, *names]


def varies(text: Text, field: str) -> bool:
    """Whether it tells any pairs apart. A translation memory often repeats one date or name."""
    if field in (DOCUMENT, ID):
        return True
    values = set()
    for batch in {piece.batch for piece in text.pieces}:
        if batch not in _only_values:
            _only_values[batch] = {name: only_value(own) for name, own in _metadata(batch).items()}
        values.add(_only_values[batch].get(field, ""))
    return len(values) > 1 or None in values


def labelling(text: Text, documents: Sequence[Document], field: str) -> Labelling:
    """The values that the field has in the text. Those of ID are the ids' first parts."""
    numbers: dict[str, int] = {}

    def numbered(batch: Segments) -> np.ndarray:
        values, of_row = _labelling(batch, documents, field)
        return np.array([numbers.setdefault(v, len(numbers)) for v in values], np.int32)[of_row]

    of_row = text.column(numbered)
    met = np.bincount(of_row, minlength=len(numbers)) > 0
    values = tuple(value for value, is_met in zip(numbers, met.tolist(), strict=True) if is_met)
    return Labelling(values, (met.cumsum(dtype=np.int32) - 1)[of_row])


def _metadata(batch: Segments) -> dict[str, Texts]:
    """Under the names that exports give them, which never clash with DOCUMENT or ID."""
    own = {name: values for name, values in batch.metadata if name != PAIRING}
    return dict(zip(headings_for(own), own.values(), strict=True))


def _meeting(condition: Condition, documents: Sequence[Document], batch: Segments) -> Mask:
    field, values = condition
    if field != ID:
        return _labelling(batch, documents, field).among(values)
    if (ids := batch.corpus.ids) is None:
        return np.zeros(len(batch), np.bool_)
    if (known := _beginnings.get(batch)) is None or known[0] != values:
        found = np.zeros(len(batch), np.bool_)
        for value in values:
            found |= beginning_with(ids, value)
        known = _beginnings[batch] = values, found
    return known[1]


def _labelling(batch: Segments, documents: Sequence[Document], field: str) -> Labelling:
    if field == DOCUMENT:
        names = {document.number: document.name for document in documents}
        numbers = range(batch.documents.max(initial=0) + 1)
        return Labelling(tuple(names.get(number, "") for number in numbers), batch.documents)
    known = _labellings.setdefault(batch, {})
    if field not in known:
        texts = _metadata(batch).get(field)
        if field == ID and batch.corpus.ids is not None:
            texts = first_parts(batch.corpus.ids)
        known[field] = Labelling.alike("", len(batch)) if texts is None else Labelling.of(texts)
    return known[field]
