"""Time and memory of every feature, through the command, the API and the window, at two sizes.

A command is timed as a whole process, with its peak memory. A call or an action in the window is
timed in a forked process whose kernels are loaded, with the memory that it adds. It needs Linux.
"""

import argparse
import gc
import multiprocessing
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QFileDialog

import wordweft
from benchmarks.feature_table import OUT, PROJECT, THEIRS, Feature, features, lay_out
from benchmarks.measuring import (
    WORDWEFT,
    Cost,
    corpora_folder,
    hardware,
    measure,
    print_heading,
    print_row,
    resident,
)
from benchmarks.window import go, open_project, wait_until
from wordweft.ui import worker
from wordweft.ui.pages.registry import PAGES
from wordweft.ui.widgets.banner import Banner
from wordweft.ui.window.main_window import MainWindow

CORPORA = "grc-en", "ja-en"
TIMES_LARGER, REHEARSED_PAIRS = 10, 300
SLOWEST = 12
STEEP, MEASURABLE = 1.3, 0.2  # growth over the input's; seconds on the large input
PATIENCE = 600  # seconds

Action = Callable[[], object]
Costs = dict[tuple[str, str], list[Cost]]  # by feature and interface: small, then large


def by_command(feature: Feature) -> Cost:
    words = shlex.split(feature.command or "")
    paths = (sorted(Path().glob(word)) if word.endswith("/*") else [word] for word in words)
    return measure([*WORDWEFT, *(part for own in paths for part in own)])


def by_api(feature: Feature) -> Action:
    assert feature.api
    project: Any = wordweft.open_project(PROJECT) if feature.opened else None
    return partial(feature.api, project)


def by_window(feature: Feature) -> Action:
    """Until all work has ended and is painted. An error that the window shows is a failure."""
    faults: list[object] = []
    qInstallMessageHandler(lambda *_: None)  # offscreen, Qt remarks on every dialog
    application, window = QApplication([]), MainWindow()
    show_message = Banner.show_message

    def watched(banner: Banner, text: str, *more: Any, **named: Any) -> None:
        faults.extend([text] * ("error" in (*more, *named.values())))
        show_message(banner, text, *more, **named)

    def destination(_: object, title: str, suggested: str, filters: str) -> tuple[str, str]:
        return OUT + Path(suggested).suffix, ""

    sys.excepthook = lambda _, error, __: faults.append(repr(error))
    patch.object(Banner, "show_message", watched).start()
    patch.object(QFileDialog, "getSaveFileName", destination).start()
    patch.object(QFileDialog, "getOpenFileName", lambda *_: (THEIRS, "")).start()
    window.resize(1280, 800)
    window.show()
    if feature.opened:
        open_project(window, Path(PROJECT))
    if feature.page:
        go(window, feature.page)
    wait_until(worker.idle)

    def act() -> None:
        assert feature.window
        feature.window(window)
        wait_until(worker.idle)
        application.processEvents()
        if faults:
            raise RuntimeError(faults)

    return act


def forked(prepare: Callable[[], Action]) -> Cost:
    """The cost of an action, without that of preparing for it."""
    ours, theirs = multiprocessing.Pipe()

    def child() -> None:
        action = prepare()
        theirs.send(psutil.Process().memory_info().rss)
        started = time.perf_counter()
        action()
        theirs.send(time.perf_counter() - started)
        os._exit(0)  # with the window as it stands

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    theirs.close()
    watched, deadline = psutil.Process(process.pid), time.monotonic() + PATIENCE
    try:
        before = peak = ours.recv()
        while not ours.poll(0.01):
            peak = max(peak, resident(watched))
            if time.monotonic() > deadline:
                raise TimeoutError
        return Cost(ours.recv(), (peak - before) / 1e9)
    finally:
        process.kill()
        process.join()


INTERFACES: dict[str, Callable[[Feature], Cost]] = {
    "command": by_command,
    "api": lambda feature: forked(partial(by_api, feature)),
    "window": lambda feature: forked(partial(by_window, feature)),
}


