"""A parallel corpus: two sides of token ids, one row per pair."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Literal, Self

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask, freeze
from wordweft.core.messages import InputError, counted
from wordweft.core.ragged import Ragged, Texts, gather, offsets_of
from wordweft.core.words.identity import INVISIBLE, WordIds, ids_of, words_of

SideName = Literal["source", "target"]
SIDES: tuple[SideName, SideName] = ("source", "target")
OTHER_SIDE: dict[SideName, SideName] = {"source": "target", "target": "source"}


def require_side(side: str) -> SideName:
    if side not in SIDES:
        raise InputError(f"The side is 'source' or 'target', not {side!r}.")
    return side


@dataclass(frozen=True, eq=False, repr=False)
class Side:
    """One language. A *form* is a token as typed; a *word* is what the models see of it.

    `identity` tells which forms (or lemmas) are one word. Ids run from the commonest word down,
    ties in alphabetical order, so they do not depend on the order of the rows.
    """

    name: str  # the language, column or file, for labels
    forms: tuple[str, ...]  # a spelling repeats if it stands for two lemmas
    form_ids: Ids  # one per token
    offsets: Longs
    words: tuple[str, ...]
    word_of_form: Ids  # -1 for a form that no token has
    counts: Longs  # one per word
    original: Texts | None = None  # each row before it was split, if we split it

    def __post_init__(self) -> None:
        freeze(self.form_ids, self.offsets, self.word_of_form, self.counts)

    @classmethod
    def build(
        cls,
        name: str,
        forms: Sequence[str],
        form_ids: Ids,
        offsets: Longs,
        lemmas: Sequence[str] | None = None,
        original: Texts | None = None,
        keep_case: bool = False,
    ) -> Self:
        """Find and rank the words. `lemmas` has one for each form, and stands in for it."""
        counts = _tally(form_ids, len(forms))
        words = words_of(forms if lemmas is None else lemmas, counts, keep_case)
        return cls(name, tuple(forms), form_ids, offsets, *ranked(words, counts), original)

    @classmethod
    def of(cls, name: str, sentences: Iterable[Sequence[str]], keep_case: bool = False) -> Self:
        """A side from lists of tokens."""
        rows = list(sentences)
        ids: dict[str, int] = {}
        form_ids = np.array([ids.setdefault(t, len(ids)) for row in rows for t in row], np.int32)
        offsets = offsets_of([len(row) for row in rows])
        return cls.build(name, list(ids), form_ids, offsets, keep_case=keep_case)

    def __repr__(self) -> str:
        sizes = counted(len(self.form_ids), "token"), counted(len(self.words), "word")
        return f"<Side {self.name}: {', '.join(sizes)}>"

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def word_ids(self) -> Ids:
        """One per token."""
        return freeze(self.word_of_form[self.form_ids])

    @property
    def sentences(self) -> Ragged:
        return Ragged(self.word_ids, self.offsets)

    def sentences_between(self, start: int, stop: int) -> Ragged:
        """A run of rows as words, at no cost for the others."""
        forms, offsets = Ragged(self.form_ids, self.offsets).between(start, stop)
        return Ragged(self.word_of_form[forms], offsets)

    @cached_property
    def lengths(self) -> Longs:
        return freeze(np.diff(self.offsets))

    @cached_property
    def id_of(self) -> WordIds:
        return ids_of(self.words)

    def ids_in(self, known: WordIds) -> Ids:
        """Each word's number in another vocabulary, however that spells it; -1 for a stranger."""
        if known.words == self.words:
            return np.arange(len(self.words), dtype=np.int32)
        exact = map(known.exact.get, self.words)
        ids = [known.get(w, -1) if n is None else n for w, n in zip(self.words, exact, strict=True)]
        for form, word in zip(self.forms, self.word_of_form.tolist(), strict=True):
            # Met only as STRASSE, a word is strasse here, and may be straße there.
            if word >= 0 and ids[word] < 0 and form.lower() == self.words[word] != form:
                ids[word] = known.get(form, -1)
        return np.array(ids, np.int32)

    def spelt_as(self, known: WordIds) -> list[str]:
        """The words, in the other vocabulary's spelling where it has them."""
        ids = self.ids_in(known).tolist()
        return [w if n < 0 else known.words[n] for w, n in zip(self.words, ids, strict=True)]

    def counts_in(self, rows: Mask) -> Longs:
        """How often each word occurs in those rows."""
        others = self.form_ids[gather(self.offsets, np.flatnonzero(~rows))[0]]
        return self.counts - np.bincount(self.word_of_form[others], minlength=len(self.words))

    def tokens(self, row: int) -> list[str]:
        """The row's tokens as typed."""
        return [self.forms[form] for form in self._forms_in(row).tolist()]

    def words_in(self, row: int) -> Ids:
        return self.word_of_form[self._forms_in(row)]

    def text(self, row: int) -> str:
        """The row as its author wrote it."""
        return " ".join(self.tokens(row)) if self.original is None else self.original[row]

    def spans(self, row: int) -> list[tuple[int, int]]:
        """Where each token starts and stops in `text(row)`."""
        return spans_of(self.text(row), self.tokens(row))

    def around(self, row: int, start: int, stop: int) -> tuple[str, str, str]:
        """The text before those tokens, their own text, and the text after them."""
        text, spans = self.text(row), self.spans(row)
        first, last = spans[start][0], spans[stop - 1][1]
        return text[:first].strip(), text[first:last], text[last:].strip()

    def only(self, kept: Mask) -> Self:
        """The kept rows, without their text, and ranked as if no others had been read."""
        form_ids = self.form_ids[np.repeat(kept, self.lengths)]
        words = [self.words[w] if w >= 0 else "" for w in self.word_of_form.tolist()]
        found = ranked(words, _tally(form_ids, len(words)))
        offsets = offsets_of(self.lengths[kept])
        return type(self)(self.name, self.forms, form_ids, offsets, *found)

    def between(self, start: int, stop: int) -> Self:
        """The same for a run of rows, in time that does not grow with the others."""
        form_ids, offsets = Ragged(self.form_ids, self.offsets).between(start, stop)
        run = replace(self, form_ids=form_ids, offsets=offsets)
        return run.only(np.ones(stop - start, np.bool_))

    def single(self, row: int) -> Self:
        """One row as a side of its own, in time that does not grow with the corpus."""
        tokens = tuple(self.tokens(row))
        found = ranked([self.words[w] for w in self.words_in(row).tolist()], [1] * len(tokens))
        form_ids = np.arange(len(tokens), dtype=np.int32)
        original = None if self.original is None else Texts.of([self.original[row]])
        return type(self)(self.name, tokens, form_ids, offsets_of([len(tokens)]), *found, original)

    def as_typed(self) -> Self:
        """With every spelling a word of its own, as tools that read the token files have it."""
        found = ranked(self.forms, _tally(self.form_ids, len(self.forms)))
        tokens = self.forms, self.form_ids, self.offsets
        return type(self)(self.name, *tokens, *found, self.original)

    def _forms_in(self, row: int) -> Ids:
        return self.form_ids[self.offsets[row] : self.offsets[row + 1]]


