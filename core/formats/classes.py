"""Word classes as mkcls and ClusterCat write them, and Brown clustering's `paths`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordweft.core.corpus.lines import cleaned
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.messages import InputError

FIRST_CLASS = 2  # mkcls keeps 0 and 1 for itself
_NUMBER = re.compile("[0-9]{1,9}")
_PATH = re.compile("[01]+")


def mkcls_lines(words: Sequence[str], classes: Sequence[int]) -> Iterator[bytes]:
    """`classes` counts from 0, and gives the class of each word."""
    for start in range(0, len(words), 50_000):
        chunk = zip(words[start : start + 50_000], classes[start : start + 50_000], strict=True)
        yield "".join(f"{word}\t{number + FIRST_CLASS}\n" for word, number in chunk).encode()


def read_classes(path: Path, encoding: str | None = None) -> dict[str, int]:
    """Each word's class. Classes are numbered from 0 in the order of the file's own labels."""
    with InputFile(path, encoding) as file:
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
    ordered = sorted(set(labels.values()), key=lambda label: (0 if brown else len(label), label))
    numbers = {label: number for number, label in enumerate(ordered)}
    return {word: numbers[label] for word, label in labels.items()}


def _fields(line: str) -> list[str]:
    return [field for field in cleaned(line).split(" ") if field]