@contextmanager
def afresh(folder: Path) -> Iterator[None]:
    """In that folder, with the project as it was laid out."""
    with chdir(folder):
        shutil.rmtree("out", ignore_errors=True)
        Path("out").mkdir()
        shutil.copy("project.weft", PROJECT)
        os.environ["WORDWEFT_DATA"] = str(folder / "out" / "data")
        yield


def laid_out(folder: Path, pairs: list[tuple[str, str]]) -> Path:
    folder.mkdir()
    with chdir(folder):
        forked(lambda: partial(lay_out, pairs))
    return folder


def rehearse(chosen: list[Feature], folder: Path) -> None:
    """Compile and load here what every forked process would otherwise wait for."""
    for kind in PAGES.values():
        import_module(f"wordweft.ui.pages.{kind.package}.page")
    for feature in chosen:
        if feature.api:
            with afresh(folder), suppress(wordweft.InputError):  # its row will show it
                by_api(feature)()
    gc.freeze()  # or a fork's first collection would copy every page


def time_all(chosen: list[Feature], interfaces: list[str], folders: list[Path]) -> Costs:
    """A failure is shown in its place, and has no costs."""
    costs: Costs = {}
    print_heading("Feature", *(f"{way}, {size}" for way in interfaces for size in ("s", "MB")))
    for feature in chosen:
        cells = []
        for way in interfaces:
            own = costs[feature.name, way] = []
            try:
                for folder in folders if getattr(feature, way) else []:
                    with afresh(folder):
                        own.append(INTERFACES[way](feature))
            except (subprocess.CalledProcessError, EOFError, TimeoutError):
                own.clear()
                cells += "FAILED", ""
                continue
            cells.append(" / ".join(f"{cost.seconds:.2f}" for cost in own))
            cells.append(" / ".join(f"{1000 * cost.gigabytes:.0f}" for cost in own))
        print_row(feature.name, *cells)
    return {key: own for key, own in costs.items() if own}


def summarise(costs: Costs) -> None:
    def print_rows(title: str, keys: list[tuple[str, str]]) -> None:
        print_heading(title, "Through", "Seconds", "Times the small input's")
        for key in keys:
            print_row(*key, f"{costs[key][1].seconds:.2f}", f"{growth[key]:.1f}")

    growth = {key: large.seconds / small.seconds for key, (small, large) in costs.items()}
    ranked = sorted(costs, key=lambda key: -costs[key][1].seconds)
    slowest_ways = {name: (name, way) for name, way in reversed(ranked)}
    print_rows("The slowest", [key for key in ranked if key in slowest_ways.values()][:SLOWEST])
    steep = [key for key in ranked if growth[key] > STEEP * TIMES_LARGER]
    print_rows("Faster than the input", [k for k in steep if costs[k][1].seconds > MEASURABLE])


def pairs_in(corpus: Path) -> list[tuple[str, str]]:
    """English first."""
    sides = ((corpus / f"{side}.txt").read_text("utf-8") for side in ("target", "source"))
    return list(zip(*(side.removesuffix("\n").split("\n") for side in sides), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=corpora_folder)
    parser.add_argument("rows", nargs="*", help="regular expressions for their names; default: all")
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--corpora", nargs="+", default=CORPORA, help="with English targets")
    asked = parser.parse_args()
    chosen = [each for each in features() if re.search("|".join(asked.rows), each.name)]
    if not chosen:
        parser.error(f"The rows are: {', '.join(each.name for each in features())}.")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.simplefilter("ignore", wordweft.NoticeWarning)
    large = [pair for name in asked.corpora for pair in pairs_in(asked.data / name)]
    small = large[::TIMES_LARGER]
    print(f"{hardware()}. Each cell is of {len(small):,} / {len(large):,} pairs.")
    with tempfile.TemporaryDirectory() as scratch:
        rehearse(chosen, laid_out(Path(scratch, "rehearsal"), small[:REHEARSED_PAIRS]))
        folders = [laid_out(Path(scratch, "small"), small), laid_out(Path(scratch, "large"), large)]
        summarise(time_all(chosen, asked.through, folders))


if __name__ == "__main__":
    main()
