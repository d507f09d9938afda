"""What only a real process shows: its imports, its locale and its signals."""

import os
import signal
import subprocess
import sys

import pytest

from wordweft.app.sample import SAMPLE

WORDWEFT = [sys.executable, "-m", "wordweft"]


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "wordweft", *map(str, arguments)]
    report = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


def test_help_imports_nothing_heavy():
    imported = imported_by("--help")
    assert "click" in imported
    assert not imported & {"numpy", "numba", "PySide6", "rich"}


def test_the_whole_job_needs_no_qt(tmp_path):
    imported = imported_by("run", SAMPLE, "--out", tmp_path)
    assert "numba" in imported
    assert "PySide6" not in imported


def test_output_is_utf8_in_any_locale_and_folder(tmp_path):
    folder = tmp_path / "Zoë 语料"
    folder.mkdir()
    (folder / "c.tsv").write_text("café\t咖啡\n", encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [*WORDWEFT, "read", folder / "c.tsv"]
    assert subprocess.check_output(command, env=ascii_only) == "café\t咖啡\n".encode()
    subprocess.check_call([*WORDWEFT, "run", folder / "c.tsv", "--out", folder], env=ascii_only)
    assert (folder / "target.classes").read_bytes() == "咖啡\t2\n".encode()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_and_writes_nothing(tmp_path):
    command = [*WORDWEFT, "run", SAMPLE, "--out", tmp_path / "out", "--schedule", "100000,1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        assert "header" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())
