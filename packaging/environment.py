"""Everything that a fresh machine needs, set up with the standard library alone."""

import hashlib
import os
import shutil
import subprocess
import sys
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
    venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _run([*pip, "--requirement", requirements])
    _run([*pip, "--no-deps", "--editable", ROOT])
    # pip does this for the packages that it copies, so that the first start is quick too.
    _run([python, "-m", "compileall", "-q", *(ROOT / name for name in ("app", "core", "ui"))])
    stamp.write_bytes(digest)
    return python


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
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        _run(["apt-get", "update", "-qq"])
        _run([*install, "-qq"])
        return
    print("Some system packages are missing. Install them with:", file=sys.stderr)
    print(f"    sudo apt-get update && sudo {' '.join(install)}", file=sys.stderr)
    if not can_make_environment:
        sys.exit(1)


def _debian_packages() -> set[str]:
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package}\n"]
    lines = subprocess.check_output(query, encoding="utf-8").splitlines()
    return {line.split()[1] for line in lines if line.startswith("installed ")}


def _run(command: list) -> None:
    if status := subprocess.call(command):
        sys.exit(f"Set-up stopped: {' '.join(map(str, command))} ended with status {status}.")
