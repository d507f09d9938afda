"""The values that a sub-corpus can be chosen by."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from wordweft.app.project.project import Project

MOST_VALUES = 300


class Offer(NamedTuple):
    pairs: dict[str, int]  # of each value, in the corpus's order
    more: int  # values that there is no room for


def values_of(project: Project, field: str, part: str, chosen: Collection[str]) -> Offer:
    """Those that hold `part`, and those already chosen."""
    values, of_row = project.labelling(field)
    counts, wanted = np.bincount(of_row).tolist(), part.casefold()
    fitting = [n for n, value in enumerate(values) if wanted in value.casefold()]
    shown = {*fitting[:MOST_VALUES], *(n for n, value in enumerate(values) if value in chosen)}
    return Offer({values[n]: counts[n] for n in sorted(shown)}, len(set(fitting) - shown))
