"""Accuracy, time and peak memory of the default aligner, beside each peer that is on PATH.

    python -m benchmarks.align DATA_FOLDER [--corpora NAME...] [--peers [NAME...]]

DATA_FOLDER holds corpora/NAME/{source,target,gold}.txt. Times are whole processes', for both
directions. A peer's AER is that of its best symmetrisation for the corpus, which is not timed.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks.gold import OTHERS, XLWA
from benchmarks.measuring import (
    WORDWEFT,
    Cost,
    corpora_folder,
    hardware,
    measure,
    on_path,
    plain_texts,
    print_heading,
    print_row,
)

USUAL_CORPORA = (*XLWA, *OTHERS, "hansards-100k")
RUNS = 5
SYMMETRISATIONS = ("intersect", "grow-diag", "grow-diag-final-and")


class Case:
    """One corpus, unpacked."""

    def __init__(self, corpus: Path, scratch: Path) -> None:
        self.texts, self.gold, self.scratch = (
            plain_texts(corpus, scratch),
            corpus / "gold.txt",
            scratch,
        )
        self.forward, self.reverse = scratch / "forward", scratch / "reverse"

    def ours(self) -> tuple[float, Cost]:
        """The mean of several runs: a short one feels the machine's noise more than a peer's."""
        command: list[str | Path] = [*WORDWEFT, "align", *self.texts, "--tokenised"]
        costs = [measure(command, self.forward) for _ in range(RUNS)]
        seconds, peak = mean(own.seconds for own in costs), max(own.gigabytes for own in costs)
        return self._error_rate(self.forward), Cost(seconds, peak)

    def eflomal(self, *options: str) -> tuple[float, Cost]:
        source, target = self.texts
        files: list[str | Path] = [
            "-s",
            source,
            "-t",
            target,
            "-f",
            self.forward,
            "-r",
            self.reverse,
        ]
        cost = measure(["eflomal-align", "--overwrite", *files, *options])
        return self._best_error_rate(), cost

    def fast_align(self) -> tuple[float, Cost]:
        both = self.scratch / "both"
        with self.texts[0].open("rb") as source, self.texts[1].open("rb") as target:
            pairs = zip(source, target, strict=True)
            both.write_bytes(
                b"".join(b"%s ||| %s" % (left.rstrip(), right) for left, right in pairs)
            )
        command: list[str | Path] = ["fast_align", "-i", both, "-d", "-o", "-v"]
        cost = measure(command, self.forward).then(measure([*command, "-r"], self.reverse))
        return self._best_error_rate(), cost

    def _best_error_rate(self) -> float:
        rates, joined = [self._error_rate(self.forward)], self.scratch / "joined"
        directions = self._gold_part(self.forward), self._gold_part(self.reverse)
        for method in SYMMETRISATIONS if on_path("atools") else ():
            measure(["atools", "-i", directions[0], "-j", directions[1], "-c", method], joined)
            rates.append(self._error_rate(joined))
        return min(rates)

    def _error_rate(self, links: Path) -> float:
        *texts, links = map(self._gold_part, (*self.texts, links))
        printed = self.scratch / "score"
        measure([*WORDWEFT, "score", *texts, "--links", links, "--gold", self.gold], printed)
        return float(printed.read_text(encoding="utf-8").split()[-1])

    def _gold_part(self, path: Path) -> Path:
        """A copy of the lines that the gold covers, so that scoring a large corpus is quick."""
        part = path.with_name(f"{path.name}.part")
        with path.open("rb") as lines:
            part.write_bytes(b"".join(islice(lines, len(self.gold.read_bytes().splitlines()))))
        return part


Run = Callable[[Case], tuple[float, Cost]]
PEERS: dict[str, tuple[str, Run]] = {  # with the program that each needs
    "eflomal": ("eflomal-align", Case.eflomal),
    "eflomal-prefixes": (
        "eflomal-align",
        lambda case: case.eflomal("--source-prefix", "4", "--target-prefix", "4"),
    ),
    "fast_align": ("fast_align", Case.fast_align),
}


def compare(folders: list[Path], runs: dict[str, Run], scratch: Path) -> None:
    Case(folders[0], scratch).ours()  # compiles the kernels, if they are not cached
    print_heading("Corpus", "Aligner", "AER", "Seconds", "Times Wordweft's", "Peak GB")
    xlwa = defaultdict(list)
    for folder in folders:
        case, seconds = Case(folder, scratch), []
        for name, run in runs.items():
            rate, cost = run(case)
            seconds.append(cost.seconds)
            times = f"{cost.seconds:.1f}", f"{cost.seconds / seconds[0]:.1f}"
            print_row(folder.name, name, f"{rate:.2f}", *times, f"{cost.gigabytes:.2f}")
            if folder.name in XLWA:
                xlwa[name].append(rate)
    for name, rates in xlwa.items():
        print_row(f"xlwa, mean of {len(rates)}", name, f"{mean(rates):.2f}", "", "", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--corpora", nargs="+", default=USUAL_CORPORA)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    options = parser.parse_args()
    peers = {name: PEERS[name][1] for name in options.peers if on_path(PEERS[name][0])}
    folders = [corpora_folder(options.data) / name for name in options.corpora]
    print(hardware())
    with tempfile.TemporaryDirectory() as scratch:
        compare(folders, {"Wordweft": Case.ours, **peers}, Path(scratch))


if __name__ == "__main__":
    main()
