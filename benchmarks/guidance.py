"""What the default aligner gains from a dictionary, and from checked pairs.

python -m benchmarks.guidance DATA_FOLDER
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.gold import XLWA, with_gold
from benchmarks.measuring import corpora_folder, print_heading, print_row
from wordweft.core.align.aligner import align
from wordweft.core.align.links import Links
from wordweft.core.align.model import Lesson
from wordweft.core.align.scoring import gold_without, score
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

SMALL_CORPUS = 1000
FEWEST_LINKS, LEAST_SHARE = 3, 0.3  # of each of its words' links, for a confident entry
CHECKED_PAIRS = (0, 10, 30, 100)


def error_rate(lesson: Lesson, gold_rows: Longs, gold: Links) -> float:
    return score(finish(align(lesson)).links, gold_rows, gold).aer


def confident_entries(corpus: Corpus) -> tuple[tuple[str, str], ...]:
    links = finish(align(Lesson(corpus))).links
    source, target = (
        [
            side.words[word]
            for word in side.word_ids[side.offsets[links.rows()] + positions].tolist()
        ]
        for side, positions in ((corpus.source, links.source), (corpus.target, links.target))
    )
    source_links, target_links = Counter(source), Counter(target)
    return tuple(
        (e, f)
        for (e, f), count in Counter(zip(source, target, strict=True)).items()
        if count >= max(FEWEST_LINKS, LEAST_SHARE * source_links[e], LEAST_SHARE * target_links[f])
    )


def print_dictionary_gain(data: Path) -> None:
    """The dictionary is learned from other pairs than those that it helps, and from no gold."""
    corpus, gold = with_gold(data / "hansards-10k")
    large, _ = with_gold(data / "hansards-100k")
    small = corpus.only(np.arange(len(corpus)) < SMALL_CORPUS)
    used = {small.source.text(row).lower() for row in range(len(small))}
    rest = np.array([large.source.text(row).lower() not in used for row in range(len(large))])
    print_heading("Dictionary entries", f"AER on {SMALL_CORPUS:,} pairs of hansards-10k")
    for entries in ((), confident_entries(large.only(rest))):
        rate = error_rate(Lesson(small, dictionary=entries), gold.rows, gold.links)
        print_row(f"{len(entries):,}", f"{rate:.2f}")


def rates_after_checking(folder: Path) -> list[float]:
    """The first gold pairs are the corrections, and only those after all of them are scored."""
    corpus, gold = with_gold(folder)
    scored = gold_without(gold.rows, gold.links, gold.rows[: max(CHECKED_PAIRS)])
    return [
        error_rate(
            Lesson(corpus, pinned_rows=gold.rows[:n], pinned=gold.links.between(0, n)), *scored
        )
        for n in CHECKED_PAIRS
    ]


def print_corrections_gain(data: Path) -> None:
    print_heading("AER", *(f"{pairs} checked" for pairs in CHECKED_PAIRS))
    table = {name: rates_after_checking(data / name) for name in XLWA}
    table["mean"] = np.mean(list(table.values()), axis=0).tolist()
    for name, rates in table.items():
        print_row(name, *(f"{rate:.2f}" for rate in rates))


if __name__ == "__main__":
    folder = corpora_folder(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
    print_dictionary_gain(folder)
    print_corrections_gain(folder)
