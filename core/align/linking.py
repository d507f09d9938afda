"""From a trained model to the links of some pairs."""

from dataclasses import replace
from typing import cast

import numpy as np

from wordweft.core.align.alignment import Alignment
from wordweft.core.align.known_pairs import KnownPairs
from wordweft.core.align.model import Decoded, GuidedModel, Model
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder.evidence import TrustedMatches
from wordweft.core.links.symmetrise import symmetrise
from wordweft.core.ragged import Selection
from wordweft.core.work import Work, portion


def align_pairs(
    corpus: Corpus,
    usable: Mask,
    model: Model,
    settings: AlignSettings,
    known: KnownPairs | None = None,
    threads: int | None = None,
    matches: TrustedMatches | None = None,
    own_rows: Longs | None = None,
) -> Work[Alignment]:
    """The usable pairs, each by itself: its links do not depend on the others.

    `own_rows` gives a pair's very row among the `known`, or -1, since equal pairs may differ there.
    """
    twins = known.rows_of(corpus) if known else np.full(len(corpus), -1)
    twins = twins if own_rows is None else np.where(own_rows < 0, twins, own_rows)
    fresh, recalled = usable & (twins < 0), np.flatnonzero(usable & (twins >= 0))
    alignment = replace(Alignment.empty(len(corpus)), settings=settings)
    if fresh.any():
        pairs, share = corpus.only(fresh), 0.45 if matches else 0.9
        decoded = yield from portion(model.align(pairs, threads), 0, share)
        if matches:
            guided = cast(GuidedModel, model).given(matches.take(np.flatnonzero(fresh)))
            better = yield from portion(guided.align(pairs, threads), share, 0.9)
            decoded = replace(decoded, candidates=better.candidates)  # the scores stay the counts'
        alignment = yield from portion(decide(decoded, fresh, settings, threads), 0.9, 1)
    if known is None or not len(recalled):
        return alignment
    others = np.flatnonzero(fresh)
    trained = known.alignment.take(twins[recalled]), Selection(np.arange(len(recalled)), recalled)
    parts = [(alignment, Selection(others, others))] * bool(len(others)) + [trained]
    return replace(Alignment.gathered(parts, len(corpus)), settings=settings)


def decide(
    decoded: Decoded, rows: Mask, settings: AlignSettings, threads: int | None
) -> Work[Alignment]:
    """`decoded` holds just those rows."""
    candidates = decoded.candidates.spread(rows)
    scores = np.full(len(rows), np.nan, np.float32)
    scores[rows] = decoded.pair_scores
    lifts = np.full((len(rows), 2), np.nan, np.float16)
    lifts[rows] = decoded.log_lifts
    chosen = yield from symmetrise(candidates, settings.method, settings.threshold, threads)
    return Alignment(settings, candidates, chosen, scores, log_lifts=lifts)


def resymmetrise(
    alignment: Alignment, method: str | None, threshold: float, threads: int | None = None
) -> Work[Alignment]:
    """Choose the links anew from the same training."""
    settings = replace(alignment.settings, symmetrise=method, threshold=threshold).completed()
    chosen = yield from symmetrise(alignment.candidates, settings.method, threshold, threads)
    return replace(alignment, settings=settings, chosen=chosen)
