"""Which segments of a document's revised version are those that it had before."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.annotations import CERTAIN, FIXED_BY_USER
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.hashing import Hashes, combined, text_hashes
from wordweft.core.ragged import Selection
from wordweft.core.text.beads import with_pairing
from wordweft.core.text.departures import Departure, run_together
from wordweft.core.text.editing import reworded
from wordweft.core.text.gathering import gathered, typed
from wordweft.core.text.resplitting import with_changed
from wordweft.core.text.segments import BY_HAND, GIVEN, Segment, Segments
from wordweft.core.text.splitting import Splitting, with_own_boundaries
from wordweft.core.work import Progress, Work

ALIKE = 0.6  # of the characters of a pair that was mended, and not replaced
SURELY = 0.9  # then the others need not be looked at
REACH = 10  # rows from where it would stand, within which a mended pair is looked for
REPLACED = -2  # in place of an earlier row: the user had made something else of it
STAGE = "Comparing the versions"


class Revised(NamedTuple):
    segments: Segments
    read_ids: Ids  # of each row of the file; one that the user had replaced has no segment
    standing: tuple[Departure, ...]
    mended: list[int]  # segments whose text the file has changed
    overruled: list[int]  # segments that the user had changed, and the file has too


def revised(
    old: Segments, new: Segments, departures: Sequence[Departure], splitting: Splitting
) -> Work[Revised]:
    """`new`, with the ids of the segments that `old` has too, and what the user made of them."""
    yield Progress(STAGE, 0)
    earlier = earlier_rows(old, new)
    row_of = dict(zip(old.ids.tolist(), range(len(old)), strict=True)) if departures else {}
    standing = _standing(departures, old, new, earlier)
    own = {row_of[id]: min(rows, default=-1) for each, rows in standing for id in each.ids}
    earlier[[row for _, rows in standing for row in rows]] = REPLACED
    found = set(old.ids[earlier[earlier >= 0]].tolist())
    fixed = np.isin(earlier, np.flatnonzero(old.confidences == CERTAIN))
    yield from match_mended(old, new, earlier, own.keys())
    ids = new.ids.copy()
    ids[earlier >= 0] = old.ids[earlier[earlier >= 0]]
    segments = yield from _with_own_tokens(old, new.renumbered(ids), earlier, splitting)
    fix = partial(with_pairing, value=FIXED_BY_USER)
    segments = yield from with_changed(segments, fixed, fix, splitting)
    if standing:
        segments = _woven(old, segments, earlier, own, splitting)
    theirs = {id for each in departures for id in _by_the_user(each, old, row_of)}
    theirs.update(old.ids[old.confidences == CERTAIN].tolist())
    overruled = sorted(theirs - found - {id for each, _ in standing for id in each.ids})
    mended = sorted(set(ids[earlier >= 0].tolist()) - found)
    return Revised(segments, ids, tuple(each for each, _ in standing), mended, overruled)


def earlier_rows(old: Segments, new: Segments) -> Longs:
    """For each new row, the old row with the same text, or -1.

    Of twins the label decides, or else the neighbours, or else the order.
    """
    texts = [combined(*(text_hashes(typed(s)) for s in each.corpus.sides)) for each in (old, new)]
    labels = (each.corpus.ids for each in (old, new))
    return equal_rows(texts, [text_hashes(each) for each in labels if each is not None])


def equal_rows(texts: Sequence[Hashes], labels: Sequence[Hashes]) -> Longs:
    """The same by hashes, of the old rows and the new. Labels count only if both have them."""
    earlier = np.full(len(texts[1]), -1)
    if len(labels) == 2:
        _match(earlier, *map(combined, texts, labels))
    for shifts in (-1, 0, 1), (-1, 0), (0, 1), (0,):
        _match(earlier, *(combined(*(np.roll(each, n) for n in shifts)) for each in texts))
    return earlier


def _standing(
    departures: Sequence[Departure], old: Segments, new: Segments, earlier: Longs
) -> list[tuple[Departure, list[int]]]:
    """Those where the file is as it was, each with the new rows that it replaces."""
    if not departures:
        return []
    free: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row in np.flatnonzero(earlier < 0)[::-1].tolist():
        free[pair_in(new, row)].append(row)
    matched = np.flatnonzero(earlier >= 0)
    twins = dict(zip(old.ids[earlier[matched]].tolist(), matched.tolist(), strict=True))
    standing = []
    for each in departures:
        # A pair that the user changed and changed back reads as the file has it.
        rows = [twins[id] for id in each.ids if id in twins]
        wanted, same = Counter(each.read), Counter(pair_in(new, row) for row in rows)
        rest = wanted - same
        if same <= wanted and all(len(free[pair]) >= times for pair, times in rest.items()):
            standing.append((each, rows + [free[pair].pop() for pair in rest.elements()]))
    return standing


def _by_the_user(departure: Departure, old: Segments, row_of: dict[int, int]) -> Sequence[int]:
    """Its segments, less those that pairing again made and the user did not retype."""
    own = run_together(pair_in(old, row_of[id]) for id in departure.ids)
    if own != run_together(departure.read):
        return departure.ids
    return [id for id in departure.ids if not np.isfinite(old.confidences[row_of[id]])]


def _woven(
    old: Segments, new: Segments, earlier: Longs, own: dict[int, int], splitting: Splitting
) -> Segments:
    """With the user's `own` rows at those new rows; at -1, after the row that they followed."""
    kept, theirs = np.flatnonzero(earlier != REPLACED), np.array(sorted(own), np.int64)
    places = np.full(len(old) + 1, -1)  # of each old row, and of the start
    places[earlier[earlier >= 0] + 1] = np.flatnonzero(earlier >= 0)
    for row in theirs.tolist():
        places[row + 1] = own[row]
    places = places[np.maximum.accumulate(np.where(places >= 0, np.arange(len(places)), 0))]
    ranks = np.argsort(np.argsort(np.append(kept, places[theirs + 1]), kind="stable"))
    parts = [
        (new, Selection(kept, ranks[: len(kept)])),
        (old, Selection(theirs, ranks[len(kept) :])),
    ]
    return gathered(parts, splitting, new.corpus)


