"""Whether uniformity, the catch-all mark and the tree's broad kinds agree with parts of speech.

    python -m benchmarks.uniformity DATA_FOLDER [--classes 50 100] [--method annealed] [--seed 0]

DATA_FOLDER is as for `benchmarks.tags`. A class's purity is the share of its words that have its
commonest tag. Each figure's rank correlation with purity is taken within one side of one
clustering, and then averaged.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import wordweft
from benchmarks.measuring import print_heading, print_row
from wordweft.app.views.classes.fit import measure_fit
from wordweft.app.views.classes.survey import BROAD_KINDS, SideSurvey, survey
from wordweft.app.views.classes.view import unscored_view
from wordweft.core.arrays import Doubles
from wordweft.core.cluster.events import Events
from wordweft.core.cluster.settings import METHODS
from wordweft.core.cluster.tags import Tagging, taggings
from wordweft.core.corpus.annotations import PART_OF_SPEECH, Layer
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.work import finish

FEWEST_WORDS = 5  # a smaller class's purity says little


def rank_correlation(first: Doubles, second: Doubles) -> float:
    """Spearman's, with ties at their mean rank."""

    def ranks(values: Doubles) -> Doubles:
        _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
        return (np.cumsum(counts) - counts / 2)[places]

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def candidates(surveyed: SideSurvey, firmness: Doubles, bigrams: Events) -> dict[str, Doubles]:
    """Figures for each class that need no tags."""
    own, counts, sizes = surveyed.classes.of_word, surveyed.classes.counts, surveyed.classes.sizes

    def mean(values: Doubles, weights: np.ndarray) -> Doubles:
        known = ~np.isnan(values) * weights
        return np.bincount(own, np.nan_to_num(values) * known) / np.bincount(own, known).clip(1)

    def shared(words: np.ndarray, values: np.ndarray, shares: Doubles) -> Doubles:
        """The chance that two different words of the class have the same value."""
        by_word, by_class = (np.zeros((n, values.max() + 1)) for n in (len(own), len(sizes)))
        np.add.at(by_word, (words, values), shares)
        np.add.at(by_class, own, by_word)
        alike = (by_class**2).sum(axis=1) - np.bincount(own, (by_word**2).sum(axis=1))
        return alike / (sizes * (sizes - 1)).clip(1)

    def same_neighbour(words: np.ndarray, others: np.ndarray) -> Doubles:
        real, classes = words < len(own), np.append(own, len(sizes))
        return shared(
            words[real], classes[others[real]], bigrams.counts[real] / counts[words[real]]
        )

    endings = np.unique([w[-2:] for w in surveyed.classes.language.words], return_inverse=True)[1]
    return {
        "Uniformity": surveyed.uniformity,
        "Token firmness": mean(firmness, counts),
        "Word firmness": mean(firmness, counts > 0),
        "Same neighbour": same_neighbour(*bigrams[:2]) + same_neighbour(*bigrams[1::-1]),
        "Same ending": shared(np.arange(len(own)), endings, np.ones(len(own))),
        "Size": sizes.astype(float),
    }


def sides_of(
    folder: Path, chosen: argparse.Namespace
) -> Iterator[tuple[SideName, SideSurvey, dict[str, Doubles], Tagging]]:
    project = wordweft.align(wordweft.read(*(folder / f"{s}.txt" for s in SIDES), tokenised=True))
    tags = {side: (folder / f"{side}.tags").read_text("utf-8").split() for side in SIDES}
    layers = [Layer.of(side, PART_OF_SPEECH, [tags[side]]) for side in SIDES]
    tagged = taggings(project.corpus, layers, project.counted)
    for size in chosen.classes:
        made = wordweft.cluster(project, classes=size, method=chosen.method, seed=chosen.seed)
        view = finish(unscored_view(made))
        fit, surveyed = finish(measure_fit(made, view)), finish(survey(made, view))
        for side, own in surveyed.sides.items():
            figures = candidates(own, fit.standing[side].firmness, surveyed.bigrams[side])
            yield side, own, figures, tagged[side]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--classes", nargs="+", type=int, default=[50, 100])
    parser.add_argument("--method", default="annealed", choices=list(METHODS))
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args()
    data = chosen.data / "tagged" if (chosen.data / "tagged").is_dir() else chosen.data
    correlations, purities, broad = defaultdict(list), defaultdict(list), []
    for folder in sorted(path.parent for path in data.glob("*/source.tags")):
        for side, surveyed, figures, tagging in sides_of(folder, chosen):
            classes, tree = surveyed.classes, surveyed.tree
            words = tagging.tables(classes.of_word, len(classes.sizes))[0]
            purity = words.max(axis=1) / words.sum(axis=1).clip(1)
            judged = classes.sizes >= FEWEST_WORDS
            found = [rank_correlation(each[judged], purity[judged]) for each in figures.values()]
            correlations[f"{folder.name} {side}"].append(found)
            for marked in False, True:
                purities[marked] += purity[judged & (surveyed.catch_all == marked)].tolist()
            kinds = np.zeros(tree.width, np.int32)
            for kind, node in enumerate(tree.cut(BROAD_KINDS)):
                kinds[tree.leaves(node)] = kind
            broad.append([*tagging.score(classes.of_word), *tagging.score(kinds[classes.of_word])])

    print_heading("Rank correlation with purity", *figures)
    means = {name: np.mean(rows, axis=0) for name, rows in correlations.items()}
    for name, row in {**means, "mean": np.mean(list(means.values()), axis=0)}.items():
        print_row(name, *(f"{value:.2f}" for value in row))
    print_heading("Classes", "Number", "Mean purity", "With no tag in a majority")
    for name, marked in ("catch-all", True), ("others", False):
        own = np.array(purities[marked])
        print_row(name, len(own), f"{own.mean():.0%}", f"{(own <= 0.5).mean():.0%}")
    print_heading("Grouping", "Words right", "Tokens right", "V-measure")
    scores = np.mean(broad, axis=0).reshape(2, -1)
    for name, row in zip(("the classes", f"{BROAD_KINDS} kinds"), scores, strict=True):
        print_row(name, *(f"{value:.1f}" for value in row))


if __name__ == "__main__":
    main()
