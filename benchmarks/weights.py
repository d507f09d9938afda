"""Tune the weights of the default aligner's confidence, and print them for `constants.py`.

python -m benchmarks.weights DATA_FOLDER

The aligner trains without gold, as always. The weights then minimise the log loss of its cells on
the gold of TUNING. The other corpora are held out, and show whether the weights carry over.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.gold import with_gold
from benchmarks.measuring import corpora_folder
from wordweft.core.align.model import TrainingData, logistic
from wordweft.core.align.weft import calibration
from wordweft.core.align.weft.agreement import Cells
from wordweft.core.align.weft.constants import TUNED, Constants
from wordweft.core.align.weft.evidence import Attachments, Evidence, evidence_of
from wordweft.core.align.weft.parameters import Parameters
from wordweft.core.align.weft.shard import Shard
from wordweft.core.align.weft.training import train
from wordweft.core.arrays import Doubles, Floats, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.links.reading import GoldFile
from wordweft.core.links.links import POSSIBLE, link_keys
from wordweft.core.work import finish

# With each corpus's say. The Hansards have few sure links, and en-hi has few gold pairs.
TUNING = dict.fromkeys(["xlwa-es", "xlwa-et", "xlwa-hu", "ro-en", "ja-en", "grc-ar", "en-cs"], 1.0)
TUNING |= {"hansards-10k": 3.0, "en-hi": 0.5}
MOST_PAIRS = 600
# Each corpus is aligned whole, and cut short: the pairs kept, their say, and the cost of a miss
# against a wrong link. The higher the AER, the more it gains from links that are seldom right.
CUTS = ((sys.maxsize, 1.0, 1.2), (300, 0.2, 1.4), (60, 0.2, 1.8))
NOISE = 0.02  # the gold's own share of mistakes
PENALTY = 0.0006  # on the weights' squares
ROUNDS = 12


class Examples(NamedTuple):
    """A shard's cells, and the offers of them."""

    cell_terms: Floats
    cell_places: Longs
    offer_terms: Floats
    offer_places: Longs
    strengths: Floats
    right: Doubles  # the weight of each cell as a link, and as none
    wrong: Doubles


def examples_of(corpus: Corpus, gold: GoldFile, say: float, cost: float) -> list[Examples]:
    pairs, seen = (
        min(MOST_PAIRS, int((gold.rows < len(corpus)).sum())),
        list[tuple[int, dict[str, Evidence]]](),
    )
    end = int(gold.rows[pairs - 1]) + 1

    def noting(parameters: Any, shard: Any, cells: Any) -> Evidence:
        if shard.start < end:
            seen.append((shard.start, by_term(parameters, shard, cells)))
        return evidence_of(parameters, shard, cells)

    with patch.object(calibration, "evidence_of", noting):
        finish(train(TrainingData(corpus, threads=1)))
    links = gold.links.between(0, pairs)
    possible = link_keys(gold.rows[links.rows()], links.source, links.target)
    sure, examples = possible[links.flags & POSSIBLE == 0], []
    for start, terms in seen:
        mean, _, sides = terms["bias"]
        offers = {
            name: np.hstack([side.logits for side in own.attachments])
            for name, own in terms.items()
        }
        cells, places = mean.with_cells(np.concatenate(list(map(Attachments.keys, sides))))
        keys = cells.keys() + (start << 32)
        each = say / len(sure) * np.isin(keys >> 32, gold.rows[:pairs])
        examples.append(
            Examples(
                np.column_stack([terms[name].logits for name, _ in TUNED.cell_weights]),
                np.flatnonzero(cells.confidence),
                np.column_stack([offers[name] for name, _ in TUNED.offer_weights]),
                places,
                np.concatenate([side.strengths for side in sides]),
                each * cost * np.isin(keys, sure),
                each * ~np.isin(keys, possible),
            )
        )
    return examples


def by_term(parameters: Parameters, shard: Shard, cells: Cells) -> dict[str, Evidence]:
    """With a weight of 1 on one term and none on the others, each logit is that term's value."""
    terms = {}
    for name in dict(TUNED.cell_weights + TUNED.offer_weights):
        alone = Constants(cell_weights=((name, 1),), offer_weights=((name, 1),))
        terms[name] = evidence_of(replace(parameters, constants=alone), shard, cells)
    return terms


def fitted(examples: list[Examples]) -> Doubles:
    """By Fisher scoring, from today's weights."""
    weights = np.array([weight for _, weight in TUNED.cell_weights + TUNED.offer_weights])
    split = len(TUNED.cell_weights)
    for _ in range(ROUNDS):
        gradient, curvature = PENALTY * weights, PENALTY * np.eye(len(weights))
        for own in examples:
            cell = logistic(own.cell_terms @ weights[:split])
            offer = logistic(own.offer_terms @ weights[split:])
            share = own.strengths * offer
            doubt, slopes = np.ones(len(own.right)), np.zeros((len(own.right), len(weights)))
            doubt[own.cell_places] = 1 - cell
            np.multiply.at(doubt, own.offer_places, 1 - share)
            slopes[own.cell_places, :split] = cell[:, None] * own.cell_terms
            for term, values in enumerate(own.offer_terms.T, split):
                each = values * share * (1 - offer) / (1 - share)
                slopes[:, term] = np.bincount(own.offer_places, each, len(doubt))
            slopes *= (1 - 2 * NOISE) * doubt[:, None]
            chance = NOISE + (1 - 2 * NOISE) * (1 - doubt)
            gradient += (own.wrong / (1 - chance) - own.right / chance) @ slopes
            curvature += slopes.T * ((own.right + own.wrong) / chance / (1 - chance)) @ slopes
        weights -= np.linalg.solve(curvature, gradient)
    return weights


def main(data: Path) -> None:
    examples = []
    for name, say in TUNING.items():
        corpus, gold = with_gold(data / name)
        for pairs, share, cost in CUTS:
            cut = corpus.only(np.arange(len(corpus)) < pairs)
            examples += examples_of(cut, gold, say * share, cost)
    weights = iter(fitted(examples))
    for name in ("cell_weights", "offer_weights"):
        print(f"    {name}=(")
        for term, _ in getattr(TUNED, name):
            print(f'        ("{term}", {round(float(next(weights)), 2)}),')
        print("    ),")


if __name__ == "__main__":
    main(corpora_folder(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
