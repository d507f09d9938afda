"""What an aligner gains from a dictionary, and from checked pairs.

python -m benchmarks.guidance DATA_FOLDER [--model NAME] [--corpora NAME...] [--draws N]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.gold import XLWA, with_gold
from benchmarks.measuring import corpora_folder, print_heading, print_row
from wordweft.core.align.aligner import align
from wordweft.core.align.model import TrainingData
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Doubles, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.links.scoring import gold_without, score
from wordweft.core.work import finish

SMALL_CORPUS = 1000
FEWEST_LINKS, LEAST_SHARE = 3, 0.3  # of each of its words' links, for a confident entry
SHARES_MADE = {"right": 1.0, "half-done": 0.5, "empty": 0.0}  # of the gold's links
CASES = (
    *(("right", pairs) for pairs in (1, 3, 10, 30, 100)),
    ("half-done", 30),
    ("approved", 30),
    ("empty", 10),
)


def error_rate(data: TrainingData, gold_rows: Longs, gold: Links) -> float:
    return score(finish(align(data)).links, gold_rows, gold).aer


def confident_entries(corpus: Corpus) -> tuple[tuple[str, str], ...]:
    links = finish(align(TrainingData(corpus))).links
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
        rate = error_rate(TrainingData(small, dictionary=entries), gold.rows, gold.links)
        print_row(f"{len(entries):,}", f"{rate:.2f}")


def checked_links(kind: str, gold: Links, found: Links, rng: np.random.Generator) -> Links:
    """What a user leaves in pairs whose right links are `gold`, and the model's `found`."""
    if kind == "approved":
        return Links.of([link[:2] for link in found[row]] for row in range(len(found)))
    return gold.where(rng.random(len(gold.source)) < SHARES_MADE[kind])


def changes(folder: Path, model: str, draws: int) -> Doubles:
    """In the AER of the unchecked gold pairs, for each case and draw. NaN if gold is too scarce.

    The first draw checks the first pairs, and the others check pairs at random.
    """
    corpus, gold = with_gold(folder)
    data = TrainingData(corpus, AlignSettings(model))
    found, table = finish(align(data)).links, np.full((len(CASES), draws), np.nan)
    for case, draw in np.ndindex(table.shape):
        (kind, pairs), rng = CASES[case], np.random.default_rng(draw)
        if 2 * pairs <= len(gold.rows):
            picked = np.sort(rng.choice(len(gold.rows) if draw else pairs, pairs, replace=False))
            rows = gold.rows[picked]
            pinned = checked_links(kind, gold.links.take(picked), found.take(rows), rng)
            scored = gold_without(gold.rows, gold.links, rows)
            after = error_rate(replace(data, pinned_rows=rows, pinned=pinned), *scored)
            table[case, draw] = after - score(found, *scored).aer
    return table


def print_corrections_gain(data: Path, model: str, names: Sequence[str], draws: int) -> None:
    print_heading(f"{model}: mean change (worst)", *(f"{n} {kind}" for kind, n in CASES))
    tables = []
    for name in names:
        tables.append(changes(data / name, model, draws))
        print_row(name, *map(_summary, tables[-1]))
    if xlwa := [table for name, table in zip(names, tables, strict=True) if name in XLWA]:
        print_row("xlwa mean", *map(_summary, np.mean(xlwa, axis=0)))


def _summary(draws: Doubles) -> str:
    return "" if np.isnan(draws).any() else f"{draws.mean():+.2f} ({draws.max():+.2f})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", default="weft", choices=MODELS)
    parser.add_argument("--corpora", nargs="+", default=(*XLWA, "en-cs", "ro-en", "de-en", "en-hi"))
    parser.add_argument("--draws", type=int, default=4)
    asked = parser.parse_args()
    if asked.model == "weft":
        print_dictionary_gain(corpora_folder(asked.data))
    print_corrections_gain(corpora_folder(asked.data), asked.model, asked.corpora, asked.draws)
