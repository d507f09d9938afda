"""Align with an encoder's help. The counts alone go first, and their links guide it.

They say which pairs are worth encoding, teach the metric, and show how far to trust the encoder.
The pair scores and perplexities stay theirs: the encoder finds partners in any two sentences.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, TypeVar

import numpy as np

from wordweft.core.align.active_learning import teaching_values
from wordweft.core.align.aligner import align, align_new_text, usable_pairs
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import TrainingData, no_rows
from wordweft.core.align.settings import AlignSettings
from wordweft.core.align.trust import Trust, sure_links, trust_in
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.encoder import matching, models
from wordweft.core.encoder.evidence import TRUST_NOTICE, Batch, Evidence, Matches, keys_of
from wordweft.core.encoder.network import load, usable_threads
from wordweft.core.links.links import Links
from wordweft.core.memory import require_memory
from wordweft.core.messages import Notice, counted
from wordweft.core.ragged import Texts, offsets_of
from wordweft.core.work import Progress, Work, in_order, observed, portion, waiting

T = TypeVar("T")
STAGE: Final = "Encoding"
SAMPLE_LETTERS: Final = 150_000  # the metric is learned from this much text, which stays in memory
SLOWER: Final = 250  # how many times as long a pair takes to encode as to align


def align_with_encoder(
    data: TrainingData, excluded_rows: Longs, earlier: Sequence[Evidence]
) -> Work[tuple[Alignment, Evidence | None]]:
    """No pair that an `earlier` run encoded is encoded again, and then no encoder is needed."""
    name = yield from portion(models.named(data.settings.completed().encoder or ""), 0, 0)
    corpus, settings = data.corpus, replace(data.settings, encoder=name).completed()
    data, evidence = replace(data, settings=settings), evidence_of(name, earlier)
    usable, is_here = usable_pairs(corpus, settings, excluded_rows)[0], bool(models.find(name))
    lacking = yield from waiting("Preparing", 0, partial(unencoded, corpus, usable, evidence))
    wanted = affordable(settings, len(lacking), int(usable.sum())) if is_here or not evidence else 0
    if wanted:
        require_memory(
            memory_to_encode(wanted), "Encoding", "Close other programs, or encode less."
        )
    step = 1 / (2 + SLOWER * wanted / max(usable.sum(), 1))

    plain = replace(data, settings=replace(settings, encoder=None), watched_rows=no_rows())
    alone = yield from portion(align(plain, excluded_rows), 0, step)
    sure = yield from waiting(STAGE, step, partial(sure_links, alone.candidates))
    if wanted:
        rows = yield from portion(most_doubtful(corpus, alone, lacking, wanted), step, step)
        encoding = _encode(name, evidence, corpus, rows, sure, data.threads)
        evidence = yield from portion(encoding, step, 1 - step)
    if evidence is None:  # no pair can be aligned
        return replace(alone, settings=settings), None

    matches = yield from waiting(STAGE, 1 - step, lambda: evidence.on(corpus))
    trust = yield from waiting(STAGE, 1 - step, partial(trust_in, matches.matches, corpus, sure))
    guided = replace(data, matches=matches._replace(trust=trust.weight) if trust.weight else None)
    work = observed(align(guided, excluded_rows), lambda p: Progress("Aligning", p.fraction))
    alignment = yield from portion(work, 1 - step, 1)
    encoded = int((evidence.covers(corpus) & usable).sum())
    notice = _told(settings, trust, encoded, int(usable.sum()), is_here)
    alignment = replace(
        alignment,
        pair_scores=alone.pair_scores,
        log_lifts=alone.log_lifts,
        notices=(notice, *alone.notices),
    )
    return alignment, replace(evidence, encoder=name, trust=trust.weight)


def for_new_text(
    corpus: Corpus,
    settings: AlignSettings,
    trained: Alignment,
    known: Evidence,
    threads: int | None,
) -> Work[tuple[Evidence, tuple[Notice, ...]]]:
    """The evidence of a model's training, and for these pairs if the same encoder is here."""
    usable = usable_pairs(corpus, settings)[0]
    rows = unencoded(corpus, usable, known)
    if not (wanted := affordable(settings, len(rows), int(usable.sum()))):
        return known, ()
    if not models.find(known.encoder):
        notice = Notice(
            f"The model was trained with {models.title_of(known.encoder)}, which is not on this "
            "computer, so the counts alone aligned the new pairs."
        )
        return known, (notice,)
    if wanted < len(rows):
        alone = yield from portion(align_new_text(corpus, None, trained, settings, threads), 0, 0)
        rows = yield from portion(most_doubtful(corpus, alone, rows, wanted), 0, 0)
    return (yield from _encode(known.encoder, known, corpus, rows, None, threads)), ()


