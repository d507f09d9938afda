"""Gather the licence texts of all that a bundle is built from. Runs in the build's environment."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import Distribution, distributions
from pathlib import Path

LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
CODE = ".py", ".pyc", ".pyi", ".so", ".pyd"
NOT_SHIPPED = "wordweft", "pip", "spdx"
# simplemma's dictionaries that may hold data under the GPL, or for non-commercial use only.
UNSHIPPED = "ast", "ca", "cy", "grc", "la", "nb", "pt", "sl"
LGPL = "LGPL-3.0.txt", "GPL-3.0.txt"  # it is a set of additions to the GPL, and asks for both
# For wheels that hold no text.
STANDARD_TEXTS = {
    "pyside6_essentials": LGPL,
    "shiboken6": LGPL,
    "rjieba": ("MIT.txt",),
    "flatbuffers": ("Apache-2.0.txt",),
}
INTRODUCTION = """\
Wordweft is built with the software below. Each folder here holds the licence texts of one part.

Qt and Qt for Python (PySide6, shiboken6) are copyright The Qt Company Ltd. and others, and are
used unchanged under the GNU Lesser General Public License, version 3. They are separate shared
libraries in the folders PySide6 and shiboken6, which you may replace with builds of your own.
Their source code, with the notices of the libraries inside Qt, is at
https://download.qt.io/official_releases/.

rjieba, by messense, is used under the MIT licence. It holds jieba-rs and the dictionary of jieba.

simplemma's dictionaries are made from Michal Mechura's lemmatization lists (Open Database License),
Wiktionary by way of Kaikki, FreeLing, spaCy's lookup data, UniMorph, the Wikinflection corpus and
Universal Dependencies. Their terms are at https://github.com/adbar/simplemma/tree/main/licenses.

"""


def gather(folder: Path, libraries: Iterable[Path]) -> None:
    """Fill `folder`. `libraries` are the binary files that the bundle took from this system."""
    parts = {f"Python-{sys.version.split()[0]}": _of_python()}
    for package in distributions():
        if _key(package) not in NOT_SHIPPED:
            parts[f"{package.name}-{package.version}"] = of_package(package)
    if lacking := [name for name, texts in parts.items() if not texts]:
        sys.exit(f"No licence text was found for {', '.join(lacking)}. Add a source in {__file__}.")
    parts |= _of_system(libraries)
    shutil.rmtree(folder, ignore_errors=True)
    for part, texts in parts.items():
        for name, source in texts.items():
            (folder / part / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / part / name)
    index = INTRODUCTION + "".join(f"{part}\n" for part in sorted(parts, key=str.lower))
    (folder / "README.txt").write_text(index, encoding="utf-8")


def of_package(package: Distribution) -> dict[str, Path]:
    """Each text by its name in the bundle."""
    texts = {}
    for file in package.files or []:
        inner = file.parts[1:] if file.parts[0].endswith(".dist-info") else file.parts
        declared = inner != file.parts and inner[0] == "licenses"
        if declared or (LICENCE.search(file.name) and file.suffix not in CODE):
            texts["/".join(inner[1:] if declared else inner)] = Path(file.locate())
    if names := STANDARD_TEXTS.get(_key(package)):
        import spdx

        folder = Path(spdx.__file__).parent / "data"
        texts |= {name: folder / name for name in names}
    return texts


def _key(package: Distribution) -> str:
    return package.name.lower().replace("-", "_")


def _of_python() -> dict[str, Path]:
    places = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    return {place.name: place for place in places if place.is_file()}


def _of_system(libraries: Iterable[Path]) -> dict[str, dict[str, Path]]:
    """On Linux, PyInstaller also takes the system's libraries that Python and Qt link to."""
    parts: dict[str, dict[str, Path]] = {}
    for library in libraries:
        ours = library.is_relative_to(sys.prefix) or "python" in str(library)
        if sys.platform != "linux" or ours:
            continue
        if texts := _from_dpkg(library) or _from_rpm(library):
            parts[f"system/{library.name}"] = {text.name: text for text in texts}
        else:
            print(f"Add the licence of {library} by hand: no package holds it.", file=sys.stderr)
    return parts


def _from_dpkg(library: Path) -> list[Path]:
    # By its last two names, since dpkg may know it under /lib or under /usr/lib.
    pattern = "*/" + "/".join(library.resolve().parts[-2:])
    for line in _lines("dpkg-query", "--search", pattern):
        notice = Path("/usr/share/doc", line.partition(":")[0], "copyright")
        if notice.is_file():
            text = notice.read_text(encoding="utf-8", errors="replace")
            cited = map(Path, re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text))
            return [notice, *filter(Path.is_file, cited)]
    return []


def _from_rpm(library: Path) -> list[Path]:
    named = map(Path, _lines("rpm", "--query", "--licensefiles", "--file", str(library)))
    return list(filter(Path.is_file, named))


def _lines(*command: str) -> list[str]:
    with suppress(FileNotFoundError):
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.splitlines()
    return []
