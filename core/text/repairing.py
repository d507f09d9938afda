"""A whole document with other boundaries between its pairs. Unchanged pairs stay as they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from wordweft.core.corpus.annotations import PAIRING, Field
from wordweft.core.ragged import Selection, Texts
from wordweft.core.text.beads import Cut, Stretch, recut
from wordweft.core.text.gathering import gathered
from wordweft.core.text.resplitting import ROWS_PER_BATCH
from wordweft.core.text.segments import Segment, Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.work import Progress, Work


def repaired(
    old: Segments,
    rows: Sequence[Segment],
    cuts: Sequence[Cut],
    values: Sequence[str],
    new_ids: Iterator[int],
    splitting: Splitting,
) -> Work[tuple[Segments, list[Stretch]]]:
    """`rows` are those of `old`, and `values` say how sure the pair after each cut is."""
    before = old.cuts()
    said, stretches, made = list[str](), [], []
    kept, kept_places = [], []
    for olds, news in _runs(before, cuts):
        if len(olds) == 1 >= len(news):
            kept.append(olds.start)
            kept_places.append(len(said))
        else:
            stretches.append(Stretch(olds, range(len(said), len(said) + len(news))))
            source, target = before[olds.start]
            own = [(s - source, t - target) for s, t in cuts[news.start : news.stop + 1]]
            made.append(recut(rows[olds.start : olds.stop], own, new_ids))
        said += values[news.start : news.stop] or [""]
    parts = [(old, Selection(np.array(kept, np.int64), np.array(kept_places, np.int64)))]
    places, segments = np.setdiff1d(np.arange(len(said)), kept_places), chain(*made)
    for start in range(0, len(places), ROWS_PER_BATCH):
        yield Progress("Making the pairs", start / len(places))
        batch = Segments.of(list(islice(segments, ROWS_PER_BATCH)), splitting, old.corpus)
        parts.append((batch, Selection(np.arange(len(batch)), places[start : start + len(batch)])))
    new = gathered(parts, splitting, old.corpus)
    fields = dict(new.metadata) | {PAIRING: Texts.of(said)}
    return replace(new, metadata=tuple(Field(*each) for each in fields.items())), stretches


def _runs(old: Sequence[Cut], new: Sequence[Cut]) -> Iterator[tuple[range, range]]:
    """The old rows and the new from each cut that both have to the next. A blank row has no new."""
    row = place = 0
    while row < len(old) - 1:
        a, b = row + 1, place + (old[row] != old[row + 1])
        while old[a] != new[b]:
            a, b = (a + 1, b) if sum(old[a]) <= sum(new[b]) else (a, b + 1)
        yield range(row, a), range(place, b)
        row, place = a, b
