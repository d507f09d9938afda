"""Precision, recall and F1 of sentence boundaries, in sentences that are run together.

python -m benchmarks.splitting DATA_FOLDER

The folder has treebanks in `files/treebanks`, NTREX in `files/text`, and `documents`.
"""

import lzma
import re
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from icu4py.breakers import SentenceBreaker

from benchmarks.measuring import print_heading, print_row
from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.sentences.splitting import split
from wordweft.core.work import finish

_UNSPACED_END = re.compile("[。！？][”’」』）]*$")
DOCUMENTS = "1984-hu", "mac-test", "textberg-test", "magazine-zh"

Texts = list[list[str]]  # the sentences of each


def treebank(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [line.partition("=")[2].strip() for line in lines if line.startswith("# text =")]


def lines_of(path: Path) -> list[str]:
    return list(filter(None, map(str.strip, path.read_text("utf-8-sig").split("\n"))))


def sets(data: Path) -> Iterator[tuple[str, Texts]]:
    for path in sorted(data.glob("files/treebanks/*.conllu.xz")):
        yield path.name.partition(".")[0], [treebank(path)]
    for path in sorted(data.glob("files/text/newstest*")):
        yield f"NTREX {path.suffixes[0][1:]}", [lines_of(path)]
    for name in DOCUMENTS:
        for side in "source", "target":
            paths = sorted(data.glob(f"documents/{name}/*.{side}.txt"))
            yield f"{name} {side}", list(map(lines_of, paths))


def run_together(sentences: list[str]) -> str:
    return "".join(each + " " * (not _UNSPACED_END.search(each)) for each in sentences).strip()


def boundaries(sentences: Iterable[str]) -> set[int]:
    """Counted in characters other than spaces. The text's end is none."""
    return set(list(accumulate(len("".join(each.split())) for each in sentences))[:-1])


def ours(text: str) -> list[str]:
    return [each.text for each in finish(split([Paragraph(text)]))]


def scores(gold: Texts, found: Texts) -> list[str]:
    pairs = [(boundaries(a), boundaries(b)) for a, b in zip(gold, found, strict=True)]
    right = sum(len(a & b) for a, b in pairs)
    wanted, proposed = (sum(len(pair[n]) for pair in pairs) for n in (0, 1))
    shares = right / max(proposed, 1), right / wanted, 2 * right / (wanted + proposed)
    return [f"{100 * share:.1f}" for share in shares]


def main(data: Path) -> None:
    print_heading("Text", "Sentences", "P", "R", "F1", "ICU P", "ICU R", "ICU F1", "CPU seconds")
    for name, gold in sets(data):
        texts = list(map(run_together, gold))
        started = time.process_time()
        found = list(map(ours, texts))
        seconds = time.process_time() - started
        plain = [list(SentenceBreaker(text, "")) for text in texts]
        figures = *scores(gold, found), *scores(gold, plain)
        print_row(name, f"{sum(map(len, gold)):,}", *figures, f"{seconds:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
