"""Which of the files that a user gives make one document."""

from collections.abc import Sequence
from pathlib import Path

from wordweft.core.formats.options import ReadOptions


def documents_in(paths: Sequence[Path], options: ReadOptions) -> list[tuple[Path, ...]]:
    """Each document's files, in order."""
    return [tuple(paths)]
