"""The textbook models' accuracy, and Model 3's time and memory beside GIZA++.

usage: python -m benchmarks.textbook DATA_FOLDER

The folder holds one folder for each corpus, with source.txt, target.txt and gold.txt.
"""

import os
import sys
import tempfile
from functools import reduce
from pathlib import Path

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

MODELS = ("ibm1", "ibm2", "ibm3", "hmm")
MODEL_3 = ("--model", "ibm3", "--schedule", "5,5,5")
GIZA_SCHEDULE = ("-m1", "5", "-m2", "5", "-mh", "0", "-m3", "5", "-m4", "0")


def align(texts: tuple[Path, Path], *options: str, links: Path | None = None) -> Cost:
    return measure([*WORDWEFT, "align", *texts, "--tokenised", *options], links)


def error_rate(corpus: Path, model: str, scratch: Path) -> float:
    texts, links, printed = plain_texts(corpus, scratch), scratch / "links", scratch / "score"
    align(texts, "--model", model, links=links)
    measure([*WORDWEFT, "score", *texts, "--links", links, "--gold", corpus / "gold.txt"], printed)
    return float(printed.read_text(encoding="utf-8").split()[-1])


def giza(texts: tuple[Path, Path], scratch: Path) -> Cost:
    """Both directions, one after the other, with the preparation that GIZA++ needs."""
    os.environ.setdefault("USER", "benchmark")  # GIZA++ crashes without it
    costs = [measure(["plain2snt.out", *texts])]
    for source, target in (texts, texts[::-1]):
        given, made, pairs = f"{source}.vcb", f"{target}.vcb", f"{source}_{target.name}.snt"
        met = scratch / "cooccurrences"
        costs.append(measure(["snt2cooc.out", given, made, pairs], met))
        files = ("-S", given, "-T", made, "-C", pairs, "-CoocurrenceFile", str(met))
        costs.append(measure(["GIZA++", *files, *GIZA_SCHEDULE, "-o", scratch / "giza"]))
    return reduce(Cost.then, costs)


def print_accuracy(data: Path, scratch: Path) -> None:
    print_heading("AER", *MODELS)
    rates = {}
    for name in (*XLWA, *OTHERS):
        rates[name] = [error_rate(data / name, model, scratch) for model in MODELS]
        print_row(name, *(f"{rate:.1f}" for rate in rates[name]))
    by_model = zip(*(rates[name] for name in XLWA), strict=True)
    print_row("xlwa mean", *(f"{sum(column) / len(XLWA):.1f}" for column in by_model))


def print_costs(data: Path, scratch: Path) -> None:
    def report(corpus: str, program: str, cost: Cost) -> None:
        print_row(corpus, program, f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}")

    small, large = "hansards-10k", "hansards-100k"
    texts = plain_texts(data / small, scratch)
    align(texts, *MODEL_3)  # compiles the kernels, if they are not cached
    print_heading("Corpus", "Models 1-2-3, both directions", "Seconds", "Peak GB")
    report(small, "Wordweft", align(texts, *MODEL_3))
    if on_path("GIZA++", "plain2snt.out", "snt2cooc.out"):
        report(small, "GIZA++", giza(texts, scratch))
    report(large, "Wordweft", align(plain_texts(data / large, scratch), *MODEL_3))


def main(data: Path) -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as scratch:
        print_costs(data, Path(scratch))
        print_accuracy(data, Path(scratch))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(corpora_folder(sys.argv[1]))
