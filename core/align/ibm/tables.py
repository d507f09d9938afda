"""One direction's parameters, and what an E-step makes of them."""

from dataclasses import dataclass

from wordweft.core.align.ibm.fertility import Fertility
from wordweft.core.align.ibm.positions import PositionTable
from wordweft.core.align.ibm.translation import Translation
from wordweft.core.arrays import Doubles


@dataclass(frozen=True, eq=False)
class Tables:
    """A model has the tables that it uses. Model 3 keeps a, to find where to start climbing."""

    translation: Translation
    alignment: PositionTable | None = None
    jumps: Doubles | None = None
    fertility: Fertility | None = None
    distortion: PositionTable | None = None


@dataclass(frozen=True, eq=False)
class Expectation:
    """The E-step's result for one batch."""

    posteriors: Doubles  # P(a_j = i | e, f) of each cell
    log_likelihoods: Doubles  # log P(f | e) of each pair, given its length but in Model 3
    jumps: Doubles | None = None  # the expected number of each width
    fertilities: Doubles | None = None  # as FertilityCounts takes them
