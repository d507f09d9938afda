"""Ctrl-C is a clean stop at every stage of starting. Each process signals itself."""

import subprocess
import sys
from pathlib import Path

import pytest

from wordweft.app.sample import SAMPLE

START = Path(__file__).parents[3] / "packaging" / "start.py"
AT_IMPORT = """
import runpy, signal, sys

def interrupt():
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        interrupt()
    except KeyboardInterrupt as cause:
        raise ImportError("as a compiled module would") from cause

def in_a_finaliser():
    type("Dying", (), {"__del__": lambda _: interrupt()})()

def watch(event, arguments):
    global module
    if event == "import" and arguments[0] == module:
        module = None
        globals()[way]()

_, module, way, program, *arguments = sys.argv
sys.argv = [program, *arguments]
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
sys.addaudithook(watch)
if program == "wordweft":
    runpy.run_module(program, run_name="__main__")
else:
    sys.path.insert(0, program.removesuffix("start.py"))
    runpy.run_path(program, run_name="__main__")
"""
IN_THE_WINDOW = """
import signal, sys
from PySide6.QtCore import QTimer
from wordweft.ui import application, files
from wordweft.ui.window.main_window import MainWindow

def may_leave(*_):
    print("asked", flush=True)
    if answers[0] == "no":
        QTimer.singleShot(1000, lambda: signal.raise_signal(signal.SIGINT))
    return answers.pop(0) == "yes"

def show(window):
    signal.raise_signal(signal.SIGINT)
    super(MainWindow, window).show()

answers, files.may_leave, MainWindow.show = sys.argv[1:], may_leave, show
application.run()
"""
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


def stopped(program, *arguments):
    command = [sys.executable, "-c", program, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 130, done.stderr
    assert "Traceback" not in done.stderr
    assert "KeyboardInterrupt" not in done.stderr
    return done.stdout


@pytest.mark.parametrize("module", ["wordweft.app.interrupts", "click", "numpy", "numba"])
def test_while_a_command_loads(module, tmp_path):
    stopped(AT_IMPORT, module, "interrupt", "wordweft", "run", SAMPLE, "--out", tmp_path / "out")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("way", ["disguised", "in_a_finaliser"])
def test_where_a_library_gets_it_first(way):
    stopped(AT_IMPORT, "numpy", way, "wordweft", "read", SAMPLE)


@pytest.mark.parametrize("module", ["shiboken6", "wordweft.ui.window.main_window", "numba"])
def test_while_the_window_loads(module):
    stopped(AT_IMPORT, module, "interrupt", "wordweft", "open")


def test_while_the_start_script_loads():
    stopped(AT_IMPORT, "venv", "interrupt", START)


@pytest.mark.parametrize("answers", [["yes"], ["no", "yes"]])
def test_the_window_closes_only_with_the_users_leave(answers):
    assert stopped(IN_THE_WINDOW, *answers).split() == ["asked"] * len(answers)
