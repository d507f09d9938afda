"""A long random walk through the real window: exceptions, threads and memory."""

import argparse
import gc
import os
import sys
import tempfile
import threading
import traceback

import psutil
import pytest
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import print_heading, print_row
from tests.ui.random_walk import RandomWalk
from wordweft.ui import worker
from wordweft.ui.theme import apply_theme
from wordweft.ui.window.main_window import MainWindow

READINGS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    faults: list[BaseException] = []
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        os.environ["WORDWEFT_DATA"] = folder
        apply_theme(QApplication([]), "light")
        window = MainWindow()
        window.resize(1280, 800)
        window.show()
        walk = RandomWalk(window, folder, asked.seed, monkeypatch)

        def note(_: object, fault: BaseException, __: object) -> None:
            faults.append(fault)
            traceback.print_exception(fault)
            print("after", walk.log[-5:], file=sys.stderr)

        sys.excepthook = note
        print_heading("Actions", "Exceptions", "Resident MB", "Widgets", "Python objects")
        for _ in range(READINGS):
            for _ in range(asked.actions // READINGS):
                walk.step()
            walk.finish()
            gc.collect()
            memory = round(psutil.Process().memory_info().rss / 1e6)
            alive = len(QApplication.allWidgets()), len(gc.get_objects())
            print_row(len(walk.log), len(faults), memory, *alive)
        window.session.adopt(None)
        window.close()
        walk.finish()
    left = sum(not thread.daemon for thread in threading.enumerate()) - 1 + (not worker.idle())
    print(f"\nThreads left running: {left}")
    sys.exit(bool(faults or left))


if __name__ == "__main__":
    main()
