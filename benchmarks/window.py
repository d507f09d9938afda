"""How the real window answers on a large project: opening, retyping, looking up, training."""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import hardware, print_heading, print_row
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import editing
from wordweft.app.workflows.narrowing import narrowed
from wordweft.app.workflows.pipeline import relink
from wordweft.app.workflows.warm_up import warm_up
from wordweft.core.corpus.annotations import Field
from wordweft.core.ragged import Texts
from wordweft.core.text.text import Piece
from wordweft.core.work import finish
from wordweft.ui import files, worker
from wordweft.ui.place import Place
from wordweft.ui.theme import apply_theme
from wordweft.ui.window.main_window import MainWindow

TICK_MS = 5
PAIRS, LOOK_UPS, EDITS = 200, 5, 20
QUERIES = "must|should", "the|a", '"should" []{0,3} "be"', "must|should :has ! dev*"


def wait_until(condition: Callable[[], object]) -> list[float]:
    """Run the event loop as the program does, and give the moments at which a timer got to fire."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if condition():
            loop.quit()

    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return ticks


def milliseconds(act: Callable[[], object], shown: Callable[[], object] | None = None) -> float:
    """From an action until its result is painted."""
    started = time.perf_counter()
    act()
    if shown:
        wait_until(shown)
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - started)


def report(what: str, readings: list[float]) -> None:
    print_row(what, len(readings), f"{statistics.median(readings):.0f}", f"{max(readings):.0f}")


def go(window: MainWindow, key: str) -> Any:
    window.session.go(Place(key))
    wait_until(worker.idle)
    return window.pages.page(key)


def open_project(window: MainWindow, path: Path) -> float:
    go(window, "start")
    return milliseconds(
        lambda: files.open_project(window, window.session, path),
        lambda: window.pages.key == "alignments",
    )


def open_lexicon(window: MainWindow, when: str) -> None:
    """From another page, until the table of the project as it now is has been painted."""
    pages, filled = window.pages, []

    def click() -> None:
        window.session.go(Place("lexicon"))
        pages.page("lexicon").whole.filled.connect(lambda: filled.append(window.session.current))

    def shown() -> bool:
        return bool(filled) and not len(filled[-1].own_links.missing)

    report(f"Prepare the Lexicon page, {when}", [milliseconds(click, shown)])


def pause(window: MainWindow) -> list[float]:
    """Until the window has prepared all that it does ahead."""
    timer = window.session.counting_ahead.pause
    return gaps(wait_until(lambda: worker.idle() and not timer.isActive()))


def change_and_open_lexicon(window: MainWindow) -> None:
    session = window.session
    rows = linked_rows(session.current, 5)
    page = go(window, "alignments")
    retype(page, rows[0])
    open_lexicon(window, "straight after retyping a pair")
    changes: dict[str, Callable[[Project], Project]] = {
        "adding a pair": lambda p: editing.insert_pair(p, rows[1], "I agree.", "Je suis d'accord."),
        "removing a pair": lambda p: editing.delete_pair(p, rows[2]),
        "excluding a pair": lambda p: p.with_review(rows[3], Review(excluded=True)),
        "correcting a link": lambda p: p.with_review(rows[4], Review().corrected(0, 0, "sure")),
    }
    for title, change in changes.items():
        go(window, "alignments")
        session.edit(title, change(session.current))
        open_lexicon(window, f"straight after {title}")
    for _ in range(2):
        session.undo()
    go(window, "alignments")
    session.undo()
    open_lexicon(window, "straight after Undo")


def relink_and_open_lexicon(window: MainWindow) -> None:
    """Every link is counted anew."""
    go(window, "alignments")
    project, run = window.session.current, window.session.current.require_run()
    window.session.update(
        project.renewing(replace(run, links=finish(relink(run, "posterior", 0.7))))
    )
    open_lexicon(window, "straight after a new threshold")
    go(window, "alignments")
    window.session.update(project)


def gaps(ticks: list[float]) -> list[float]:
    return [1000 * (later - earlier) for earlier, later in pairwise(ticks)]


def look_up(page: Any, word: str) -> float:
    def enter() -> None:
        page.search.setText(word)
        page.search.returnPressed.emit()

    def shown() -> bool:
        found = page.result.found
        return bool(found is not earlier and found.lookup.query == word and page.result.isVisible())

    earlier = page.result.found
    taken = milliseconds(enter, shown)
    wait_until(worker.idle)
    return taken


def with_parts(project: Project) -> Project:
    """With a field that deals the pairs out in turn: the most scattered of sub-corpora."""
    whole = project.text.whole
    digits = (np.arange(len(whole)) % 2 + ord("0")).astype(np.uint8)
    field = Field("part", Texts(digits, np.arange(len(whole) + 1)))
    batch = replace(whole, metadata=(*whole.metadata, field))
    return replace(project, text=replace(project.text, pieces=(Piece.of(batch),)))


def query_and_narrow(window: MainWindow) -> None:
    session = window.session
    session.update(with_parts(session.current))
    go(window, "alignments")
    half = narrowed(session.current, "part=0").subcorpus
    session.narrow(half)
    open_lexicon(window, "straight after narrowing to half the pairs")
    session.widen()
    page = go(window, "lexicon")

    def time_query(what: str, query: str) -> None:
        readings = []
        for _ in range(LOOK_UPS):
            look_up(page, "not")  # the same query twice would not be asked again
            readings.append(look_up(page, query))
        report(what, readings)

    for query in QUERIES:
        time_query(f"Look up {query}".replace("|", "\\|"), query)
    page.result.by.show_value("part")
    time_query("Look up “should”, by a field", "should")
    page.result.by.show_value("")
    earlier = page.result.found
    narrowing = milliseconds(lambda: session.narrow(half), lambda: page.result.found is not earlier)
    report("Narrow to half the pairs, to the new counts", [narrowing])
    for word in "should", "the":
        time_query(f"Look up “{word}” in that half", word)
    session.widen()
    wait_until(worker.idle)
    report(
        "Tick Group forms, to the new counts", [milliseconds(page.grouping.tick.click, worker.idle)]
    )
    for word in "should", "the", "be":
        time_query(f"Look up “{word}”, with forms grouped", word)


def retype(page: Any, row: int) -> float:
    """From Enter in the retyped sentence until the matrix has its new links."""
    page.session.go(Place("alignments", row))
    wait_until(worker.idle)
    field, matrix = page.pair.texts["source"], page.pair.matrix
    field.begin()
    QTest.keyClicks(field, " indeed")
    QApplication.processEvents()

    def shown() -> bool:
        return bool(matrix.figure.pair.source[-1] == "indeed" and matrix.figure.pair.links)

    return milliseconds(lambda: QTest.keyClick(field, Qt.Key.Key_Return), shown)


def linked_rows(project: Project, count: int) -> list[int]:
    """Spread over the corpus, and short enough to be aligned with a word more."""
    lengths = project.text.lengths("source")
    usable = project.counted & (lengths > 5) & (lengths < project.require_run().settings.max_length)
    return np.random.default_rng(0).choice(np.flatnonzero(usable), count, replace=False).tolist()


def train(window: MainWindow) -> list[float]:
    window.commands.run.trigger()
    return gaps(wait_until(worker.idle))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="a project whose source side is English")
    parser.add_argument("--no-training", action="store_true")
    asked = parser.parse_args()
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WORDWEFT_DATA"] = folder
        copy = Path(shutil.copy(asked.project, folder))
        apply_theme(QApplication([]), "light")
        window = MainWindow()
        window.resize(1280, 800)
        window.show()
        finish(warm_up())
        session = window.session
        print_heading("In the window", "Times", "Median, ms", "Longest, ms")

        report("Open the project, to its first matrix", [open_project(window, copy)])
        report(
            "Then load its model, in the background",
            [milliseconds(lambda: wait_until(worker.idle))],
        )
        page = go(window, "alignments")
        first, *later = (retype(page, row) for row in linked_rows(session.current, 1 + EDITS))
        report("Retype a pair, to its new links: the first", [first])
        report("Retype a pair, to its new links: later ones", later)
        report(f"Gap between {TICK_MS} ms ticks while look-ups are prepared ahead", pause(window))
        open_lexicon(window, "after the edits and a pause")
        pairs = go(window, "alignments").pairs
        report("Draw the next pair", [milliseconds(pairs.go_on) for _ in range(PAIRS)])
        change_and_open_lexicon(window)
        lexicon = window.pages.page("lexicon")
        report("Then look up a first word at once", [look_up(lexicon, "should")])
        words = session.current.corpus.source.words
        rare = [word for word in words[len(words) // 2 :] if word.isalpha()][:LOOK_UPS]
        readings = [(look_up(lexicon, "the"), look_up(lexicon, word)) for word in rare]
        report("Look up “the”", [common for common, _ in readings])
        report("Look up a rare word", [other for _, other in readings])
        lexicon.visit(Place("lexicon"))

        if not asked.no_training:
            go(window, "training")
            report(f"Gap between {TICK_MS} ms ticks during a run and its saving", train(window))
            open_lexicon(window, "straight after that run")
        wait_until(worker.idle)
        session.adopt(None)
        report("Open it again, edited", [open_project(window, copy)])
        open_lexicon(window, "straight after opening")
        relink_and_open_lexicon(window)
        query_and_narrow(window)
        window.close()


if __name__ == "__main__":
    main()
