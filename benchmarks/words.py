"""Word F1 of raw Chinese against treebanks, beside ICU's cuts and plain jieba's.

python -m benchmarks.words TREEBANK...

A treebank is CoNLL-U with `# text` lines, perhaps compressed.
"""

import re
import sys
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path

import rjieba

import wordweft
from benchmarks.measuring import print_heading, print_row
from wordweft.core.formats.files.input import InputFile

Sentences = list[list[str]]


def treebank(path: Path) -> tuple[list[str], Sentences]:
    """Each sentence as it was written, and its words."""
    with InputFile(path) as file:
        blocks = "".join(file.blocks()).strip().split("\n\n")
    texts = [re.findall("^# text = (.*)", block, re.MULTILINE)[0] for block in blocks]
    return texts, [re.findall(r"^\d+\t([^\t]+)", block, re.MULTILINE) for block in blocks]


def as_read(texts: list[str], icu_chinese: bool = False) -> Sentences:
    pairs = ((text, "") for text in texts)
    side = wordweft.from_pairs(pairs, one_sided=True, icu_chinese=icu_chinese).corpus.source
    return list(map(side.tokens, range(len(side))))


def word_f1(found: Sentences, gold: Sentences) -> float:
    """A word is right if it has both its ends where the treebank has them."""

    def spans(words: Iterable[str]) -> set[tuple[int, int]]:
        sizes = filter(None, (len("".join(word.split())) for word in words))
        return set(pairwise(accumulate(sizes, initial=0)))

    both = [(spans(ours), spans(theirs)) for ours, theirs in zip(found, gold, strict=True)]
    return 200 * sum(len(a & b) for a, b in both) / sum(len(a) + len(b) for a, b in both)


def main(paths: list[Path]) -> None:
    print_heading("Word F1", "Wordweft", "ICU", "rjieba")
    for path in paths:
        texts, gold = treebank(path)
        cuts = as_read(texts), as_read(texts, icu_chinese=True), list(map(rjieba.cut, texts))
        print_row(path.name.partition(".")[0], *(f"{word_f1(each, gold):.1f}" for each in cuts))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])) or sys.exit(__doc__))
