"""Strict F1, time and peak memory of pairing sentences, beside hunalign if it is on PATH.

    python -m benchmarks.pairing DATA_FOLDER

The folder holds documents/SET/NAME.{source,target,gold}.txt. Times are whole processes', and
medians of three. hunalign gets lowercased, tokenised text and no dictionary, a document at a time.
It counts bytes, since it expects equal lengths and a Chinese character is worth three letters.
"""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

from benchmarks.measuring import (
    WORDWEFT,
    Cost,
    hardware,
    measure,
    on_path,
    print_heading,
    print_row,
)
from wordweft.core.sentences.bitext import DOUBTFUL, Bitext, Sentence
from wordweft.core.sentences.pairing import pair
from wordweft.core.words.tokeniser import Tokeniser
from wordweft.core.work import finish

SETS = "textberg-dev", "mac-dev", "textberg-test", "mac-test", "1984-hu", "magazine-zh"

Bead = tuple[tuple[int, ...], ...]


class Document(NamedTuple):
    sides: list[list[str]]
    gold: list[Bead]

    @classmethod
    def read(cls, gold: Path) -> Self:
        paths = (gold.with_name(gold.name.replace("gold", side)) for side in ("source", "target"))
        return cls([path.read_text("utf-8").split("\n")[:-1] for path in paths], beads_in(gold))

    def cut(self, side: int, start: int, stop: int) -> Self:
        """Without that side of those beads."""
        gone = {n for bead in self.gold[start:stop] for n in bead[side]}
        kept = [
            [n for n in range(len(own)) if s != side or n not in gone]
            for s, own in enumerate(self.sides)
        ]
        numbers = [{old: new for new, old in enumerate(own)} for own in kept]
        gold: list[Bead] = []
        for bead in self.gold:
            a, b = (
                tuple(new[n] for n in own if n in new)
                for own, new in zip(bead, numbers, strict=True)
            )
            gold += [(a, b)] if a and b else [((n,), ()) for n in a] + [((), (n,)) for n in b]
        return type(self)(
            [[own[n] for n in k] for own, k in zip(self.sides, kept, strict=True)], gold
        )

    def repeated(self, times: int) -> Self:
        gold = [
            tuple(
                tuple(n + k * len(own) for n in side)
                for side, own in zip(bead, self.sides, strict=True)
            )
            for k in range(times)
            for bead in self.gold
        ]
        return type(self)([own * times for own in self.sides], gold)


def beads_in(path: Path) -> list[Bead]:
    lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [tuple(tuple(map(int, re.findall(r"\d+", side))) for side in line) for line in lines]


def f1(documents: list[Document], found: list[list[Bead]]) -> float:
    """Recall is over the beads with both sides, as in Thompson and Koehn (2019)."""
    gold = {(n, bead) for n, each in enumerate(documents) for bead in each.gold}
    made = {(n, bead) for n, beads in enumerate(found) for bead in beads}
    pairs = {each for each in gold if all(each[1])}
    precision, recall = len(made & gold) / len(made), len(made & pairs) / len(pairs)
    return 2 * precision * recall / ((precision + recall) or 1)


def written(documents: list[Document], folder: Path, change: Callable[[str], str]) -> list[Path]:
    sides = {
        folder / f"side {n}": own for n, own in enumerate(s for d in documents for s in d.sides)
    }
    for path, lines in sides.items():
        path.write_text("".join(change(line) + "\n" for line in lines), "utf-8")
    return list(sides)


def ours(documents: list[Document], folder: Path, *more: str) -> tuple[list[list[Bead]], Cost]:
    files = written(documents, folder, str)
    cost = measure(
        [*WORDWEFT, "sentences", *files, "--sentence-per-line", "--beads", folder, *more]
    )
    return [beads_in(folder / f"{n + 1}.txt") for n in range(len(documents))], cost


def hunalign(documents: list[Document], folder: Path) -> tuple[list[list[Bead]], Cost]:
    files = written(documents, folder, lambda line: " ".join(Tokeniser().tokens(line.lower())))
    (empty := folder / "empty.dic").touch()
    found, costs, ladder = [], [], folder / "ladder"
    for source, target in zip(files[::2], files[1::2], strict=True):
        costs.append(
            measure(["hunalign", "-realign", "-onebyteencoding", empty, source, target], ladder)
        )
        rungs = [
            list(map(int, line.split()[:2])) for line in ladder.read_text("utf-8").splitlines()
        ]
        found.append([tuple(map(tuple, map(range, a, b))) for a, b in pairwise(rungs)])
    return found, reduce(Cost.then, costs)


def doubts(documents: list[Document]) -> tuple[str, str]:
    """The share of the beads that are marked as doubtful, and that of the wrong beads."""
    bitexts = [Bitext(*([*map(Sentence, own)] for own in each.sides)) for each in documents]
    marked, wrong = [], []
    for each, pairing in zip(documents, finish(pair(bitexts)), strict=True):
        gold = set(each.gold)
        marked += (pairing.confidences < DOUBTFUL).tolist()
        wrong += [tuple(map(tuple, bead)) not in gold for bead in pairing.beads()]
    caught = sum(a and b for a, b in zip(marked, wrong, strict=True))
    return f"{sum(marked) / len(marked):.1%}", f"{caught / sum(wrong):.0%}"


def cases(sets: dict[str, list[Document]]) -> Iterator[tuple[str, list[Document]]]:
    yield from sets.items()
    (magazine,), (novel,) = sets["magazine-zh"], sets["1984-hu"]
    for side, name in enumerate(("English", "Chinese")):
        for start in 0, 350, 709:
            yield f"magazine-zh, {name} cut from {start}", [magazine.cut(side, start, start + 300)]
    yield "1984-hu, ten times", [novel.repeated(10)]


def main(data: Path) -> None:
    sets = {s: [*map(Document.read, sorted(data.glob(f"documents/{s}/*.gold.txt")))] for s in SETS}
    print(hardware())
    print_heading("Set", "F1", "Seconds", "Peak GB", "hunalign F1", "Seconds", "Peak GB")
    with tempfile.TemporaryDirectory() as scratch:
        ours(sets[SETS[0]], Path(scratch))  # compiles the kernels, if they are not cached
        for name, documents in cases(sets):
            cells = []
            for tool in ours, hunalign:
                if tool is hunalign and not (on_path("hunalign") and name in SETS):
                    cells += [""] * 3
                    continue
                runs = [tool(documents, Path(scratch)) for _ in range(3)]
                found, cost = sorted(runs, key=lambda run: run[1].seconds)[1]
                cells += (
                    f"{f1(documents, found):.3f}",
                    f"{cost.seconds:.1f}",
                    f"{cost.gigabytes:.2f}",
                )
            print_row(name, *cells)
    print_heading("Set", "Beads marked as doubtful", "Wrong beads marked")
    for name, documents in sets.items():
        print_row(name, *doubts(documents))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
