"""Any size: millions of pairs under a cap on memory, and a saved model on a pipe.

    python -m benchmarks.size DATA [--millions 1,3,10] [--cap 4] [--only sizes|stream] [--model P]

The corpora are hansards-1m, as often as it takes. Every copy after the first gives each pair a
number of its own, as the first word of both sides, so no pair repeats one of another copy. One word
in fifty is also respelt for that copy, so that the vocabulary grows as that of a real corpus would.
The gold rows stand once, unchanged, at the start: like any others, they may miss the sample.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from benchmarks.measuring import (
    WORDWEFT,
    corpora_folder,
    hardware,
    measure,
    plain_texts,
    print_heading,
    print_row,
)

RESPELT_ONE_IN, SHORTEST_RESPELT = 50, 5  # of the distinct words; letters
NUMBERS = 9973  # that the pairs of a copy are given in turn
LINES_TO_TIME = 1000


def varied(text: Path, first_copy: int = 0) -> Iterator[bytes]:
    """One side's lines, without end."""
    for copy in count(first_copy):
        with text.open("rb") as lines:
            if not copy:
                yield from lines
                continue
            words = {word for line in lines for word in line.split()}
            ending = bytes([ord("a") + copy % 26]) * 2
            respelt = {
                word: word + ending
                for word in words
                if len(word) >= SHORTEST_RESPELT and zlib.crc32(word, copy) % RESPELT_ONE_IN == 0
            }
            lines.seek(0)
            for row, line in enumerate(lines):
                tokens = line.split()
                number = b"%d" % (copy * NUMBERS + row % NUMBERS)
                yield b" ".join([number, *map(respelt.get, tokens, tokens)]) + b"\n"


def aer(texts: tuple[Path, Path], links: Path, gold: Path, scratch: Path) -> str:
    rows, heads = len(gold.read_bytes().splitlines()), []
    for file in (*texts, links):
        heads.append(scratch / f"head.{len(heads)}")
        with file.open("rb") as lines:
            heads[-1].write_bytes(b"".join(islice(lines, rows)))
    command = [*WORDWEFT, "score", *heads[:2], "--links", heads[2], "--gold", gold]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return re.findall(r"[\d.]+", printed)[-1]


def sizes(texts: tuple[Path, Path], gold: Path, millions: list[float], cap: float) -> None:
    """The cap is on address space, the strictest kind. Wordweft is told nothing of it."""
    scratch = texts[0].parent
    large = scratch / "large.source", scratch / "large.target"
    print_heading(
        "Pairs", "Text", "Trained on", "Seconds", "Seconds a million", "Peak memory", "AER"
    )
    for size in millions:
        pairs = round(size * 1e6)
        for text, path in zip(texts, large, strict=True):
            with path.open("wb") as file:
                file.writelines(islice(varied(text), pairs))
        links, notices = scratch / "links.txt", scratch / "notices.txt"
        capped = ["sh", "-c", f'ulimit -v {round(cap * 1e9 / 1024)}; exec "$@" 2>"$0"', notices]
        try:
            cost = measure([*capped, *WORDWEFT, "align", *large, "--tokenised"], links)
        except subprocess.CalledProcessError:
            sys.exit(notices.read_text("utf-8"))
        with links.open("rb") as lines:
            if (answered := sum(1 for _ in lines)) != pairs:
                sys.exit(f"{answered} lines for {pairs} pairs")
        sample = re.search(r"trained on ([\d,]+) of", notices.read_text("utf-8"))
        print_row(
            f"{pairs:,}",
            f"{sum(path.stat().st_size for path in large) / 1e9:.2f} GB",
            sample[1] if sample else "all",
            f"{cost.seconds:.0f}",
            f"{cost.seconds / size:.1f}",
            f"{cost.gigabytes:.2f} GB",
            aer(large, links, gold, scratch),
        )


def stream(texts: tuple[Path, Path], model: Path, millions: list[float]) -> None:
    """Of pairs that the model has not met."""
    command: list[str | Path] = [*WORDWEFT, "align", "-", "--using", model, "--stream"]
    bars = texts[0].with_name("new.txt")
    print_heading("Pairs on a pipe", "Seconds", "Pairs a second", "Peak memory")
    for size in millions:
        pairs, sides = round(size * 1e6), (varied(text, 1) for text in texts)
        with bars.open("wb") as file:
            rows = islice(zip(*sides, strict=True), pairs)
            file.writelines(source[:-1] + b" ||| " + target for source, target in rows)
        cost = measure(["sh", "-c", 'cat "$0" | "$@"', bars, *command])
        rate = f"{pairs / cost.seconds:,.0f}"
        print_row(f"{pairs:,}", f"{cost.seconds:.1f}", rate, f"{cost.gigabytes:.2f} GB")

    waits, pipe = [], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process, bars.open("rb") as lines:
        assert process.stdin and process.stdout
        for line in islice(lines, LINES_TO_TIME + 1):
            started = time.perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            process.stdout.readline()
            waits.append(time.perf_counter() - started)
    first, *others = waits
    slow = statistics.quantiles(others, n=100)[-1]
    print_heading("First answer", "Median of the next", "99th percentile")
    print_row(
        f"{first:.1f} s", f"{1000 * statistics.median(others):.1f} ms", f"{1000 * slow:.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=corpora_folder)
    parser.add_argument("--millions", default="1,3,10", help="the stream takes the first two")
    parser.add_argument("--cap", type=float, default=4, help="in GB")
    parser.add_argument("--only", choices=["sizes", "stream"])
    parser.add_argument("--model", type=Path, help="a project of hansards-1m; by default a new one")
    asked = parser.parse_args()
    corpus, millions = asked.data / "hansards-1m", list(map(float, asked.millions.split(",")))
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        texts = plain_texts(corpus, Path(folder))
        if asked.only != "stream":
            sizes(texts, corpus / "gold.txt", millions, asked.cap)
        if asked.only != "sizes":
            model = asked.model or Path(folder, "model.weft")
            if not asked.model:
                measure([*WORDWEFT, "align", *texts, "--tokenised", "--save", model])
            stream(texts, model, millions[:2])


if __name__ == "__main__":
    main()
