"""A long random walk through the real window: exceptions, threads, memory, and what it reached."""

import argparse
import ctypes
import gc
import os
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter

import psutil
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import print_heading, print_row
from tests.ui.walk.walker import RandomWalk, walking
from wordweft.ui import worker
from wordweft.ui.session import RELEASE_MS
from wordweft.ui.theme import apply_theme
from wordweft.ui.window.main_window import MainWindow

READINGS = 10


class _Mallinfo(ctypes.Structure):
    _fields_ = (("figures", ctypes.c_size_t * 10),)


def heap_in_use() -> int | str:
    """In MB, where glibc tells. A leak raises it; what the allocator merely keeps does not."""
    if sys.platform != "linux" or not hasattr(libc := ctypes.CDLL(None), "mallinfo2"):
        return ""
    libc.mallinfo2.restype = _Mallinfo
    figures = libc.mallinfo2().figures
    return round((figures[4] + figures[7]) / 1e6)  # hblkhd and uordblks


def print_reach(walk: RandomWalk) -> None:
    print_heading("Move", "Made", "Changed the project, page or dialog, or began work")
    for kind, count in walk.tried.most_common():
        print_row(kind, count, walk.effective[kind])
    print_heading("Effect", "Times")
    for effect, count in sorted(walk.effects.items()):
        print_row(effect, count or "NEVER")
    unused = sorted(f"{place}: {name}" for (place, name), uses in walk.uses.items() if not uses)
    print(f"\nControls and actions met: {len(walk.uses)}. Never used: {'; '.join(unused) or None}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    faults: Counter[str] = Counter()

    def note(_: object, fault: BaseException, __: object) -> None:
        report = "".join(traceback.format_exception(fault))
        faults[report] += 1
        if faults[report] == 1:
            print(report, "after", *walk.recent[-8:], sep="\n  ", file=sys.stderr)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["WORDWEFT_DATA"] = folder
        apply_theme(QApplication([]), "light")
        window = MainWindow()
        window.resize(1280, 800)
        window.show()
        with walking(window, folder, asked.seed) as walk:
            sys.excepthook = note
            memory = "Resident MB", "Heap in use MB", "Widgets", "Python objects"
            print_heading("Actions", "Exceptions", *memory, "CPU seconds")
            for _ in range(READINGS):
                for _ in range(asked.actions // READINGS):
                    walk.step()
                walk.rest()
                QTest.qWait(RELEASE_MS + 200)
                sizes = round(psutil.Process().memory_info().rss / 1e6), heap_in_use()
                alive = len(QApplication.allWidgets()), len(gc.get_objects())
                seconds = round(time.process_time())
                print_row(walk.tried.total(), faults.total(), *sizes, *alive, seconds)
        window.close()
    print_reach(walk)
    left = sum(not thread.daemon for thread in threading.enumerate()) - 1 + (not worker.idle())
    print(f"\nThreads left running: {left}")
    sys.exit(bool(faults or left))


if __name__ == "__main__":
    main()
