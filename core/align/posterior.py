"""The `posterior` symmetrisation: choose links by their confidence."""

import numpy as np

from wordweft.core.arrays import Mask
from wordweft.core.links.links import Links


def decode(candidates: Links, threshold: float = 0.5) -> Mask:
    """Which of the candidates become links."""
    return np.greater(candidates.confidence, threshold)
