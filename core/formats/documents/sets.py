"""Folders that are more than their files: a CLDF data set, and the books of a Bible."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from wordweft.core.formats.documents.contents import Contents
from wordweft.core.formats.options import ChoiceNeeded, Choices, ReadOptions
from wordweft.core.formats.scripture.books import PERIPHERAL, place_of
from wordweft.core.formats.scripture.pairing import lone_books
from wordweft.core.formats.scripture.usfm import book_in
from wordweft.core.formats.scripture.versions import versions_of
from wordweft.core.messages import InputError, Notice


class Bible(NamedTuple):
    documents: list[tuple[Path, ...]]
    sides: tuple[str, str] | None
    notices: list[Notice]


def beside_metadata(contents: Mapping[Path, Contents]) -> list[Path]:
    """The files of a CLDF data set other than its metadata, through which its examples are read."""
    metadata = [p for p, held in contents.items() if held.format == "cldf" and p.suffix == ".json"]
    roots = [
        path.parents[path.parent.name == "cldf" and bool(path.parents[1:])] for path in metadata
    ]
    return [p for p in contents if p not in metadata and any(map(p.is_relative_to, roots))]


def bible_among(
    contents: Mapping[Path, Contents], named: Sequence[Path], options: ReadOptions
) -> Bible:
    """A document for each book that both versions have, or one if a version is a single file."""
    books = {
        path: book_in(held.opening) for path, held in contents.items() if held.format == "usfm"
    }
    books = {path: book for path, book in books.items() if book not in PERIPHERAL}
    others = [p for p, held in contents.items() if held.format in ("text", "tsv")]
    by_line = [path for path in others if path in named]
    if not by_line and len(versions_of(books)) == 1 and not options.one_sided:
        by_line = [path for path in others if path.suffix.lower() in (".txt", ".tsv")]
    versions = versions_of({p: books.get(p, "") for p in contents if p in books or p in by_line})
    if len(versions) < 2 and options.one_sided:
        return Bible([(path,) for path in books], None, [])
    source, target = _chosen(tuple(versions), options)
    ours, theirs = (
        sorted(versions[v], key=lambda p: place_of(books.get(p, ""))) for v in (source, target)
    )
    if 1 in (len(ours), len(theirs)):  # it may hold many books
        return Bible([(*ours, *theirs)], (source, target), [])
    first, second = (_by_book(files, books) for files in (ours, theirs))
    if not (pairs := [(first[book], second[book]) for book in first if book in second]):
        raise InputError(f"{source} and {target} have no book in common. Give the same books.")
    notices = lone_books(source, [book for book in first if book not in second])
    notices += lone_books(target, [book for book in second if book not in first])
    return Bible([*pairs], (source, target), notices)


def _chosen(versions: tuple[str, ...], options: ReadOptions) -> tuple[str, str]:
    if len(versions) < 2:
        raise InputError(
            "These books are all of one translation. Give the folder of another with it, or a "
            "file with a verse a line."
        )
    known = {name.casefold(): name for name in versions}
    asked = [name and known.get(name.casefold(), "") for name in (options.source, options.target)]
    free = [name for name in versions if name not in asked]
    if "" in asked or len(free) > asked.count(None) > 0:
        raise ChoiceNeeded(
            f"The books come in these versions: {', '.join(versions[:20])}. Choose two "
            "(--source, --target).",
            Choices(versions),
        )
    return asked[0] or free.pop(0), asked[1] or free.pop(0)


def _by_book(files: list[Path], books: dict[Path, str]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in files:
        if found.setdefault(books[path], path) != path:
            raise InputError(f"{found[books[path]]} and {path} are the same book. Move one away.")
    return found