def spans_of(text: str, tokens: Iterable[str]) -> list[tuple[int, int]]:
    """Where each token starts and stops in the text that it was split from."""
    spans, stop = [], 0
    for token in tokens:
        start = text.find(token, stop)
        if start >= 0 and not any(map(str.isalnum, text[stop:start])):
            stop = start + len(token)
        elif found := _as_typed(token).search(text, stop):
            start, stop = found.span()
        else:
            start = stop
        spans.append((start, stop))
    return spans


def _as_typed(token: str) -> re.Pattern[str]:
    """Tokens lose invisible marks, and have a no-break space for a gap that the user closed."""
    letters = (r"\W+?" if letter == "\xa0" else re.escape(letter) for letter in token)
    return re.compile(f"[{INVISIBLE}]*".join(letters))


def _tally(form_ids: Ids, forms: int) -> list[int]:
    counts = np.zeros(forms, np.int64)
    np.add.at(counts, form_ids, 1)
    return counts.tolist()


def ranked(form_words: Sequence[str], counts: list[int]) -> tuple[tuple[str, ...], Ids, Longs]:
    """The words from the commonest down, the word of each form, and the words' counts."""
    met = defaultdict[str, int](count().__next__)
    numbers = np.fromiter(map(met.__getitem__, form_words), np.int64, len(form_words))
    distinct = list(met)
    totals = np.bincount(numbers, counts, len(distinct)).astype(np.int64)
    order = np.array(sorted(np.flatnonzero(totals).tolist(), key=distinct.__getitem__), np.int64)
    order = order[np.argsort(-totals[order], kind="stable")]
    ranks = np.full(len(distinct), -1, np.int32)
    ranks[order] = np.arange(len(order))
    return tuple(map(distinct.__getitem__, order.tolist())), ranks[numbers], totals[order]


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    source: Side
    target: Side
    ids: Texts | None = None  # the user's own label for each pair

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]], keep_case: bool = False) -> Self:
        """A corpus from pairs of sentences that are already split at spaces."""
        rows = list(pairs)
        source = Side.of("source", (source.split() for source, _ in rows), keep_case)
        target = Side.of("target", (target.split() for _, target in rows), keep_case)
        return cls(source, target)

    def __repr__(self) -> str:
        return f"<Corpus {self.source.name}, {self.target.name}: {counted(len(self), 'pair')}>"

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def two_sided(self) -> Mask:
        """The pairs that have words on both sides."""
        return freeze((self.source.lengths > 0) & (self.target.lengths > 0))

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.source, self.target

    def side(self, name: SideName) -> Side:
        return self.source if name == "source" else self.target

    def label(self, row: int) -> str:
        return (self.ids is not None and self.ids[row]) or str(row + 1)

    def only(self, kept: Mask) -> Self:
        """The kept pairs, without their ids."""
        return self if kept.all() else type(self)(self.source.only(kept), self.target.only(kept))

    def between(self, start: int, stop: int) -> Self:
        return type(self)(self.source.between(start, stop), self.target.between(start, stop))

    def as_typed(self) -> Self:
        return type(self)(self.source.as_typed(), self.target.as_typed())

    def single(self, row: int) -> Self:
        return type(self)(self.source.single(row), self.target.single(row))

    def swapped(self) -> Self:
        return replace(self, source=self.target, target=self.source)
