"""A parallel corpus: two sides of token ids, one row per pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask, offsets_of
from wordweft.core.corpus.texts import Texts

SideName = Literal["source", "target"]
SIDES: tuple[SideName, SideName] = ("source", "target")
OTHER_SIDE: dict[SideName, SideName] = {"source": "target", "target": "source"}


@dataclass(frozen=True, eq=False)
class Side:
    """One language. A *form* is a token as typed; a *word* is what the models see of it.

    Words are folded forms (or lemmas). Their ids run from the commonest down, ties in
    alphabetical order, so they do not depend on the order of the rows.
    """

    name: str  # the language, column or file, for labels
    forms: tuple[str, ...]  # a spelling repeats if it stands for two lemmas
    form_ids: Ids  # one per token
    offsets: Longs
    words: tuple[str, ...]
    word_of_form: Ids  # -1 for a form that no token has
    counts: Longs  # one per word
    original: Texts | None = None  # each row before it was split, if we split it

    @classmethod
    def build(
        cls,
        name: str,
        forms: Sequence[str],
        form_ids: Ids,
        offsets: Longs,
        form_words: Sequence[str],
        original: Texts | None = None,
    ) -> Self:
        """Rank the vocabulary. `form_words` gives the word that each form stands for."""
        form_counts = np.zeros(len(forms), np.int64)
        np.add.at(form_counts, form_ids, 1)
        totals: dict[str, int] = {}
        for word, count in zip(form_words, form_counts.tolist(), strict=True):
            if count:
                totals[word] = totals.get(word, 0) + count
        words = tuple(sorted(sorted(totals), key=totals.__getitem__, reverse=True))
        rank = {word: number for number, word in enumerate(words)}
        word_of_form = np.array([rank.get(word, -1) for word in form_words], np.int32)
        counts = np.array([totals[word] for word in words], np.int64)
        return cls(name, tuple(forms), form_ids, offsets, words, word_of_form, counts, original)

    @classmethod
    def of(cls, name: str, sentences: Iterable[Sequence[str]], keep_case: bool = False) -> Self:
        """A side from lists of tokens."""
        rows = list(sentences)
        ids: dict[str, int] = {}
        form_ids = np.array([ids.setdefault(t, len(ids)) for row in rows for t in row], np.int32)
        words = [form if keep_case else form.lower() for form in ids]
        return cls.build(name, list(ids), form_ids, offsets_of([len(r) for r in rows]), words)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def word_ids(self) -> Ids:
        """One per token."""
        return self.word_of_form[self.form_ids]

    @cached_property
    def lengths(self) -> Longs:
        return np.diff(self.offsets)

    @cached_property
    def id_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def tokens(self, row: int) -> list[str]:
        """The row's tokens as typed."""
        return [self.forms[form] for form in self._forms_in(row).tolist()]

    def words_in(self, row: int) -> Ids:
        return self.word_of_form[self._forms_in(row)]

    def text(self, row: int) -> str:
        """The row as its author wrote it."""
        return " ".join(self.tokens(row)) if self.original is None else self.original[row]

    def only(self, kept: Mask) -> Self:
        """The kept rows, exactly as if the others had never been read; without their text."""
        form_ids = self.form_ids[np.repeat(kept, self.lengths)]
        form_words = [self.words[w] if w >= 0 else "" for w in self.word_of_form.tolist()]
        offsets = offsets_of(self.lengths[kept])
        return self.build(self.name, self.forms, form_ids, offsets, form_words)

    def single(self, row: int) -> Self:
        """One row as a side of its own, in time that does not grow with the corpus."""
        tokens = self.tokens(row)
        words = [self.words[word] for word in self.words_in(row).tolist()]
        form_ids = np.arange(len(tokens), dtype=np.int32)
        return self.build(self.name, tokens, form_ids, offsets_of([len(tokens)]), words)

    def _forms_in(self, row: int) -> Ids:
        return self.form_ids[self.offsets[row] : self.offsets[row + 1]]


@dataclass(frozen=True, eq=False)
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

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def two_sided(self) -> Mask:
        """The pairs that have words on both sides."""
        return (self.source.lengths > 0) & (self.target.lengths > 0)

    def side(self, name: SideName) -> Side:
        return self.source if name == "source" else self.target

    def label(self, row: int) -> str:
        return str(row + 1) if self.ids is None else self.ids[row]

    def only(self, kept: Mask) -> Self:
        """The kept pairs, exactly as if the others had never been read."""
        return self if kept.all() else type(self)(self.source.only(kept), self.target.only(kept))

    def single(self, row: int) -> Self:
        return type(self)(self.source.single(row), self.target.single(row))

    def swapped(self) -> Self:
        return replace(self, source=self.target, target=self.source)
