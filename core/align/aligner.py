"""Align a whole corpus with any model: set aside what cannot be aligned, and keep every row."""

from dataclasses import replace
from importlib import import_module
from typing import cast

import numpy as np

from wordweft.core.align.alignment import Alignment
from wordweft.core.align.known_pairs import recall_known_pairs
from wordweft.core.align.mismatch import find_mismatches, mismatch_notice
from wordweft.core.align.model import Decoded, Trainer, TrainingData, guided, no_rows
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.links.symmetrise import symmetrise
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import Work, portion


def align(data: TrainingData, excluded_rows: Longs | None = None) -> Work[Alignment]:
    """Train a model. Empty, over-long and excluded pairs are left out, and get no links."""
    settings = data.settings.completed()
    usable, notices = usable_pairs(data.corpus, settings, excluded_rows)
    if not usable.any():
        return replace(Alignment.empty(len(usable)), settings=settings, notices=notices)
    number_among_usable = np.cumsum(usable) - 1
    pins = np.flatnonzero(usable[data.pinned_rows])
    watched_rows = data.watched_rows[usable[data.watched_rows]]
    data = replace(
        data,
        corpus=data.corpus.only(usable),
        settings=settings,
        pinned_rows=number_among_usable[data.pinned_rows[pins]],
        pinned=data.pinned.take(pins),
        watched_rows=number_among_usable[watched_rows],
        matches=data.matches and data.matches.take(np.flatnonzero(usable)),
    )
    trainer = trainer_of(settings.model)
    require_memory(
        trainer.memory_needed(data),
        f"Aligning {counted(len(data.corpus), 'pair')}",
        "Close other programs, or train on a part and align the rest with that model.",
    )
    trained = yield from portion(trainer.train(data), 0, 0.98)
    alignment = yield from portion(
        _decide(data.corpus, trained.decoded, usable, settings, data.threads), 0.98, 1
    )
    return replace(
        alignment,
        model=trained.model,
        watched_rows=watched_rows,
        snapshots=trained.snapshots,
        notices=notices + alignment.notices,
    )


def align_new_text(
    corpus: Corpus,
    known: Corpus | None,
    trained: Alignment,
    settings: AlignSettings,
    threads: int | None = None,
    evidence: Evidence | None = None,
) -> Work[Alignment]:
    """Align `corpus` with the model that was `trained` on `known`, which does not change."""
    if trained.model is None:
        raise InputError("These links were made by another tool, so there is no model to use.")
    settings = replace(settings, model=trained.settings.model, schedule=trained.settings.schedule)
    usable, notices = usable_pairs(corpus, settings)
    if not usable.any():
        return replace(Alignment.empty(len(usable)), settings=settings, notices=notices)
    corpus = corpus.only(usable)
    decoded = yield from portion(trained.model.align(corpus, threads), 0, 0.9)
    if (model := guided(trained.model, evidence, corpus)) is not trained.model:
        better = yield from portion(model.align(corpus, threads), 0.9, 0.9)
        decoded = replace(decoded, candidates=better.candidates)  # the scores stay the counts'
    if known is not None:
        decoded = recall_known_pairs(corpus, decoded, known, trained)
    alignment = yield from portion(
        _decide(corpus, decoded, usable, settings.completed(), threads), 0.9, 1
    )
    return replace(alignment, model=trained.model, notices=notices + alignment.notices)


def resymmetrise(
    alignment: Alignment, method: str | None, threshold: float, threads: int | None = None
) -> Work[Alignment]:
    """Choose the links anew from the same training."""
    settings = replace(alignment.settings, symmetrise=method, threshold=threshold).completed()
    chosen = yield from symmetrise(alignment.candidates, settings.method, threshold, threads)
    return replace(alignment, settings=settings, chosen=chosen)


def trainer_of(model: str) -> Trainer:
    """Imported on first use, so that a run loads no other model's kernels."""
    return cast(Trainer, import_module(f"wordweft.core.align.{MODELS[model].module}"))


def too_long(corpus: Corpus, settings: AlignSettings) -> Mask:
    """The pairs that would be aligned but for their length."""
    longest = np.maximum(corpus.source.lengths, corpus.target.lengths)
    return corpus.two_sided & (longest > settings.max_length)


def _decide(
    corpus: Corpus, decoded: Decoded, usable: Mask, settings: AlignSettings, threads: int | None
) -> Work[Alignment]:
    """`corpus` and `evidence` hold just the usable pairs."""
    candidates = decoded.candidates.spread(usable)
    scores = np.full(len(usable), np.nan, np.float32)
    scores[usable] = decoded.pair_scores
    lifts = np.full((len(usable), 2), np.nan, np.float16)
    lifts[usable] = decoded.log_lifts
    stretches = yield from portion(find_mismatches(corpus, decoded.pair_scores), 0, 0.2)
    notices = tuple(mismatch_notice(stretch, np.flatnonzero(usable)) for stretch in stretches)
    choosing = symmetrise(candidates, settings.method, settings.threshold, threads)
    chosen = yield from portion(choosing, 0.2, 1)
    return Alignment(settings, candidates, chosen, scores, notices=notices, log_lifts=lifts)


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
