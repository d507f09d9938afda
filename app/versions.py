"""Which versions made a result."""

import platform
from importlib.metadata import version

from wordweft.app import __version__

# Those that a result depends on.
LIBRARIES = "numpy", "numba", "icu4py", "rjieba", "opencc", "chardet", "anyascii", "simplemma"


def versions() -> dict[str, str]:
    ours = {"wordweft": __version__, "python": platform.python_version()}
    return ours | {library: version(library) for library in LIBRARIES}
