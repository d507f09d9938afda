"""Build the wheel and install it in a new environment, as a user would."""

import shutil
import subprocess
import tempfile
import venv
from pathlib import Path

from environment import ROOT, install, python_in

NOT_SOURCE = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__")


def install_wheel(folder: Path, *other_packages: str) -> Path:
    """Make `folder` an environment with the wheel and its locked packages. Gives its Python."""
    venv.create(folder, with_pip=True, clear=True)
    pip = [python_in(folder), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    with tempfile.TemporaryDirectory() as scratch:
        # From a copy, since setuptools would reuse whatever an earlier build left in build/.
        source = shutil.copytree(ROOT, Path(scratch, "source"), ignore=NOT_SOURCE)
        subprocess.check_call([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, source])
        (wheel,) = Path(scratch).glob("*.whl")
        install(python_in(folder), "requirements", f"{wheel}[encoder]", *other_packages)
    return python_in(folder)
