"""Time whole processes, and find the corpora to give them."""

import lzma
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psutil

from wordweft.core.work import usable_cores

WORDWEFT = [sys.executable, "-m", "wordweft"]
READINGS_A_SEARCH = 10  # to search for child processes each time would slow the one that is timed


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float  # peak resident memory

    def then(self, other: "Cost") -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.gigabytes, other.gigabytes))


def measure(command: Sequence[str | Path], output: Path | None = None) -> Cost:
    """Run a command to its end, with its standard output going to `output`."""
    with (output or Path(os.devnull)).open("wb") as printed:
        started = time.perf_counter()
        process = psutil.Popen(command, stdout=printed, stderr=subprocess.DEVNULL)
        peak, family = 0, [process]
        for reading in count(1):
            if reading % READINGS_A_SEARCH == 0:
                with suppress(psutil.NoSuchProcess):
                    family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(map(resident, family)))
            try:
                status = process.wait(0.02)
                break
            except psutil.TimeoutExpired:
                continue
        seconds = time.perf_counter() - started
    if status:
        raise subprocess.CalledProcessError(status, [str(part) for part in command])
    return Cost(seconds, peak / 1e9)


def resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def corpora_folder(name: str) -> Path:
    """The folder with a folder for each corpus: the one named, or its `corpora`."""
    inner = Path(name, "corpora")
    return inner if inner.is_dir() else Path(name)


def plain_texts(corpus: Path, scratch: Path) -> tuple[Path, Path]:
    """The corpus's two sides, unpacked and lowercased, so that every tool reads the same."""
    source, target = (scratch / f"{corpus.name}.{side}" for side in ("source", "target"))
    for side, copy in (("source", source), ("target", target)):
        stored = next(corpus.glob(f"{side}.txt*"))
        opener = lzma.open if stored.suffix == ".xz" else open
        with opener(stored, "rb") as lines, copy.open("wb") as written:
            written.writelines(line.decode().lower().encode() for line in lines)
    return source, target


def on_path(*programs: str) -> bool:
    return all(map(shutil.which, programs))


def hardware() -> str:
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}"
    return f"{usable_cores()} cores, {memory:.0f} GiB, {system}, Python {platform.python_version()}"


def print_row(*cells: object) -> None:
    """One row of a Markdown table, at once: a whole benchmark takes minutes."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*names: str) -> None:
    print()
    print_row(*names)
    print_row(*["---"] * len(names))
