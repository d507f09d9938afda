"""Which pairs are trained on, when memory does not hold the training of them all."""

from typing import Final

import numpy as np

from wordweft.core.align.model import TrainingData
from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.hashing import scrambled
from wordweft.core.messages import Notice, counted

# Coarse, so that a little more or less free memory seldom changes a result.
STEPS: Final = tuple(
    first * 10**power for power in range(2, 9) for first in (10, 15, 20, 30, 50, 70)
)


def steps_below(pairs: float) -> list[int]:
    """The sizes that a sample may have, from the largest down."""
    return [step for step in reversed(STEPS) if step < pairs]


def spread_rows(pairs: int, count: int) -> Longs:
    """One from each of `count` equal stretches; not its first, as a corpus may have a period."""
    bounds = np.arange(count + 1) * pairs // count
    draws = (scrambled(np.arange(count, dtype=np.uint64)) >> np.uint64(1)).astype(np.int64)
    return bounds[:-1] + draws % np.diff(bounds)


def training_rows(data: TrainingData, count: int) -> Mask:
    """A sample of so many pairs, and the checked ones."""
    rows = np.zeros(len(data.corpus), np.bool_)
    rows[spread_rows(len(rows), count)] = rows[data.pinned_rows] = True
    return rows


def memory_for_links(corpus: Corpus) -> int:
    """The least that an alignment of it takes."""
    return 10 * sum(len(side.form_ids) for side in corpus.sides) + 40 * len(corpus)


def sample_notice(count: int, pairs: int, asked: int | None) -> Notice:
    text = (
        f"The model was trained on {count:,} of {counted(pairs, 'pair')}, spread evenly over the "
        "corpus, and then aligned the rest."
    )
    if count == asked:
        return Notice(text)
    return Notice(
        f"There is too little memory to train on every pair. {text} Training on as many again "
        f"gives the same links (--train-pairs {count})."
    )
