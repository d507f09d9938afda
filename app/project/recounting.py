"""The lexicon of a large text, from the counts that a run keeps and the rows that differ.

A run keeps the counts of the text's largest batch, by its own links. Neither ever changes, so the
counts need no updating: edits, corrections and a sub-corpus are laid over them at each reading.
"""

import zlib
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from wordweft.app.project.alignments import Aligned, BatchCounts
from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.core.arrays import Longs, Mask
from wordweft.core.lexicon.counting import count_pairs, summed
from wordweft.core.lexicon.entries import Lexicon, build_lexicon
from wordweft.core.lexicon.pair_counts import PairCounts
from wordweft.core.ragged import Selection
from wordweft.core.text.segments import Segments, turned_editions
from wordweft.core.text.text import Text
from wordweft.core.work import Work, portion

_unsaved = WeakKeyDictionary[Aligned, BatchCounts]()  # for links that came with none that fit


def lexicon_of(project: Project) -> Work[Lexicon]:
    """What `build_lexicon` would give, without gathering the text or reading every link."""
    links = project.counted_links
    if not (overlay := project.text.overlay):
        return (yield from build_lexicon(project.corpus, links))
    counts = yield from portion(_in_largest_batch(project, overlay.rows), 0, 0.8)
    others = np.flatnonzero(overlay.rows < 0)
    rows = np.flatnonzero(links.pairs[others])
    counting = count_pairs(overlay.rest, links.holding, Selection(rows, others[rows]))
    added = (yield from portion(counting, 0.8, 1)).renumbered(*overlay.rest_words)
    words = [side.word_of_form for side in overlay.words.sides]
    return Lexicon.of(overlay.words, [added, *(each.renumbered(*words) for each in counts)])


def with_counts(text: Text, run: Run, threads: int | None = None) -> Work[Run]:
    """The run with counts to be saved, so that its lexicon is at hand as soon as it is opened."""
    if not text.overlay:
        return run
    first, *later = run.links.parts
    parts = replace(first, counts=(yield from _batch_counts(text, run, threads))), *later
    return replace(run, links=replace(run.links, parts=parts))


def _in_largest_batch(project: Project, own: Longs) -> Work[list[PairCounts]]:
    """What adds up to the counts of its rows. `own` has each row's place in it, or -1."""
    text, links, run = project.text, project.counted_links, project.require_run()
    waiting, counts = links.pairs & (own >= 0), []
    if 2 * np.count_nonzero(waiting) > len(text.largest):  # fewer are sooner counted than the rest
        kept = yield from portion(_batch_counts(text, run), 0, 0.8)
        same = waiting & kept.rows[own] & project.own_links.in_first_part
        same[list(links.corrections)] = False
        gone = kept.rows.copy()
        gone[own[same]] = waiting[same] = False
        lost = yield from portion(_by_first_part(text, run, gone), 0.8, 0.9)
        counts = [kept.pairs.swapped() if run.links.turned else kept.pairs, -lost]
    places = np.flatnonzero(waiting)
    counting = count_pairs(text.largest.corpus, links.holding, Selection(own[places], places))
    return [*counts, (yield from portion(counting, 0.9 * bool(counts), 1))]


def _batch_counts(text: Text, run: Run, threads: int | None = None) -> Work[BatchCounts]:
    part, basis = run.links.parts[0], _basis(text.largest, run)
    for kept in part.counts, _unsaved.get(part):
        if kept and kept.basis == basis:
            return kept
    first, alone = _first_part(run), Text.of(text.largest, text.splitting)
    rows = first.aligned(alone) & first.links.on(alone).in_first_part
    pairs = yield from _by_first_part(text, run, rows, threads)
    pairs = summed([pairs.swapped() if run.links.turned else pairs])
    kept = _unsaved[part] = BatchCounts(basis, rows, pairs)
    return kept


def _by_first_part(
    text: Text, run: Run, rows: Mask, threads: int | None = None
) -> Work[PairCounts]:
    """Rows of the largest batch, whether or not the text still has them."""
    view = _first_part(run).links.on(Text.of(text.largest, text.splitting))
    chosen = np.flatnonzero(rows)
    return count_pairs(text.largest.corpus, view.holding, Selection(chosen, chosen), threads)


def _first_part(run: Run) -> Run:
    return replace(run, links=replace(run.links, parts=run.links.parts[:1]))


def _basis(batch: Segments, run: Run) -> tuple[int, ...]:
    """Checksums of the tokens, the forms' numbers and the links, with the run's order of sides."""
    editions, sides = batch.editions, batch.corpus.sides
    if run.links.turned:
        editions, sides = turned_editions(editions), sides[::-1]
    forms = ("\n".join(side.forms).encode() for side in sides)
    links = np.packbits(run.trained.chosen).data, run.trained.candidates.offsets.data
    return (zlib.crc32(editions.data), *map(zlib.crc32, forms), *map(zlib.crc32, links))
