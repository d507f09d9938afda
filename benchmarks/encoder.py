"""Accuracy, time and peak memory with the encoder, beside SimAlign with the same model.

    python -m benchmarks.encoder DATA_FOLDER [--corpora NAME...] [--simalign PYTHON]
        [--budget N] [--cipher] [--lines N] [--documents SET...]

PYTHON is an interpreter that has SimAlign. Times are whole processes', with the model on disk and
the kernels cached. --cipher exchanges the target's Latin letters, to stand for an unknown language.
"""

import argparse
import random
import string
import tempfile
from pathlib import Path

from benchmarks import pairing
from benchmarks.gold import XLWA
from benchmarks.measuring import (
    WORDWEFT,
    corpora_folder,
    hardware,
    measure,
    print_heading,
    print_row,
)
from wordweft.app.workflows.encoder import obtain
from wordweft.core.encoder import models
from wordweft.core.work import finish

USUAL_CORPORA = (*XLWA, "hansards-10k", "zh-en", "ro-en", "ja-en")
_LETTERS = "".join(random.Random(1).sample(string.ascii_lowercase, 26))
CIPHER = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())


def copies(corpus: Path, scratch: Path, lines: int | None, cipher: bool) -> list[Path]:
    """Source, target and gold. Their case stays: the encoder reads it."""
    paths = [scratch / f"{name}.txt" for name in ("source", "target", "gold")]
    for path in paths:
        text = b"".join((corpus / path.name).read_bytes().splitlines(True)[:lines]).decode()
        text = text.translate(CIPHER) if cipher and path.stem == "target" else text
        path.write_bytes(text.encode())
    return paths


def compare(corpus: Path, scratch: Path, options: argparse.Namespace) -> None:
    *texts, gold = copies(corpus, scratch, options.lines, options.cipher)
    alone: list[str | Path] = [*WORDWEFT, "align", *texts, "--tokenised"]
    budget = ["--encoder-budget", options.budget] if options.budget else []
    commands = {"weft": alone, "weft and LaBSE": [*alone, "--encoder", "labse", *budget]}
    if options.simalign:
        peer = Path(__file__).with_name("simalign_peer.py")
        commands["SimAlign"] = [options.simalign, peer, finish(models.require("labse")), *texts]
    links, printed = scratch / "links", scratch / "score"
    for name, command in commands.items():
        cost = measure(command, links)
        measure([*WORDWEFT, "score", *texts, "--links", links, "--gold", gold], printed)
        rate = printed.read_text(encoding="utf-8").split()[-1]
        print_row(corpus.name, name, rate, f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}")


def pair(folder: Path, scratch: Path) -> None:
    documents = [*map(pairing.Document.read, sorted(folder.glob("*.gold.txt")))]
    for name, more in ("alone", ()), ("with LaBSE", ("--encoder", "labse")):
        found, cost = pairing.ours(documents, scratch, *more)
        f1 = f"{pairing.f1(documents, found):.3f}"
        print_row(folder.name, name, f1, f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--corpora", nargs="*", default=USUAL_CORPORA)
    parser.add_argument("--documents", nargs="+", default=())
    parser.add_argument("--simalign", metavar="PYTHON")
    parser.add_argument("--budget")
    parser.add_argument("--cipher", action="store_true")
    parser.add_argument("--lines", type=int)
    options = parser.parse_args()
    finish(obtain("labse", print))
    print(hardware())
    with tempfile.TemporaryDirectory() as name:
        scratch, corpora = Path(name), corpora_folder(options.data)
        print_heading("Text", "Tool", "AER or F1", "Seconds", "Peak GB")
        for corpus in options.corpora[:1]:  # compiles the kernels, if they are not cached
            texts = copies(corpora / corpus, scratch, 20, False)[:2]
            measure([*WORDWEFT, "align", *texts, "--tokenised", "--encoder", "labse"])
        for corpus in options.corpora:
            compare(corpora / corpus, scratch, options)
        for documents in options.documents:
            pair(Path(options.data, "documents", documents), scratch)


if __name__ == "__main__":
    main()
