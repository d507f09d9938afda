"""How soon the program answers: --help, the window, and the sample's results in it."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.measuring import WORDWEFT, hardware, print_heading, print_row

REPEATS = 5
# `wordweft sample`, saying when the window and then the classes are painted.
WATCHED_START = """
import sys
from wordweft.app import launcher

def open_watched_window(sample):
    from PySide6.QtCore import QEvent, QObject
    from PySide6.QtWidgets import QApplication
    from wordweft.ui import application

    class Watch(QObject):
        def eventFilter(self, _, event):
            if event.type() == QEvent.Type.Paint:
                window.removeEventFilter(self)
                print("window", flush=True)
            return False

    def changed():
        if window.session.project and window.session.project.grouping:
            window.repaint()
            print("results", flush=True)
            QApplication.exit()

    window, watch = application.start(sample=sample), Watch()
    window.installEventFilter(watch)
    window.session.changed.connect(changed)
    QApplication.exec()
    window.session.adopt(None)
    window.close()

launcher.open_window = open_watched_window
from wordweft.app.cli.main import main
sys.argv[1:] = ["sample"]
main()
"""


def seconds_to_each_line(command: list[str], environment: dict[str, str]) -> list[float]:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdout is not None
        moments = [time.perf_counter() - started for _ in process.stdout]
    if process.returncode:
        sys.exit(f"{command[:3]} ended with status {process.returncode}")
    return moments


def main() -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty, "WORDWEFT_DATA": empty}
        start = [sys.executable, "-c", WATCHED_START]
        first, *later = (seconds_to_each_line(start, environment) for _ in range(1 + REPEATS))
        helps = [seconds_to_each_line([*WORDWEFT, "--help"], environment) for _ in range(REPEATS)]
    window, results = (statistics.median(column) for column in zip(*later, strict=True))
    print_heading("From starting the process to", "Seconds")
    for what, seconds in (
        ("The window, first start", first[0]),
        ("The sample's results, first start", first[1]),
        ("The window, later starts", window),
        ("The sample's results, later starts", results),
        ("The end of `--help`", statistics.median(moments[-1] for moments in helps)),
    ):
        print_row(what, f"{seconds:.2f}")


if __name__ == "__main__":
    main()
