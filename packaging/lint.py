"""Run ruff, mypy and the import contracts. Use the Python of the project's environment.

usage: lint.py [ruff] [mypy] [imports]
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MIRROR = ROOT / "build" / "mirror"
CHECKS = {
    "ruff": [["ruff", "check"], ["ruff", "format", "--check"]],
    "mypy": [["mypy", "--package", "wordweft"]],
    "imports": [["lint-imports", "--no-logo"]],
}


def mirror_installed_layout() -> None:
    """mypy and import-linter do not follow setuptools' package-dir, so spell it out in links."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = project["tool"]["setuptools"]["package-dir"]
    links = {path.name: path for path in (ROOT / folders.pop("wordweft")).glob("*.py")}
    links |= {name.removeprefix("wordweft."): ROOT / folder for name, folder in folders.items()}
    (MIRROR / "wordweft").mkdir(parents=True, exist_ok=True)
    for name, target in links.items():
        link = MIRROR / "wordweft" / name
        if not link.is_symlink():
            link.symlink_to(target)


def main(names: list[str]) -> int:
    mirror_installed_layout()
    environment = os.environ | {"MYPYPATH": str(MIRROR), "PYTHONPATH": str(MIRROR)}
    tools = Path(sys.executable).parent
    statuses = [
        subprocess.call([tools / tool, *arguments], cwd=ROOT, env=environment)
        for name in names or CHECKS
        for tool, *arguments in CHECKS[name]
    ]
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
