"""The Compare page's table, as a project keeps it."""

from dataclasses import dataclass, replace
from typing import Self

from wordweft.app.project.runs import KeptClustering
from wordweft.core.cluster.comparison import Comparison


@dataclass(frozen=True, eq=False, repr=False)
class KeptComparison:
    comparison: Comparison
    run_key: str  # whose links it was made from
    words: tuple[tuple[str, ...], tuple[str, ...]]
    # For each cell, the first seed's classes, less the words and test corpus that all share.
    groupings: tuple[KeptClustering, ...]

    def grouping(self, cell: int) -> KeptClustering:
        return replace(self.groupings[cell], words=self.words, test=self.comparison.test)

    def swapped(self) -> Self:
        groupings = tuple(grouping.swapped() for grouping in self.groupings)
        return type(self)(self.comparison.swapped(), self.run_key, self.words[::-1], groupings)
