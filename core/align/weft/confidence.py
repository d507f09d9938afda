"""From the two directions' posteriors to each cell's confidence.

A cell is a link on its own evidence, or because a loose word shares its head's link. Each of these
chances is a logistic function of the terms in `evidence`.
"""

from dataclasses import replace
from typing import Final

import numpy as np

from wordweft.core.align.model import logistic
from wordweft.core.align.weft.evidence import Evidence
from wordweft.core.arrays import Floats, Longs
from wordweft.core.links.links import Links, link_keys

LEAST_SHARE: Final = 0.05  # of a head's link, to make a new candidate
LEAST_CHANCE: Final = 0.02  # to stay a candidate, for a cell that is no word's best
# Chances above a half are too sure. Each in the first row becomes the confidence in the second.
CALIBRATION: Final = (0, 0.5, 0.9, 0.96, 1), (0, 0.5, 0.78, 0.95, 1)


def confidences(evidence: Evidence) -> Links:
    """A cell is a link unless its own evidence and every offer of it fail."""
    keys, shares = attachment_shares(evidence)
    own = replace(evidence.mean, confidence=logistic(evidence.logits))
    links, places = own.where((own.confidence > LEAST_CHANCE) | (own.flags > 0)).with_cells(keys)
    doubt = 1 - links.confidence
    np.multiply.at(doubt, places, 1 - shares)
    return replace(links, confidence=np.interp(1 - doubt, *CALIBRATION).astype(np.float32))


def attachment_shares(evidence: Evidence) -> tuple[Longs, Floats]:
    """The cell of each likely offer, and its chance."""
    keys, shares = [], []
    for rows, source, target, strengths, logits in evidence.attachments:
        chances = strengths * logistic(logits)
        kept = np.flatnonzero(chances > LEAST_SHARE)
        keys.append(link_keys(rows.take(kept), source.take(kept), target.take(kept)))
        shares.append(chances.take(kept))
    return np.concatenate(keys), np.concatenate(shares)
