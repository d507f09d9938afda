"""The sizes of a run: what it will need before it starts, and what it came to."""

from typing import NamedTuple

import numpy as np

from wordweft.app.project.runs import Run
from wordweft.core.align.aligner import too_long, trainer_of
from wordweft.core.align.model import TrainingData
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.memory import available_memory


class Memory(NamedTuple):
    needed: int  # bytes
    free: int


def memory_for(corpus: Corpus, settings: AlignSettings) -> Memory:
    """Pairs that training would set aside are not counted."""
    usable = corpus.two_sided & ~too_long(corpus, settings)
    if not usable.any():
        return Memory(0, available_memory())
    data = TrainingData(corpus.only(usable), settings.completed())
    return Memory(trainer_of(settings.model).memory_needed(data), available_memory())


def link_count(run: Run) -> int:
    """As it was trained."""
    return int(np.count_nonzero(run.trained.chosen))
