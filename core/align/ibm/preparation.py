"""Lay out the training data for one direction's EM."""

from functools import partial

import numpy as np

from wordweft.core.align.ibm.batches import IndexedBatch, batch_of, in_batches
from wordweft.core.align.ibm.cooccurrence import cooccurring
from wordweft.core.align.ibm.em import DirectionData
from wordweft.core.align.ibm.smoothing import PLAIN, SMOOTHED, Smoothing
from wordweft.core.align.ibm.translation import Translation
from wordweft.core.align.model import TrainingData
from wordweft.core.arrays import Doubles, Ids, Longs, Mask
from wordweft.core.links.links import POSSIBLE
from wordweft.core.ragged import Ragged
from wordweft.core.work import Progress, Work, in_order, portion

HOLD_OUT_FROM = 500  # pairs; a smaller corpus needs them all
HOLD_OUT_ONE_IN = 50
MOST_HELD_OUT = 1000
ENTRY_COUNT = 3.0  # a dictionary entry counts as this many links
LINK_COUNT = 1.5  # and a checked link as fewer: it may be the model's own error, approved


def smoothing_of(data: TrainingData) -> Smoothing:
    return SMOOTHED if data.settings.smoothing else PLAIN


def held_out_rows(data: TrainingData) -> Mask:
    """Pairs at even steps through the corpus. Plain EM holds nothing out."""
    pairs = len(data.corpus)
    held_out = np.zeros(pairs, np.bool_)
    if data.settings.smoothing and pairs >= HOLD_OUT_FROM:
        step = max(HOLD_OUT_ONE_IN, pairs // MOST_HELD_OUT)
        held_out[step - 1 :: step] = True
        held_out[data.pinned_rows[data.pinned.lengths > 0]] = False
    return held_out


def prepare(data: TrainingData, reverse: bool) -> Work[tuple[DirectionData, Translation]]:
    """The direction's data, and the uniform t that it starts from."""
    corpus = data.corpus.swapped() if reverse else data.corpus
    source, target = corpus.source.sentences, corpus.target.sentences
    met = yield from portion(cooccurring(corpus, data.threads), 0, 0.5)
    t = Translation.uniform(*met, len(corpus.target.words))

    held_out = held_out_rows(data)
    batches = in_batches(source, target, np.flatnonzero(~held_out))
    batches += in_batches(source, target, np.flatnonzero(held_out))
    shards = []
    for shard in in_order(partial(_shard, t, source, target, held_out), batches, data.threads):
        shards.append(shard)
        yield Progress("Pairing words", 0.5 + 0.5 * len(shards) / len(batches))

    sources, targets, counts = _given_words(data)
    slots = _slots_of(t, targets, sources) if reverse else _slots_of(t, sources, targets)
    given = slots[slots >= 0], counts[slots >= 0]
    return DirectionData(shards, *given, smoothing_of(data), data.threads), t


def _shard(
    t: Translation, source: Ragged, target: Ragged, held_out: Mask, rows: Longs
) -> IndexedBatch:
    batch = batch_of(source, target, rows)
    return IndexedBatch(batch, t.slots(batch), bool(held_out[rows[0]]))


def _given_words(data: TrainingData) -> tuple[Ids, Ids, Doubles]:
    """The source word, target word and count of each dictionary entry and sure checked link.

    The links of one token share its count, or a linked phrase would outweigh all else.
    """
    source, target = data.corpus.source, data.corpus.target
    pinned = data.pinned.where(data.pinned.flags & POSSIBLE == 0)
    entries = [
        (source.id_of[word], target.id_of[translation])
        for word, translation in dict.fromkeys(data.dictionary)
        if word in source.id_of and translation in target.id_of
    ]
    listed = np.array(entries, np.int32).reshape(-1, 2)
    rows = data.pinned_rows[pinned.rows()]
    tokens = source.offsets[rows] + pinned.source, target.offsets[rows] + pinned.target
    fertilities = np.maximum(*(np.bincount(side)[side] for side in tokens))
    return (
        np.append(listed[:, 0], source.word_ids[tokens[0]]),
        np.append(listed[:, 1], target.word_ids[tokens[1]]),
        np.append(np.full(len(listed), ENTRY_COUNT), LINK_COUNT / fertilities),
    )


def _slots_of(t: Translation, sources: Ids, targets: Ids) -> Ids:
    """The slot of each word pair, or -1 if the two never meet in the corpus."""
    offsets = np.arange(len(sources) + 1)
    one_word_pairs = batch_of(Ragged(sources, offsets), Ragged(targets, offsets), offsets[:-1])
    return t.slots(one_word_pairs)[1::2]
