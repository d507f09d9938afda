"""Word classes as mkcls and ClusterCat write them, and Brown clustering's `paths`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordweft.core.formats.files.input import InputFile
from wordweft.core.messages import InputError, Notice
from wordweft.core.words.lines import cleaned

FIRST_CLASS = 2  # mkcls keeps 0 and 1 for itself
_NUMBER = re.compile("[0-9]{1,9}")
_PATH = re.compile("[01]+")


def mkcls_lines(words: Sequence[str], classes: Sequence[int]) -> Iterator[bytes]:
    """`classes` counts from 0, and gives the class of each word."""
    for start in range(0, len(words), 50_000):
        chunk = zip(words[start : start + 50_000], classes[start : start + 50_000], strict=True)
        yield "".join(f"{word}\t{number + FIRST_CLASS}\n" for word, number in chunk).encode()


def brown_lines(path: str, words: Sequence[str], counts: Sequence[int]) -> bytes:
    """One class, as wcluster writes it."""
    return "".join(f"{path}\t{w}\t{n}\n" for w, n in zip(words, counts, strict=True)).encode()


def read_classes(path: Path) -> tuple[dict[str, int | str], list[Notice]]:
    """Each word's class: the number, from 0, that is written back as the file has it.

    Brown paths are numbered in order. Classes below `FIRST_CLASS` have only a name.
    """
    with InputFile(path) as file:
        entries = {
            at: fields for at, line in enumerate(file.lines(), 1) if (fields := _fields(line))
        }
    if not entries:
        raise InputError(f"{file.name} is empty. It needs a word and its class on each line.")
    # Brown: path, word, count. mkcls: word, class. ClusterCat: the same, and perhaps a count.
    paths = sum(len(f) == 3 and bool(_PATH.fullmatch(f[0])) for f in entries.values())
    brown = 2 * paths > len(entries)
    labels: dict[str, str] = {}
    for at, fields in entries.items():
        first, second, *count = [*fields, ""] if len(fields) == 1 else fields
        word, label = (second, first) if brown else (first, second)
        valid = (_PATH if brown else _NUMBER).fullmatch(label)
        if not valid or len(count) > 1 or not all(map(str.isdecimal, count)):
            expected = "a path, a word and its count" if brown else "a word and its class number"
            raise file.error(at, f"expected {expected}, parted by tabs. Mend the line.")
        label = label if brown else str(int(label))
        if labels.setdefault(word, label) != label:
            raise file.error(at, f"'{word[:40]}' is in two classes. Keep one of its lines.")
    ordered = sorted(set(labels.values()))
    numbers = enumerate(ordered) if brown else ((int(n) - FIRST_CLASS, n) for n in ordered)
    classes: dict[str, int | str] = {label: label if n < 0 else n for n, label in numbers}
    return {word: classes[label] for word, label in labels.items()}, file.notices()


def _fields(line: str) -> list[str]:
    return [field for field in cleaned(line).split(" ") if field]