def _with_own_tokens(
    old: Segments, new: Segments, earlier: Longs, splitting: Splitting
) -> Work[Segments]:
    by_hand = np.isin(earlier, np.flatnonzero(old.tokenising & BY_HAND))
    was = {int(old.ids[row]): old[row] for row in earlier[by_hand].tolist()}

    def keeping_own(segment: Segment) -> Segment:
        before = was[segment.id]
        for side in SIDES:
            own = before.side(side)
            automatic = splitting.wording(side, own.text, bool(before.tokenising & GIVEN))
            tokens = with_own_boundaries(own, automatic, segment.side(side))
            segment = reworded(segment, side, tokens)
        return segment._replace(tokenising=segment.tokenising | BY_HAND)

    return (yield from with_changed(new, by_hand, keeping_own, splitting))


def _match(earlier: Longs, *keys: Hashes) -> None:
    """Rows that are left, and have the same key in the old version and the new, go in order."""
    taken = np.zeros(len(keys[0]) + 1, np.bool_)
    taken[earlier] = True
    old, new = (
        rows[np.argsort(own[rows], kind="stable")]
        for own, rows in zip(keys, map(np.flatnonzero, (~taken[:-1], earlier < 0)), strict=True)
    )
    before, after = keys[0][old], keys[1][new]
    places = np.searchsorted(before, after) + np.arange(len(new)) - np.searchsorted(after, after)
    fits = places < np.searchsorted(before, after, "right")
    earlier[new[fits]] = old[places[fits]]


def match_mended(old: Segments, new: Segments, earlier: Longs, taken: Set[int]) -> Work[None]:
    """Rows that are left take old ones near their places that are alike enough: the best first."""
    free = set(np.setdiff1d(np.arange(len(old)), earlier).tolist()) - taken
    if not free:
        return
    candidates = []
    anchors = np.flatnonzero(earlier >= 0)
    shifts = np.concatenate([[0], earlier[anchors] - anchors, [len(old) - len(new)]])
    for row in np.flatnonzero(earlier == -1).tolist():
        yield Progress(STAGE, row / len(new))
        at = np.searchsorted(anchors, row)
        places = (row + shifts[at : at + 2]).tolist()  # by the unchanged rows before and after
        near = {place + step for place in places for step in range(-REACH, REACH + 1)} & free
        for others in near.intersection(places), near:
            scores = {other: _likeness(pair_in(old, other), pair_in(new, row)) for other in others}
            if max(scores.values(), default=0) >= SURELY:
                break
        candidates += [(-s, abs(o - places[0]), row, o) for o, s in scores.items() if s >= ALIKE]
    for *_, row, other in sorted(candidates):
        if earlier[row] == -1 and other in free:
            free.remove(other)
            earlier[row] = other


def pair_in(batch: Segments, row: int) -> tuple[str, str]:
    return batch.corpus.source.text(row), batch.corpus.target.text(row)


def _likeness(old: tuple[str, str], new: tuple[str, str]) -> float:
    """By words; or by characters, where there are few spaces. One side unchanged is enough."""
    texts = " ".join(old), " ".join(new)
    a, b = (text.split() if texts[0].count(" ") > 10 else list(text) for text in texts)
    likeness = SequenceMatcher(None, a, b, autojunk=False).ratio()
    return max(likeness, ALIKE * any(a == b != "" for a, b in zip(old, new, strict=True)))
