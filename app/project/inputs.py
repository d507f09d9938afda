"""Knowing an input file again, so as never to write over it, without recording where it lies."""

import hashlib
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Self

from wordweft.core.messages import InputError

SAMPLED_BYTES = 1 << 20


@dataclass(frozen=True)
class Input:
    name: str
    place: str  # a digest of its path, which still holds once the file is edited
    content: str  # and one of its bytes, which still holds once it is moved; none for a pipe
    path: Path | None = field(default=None, compare=False)  # for this process only

    @classmethod
    def of(cls, path: Path) -> Self:
        return cls(file_name(str(path)), _place(path), _content(path), path.absolute())

    @classmethod
    def at(cls, path: Path) -> Self:
        """Before it is read: /dev/stdin may be a file that must not be looked into yet."""
        return cls(path.name, _place(path), "", path.absolute())

    def is_at(self, path: Path) -> bool:
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a forbidden folder
            return False
        return _place(path) == self.place or (self._is_in_place and path.samefile(self.path or ""))

    def may_have_moved_to(self, path: Path) -> bool:
        return not self._is_in_place and self.content == _content(path) != ""

    def is_same(self, other: "Input") -> bool:
        return self.place == other.place or self.content == other.content != ""

    @property
    def _is_in_place(self) -> bool:
        return self.path is not None and self.path.exists()


def refuse_to_overwrite(outputs: Iterable[Path], inputs: Collection[Input]) -> None:
    for output in outputs:
        if any(each.is_at(output) for each in inputs):
            raise is_an_input(output)


def is_an_input(path: Path) -> InputError:
    return InputError(f"{path} is an input, so it is not replaced. Write somewhere else.")


def file_name(path: str) -> str:
    """Without its folders, whichever system wrote them."""
    return PureWindowsPath(path).name


def _place(path: Path) -> str:
    return _digest(os.fsencode(os.path.normcase(os.path.realpath(path))))


def _content(path: Path) -> str:
    with suppress(OSError):
        if path.is_file() and (size := path.stat().st_size):
            with path.open("rb") as file:
                return _digest(size.to_bytes(8) + file.read(SAMPLED_BYTES))
    return ""


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
