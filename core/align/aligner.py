"""Align a whole corpus with any model: set aside what cannot be aligned, and keep every row."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from typing import Final, cast

import numpy as np

from wordweft.core.align.alignment import Alignment, GrowingAlignment
from wordweft.core.align.known_pairs import KnownPairs, fingerprints
from wordweft.core.align.linking import align_pairs, decide
from wordweft.core.align.mismatch import mismatch_notices
from wordweft.core.align.model import Model, Trainer, TrainingData, no_rows
from wordweft.core.align.registry import MODELS
from wordweft.core.align.sampling import (
    memory_for_links,
    sample_notice,
    steps_below,
    training_rows,
)
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.memory import MARGIN, TOO_LARGE, fits_in_memory, release_memory, require_memory
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.ragged import shards
from wordweft.core.work import Work, portion

BATCH_TOKENS: Final = 1_500_000  # of the pairs that were not trained on, at a time


def align(data: TrainingData, excluded_rows: Longs | None = None) -> Work[Alignment]:
    """Train a model. Empty, over-long and excluded pairs are left out, and get no links.

    If memory is short it is trained on a sample, and aligns the other pairs as new text.
    """
    data = replace(data, settings=data.settings.completed())
    usable, notices = usable_pairs(data.corpus, data.settings, excluded_rows)
    if not usable.any():
        return replace(Alignment.empty(len(usable)), settings=data.settings, notices=notices)
    for count in _sizes_to_try(data):
        try:
            alignment = yield from _trained_on(count, data, usable)
        except MemoryError:  # an estimate fell short of a cap on address space
            continue
        if alignment:
            return replace(alignment, notices=notices + alignment.notices)
    job = f"Aligning {counted(int(usable.sum()), 'pair')}"
    require_memory(int(MARGIN * memory_to_train(data.only(usable))), job, TOO_LARGE)
    raise MemoryError


def align_new_text(
    corpus: Corpus,
    known: KnownPairs | None,
    trained: Alignment,
    settings: AlignSettings,
    threads: int | None = None,
    evidence: Evidence | None = None,
) -> Work[Alignment]:
    """Align `corpus` with the model that was `trained`, which does not change."""
    if trained.model is None:
        raise InputError("These links were made by another tool, so there is no model to use.")
    settings = settings.for_model_of(trained.settings)
    usable, notices = usable_pairs(corpus, settings)
    if not usable.any():
        return replace(Alignment.empty(len(usable)), settings=settings, notices=notices)
    matches = evidence.on(corpus) if evidence and evidence.trust else None
    work = align_pairs(corpus, usable, trained.model, settings.completed(), known, threads, matches)
    alignment = yield from portion(work, 0, 0.98)
    doubts = yield from portion(mismatch_notices(corpus, alignment.pair_scores), 0.98, 1)
    return replace(alignment, model=trained.model, notices=notices + doubts)


def memory_to_train(data: TrainingData) -> int:
    return trainer_of(data.settings.model).memory_needed(data)


def trainer_of(model: str) -> Trainer:
    """Imported on first use, so that a run loads no other model's kernels."""
    return cast(Trainer, import_module(f"wordweft.core.align.{MODELS[model].module}"))


def too_long(corpus: Corpus, settings: AlignSettings) -> Mask:
    """The pairs that would be aligned but for their length."""
    longest = np.maximum(corpus.source.lengths, corpus.target.lengths)
    return corpus.two_sided & (longest > settings.max_length)


def usable_pairs(
    corpus: Corpus, settings: AlignSettings, excluded_rows: Longs | None = None
) -> tuple[Mask, tuple[Notice, ...]]:
    over = too_long(corpus, settings)
    usable = corpus.two_sided & ~over
    usable[no_rows() if excluded_rows is None else excluded_rows] = False
    rows = tuple(np.flatnonzero(over).tolist())
    if not rows and not usable.any():
        raise InputError("No pair can be aligned: each has an empty side or is excluded.")
    text = (
        f"Over the limit of {counted(settings.max_length, 'token')} a side: no links for "
        f"{counted(len(rows), 'pair')}. Split the text into sentences (--documents), or raise the "
        "length limit (--max-length)."
    )
    return usable, (Notice(text, rows, needs_pairing=True),) if rows else ()


