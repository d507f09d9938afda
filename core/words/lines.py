"""One side's text on its way to becoming tokens: a row a line, in blocks of UTF-8."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from html.entities import html5
from typing import Self

import numpy as np

from wordweft.core.arrays import Longs
from wordweft.core.ragged import Texts, offsets_of, shards

BLOCK = 1 << 18  # characters; small enough that no step on a block keeps the window waiting

# Where aligners written in C end a token. Other breaks, such as U+2028, stay in a given token.
_BREAKS = "\t\r\v\f\0\x1a"
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")


def unbroken(text: str) -> str:
    """The text with a space for every tab, carriage return and page break."""
    for character in _BREAKS:
        text = text.replace(character, " ")
    return text


def cleaned(text: str) -> str:
    """The one spelling that we keep of the text: unbroken, composed, without byte order marks."""
    return unicodedata.normalize("NFC", unbroken(text).replace("\ufeff", ""))


def without_entities(text: str) -> str:
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    """Only a whole name will do: a browser would find `&not` in `&nothing;`."""
    if entity[1] and f"{entity[1]};" not in html5:
        return entity[0]
    return html.unescape(entity[0]).replace("\n", " ")


class Lines:
    """Rows of text, cleaned as they are added."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._waiting: list[str] = []
        self._waiting_size = 0
        self._count = 0

    @classmethod
    def of(cls, rows: Iterable[str]) -> Self:
        lines = cls()
        for row in rows:
            lines.append(row)
        return lines

    @classmethod
    def of_texts(cls, texts: Texts) -> Self:
        """Of rows that are clean already."""
        lines = cls()
        for start, stop in shards(np.diff(texts.offsets) + 1, BLOCK):
            bounds = texts.offsets[start : stop + 1]
            block = np.insert(texts.utf8[bounds[0] : bounds[-1]], bounds[1:] - bounds[0], ord("\n"))
            lines._blocks.append(block.tobytes())
        lines._count = len(texts)
        return lines

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        for block in self.blocks:
            yield from block.decode().split("\n")[:-1]

    @property
    def blocks(self) -> list[bytes]:
        """Runs of whole rows, each row ending in LF."""
        self._flush()
        return self._blocks

    def append(self, row: str) -> None:
        self._waiting.append(row.replace("\r\n", " ").replace("\n", " ").strip(" "))
        self._waiting_size += len(row) + 1
        self._count += 1
        if self._waiting_size > BLOCK:
            self._flush()

    def extend(self, block: str) -> None:
        """Add rows that each end in LF."""
        self._flush()
        self._store(block)
        self._count += int(np.count_nonzero(np.frombuffer(self._blocks[-1], np.uint8) == ord("\n")))

    def pad(self, count: int) -> None:
        """Add empty rows until there are `count`."""
        for _ in range(count - self._count):
            self.append("")

    def cut(self, count: int) -> bool:
        """Keep only the first `count` rows, and tell whether the others were all blank."""
        blank = True
        while self._count > count:
            block = self.blocks.pop()
            ends = _line_ends(block)
            kept = max(len(ends) - (self._count - count), 0)
            stop = ends[kept - 1] + 1 if kept else 0
            blank = blank and block[stop:].decode().isspace()
            self._blocks += [block[:stop]] if kept else []
            self._count -= len(ends) - kept
        return blank

    def trim(self, count: int) -> bool:
        """The same, but only if the others are all blank."""
        before = list(self.blocks), self._count
        if not (blank := self.cut(count)):
            self._blocks, self._count = before
        return blank

    def take(self, rows: Iterable[int]) -> Self:
        texts = list(self)
        return self.of(texts[row] for row in rows)

    def rewrite(self, signs: Sequence[bytes], change: Callable[[str], str]) -> None:
        """Change each block that holds one of the signs. `change` must keep the line ends."""
        for number, block in enumerate(self.blocks):
            # To look for one byte is far quicker than to look for several.
            if any(all(byte in block for byte in sign) and sign in block for sign in signs):
                self._blocks[number] = cleaned(change(block.decode())).encode(errors="replace")

    def sizes(self) -> Longs:
        """The bytes in each row."""
        sizes = [np.diff(_line_ends(block), prepend=-1) - 1 for block in self.blocks]
        return np.concatenate([np.zeros(0, np.int64), *sizes])

    def texts(self) -> Texts:
        utf8 = b"".join([block.replace(b"\n", b"") for block in self.blocks])
        return Texts(np.frombuffer(utf8, np.uint8), offsets_of(self.sizes()))

    def _flush(self) -> None:
        if self._waiting:
            self._store("\n".join(self._waiting) + "\n")
            self._waiting, self._waiting_size = [], 0

    def _store(self, block: str) -> None:
        self._blocks.append(cleaned(block).encode(errors="replace"))


def _line_ends(block: bytes) -> Longs:
    return np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n"))
