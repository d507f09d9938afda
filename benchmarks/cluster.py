"""Time, memory and perplexity of clustering, beside mkcls and ClusterCat where they are on PATH.

    python -m benchmarks.cluster DATA_FOLDER [--cases tatoeba:100 hansards-1m:400] [--no-peers]

DATA_FOLDER holds NAME/{source,target}.txt. A corpus with no links.txt is aligned first,
outside the timing. Every time is a whole process's, for both sides.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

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
from wordweft.core.cluster.settings import METHODS
from wordweft.core.work import usable_cores

USUAL_CASES = ["tatoeba:100", "tatoeba:400", "hansards-100k:100"]
OURS = {method: ["--method", method] for method in METHODS}
OURS |= {"pure": ["--pure"], "monolingual": ["--monolingual"]}
PEERS = ["mkcls", "clustercat"]


class Case:
    """One corpus, unpacked and aligned."""

    def __init__(self, corpus: Path, scratch: Path) -> None:
        self.texts, self.out = plain_texts(corpus, scratch), scratch / "out"
        self.links = corpus / "links.txt"
        if not self.links.exists():
            self.links = scratch / f"{corpus.name}.links"
            measure([*WORDWEFT, "align", *self.texts, "--tokenised"], self.links)

    def ours(self, options: Sequence[str | Path]) -> Cost:
        links = [] if "--monolingual" in options else ["--links", str(self.links)]
        command = [*WORDWEFT, "cluster", *self.texts, "--tokenised", *links, "--out", self.out]
        return measure([*command, *options])

    def peer(self, name: str, classes: int) -> Cost:
        """Train on the same pairs as ours, and then have its classes scored like ours."""
        cost, files = Cost(0, 0), []
        for text in self.texts:
            training, found = (text.with_name(f"{text.name}.{end}") for end in ("training", name))
            with text.open("rb") as lines, training.open("wb") as kept:
                kept.writelines(line for number, line in enumerate(lines, 1) if number % 10)
            cost = cost.then(measure(peer_command(name, classes, training, found)))
            files.append(found)
        self.ours(["--as-given", "--source-classes", files[0], "--target-classes", files[1]])
        return cost

    def perplexities(self, bilingual: bool) -> Iterator[str]:
        """Of the last run. A monolingual run's first two are of another model, and not shown."""
        summary = json.loads((self.out / "summary.json").read_text("utf-8"))
        for figure in ("training", "held_out"):
            yield f"{summary[f'{figure}_perplexity']:.2f}" if bilingual else ""
        yield f"{summary['source_held_out_perplexity']:.2f}"


def peer_command(name: str, classes: int, text: Path, found: Path) -> list[str | Path]:
    if name == "mkcls":
        return [name, f"-c{classes}", "-n2", f"-p{text}", f"-V{found}", "opt"]
    threads = "--threads", str(usable_cores())  # its default of 8 is slow on fewer cores
    settings = "--classes", str(classes), "--min-count", "1", *threads
    return [name, *settings, "--in", text, "--out", found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=corpora_folder)
    parser.add_argument("--cases", nargs="+", default=USUAL_CASES, metavar="CORPUS:CLASSES")
    parser.add_argument("--methods", nargs="+", default=list(OURS), choices=list(OURS))
    parser.add_argument("--no-peers", action="store_true")
    chosen = parser.parse_args()
    tools = [*chosen.methods, *(peer for peer in PEERS if on_path(peer) and not chosen.no_peers)]

    print(hardware())
    figures = "Training", "Held-out", "Source-held-out"
    print_heading("Corpus", "Classes", "Method", "Seconds", "Peak GB", *figures)
    with tempfile.TemporaryDirectory() as scratch:
        cases: dict[str, Case] = {}
        for name, classes in (wanted.split(":") for wanted in chosen.cases):
            if name not in cases:
                cases[name] = Case(chosen.data / name, Path(scratch))
                cases[name].ours(["--effort", "0.05"])  # compiles, and warms the disk cache
            case = cases[name]
            for tool in tools:
                if tool in PEERS:
                    cost = case.peer(tool, int(classes))
                else:
                    cost = case.ours(["--classes", classes, *OURS[tool]])
                costs = f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}"
                print_row(name, classes, tool, *costs, *case.perplexities(tool != "monolingual"))


if __name__ == "__main__":
    main()
