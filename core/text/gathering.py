"""Rows of several batches as one batch, with one vocabulary a side."""

from collections.abc import Callable, Sequence

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.annotations import Field, Layer, with_lemmas
from wordweft.core.corpus.corpus import SIDES, Corpus, Side, SideName
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.interleaving import interleave, merge_coded
from wordweft.core.ragged import Ragged, Selection, Texts
from wordweft.core.text.segments import Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.work import in_order

Chosen = Sequence[tuple[Segments, Selection]]
Coded = tuple[Sequence[str], Ids]  # strings, and the number of one for each token


def gathered(
    chosen: Chosen, splitting: Splitting, like: Corpus, words: Corpus | None = None
) -> Segments:
    """`like` names the sides. `words` has the words of just these rows, if they are known."""
    count = sum(len(choice.rows) for _, choice in chosen)

    def column(name: str, dtype: type) -> np.ndarray:
        values: np.ndarray = np.empty(count, dtype)
        for batch, (rows, places) in chosen:
            values[places] = getattr(batch, name)[rows]
        return values

    names = dict.fromkeys((each.side, each.name) for batch, _ in chosen for each in batch.layers)
    layers = tuple(_layer(chosen, count, *name) for name in names)
    source, target = in_order(
        lambda s: _side(chosen, count, s, like.side(s).name, splitting, words), SIDES
    )
    corpus = Corpus(source, target, _texts(chosen, count, lambda batch: batch.corpus.ids))
    return Segments(
        with_lemmas(corpus, layers, splitting.keep_case) if splitting.lemmas else corpus,
        column("ids", np.int32),
        column("documents", np.int32),
        column("tokenising", np.uint8),
        column("editions", np.int64),
        tuple(
            Field(name, _field(chosen, count, name))
            for name in dict.fromkeys(each.name for batch, _ in chosen for each in batch.metadata)
        ),
        layers,
    )


def typed(side: Side) -> Texts:
    """Each row as its author wrote it."""
    if side.original is not None:
        return side.original
    return Speller(side.forms).texts(side.form_ids, side.lengths)


def _side(
    chosen: Chosen,
    count: int,
    name: SideName,
    title: str,
    splitting: Splitting,
    words: Corpus | None,
) -> Side:
    def tokens(batch: Segments) -> Coded:
        return batch.corpus.side(name).forms, batch.corpus.side(name).form_ids

    forms, form_ids, offsets = _coded(chosen, count, name, tokens)
    is_raw = any(batch.corpus.side(name).original is not None for batch, _ in chosen)
    original = (
        _texts(chosen, count, lambda batch: typed(batch.corpus.side(name))) if is_raw else None
    )
    if words is None:
        return Side.build(title, forms, form_ids, offsets, None, original, splitting.keep_case)
    known = words.side(name)
    word_of = dict(zip(known.forms, known.word_of_form.tolist(), strict=True))
    found = known.words, np.array([word_of[form] for form in forms], np.int32), known.counts
    return Side(title, tuple(forms), form_ids, offsets, *found, original)


def _layer(chosen: Chosen, count: int, side: SideName, name: str) -> Layer:
    def values(batch: Segments) -> Coded:
        for layer in batch.layers:
            if (layer.side, layer.name) == (side, name):
                return layer.values, layer.ids
        return [""], np.zeros_like(batch.corpus.side(side).form_ids)

    strings, ids, _ = _coded(chosen, count, side, values)
    return Layer(side, name, tuple(strings), ids)


def _coded(
    chosen: Chosen, count: int, side: SideName, coded: Callable[[Segments], Coded]
) -> tuple[list[str], Ids, Longs]:
    """The strings that the chosen tokens use, the number of each token's, and the rows' offsets."""
    parts = []
    for batch, choice in chosen:
        strings, ids = coded(batch)
        parts.append((strings, Ragged(ids, batch.corpus.side(side).offsets), choice))
    used, (ids, offsets) = merge_coded(parts, count)
    return used, ids, offsets


def _field(chosen: Chosen, count: int, name: str) -> Texts:
    values = _texts(chosen, count, lambda batch: dict(batch.metadata).get(name))
    assert values is not None
    return values


def _texts(chosen: Chosen, count: int, texts: Callable[[Segments], Texts | None]) -> Texts | None:
    """Rows of a batch that has no such texts are empty. None if no batch has them."""
    found = ((texts(batch), choice) for batch, choice in chosen)
    parts = [(own.offsets, [own.utf8], choice) for own, choice in found if own is not None]
    if not parts:
        return None
    offsets, (utf8,) = interleave(parts, count)
    return Texts(utf8, offsets)
