"""Grouped forms against a treebank's lemmas, beside no grouping, plain prefixes and the lemmatiser.

python -m benchmarks.forms SOURCE TARGET

The two are parallel treebanks in CoNLL-U, perhaps compressed. What is grouped is a project of
their tokens alone. Each word with a letter counts once, under the lemma that it most often has.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import wordweft
from benchmarks.measuring import print_heading, print_row
from wordweft.app.project.project import Project
from wordweft.app.workflows.forms import grouped
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.work import finish

PREFIXES = 4, 5, 6, 7


def scores(found: Sequence[str], gold: Sequence[str]) -> list[str]:
    """Precision, recall and F in percent: by B-cubed, and then of the pairs of forms."""
    both, sizes = Counter(zip(found, gold, strict=True)), (Counter(found), Counter(gold))
    cubed = [
        sum(n * n / size[cell[at]] for cell, n in both.items()) / len(gold)
        for at, size in enumerate(sizes)
    ]
    shared, *pairs = (sum(n * (n - 1) for n in each.values()) for each in (both, *sizes))
    paired = [shared / each if each else 1 for each in pairs]
    triples = ((p, r, 2 * p * r / (p + r)) for p, r in (cubed, paired))
    return [f"{100 * figure:.1f}" for triple in triples for figure in triple]


def heads(project: Project, side: SideName, way: str) -> dict[str, str]:
    analysis, own = finish(grouped(project)).side(side).analysis, project.corpus.side(side)
    if analysis.way != way:
        sys.exit(f"The {side} is grouped {analysis.method}, where the way '{way}' was wanted.")
    return dict(zip(own.words, analysis.word_heads(own), strict=True))


def main(source: Path, target: Path) -> None:
    treebank = wordweft.read(source, target)
    rows = range(len(treebank.text))
    plain = wordweft.from_pairs(
        [side.tokens(row) for side in treebank.corpus.sides] for row in rows
    )
    plain = wordweft.align(plain)
    stemmed = wordweft.group_forms_by(plain, "source", "stem")
    stemmed = wordweft.group_forms_by(stemmed, "target", "stem")
    for side, path in zip(SIDES, (source, target), strict=True):
        lemmas = heads(treebank, side, "lemmas")
        words = [word for word in lemmas if any(map(str.isalpha, word))]
        ways = {
            "No grouping": dict(zip(words, words, strict=True)),
            **{f"First {size} letters": {w: w[:size] for w in words} for size in PREFIXES},
            "Stem and translation": heads(stemmed, side, "stem"),
            "Lemmatiser": heads(plain, side, "library"),
        }
        title = f"{path.name.partition('.')[0]}, {len(words):,} words"
        print_heading(title, "B³ P", "B³ R", "B³ F", "Pair P", "Pair R", "Pair F")
        for name, found in ways.items():
            print_row(name, *scores([found[w] for w in words], [lemmas[w] for w in words]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else sys.exit(__doc__)
