"""A batch of segments as flat arrays. A segment is a pair of the corpus, with a lasting id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, NamedTuple, Self, TypeVar

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Ids, Longs, freeze
from wordweft.core.corpus.annotations import PAIRING, Field, Layer, confidences_of, with_lemmas
from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, Corpus, Side, SideName
from wordweft.core.hashing import Hashes, combined, row_hashes, text_hashes
from wordweft.core.ragged import Texts
from wordweft.core.text.splitting import Splitting
from wordweft.core.text.wording import Wording
from wordweft.core.work import in_order

# Bits that say how a segment got its tokens.
GIVEN: Final = 1  # its file came in tokens
BY_HAND: Final = 2  # the user joined or cut some
GLOSSED: Final = {"source": 4, "target": 8}  # that side has the words or morphemes of an analysis
ANY_GLOSSED: Final = 12

Edition = TypeVar("Edition", Longs, np.int64)


class Segment(NamedTuple):
    """One of them, for editing."""

    id: int
    document: int
    source: Wording
    target: Wording
    label: str = ""  # the user's own id for it
    tokenising: int = 0
    metadata: Mapping[str, str] = {}
    layers: Mapping[tuple[SideName, str], Sequence[str]] = {}  # a value for each token

    def side(self, name: SideName) -> Wording:
        return self.source if name == "source" else self.target


@dataclass(frozen=True, eq=False, repr=False)
class Segments:
    corpus: Corpus  # the text as typed, its tokens and its labels
    ids: Ids
    documents: Ids
    tokenising: Bytes
    editions: Longs  # change with a segment's tokens
    metadata: tuple[Field, ...] = ()
    layers: tuple[Layer, ...] = ()

    def __post_init__(self) -> None:
        freeze(self.ids, self.documents, self.tokenising, self.editions)

    @classmethod
    def of_corpus(cls, corpus: Corpus, first_id: int = 0, document: int = 0, bits: int = 0) -> Self:
        count = len(corpus)
        ids = np.arange(first_id, first_id + count, dtype=np.int32)
        columns = np.full(count, document, np.int32), np.full(count, bits, np.uint8)
        return cls(corpus, ids, *columns, editions_of(corpus, ids))

    @classmethod
    def of(cls, rows: Sequence[Segment], splitting: Splitting, like: Corpus) -> Self:
        """`like` names the sides."""
        layers = tuple(
            Layer.of(
                *name, [row.layers.get(name, [""] * len(row.side(name[0]).tokens)) for row in rows]
            )
            for name in dict.fromkeys(name for row in rows for name in row.layers)
        )
        source, target = (
            _side(like.side(name).name, [row.side(name) for row in rows], splitting.keep_case)
            for name in SIDES
        )
        labels = Texts.of(row.label for row in rows) if any(row.label for row in rows) else None
        corpus = Corpus(source, target, labels)
        corpus = with_lemmas(corpus, layers, splitting.keep_case) if splitting.lemmas else corpus
        ids = np.array([row.id for row in rows], np.int32)
        return cls(
            corpus,
            ids,
            np.array([row.document for row in rows], np.int32),
            np.array([row.tokenising for row in rows], np.uint8),
            editions_of(corpus, ids),
            tuple(
                Field(name, Texts.of(row.metadata.get(name, "") for row in rows))
                for name in dict.fromkeys(name for row in rows for name in row.metadata)
            ),
            layers,
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, row: int) -> Segment:
        corpus = self.corpus
        return Segment(
            int(self.ids[row]),
            int(self.documents[row]),
            *self.wording(row),
            "" if corpus.ids is None else corpus.ids[row],
            int(self.tokenising[row]),
            {name: values[row] for name, values in self.metadata},
            {(each.side, each.name): each.of_row(corpus, row) for each in self.layers},
        )

    def wording(self, row: int) -> tuple[Wording, Wording]:
        return Wording.of(self.corpus.source, row), Wording.of(self.corpus.target, row)

    @cached_property
    def confidences(self) -> Doubles:
        """That each is rightly paired."""
        values = dict(self.metadata).get(PAIRING)
        return freeze(np.full(len(self), np.nan) if values is None else confidences_of(values))

    def cuts(self) -> list[tuple[int, int]]:
        """In tokens of each side: where each segment begins, and where the last one ends."""
        return list(zip(*(side.offsets.tolist() for side in self.corpus.sides), strict=True))

    def renumbered(self, ids: Ids) -> Self:
        return replace(self, ids=ids, editions=editions_of(self.corpus, ids))

    def swapped(self) -> Self:
        layers = tuple(replace(layer, side=OTHER_SIDE[layer.side]) for layer in self.layers)
        corpus, editions = self.corpus.swapped(), turned_editions(self.editions)
        one_glossed = np.isin(self.tokenising & ANY_GLOSSED, list(GLOSSED.values()))
        bits = self.tokenising ^ one_glossed * np.uint8(ANY_GLOSSED)
        return replace(self, corpus=corpus, tokenising=bits, editions=editions, layers=layers)


def _side(name: str, rows: Sequence[Wording], keep_case: bool) -> Side:
    side = Side.of(name, (row.tokens for row in rows), keep_case)
    is_raw = any(row.text != " ".join(row.tokens) for row in rows)
    return replace(side, original=Texts.of(row.text for row in rows)) if is_raw else side


def editions_of(corpus: Corpus, ids: Ids) -> Longs:
    """A number for each segment with just these tokens. Links are kept by edition.

    So a run knows which of its links still hold, and a segment that returns to its old tokens has
    its old links again. The source makes the high half, and the target the low.
    """

    def half(side: Side) -> Hashes:
        tokens = row_hashes(text_hashes(Texts.of(side.forms)), side.form_ids, side.offsets)
        return combined(tokens, ids.astype(np.uint64)) >> np.uint64(32)

    source, target = in_order(half, corpus.sides)
    return (source << 32 | target).view(np.int64)


def turned_editions(editions: Edition) -> Edition:
    """Those of the same segments with their sides exchanged."""
    return editions << 32 | editions >> 32 & 0xFFFFFFFF
