"""Which segments of a document's revised version are those that it had before."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher

import numpy as np

from wordweft.core.arrays import Longs
from wordweft.core.ragged import Choice
from wordweft.core.text.editing import reworded
from wordweft.core.text.gathering import gathered
from wordweft.core.text.resplitting import changed
from wordweft.core.text.segments import BY_HAND, GIVEN, Segment, Segments
from wordweft.core.text.splitting import Splitting, with_own_boundaries
from wordweft.core.work import Progress, Work

ALIKE = 0.6  # of the characters of a pair that was mended, and not replaced
REACH = 10  # rows from where it would stand, within which a mended pair is looked for
STAGE = "Comparing the versions"


def revised(old: Segments, new: Segments, splitting: Splitting) -> Work[Segments]:
    """`new`, with the ids of the segments that `old` has too, and the tokens that the user made."""
    yield Progress(STAGE, 0)
    earlier = earlier_rows(old, new)
    yield from _match_mended(old, new, earlier)
    new = new.renumbered(np.where(earlier >= 0, old.ids[earlier], new.ids))
    by_hand = (earlier >= 0) & (old.tokenising[earlier] & BY_HAND > 0)
    if not by_hand.any():
        return new
    was = {int(old.ids[row]): old[row] for row in earlier[by_hand].tolist()}

    def keeping_own(segment: Segment) -> Segment:
        before = was[segment.id]
        for side in "source", "target":
            own = before.side(side)
            automatic = splitting.wording(side, own.text, bool(before.tokenising & GIVEN))
            segment = reworded(
                segment, side, with_own_boundaries(own, automatic, segment.side(side))
            )
        return segment._replace(tokenising=segment.tokenising | BY_HAND)

    parts = yield from changed(new, np.flatnonzero(by_hand), keeping_own, splitting)
    others = np.flatnonzero(~by_hand)
    return gathered([(new, Choice(others, others)), *parts], splitting, new.corpus)


def earlier_rows(old: Segments, new: Segments) -> Longs:
    """For each new row, the old row with the same text, or -1. Of twins, the label decides."""
    earlier = np.full(len(new), -1)
    before, after = _texts(old), _texts(new)
    if old.corpus.ids is not None and new.corpus.ids is not None:
        labels = old.corpus.label, new.corpus.label
        _match(
            earlier,
            len(old),
            lambda r: (labels[0](r), before[r]),
            lambda r: (labels[1](r), after[r]),
        )
    _match(earlier, len(old), before.__getitem__, after.__getitem__)
    return earlier


def _texts(batch: Segments) -> list[str]:
    source, target = batch.corpus.sides
    return [f"{source.text(row)}\n{target.text(row)}" for row in range(len(batch))]


def _match(
    earlier: Longs, count: int, old: Callable[[int], Hashable], new: Callable[[int], Hashable]
) -> None:
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for row in np.setdiff1d(np.arange(count), earlier).tolist():
        waiting[old(row)].append(row)
    for row in np.flatnonzero(earlier < 0).tolist():
        if twins := waiting.get(new(row)):
            earlier[row] = twins.popleft()


def _match_mended(old: Segments, new: Segments, earlier: Longs) -> Work[None]:
    """Each row that is left takes the likeliest old one near its place, if that is alike enough."""
    free = set(np.setdiff1d(np.arange(len(old)), earlier).tolist())
    before, after, shift = _texts(old), _texts(new), 0
    for row in range(len(new) if free else 0):
        if earlier[row] < 0:
            yield Progress(STAGE, row / len(new))
            near = sorted(range(-REACH, REACH + 1), key=abs)
            rows = [row + shift + step for step in near if row + shift + step in free]
            likeness = [_likeness(before[other], after[row]) for other in rows]
            if max(likeness, default=0) >= ALIKE:
                free.remove(best := rows[int(np.argmax(likeness))])
                earlier[row] = best
        if earlier[row] >= 0:
            shift = int(earlier[row]) - row


def _likeness(old: str, new: str) -> float:
    """By words; or by characters, where there are few spaces. One side unchanged is enough."""
    sides = zip(old.split("\n"), new.split("\n"), strict=True)
    a, b = (text.split() if old.count(" ") > 10 else list(text) for text in (old, new))
    likeness = SequenceMatcher(None, a, b, autojunk=False).ratio()
    return max(likeness, ALIKE * any(before == after != "" for before, after in sides))
