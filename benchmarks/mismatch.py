"""How well the A3 score sinks mismatched pairs, and which spoilt stretches get a notice.

python -m benchmarks.mismatch DATA_FOLDER [MODEL...]
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.gold import with_gold
from benchmarks.measuring import corpora_folder, print_heading, print_row
from wordweft.core.align.aligner import align
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import TrainingData
from wordweft.core.align.pair_probability import pair_probabilities
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

CORPORA = ("xlwa-es", "xlwa-hu", "en-cs", "en-hi")
MISMATCHED_SHARE = 0.04
STRETCHES = (12, 20, 30, 60, 500)  # rows


def aligned(corpus: Corpus, targets: Longs, model: str) -> tuple[Corpus, Alignment]:
    """Each source with the target of the row that `targets` gives."""
    texts = map(corpus.source.text, range(len(corpus))), map(corpus.target.text, targets.tolist())
    spoilt = Corpus.of(zip(*texts, strict=True))
    return spoilt, finish(align(TrainingData(spoilt, AlignSettings(model))))


def shares_sunk(corpus: Corpus, model: str) -> list[float]:
    """Of n mismatched pairs, the share in the worst n by forward score per word.

    First by the model, and then with its links as if they were another tool's.
    """
    targets = np.arange(len(corpus))
    bad = np.random.default_rng(0).choice(targets, int(MISMATCHED_SHARE * len(corpus)), False)
    targets[bad] = np.roll(bad, 1)
    corpus, own = aligned(corpus, targets, model)
    shares = []
    for alignment in own, Alignment.given(own.links):
        scores = pair_probabilities(corpus, alignment, alignment.links, reverse=False)
        worst = np.argsort(scores ** (1 / corpus.target.lengths))[: len(bad)]
        shares.append(float(np.isin(worst, bad).mean()))
    return shares


def stretches_found(corpus: Corpus, model: str, length: int) -> int:
    """Of three: shifted by one row, by a third of its length, and shuffled.

    A stretch is found if there is one notice, and both its ends are within ten rows.
    """
    rng, found = np.random.default_rng(length), 0
    inside = np.arange(length)
    for order in np.roll(inside, 1), np.roll(inside, length // 3), rng.permutation(inside):
        targets, start = np.arange(len(corpus)), rng.integers(len(corpus) - length)
        targets[start + inside] = start + order
        notices = aligned(corpus, targets, model)[1].notices
        ends = [(notice.rows[0], notice.rows[-1]) for notice in notices if notice.rows]
        found += len(ends) == 1 and np.allclose(ends, [start, start + length - 1], rtol=0, atol=10)
    return found


def main(data: Path, models: list[str]) -> None:
    corpora = {name: with_gold(data / name)[0] for name in CORPORA}
    print_heading("Mismatched pairs sunk (imported)", *CORPORA)
    for model in models:
        shares = (shares_sunk(corpus, model) for corpus in corpora.values())
        print_row(model, *(f"{own:.0%} ({imported:.0%})" for own, imported in shares))
    print_heading(f"Stretches found, of {3 * len(CORPORA)}", *(f"{n} rows" for n in STRETCHES))
    for model in models:
        found = (sum(stretches_found(c, model, n) for c in corpora.values()) for n in STRETCHES)
        print_row(model, *map(str, found))


if __name__ == "__main__":
    folder = corpora_folder(sys.argv[1]) if len(sys.argv) > 1 else sys.exit(__doc__)
    main(folder, sys.argv[2:] or list(MODELS))
