"""Time and memory of `align` and `run`, beside another installation of Wordweft."""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.measuring import WORDWEFT, Cost, hardware, measure, print_heading, print_row


def medians(costs: list[Cost]) -> tuple[str, str]:
    seconds = statistics.median(cost.seconds for cost in costs)
    return f"{seconds:.2f}", f"{statistics.median(cost.gigabytes for cost in costs):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="its wordweft command")
    parser.add_argument("arguments", nargs="+", help="the input and its options, after --")
    parser.add_argument("--times", type=int, default=5)
    asked = parser.parse_args()
    programs = WORDWEFT, [asked.other]
    print(hardware())
    print_heading("Command", "Seconds", "Peak GB", "The other's seconds", "The other's peak GB")
    for command in "align", "run":
        ours, theirs = costs = list[Cost](), list[Cost]()
        for _ in range(asked.times):  # in turn, so that a slow spell of the machine hits both
            for program, own in zip(programs, costs, strict=True):
                with tempfile.TemporaryDirectory() as out:
                    own.append(measure([*program, command, *asked.arguments, "--out", out]))
        print_row(command, *medians(ours), *medians(theirs))


if __name__ == "__main__":
    main()
