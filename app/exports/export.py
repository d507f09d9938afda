"""What an export is asked for, what it consists of, and how it reaches the disk."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from wordweft.app.workflows.narrowing import Where
from wordweft.core.formats.files.output import Chunks, new_folder
from wordweft.core.messages import InputError, Notice
from wordweft.core.tables.registry import table_format

Files = Mapping[Path, Chunks]


@dataclass(frozen=True)
class ExportOptions:
    confidences: bool = False  # of each link
    min_count: int | None = None  # of a lexicon entry or a template; by default, the format's own
    min_confidence: float = 0.0
    word: str = ""  # or a pattern, that each entry or template must have
    min_words: int = 1  # of a template's longer side
    max_words: int = 4
    source_language: str = ""  # a code such as zh-CN; by default, told from the side's name
    target_language: str = ""
    only: str = ""  # "checked": just the checked pairs
    group_forms: bool = False  # of a lexicon
    punctuation: bool = False
    where: Where = None  # just a sub-corpus, whatever the window has on view
    pairs: str = ""  # of examples: their labels and ranges, as "3, 10-12"; by default, all
    top: str = "source"  # the side that an example glosses
    layers: str = ""  # its further tiers, as "lemma, upos"
    with_links: bool = False  # its linked words, even where it has glosses
    min_probability: float = 0.0  # of an entry of a translation table

    def __post_init__(self) -> None:
        if self.only not in ("", "checked", None):
            raise InputError(f"An export can be limited to 'checked' pairs, not {self.only!r}.")


@dataclass(frozen=True)
class Export:
    files: Files  # the main file first; their text is made as it is read, once
    notices: tuple[Notice, ...] = ()
    outdated: tuple[Path, ...] = ()  # of an earlier export, which would not belong with these


@contextmanager
def destination(name: str | os.PathLike[str]) -> Iterator[Path]:
    """A name that ends in a slash is a folder, even if it is new or has a dot in it."""
    path = Path(name)
    with new_folder(path) if os.fspath(name).endswith(("/", os.sep)) else nullcontext():
        yield path


def placed(path: Path, files: Mapping[str, Chunks]) -> Files:
    """In the folder `path`; or, if it has an extension, the first there and the rest beside it."""
    if path.is_dir() or not path.suffix:
        return in_folder(path, files)
    main, *others = files
    return {path: files[main]} | {path.with_name(f"{path.stem}.{n}"): files[n] for n in others}


def file_in(path: Path, name: str) -> Path:
    """`path`; or, if it is a folder, a file of that name in it."""
    return path / name if path.is_dir() else path


def table_path(path: Path, name: str) -> Path:
    """The same for a table, whose extension is checked now and not after the work."""
    path = file_in(path, name)
    table_format(path.suffix)
    return path


def in_folder(folder: Path, files: Mapping[str, Chunks]) -> Files:
    return {folder / name: chunks for name, chunks in files.items()}
