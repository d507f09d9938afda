"""Finding where the two sides of a corpus have slipped out of step.

Translations have like lengths (Gale and Church 1993). So we look for stretches whose lengths
disagree, and then for a shift of one side that makes them agree. Only both make an alarm: a
free translation or a word list disagrees at every shift.

This needs no model, so it warns before any training, and it names the shift. What lengths cannot
show, `core/align/mismatch.py` finds after a run.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Longs

LONGEST_SHIFT = 50
_CORRELATION = 0.85  # of the log lengths of true pairs
_STRAYS = 0.03  # the share of true pairs whose lengths are unrelated
_NEIGHBOURS = 31  # rows whose mean length is taken out: some corpora are sorted by length
_DOUBT = 10.0  # log odds against a stretch before shifts are tried on it
_PROOF = 14.0  # log odds for a shift that make an alarm
_EXAMINED = 1000  # rows of a stretch
_MOST_STRETCHES = 20


class Drift(NamedTuple):
    row: int  # about here it starts
    shift: int  # source row n then goes with target row n + shift


def find_drifts(source_sizes: Longs, target_sizes: Longs) -> list[Drift]:
    """The places where drift starts, from the length of each row's two sides."""
    rows = np.flatnonzero((source_sizes > 0) | (target_sizes > 0))
    if len(rows) < _NEIGHBOURS // 2:
        return []
    source, target = _standardised(source_sizes[rows]), _standardised(target_sizes[rows])
    in_step = _log_odds(source, target)
    drifts = []
    for start, stop in _doubtful(in_step):
        stop = min(stop, start + _EXAMINED)
        doubt = np.maximum(in_step[start:stop], 0)
        proof, place, shift = max(_shifted(source, target, start, doubt))
        if proof > _PROOF:
            drifts.append(Drift(int(rows[max(place + min(shift, 0), 0)]), shift))
    return sorted(drifts)


def find_parting(source_sizes: Longs, target_sizes: Longs) -> int:
    """About the first row at which two sides of unequal length are out of step."""
    count = min(len(source_sizes), len(target_sizes))
    if not count:
        return 0
    # Rows agree from the top as far as the first odd place, and from the bottom as far as the last.
    source, target = _standardised(source_sizes), _standardised(target_sizes)
    between = 0.7 * _log_odds(source[:count], target[:count][::-1]).mean()  # most of a misfit
    above = np.append(0, np.cumsum(_log_odds(source[:count], target[:count]) - between))[::-1]
    below = np.append(0, np.cumsum(_log_odds(source[-count:], target[-count:])[::-1] - between))
    row = count - int((above + np.maximum.accumulate(below)).argmax())
    earlier = find_drifts(source_sizes[:row], target_sizes[:row])
    return earlier[0].row if earlier else row


def _standardised(sizes: Longs) -> Doubles:
    """Log lengths against those of their neighbours; NaN for an empty row."""
    filled = sizes > 0
    logs = np.log(sizes[filled] + 5.0)
    standard = np.full(len(sizes), np.nan)
    if len(logs):
        padded = np.pad(logs, _NEIGHBOURS // 2, mode="reflect")
        logs -= np.convolve(padded, np.full(_NEIGHBOURS, 1 / _NEIGHBOURS), "valid")
        standard[filled] = logs / logs.std() if logs.std() > 1e-6 else np.nan
    return standard


def _log_odds(x: Doubles, y: Doubles) -> Doubles:
    """For each pair of lengths: that they are a translation's, against that they are unrelated."""
    r = _CORRELATION
    exponent = r * (2 * x * y - r * (x * x + y * y)) / (2 * (1 - r * r))
    ratio = np.exp(np.minimum(exponent, 1.5)) / np.sqrt(1 - r * r)
    return np.nan_to_num(np.log(_STRAYS + (1 - _STRAYS) * ratio))


def _climbs(gains: Doubles) -> Doubles:
    """At each place, the greatest sum of a run of gains that ends just before it."""
    sums = np.concatenate(([0], np.cumsum(gains)))
    return sums - np.minimum.accumulate(sums)


def _doubtful(in_step: Doubles) -> Iterator[tuple[int, int]]:
    """The stretches whose lengths disagree, the worst first."""
    doubt = _climbs(-in_step)
    starts = np.flatnonzero(doubt == 0)
    peaks = np.maximum.reduceat(doubt, starts)
    stops = np.append(starts[1:], len(in_step))
    worst = np.flatnonzero(peaks > _DOUBT)
    for stretch in worst[np.argsort(-peaks[worst])][:_MOST_STRETCHES]:
        yield int(starts[stretch]), int(stops[stretch])


def _shifted(
    source: Doubles, target: Doubles, start: int, in_step: Doubles
) -> Iterator[tuple[float, int, int]]:
    """For each shift: the log odds of its best run from `start` on, that run's row, the shift."""
    rows = np.arange(start, start + len(in_step))
    for shift in range(-LONGEST_SHIFT, LONGEST_SHIFT + 1):
        others = np.where(rows + shift >= 0, target.take(rows + shift, mode="clip"), np.nan)
        others[rows + shift >= len(target)] = np.nan
        climbs = _climbs(_log_odds(source[rows], others) - in_step)
        top = int(climbs.argmax())
        first = int(np.flatnonzero(climbs[: top + 1] == 0)[-1])
        # Far shifts are many, and rarer in life, so they need more proof.
        yield climbs[top] - 2 * np.log(max(abs(shift), 1)), start + first, shift
