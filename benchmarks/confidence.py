"""Do the default aligner's confidences and pair scores mean what they say?

python -m benchmarks.confidence DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.gold import OTHERS, XLWA, with_gold
from benchmarks.measuring import corpora_folder, print_heading, print_row
from wordweft.core.align.aligner import align
from wordweft.core.align.model import TrainingData
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.links.scoring import score
from wordweft.core.work import finish

BANDS = 10
SWAPPED, WORST = 0.05, 0.10


def right_by_band(folder: Path) -> Longs:
    """For each band of confidence, the cells that the gold has, and all the cells."""
    corpus, gold = with_gold(folder)
    cells = finish(align(TrainingData(corpus))).candidates
    bands = np.minimum(cells.confidence * BANDS, BANDS - 1).astype(int)
    scores = [score(cells.where(bands == band), gold.rows, gold.links) for band in range(BANDS)]
    return np.array([(found.found_possible, found.links) for found in scores])


def share_caught(corpus: Corpus, seed: int) -> float:
    """Exchange some rows' targets. What share of those rows is then among the worst?"""
    swapped = np.random.default_rng(seed).choice(len(corpus), int(SWAPPED * len(corpus)), False)
    order = np.arange(len(corpus))
    order[swapped] = np.roll(swapped, 1)
    spoilt = Corpus(corpus.source, Side.of("target", map(corpus.target.tokens, order.tolist())))
    worst = np.argsort(finish(align(TrainingData(spoilt))).pair_scores)[: int(WORST * len(corpus))]
    return float(np.isin(swapped, worst).mean())


def main(data: Path) -> None:
    columns = {"xlwa": np.sum([right_by_band(data / name) for name in XLWA], axis=0)}
    columns |= {name: right_by_band(data / name) for name in OTHERS}
    print_heading("Confidence", *columns)
    for band in range(BANDS):
        shares = [f"{column[band, 0] / column[band, 1]:.0%}" for column in columns.values()]
        print_row(f"{band / BANDS:.1f} to {(band + 1) / BANDS:.1f}", *shares)

    corpus, _ = with_gold(data / "hansards-10k")
    print_heading("Seed", f"Swapped rows among the worst {WORST:.0%}")
    for seed in range(3):
        print_row(seed, f"{share_caught(corpus, seed):.1%}")


if __name__ == "__main__":
    main(corpora_folder(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