def evidence_of(name: str, earlier: Sequence[Evidence | None]) -> Evidence | None:
    digest = models.digest_of(name)
    return next(
        (each for each in earlier if each and models.digest_of(each.encoder) == digest), None
    )


def unencoded(corpus: Corpus, usable: Mask, evidence: Evidence | None) -> Longs:
    return np.flatnonzero(usable if evidence is None else usable & ~evidence.covers(corpus))


def affordable(settings: AlignSettings, lacking: int, pairs: int) -> int:
    """How many more to encode. Those that are encoded already count against the budget."""
    budget = min(settings.encoder_budget or pairs, pairs)
    return max(budget - (pairs - lacking), 0)


def memory_to_encode(pairs: int) -> int:
    """The network and the sample's vectors, and a few copies of each pair's matches."""
    return 700_000_000 + 6000 * pairs if pairs else 0


def most_doubtful(corpus: Corpus, alone: Alignment, rows: Longs, count: int) -> Work[Longs]:
    """Those that teach the counts most. Their text breaks a tie, never their place."""
    if count >= len(rows):
        return rows
    values = yield from teaching_values(corpus, alone.candidates, no_rows(), alone.pair_scores)
    keys = keys_of(corpus)[rows]
    ranked = np.lexsort((keys, -np.nan_to_num(values[rows], nan=np.inf)))
    firsts = np.sort(np.unique(keys[ranked], return_index=True)[1])
    return rows[ranked[firsts[:count]]]


def _encode(
    name: str,
    evidence: Evidence | None,
    corpus: Corpus,
    rows: Longs,
    sure: Links | None,
    threads: int | None,
) -> Work[Evidence]:
    """A sample goes first. If it shows that the encoder is of no use, the rest is spared."""
    network = yield from portion(load(name), 0, 0)
    threads, keys = usable_threads(threads), keys_of(corpus)
    rows = rows[np.unique(keys[rows], return_index=True)[1]]  # each text once, and shuffled
    letters = letters_in(corpus)
    done, total = 0, letters[rows].sum()
    encode = partial(matching.encode_pairs, network, corpus)

    def reported(parts: list[Longs], results: Iterator[T]) -> Work[list[T]]:
        nonlocal done
        found: list[T] = []
        for part in parts:
            found.append((yield from waiting(STAGE, done / total, partial(next, results))))
            done += letters[part].sum()
        return found

    def with_batch(base: Evidence, parts: list[Longs], found: list[Matches]) -> Evidence:
        batch = Batch(keys[np.concatenate(parts)], Matches.joined(found))
        return replace(base, batches=(*base.batches, batch))

    if evidence is None:
        assert sure is not None
        size = int(np.searchsorted(letters[rows].cumsum(), SAMPLE_LETTERS)) + 1
        parts, rows = matching.portions(corpus, rows[:size]), rows[size:]
        sample = yield from reported(parts, in_order(encode, parts, threads))
        links = [sure[row] for row in np.concatenate(parts).tolist()]
        learn = partial(matching.learn_metric, network, [p for s in sample for p in s], links)
        metric = yield from waiting(STAGE, done / total, learn)
        matched = in_order(partial(matching.match, network, metric), sample, threads)
        found = yield from waiting(STAGE, done / total, lambda: list(matched))
        evidence = with_batch(Evidence(name, metric), parts, found)
        del sample, learn
    if len(rows) and sure is not None:
        so_far = yield from waiting(STAGE, done / total, partial(evidence.on, corpus))
        rows = no_rows() if trust_in(so_far.matches, corpus, sure).is_hopeless else rows
    if len(rows):
        parts, metric = matching.portions(corpus, rows), evidence.metric
        matched = in_order(lambda own: matching.match(network, metric, encode(own)), parts, threads)
        evidence = with_batch(evidence, parts, (yield from reported(parts, matched)))
    return evidence


def letters_in(corpus: Corpus) -> Longs:
    """Each pair's size in bytes, which follows its subwords better than its tokens do."""
    letters = np.zeros(len(corpus), np.int64)
    for side in corpus.sides:
        sizes = np.diff(Texts.of(side.forms).offsets) + 1
        letters += np.diff(offsets_of(sizes[side.form_ids])[side.offsets])
    return letters


def _told(settings: AlignSettings, trust: Trust, encoded: int, pairs: int, is_here: bool) -> Notice:
    name = models.title_of(settings.encoder or "")
    text = f"{TRUST_NOTICE}{name}, was trusted {trust.weight:.0%}."
    if not trust.weight:
        return Notice(f"{text} It seems not to know these languages, so Weft aligned alone.")
    if encoded == pairs:
        return Notice(f"{text} It has read every pair.")
    text = f"{text} It has read {encoded:,} of {counted(pairs, 'pair')}"
    if not is_here and affordable(settings, pairs - encoded, pairs):
        return Notice(f"{text}, and is not on this computer to read more.")
    return Notice(f"{text}, those that were most in doubt.")