def _sizes_to_try(data: TrainingData) -> Iterator[int]:
    pairs = len(data.corpus)
    yield (most := min(data.settings.train_pairs or pairs, pairs))
    yield from steps_below(most)


def _trained_on(count: int, data: TrainingData, usable: Mask) -> Work[Alignment | None]:
    """By a model of so many pairs; or nothing, if there is no room for that."""
    is_whole = count == len(usable)
    rows = usable if is_whole else usable & training_rows(data, count)
    if not rows.any():
        raise InputError(f"None of the {counted(count, 'pair')} to train on can be aligned.")
    if not is_whole:
        job = f"Aligning {counted(len(usable), 'pair')}"
        require_memory(memory_for_links(data.corpus), job, TOO_LARGE)
    sample = data.only(rows)
    needed = memory_to_train(sample)
    if not is_whole:  # the sample's links, and later everyone's
        needed = max(needed, memory_for_links(sample.corpus) + memory_for_links(data.corpus))
    if not fits_in_memory(needed):
        return None
    share = 0.98 * 1.5 * count / (len(usable) + 0.5 * count)
    trained = yield from portion(trainer_of(data.settings.model).train(sample), 0, share)
    release_memory()
    if is_whole:
        deciding = decide(trained.decoded, rows, data.settings, data.threads)
        alignment = yield from portion(deciding, share, 0.995)
        checking = mismatch_notices(sample.corpus, alignment.pair_scores)
        notices = yield from portion(checking, 0.995, 1)
    else:
        deciding = decide(trained.decoded, rows[rows], data.settings, data.threads)
        words = sample.corpus.source.id_of, sample.corpus.target.id_of
        taught = yield from portion(deciding, share, share)
        known = KnownPairs.of(words, fingerprints(sample.corpus, words), taught)
        del sample
        alignment = yield from portion(
            _in_batches(data, usable, rows, trained.model, known), share, 1
        )
        notices = (sample_notice(count, len(usable), data.settings.train_pairs), *alignment.notices)
    return replace(
        alignment,
        model=trained.model,
        watched_rows=data.watched_rows[rows[data.watched_rows]],
        snapshots=trained.snapshots,
        notices=notices,
        trained_pairs=None if is_whole else count,
    )


def _in_batches(
    data: TrainingData, usable: Mask, trained_rows: Mask, model: Model, known: KnownPairs
) -> Work[Alignment]:
    """Every pair, by a model of some of them."""
    corpus, taught = data.corpus, known.alignment
    cells = int(1.02 * len(taught.chosen) / len(taught.pair_scores) * usable.sum())
    job = f"Keeping the links of {counted(len(corpus), 'pair')}"
    require_memory(GrowingAlignment.CELL_BYTES * cells, job, TOO_LARGE)
    growing = GrowingAlignment(data.settings)
    own_rows = np.where(trained_rows, np.cumsum(trained_rows) - 1, -1)
    for start, stop in shards(corpus.source.lengths + corpus.target.lengths + 1, BATCH_TOKENS):
        batch, share = corpus.between(start, stop), (start / len(corpus), stop / len(corpus))
        matches = data.matches and data.matches.take(np.arange(start, stop))
        how = model, data.settings, known, data.threads, matches, own_rows[start:stop]
        part = yield from portion(align_pairs(batch, usable[start:stop], *how), *share)
        checking = mismatch_notices(batch, part.pair_scores, start)
        growing.add(replace(part, notices=(yield from portion(checking, share[1], share[1]))))
    return growing.whole()
