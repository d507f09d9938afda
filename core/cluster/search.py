"""What the methods share: the partition, the words that may move, and a record of the run."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.cluster.partition import Partition
from wordweft.core.cluster.perplexity import Scorer
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.work import CurvePoint, Progress


@dataclass(eq=False)
class Search:
    """A method takes this, and leaves every free word in a class."""

    partition: Partition
    free: Ids  # the nodes that may move, commonest first, the two languages in turn
    frequency: Longs  # of each node
    started: bool  # the user gave classes to start from
    settings: ClusterSettings
    scorer: Scorer
    enough: Callable[[], bool]
    threads: int | None
    curves: bool = True  # whether anyone looks at them
    stopped: bool = False
    step: int = 0
    random: np.random.Generator = field(init=False)

    def __post_init__(self) -> None:
        self.random = np.random.default_rng(self.settings.seed)

    def should_stop(self) -> bool:
        self.stopped = self.stopped or self.enough()
        return self.stopped

    def curve_points(self, stage: str, fraction: float, classes: Ids | None = None) -> Progress:
        """Progress with a new point on each curve."""
        if not self.curves:
            return Progress(stage, fraction)
        scores = self.scorer(self.partition.classes if classes is None else classes)
        curves = {"training": scores.training, "held-out": scores.held_out}
        self.step += 1
        points = (
            CurvePoint("clustering", curve, stage, self.step, perplexity)
            for curve, perplexity in curves.items()
            if perplexity is not None
        )
        return Progress(stage, fraction, tuple(points))
