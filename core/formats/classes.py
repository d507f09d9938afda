"""Word classes as mkcls and ClusterCat write them, and Brown clustering's `paths`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordweft.core.corpus.lines import cleaned
from wordweft.core.formats.files import InputFile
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
    labels: dict[str, str] = {}
    with InputFile(path, encoding) as file:
        for at, line in enumerate(file.lines(), 1):
            fields = [field for field in cleaned(line).split(" ") if field]
            if not fields:
                continue
            entry = _entry(fields)
            if entry is None:
                raise file.error(at, "expected a word, a tab and its class number. Mend the line.")
            word, label = entry
            if labels.setdefault(word, label) != label:
                raise file.error(at, f"'{word[:40]}' is in two classes. Keep one of its lines.")
    if not labels:
        raise InputError(f"{file.name} is empty. It needs a word and its class on each line.")
    ordered = sorted(set(labels.values()), key=lambda label: (len(label), label))
    numbers = {label: number for number, label in enumerate(ordered)}
    return {word: numbers[label] for word, label in labels.items()}


def _entry(fields: list[str]) -> tuple[str, str] | None:
    match fields:
        case [word, number] if _NUMBER.fullmatch(number):
            return word, str(int(number))
        case [path, word, count] if _PATH.fullmatch(path) and count.isdecimal():
            return word, path
        case [word, number, count] if _NUMBER.fullmatch(number) and count.isdecimal():
            return word, str(int(number))  # ClusterCat, when it prints frequencies
    return None
