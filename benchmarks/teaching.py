"""Does checking the offered pairs teach more than checking pairs in order?

usage: python -m benchmarks.teaching CORPUS_FOLDER...

Each folder holds source.txt, target.txt and gold.txt. Half of the gold pairs may be checked and
the other half are scored, and then the halves change places.
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.gold import with_gold
from benchmarks.measuring import print_heading, print_row
from wordweft.core.align.active_learning import teaching_values
from wordweft.core.align.aligner import align
from wordweft.core.align.model import TrainingData, no_rows
from wordweft.core.arrays import Doubles
from wordweft.core.links.scoring import gold_without, score
from wordweft.core.search.pairs import sorted_rows
from wordweft.core.work import finish

CHECKED_PAIRS = 40


def gains(folder: Path) -> Doubles:
    """AER points gained from pairs in order, as many offered pairs, and as many offered tokens."""
    corpus, gold = with_gold(folder)
    first = finish(align(TrainingData(corpus)))
    values = finish(teaching_values(corpus, first.candidates, no_rows(), first.pair_scores))
    tokens, gained = corpus.source.lengths + corpus.target.lengths, []
    for pool in (gold.rows[::2], gold.rows[1::2]):
        scored = gold_without(gold.rows, gold.links, pool)
        in_order, offered = pool[:CHECKED_PAIRS], sorted_rows(pool, values, descending=True)
        as_long = offered[np.cumsum(tokens[offered]) <= tokens[in_order].sum()]
        for rows in map(np.sort, (in_order, offered[:CHECKED_PAIRS], as_long)):
            pinned = gold.links.take(np.searchsorted(gold.rows, rows))
            second = finish(align(TrainingData(corpus, pinned_rows=rows, pinned=pinned)))
            gained.append(score(first.links, *scored).aer - score(second.links, *scored).aer)
    return np.reshape(gained, (2, 3)).mean(axis=0)


def main(folders: list[Path]) -> None:
    print_heading("Corpus", "In order", "Offered, as many pairs", "Offered, as many tokens")
    table = []
    for folder in folders:
        table.append(gains(folder))
        print_row(folder.name, *(f"{gain:.2f}" for gain in table[-1]))
    print_row("mean", *(f"{gain:.2f}" for gain in np.mean(table, axis=0)))


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sys.exit(__doc__))
