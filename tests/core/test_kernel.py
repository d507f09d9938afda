"""A kernel runs whether or not its machine code can be kept."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from wordweft.core import compiling
from wordweft.core.kernel import kernel

@kernel
def double(number):
    return 2 * number

if "full" in sys.argv:
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(double(21), len(double.stats.cache_hits), compiling.note())
"""
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="moves the home, limits files")


def run(folder, *arguments):
    if not (folder / "program.py").exists():
        (folder / "program.py").write_text(PROGRAM, encoding="utf-8")
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(folder / "home"))
    command = [sys.executable, folder / "program.py", *arguments]
    return subprocess.check_output(command, env=os.environ | places, encoding="utf-8")


def test_the_second_run_is_cached(tmp_path):
    assert run(tmp_path).startswith("42 0")
    assert run(tmp_path) == "42 1 Compiling for this computer (only the first time)\n"


def test_an_edit_to_an_inlined_part_in_another_file_is_noticed(tmp_path):
    program = "from parts import factor" + PROGRAM.replace("2 * number", "factor() * number")
    (tmp_path / "program.py").write_text(program, encoding="utf-8")
    for factor, printed in (2, "42 0"), (2, "42 1"), (10, "210 0"):
        part = f"from wordweft.core.kernel import inlined\nfactor = inlined(lambda: {factor})\n"
        (tmp_path / "parts.py").write_text(part, encoding="utf-8")
        assert run(tmp_path).startswith(printed)


def test_no_cache_folder_can_be_made(tmp_path):
    for name in "home", "__pycache__":
        (tmp_path / name).touch()  # a file in the way stops even root
    assert run(tmp_path).startswith("42 0 Compiling for this computer (each time")


def test_the_disk_is_full(tmp_path):
    assert run(tmp_path, "full").startswith("42 0 Compiling for this computer (each time")


def test_the_cache_cannot_be_read(tmp_path):
    run(tmp_path)
    [index] = tmp_path.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert run(tmp_path).startswith("42 0")


def test_the_cache_names_a_class_that_was_since_renamed(tmp_path):
    program = PROGRAM.replace("2 * number", "2 * number[0]").replace("(21)", "(Old(21))")
    declaration = "from typing import NamedTuple\nclass Old(NamedTuple):\n    n: int\n"
    (tmp_path / "shapes.py").write_text(declaration, encoding="utf-8")
    (tmp_path / "program.py").write_text("from shapes import Old" + program, encoding="utf-8")
    run(tmp_path)
    for path in tmp_path.glob("*.py"):
        path.write_text(path.read_text("utf-8").replace("Old", "Newer"), encoding="utf-8")
    assert run(tmp_path).startswith("42 0")
    assert run(tmp_path).startswith("42 1")
