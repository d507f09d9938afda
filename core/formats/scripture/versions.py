"""Which of many files belong to one translation of the Bible."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path


def versions_of(books: Mapping[Path, str]) -> dict[str, list[Path]]:
    """By their folders, or, where a folder has a book twice, by the rest of their names.

    Paratext's 41MATBSB.SFM is of the version BSB. A file with no book is a version of its own.
    """
    folders, found = defaultdict(list), dict[str, list[Path]]()
    for path, book in books.items():
        folders[path.resolve().parent if book else path].append(path)
    for folder, paths in folders.items():
        is_mixed = len({books[path] for path in paths}) < len(paths)
        own = defaultdict(list)
        for path in paths:
            own[_rest(path, books[path]) if is_mixed else folder.name].append(path)
        for name, files in own.items():
            found[str(folder / name if is_mixed else folder) if name in found else name] = files
    return found


def _rest(path: Path, book: str) -> str:
    number = r"^[\dA-C]\d[-_ ]?(?=.*" + re.escape(book) + ")"
    rest = re.sub(re.escape(book), "", re.sub(number, "", path.stem), count=1, flags=re.IGNORECASE)
    return rest.strip("-_. ") or path.suffix
