"""Everything that a fresh machine needs, set up with the standard library alone."""

from __future__ import annotations  # an old Python must get as far as being told so

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
QT_ON_DEBIAN = [
    *("libegl1", "libgl1", "libglib2.0-0", "libfontconfig1", "libdbus-1-3"),
    *("libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0"),
    *("fonts-noto-core", "fonts-noto-cjk"),
]
NEEDS = (
    "Set-up compiles no package. It needs a connection to the package index, and Linux with glibc "
    "2.28 or later (2.31 on Arm), macOS 12 or later, or Windows. A 64-bit Python 3.11 to 3.13 has "
    "packages on all of these (on Windows, its x86-64 build); a later Python may not."
)


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(lock: str) -> Path:
    """Make `.venv` hold the project and the packages of `packaging/<lock>.txt`; give its Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit("Wordweft needs Python 3.11 or later.")
    _install_system_packages()
    python, requirements = python_in(FOLDER), ROOT / "packaging" / f"{lock}.txt"
    recipe = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp, digest = FOLDER / f"{lock}.installed", hashlib.sha256(recipe).digest()
    if python.exists() and stamp.exists() and stamp.read_bytes() == digest:
        return python
    print(f"Installing packages into {FOLDER} (only this once).", flush=True)
    unfinished = FOLDER / "unfinished"  # pip takes a package that it half wrote for a whole one
    try:
        venv.create(FOLDER, clear=unfinished.exists(), symlinks=os.name != "nt")
        unfinished.touch()
    except OSError as error:
        sys.exit(f"Set-up cannot write {FOLDER}: {error.strerror}. Use a copy that you can change.")
    _run([python, "-m", "ensurepip", "--default-pip"])
    install(python, lock, "--editable", f"{ROOT}[dev]" if lock.endswith("-dev") else ROOT)
    try:
        install(python, lock, "--editable", f"{ROOT}[encoder]")
    except SystemExit:  # ONNX Runtime has wheels for fewer systems than the rest
        print("The encoder's packages could not be installed. All else works.", file=sys.stderr)
    # pip does this for the packages that it copies, so that the first start is quick too.
    _run([python, "-m", "compileall", "-q", *(ROOT / name for name in ("app", "core", "ui"))])
    stamp.write_bytes(digest)
    unfinished.unlink()
    return python


def install(python: Path, lock: str, *packages: str | Path) -> None:
    """Wheels only: each in its locked version or, if this system has none, the latest before it."""
    locked = (ROOT / "packaging" / f"{lock}.txt").read_text(encoding="utf-8")
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--only-binary", ":all:", "--upgrade", "--upgrade-strategy", "eager"]
    system = f"This is Python {platform.python_version()} on {platform.platform()}."
    with tempfile.TemporaryDirectory() as scratch:
        limits = Path(scratch, "limits.txt")
        limits.write_text(as_upper_limits(locked), encoding="utf-8")
        _run([*pip, "--constraint", limits, *packages], f"{NEEDS} {system}")


def as_upper_limits(lock: str) -> str:
    return "".join(line.replace("==", "<=", 1) for line in lock.splitlines(keepends=True))


def hand_over(command: list) -> None:
    """End as `wordweft` does, and leave Ctrl-C to it."""
    if sys.platform == "win32":  # it has no true exec, and signals every process of the console
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # until it can answer
    os.execv(command[0], command)


def _install_system_packages() -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    present = _debian_packages()
    # Debian 13 and Ubuntu 24.04 renamed some libraries with a t64 suffix.
    missing = [name for name in QT_ON_DEBIAN if not {name, f"{name}t64"} & present]
    can_make_environment = find_spec("ensurepip") is not None
    if not can_make_environment:
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if not missing:
        return
    apt = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() == 0:
        print("Installing Qt's system libraries and fonts (only this once).", flush=True)
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        _run(["apt-get", "update", "-qq"])
        _run([*apt, "-qq"])
        return
    print("Some system packages are missing. Install them with:", file=sys.stderr)
    print(f"    sudo apt-get update && sudo {' '.join(apt)}", file=sys.stderr)
    if not can_make_environment:
        sys.exit(1)


def _debian_packages() -> set[str]:
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package}\n"]
    lines = subprocess.check_output(query, encoding="utf-8").splitlines()
    return {line.split()[1] for line in lines if line.startswith("installed ")}


def _run(command: list, advice: str = "") -> None:
    """Its output is shown only if it fails: after Ctrl-C, that would be a traceback."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        words = " ".join(map(str, command))
        sys.exit(f"Set-up stopped: {words} ended with status {done.returncode}.\n{advice}".strip())
