"""An input file as a stream of text: unpacked, decoded, and cut into lines."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BufferedIOBase, BufferedReader
from itertools import chain
from pathlib import Path
from typing import Self

import chardet

from wordweft.core.formats.files import COMPRESSED, limits
from wordweft.core.memory import TOO_LARGE, require_memory
from wordweft.core.messages import InputError, Notice
from wordweft.core.words.lines import BLOCK
from wordweft.core.work import Progress

_HEAD = 1 << 23  # bytes from which the encoding and the line ends are told
_MEMORY_CHECK = 1 << 25
_NEVER_GUESSED = ("utf-7", "hz")  # plain ASCII can pass for these
_SURE, _UNSURE = 0.99, 0.05  # chardet's confidence,
_LONG = 10_000  # which is low for any text of fewer bytes
_FOREIGN_LINE = re.compile(r"[^\r\n]{0,40}[^\x00-\x7f][^\r\n]{0,40}")


class InputFile:
    """Read once, from start to end, so a pipe will do. Use it in a `with` statement."""

    def __init__(self, path: Path, encoding: str | None = None, most: int | None = None) -> None:
        self.path, self.name = path, path.name or str(path)
        self.cut = False  # the text was left off after `most` bytes
        self._given, self._most = encoding and named_codec(encoding), most
        self._line = 1  # the one that the next piece of text starts in
        self._fraction = 0.0
        self._head_size = _HEAD

    @classmethod
    def glance(cls, path: Path, encoding: str | None) -> Self:
        """Just enough of a file to tell what it holds."""
        file = cls(path, encoding, BLOCK)
        file._head_size = 2 * BLOCK
        return file

    def __enter__(self) -> Self:
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder. Choose the files in it.")
        with explained(self.path):
            self._stored = self.path.open("rb")
            try:
                self.size = os.fstat(self._stored.fileno()).st_size
                self._stream = unpacked(self._stored)
                self.head = self._stream.read(self._head_size)
                self._look_ahead()
            except BaseException:
                self._stored.close()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        self._stream.close()
        self._stored.close()

    @property
    def extension(self) -> str:
        """In lower case, and without that of its compression."""
        name = Path(self.name.lower())
        return Path(name.stem).suffix if name.suffix in COMPRESSED else name.suffix

    @property
    def progress(self) -> Progress:
        return Progress("Reading", self._fraction)

    @cached_property
    def encoding(self) -> str:
        """Where the guess is in doubt it is UTF-8, which is refused at its first faulty line."""
        return self._given or ("utf-8" if self._in_doubt() else self._guess[0])

    def declares(self, encoding: str) -> str:
        """Take the file's word for which code page it is in, if it is in one.

        Returns the encoding of the bytes that it writes as escapes.
        """
        name = _codec(encoding)
        if not name or name.startswith("utf") or name == "ascii":
            return "utf-8"
        if not self._given and not self._guess[0].startswith("utf") and not self._partly_utf8():
            self._given = self.encoding = name
        return name

    @cached_property
    def _guess(self) -> tuple[str, float]:
        guess = _detect(self.head, self._head_size)
        if guess["encoding"] is None:
            raise InputError(
                f"{self.name} is a binary file ({guess['mime_type']}), not plain text. Save its "
                "text as UTF-8, a sentence a line. If it is text, name its encoding "
                "(--encoding)."
            )
        # What starts in ASCII may go on in UTF-8.
        return "utf-8" if guess["encoding"] == "ascii" else guess["encoding"], guess["confidence"]

    def _in_doubt(self) -> bool:
        name, confidence = self._guess
        if name.startswith("utf") or confidence > _SURE:
            return False
        return (confidence < _UNSURE and len(self.head) > _LONG) or self._partly_utf8()

    def _partly_utf8(self) -> bool:
        """Whether chardet takes a part for UTF-8. A bad byte need not lower its confidence."""
        lines = [line for line in self.head.splitlines() if not line.isascii()]
        size = min(len(lines) // 2, 5) or 1
        starts = range(0, len(lines) - size + 1, max(len(lines) // 16, 1))
        parts = (b"\n".join([*lines[at : at + size], b""]) for at in starts)
        return any(_detect(part)["encoding"] == "utf-8" for part in parts)

    @cached_property
    def opening(self) -> str:
        """The first lines of the text, with LF for line ends, to tell its format by."""
        text = self.head[:BLOCK].decode(self.encoding, "replace").lstrip("\ufeff")
        text = text.replace("\r\n" if "\n" in text else "\r", "\n")
        return text if len(self.head) <= BLOCK else text[: text.rfind("\n") + 1] or text

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {problem}")

    def notices(self) -> list[Notice]:
        """A guess at anything but Unicode may be wrong, so show what it leads to."""
        if self._given or self.encoding.startswith("utf"):
            return []
        text = self.head.decode(self.encoding, "replace")
        foreign = re.search(r"[^\x00-\x7f]", text)
        sample = foreign and _FOREIGN_LINE.search(text, max(foreign.start() - 40, 0))
        if not sample:
            return []
        line = text.count("\n" if "\n" in text else "\r", 0, sample.start()) + 1
        return [
            Notice(
                f"{self.name} was read as {self.encoding}, which is a guess. Line {line} has "
                f'"{sample[0].strip()}". If that is wrong, name the encoding (--encoding).'
            )
        ]

    def data(self, kept: bool = True) -> Iterator[bytes]:
        """The unpacked bytes, in pieces. There must be room for those that are to be `kept`."""
        done, rest = 0, iter(self._more, b"")
        opening = (self.head[at : at + BLOCK] for at in range(0, len(self.head), BLOCK))
        for piece in chain(opening, rest):
            if self._most is not None and done >= self._most:
                self.cut = True
                return
            done += len(piece)
            if kept and done % _MEMORY_CHECK < len(piece):  # an archive does not tell its size
                require_memory(done, f"Reading on in {self.name}", TOO_LARGE)
            if self._stored.seekable():
                packed = self._stored.tell()
                limits.check_expansion(self.name, packed, done)
                self._fraction = min(packed / max(self.size, 1) * min(done / len(self.head), 1), 1)
            yield piece

    def uncut(self) -> Self:
        """To be read to its end even in a preview, since a part of it would mislead."""
        self._most = None
        return self

    def whole(self) -> bytes:
        """All the bytes, even in a preview: an archive is of no use in part."""
        return b"".join(self.uncut().data())

    def chunks(self) -> Iterator[str]:
        """The text, in pieces that end anywhere. In a file with no LF, each CR becomes one."""
        decoder = codecs.getincrementaldecoder(self.encoding)()
        start = self.head[:BLOCK].decode(self.encoding, "replace")
        only_cr = "\n" not in start and "\n" not in self.head.decode(self.encoding, "replace")
        for number, piece in enumerate(chain(self.data(), [b""])):
            try:
                text = decoder.decode(piece, final=not piece and not self.cut)
            except UnicodeError as error:
                raise self._damaged(error, "\r" if only_cr else "\n") from error
            text = text.replace("\r", "\n") if only_cr else text
            yield text if number else text.lstrip("\ufeff")
            self._line += text.count("\n")

    def blocks(self) -> Iterator[str]:
        """The text in runs of whole lines, each line ending in LF."""
        rest = ""
        for chunk in self.chunks():
            text = rest + chunk
            stop = text.rfind("\n") + 1
            if (text.find("\n") if stop else len(text)) > limits.LINE_LENGTH:
                raise limits.too_long(f"{self.name}, line {self._line}")
            block, rest = text[:stop], text[stop:]
            if block:
                yield block.replace("\r\n", "\n") if "\r" in block else block
        if rest.strip("\x1a") and not self.cut:
            yield rest.removesuffix("\r") + "\n"

    def lines(self) -> Iterator[str]:
        """Each line, without its end."""
        return chain.from_iterable(block[:-1].split("\n") for block in self.blocks())

    def _damaged(self, error: UnicodeError, line_end: str) -> InputError:
        data, at = (
            (error.object, error.start) if isinstance(error, UnicodeDecodeError) else (b"", 0)
        )
        before, after = (
            d.decode(self.encoding, "replace") for d in (data[:at], data[at : at + 80])
        )
        sample = before.rpartition(line_end)[2][-40:] + after.partition(line_end)[0][:40]
        return self.error(
            self._line + before.count(line_end),
            f'"{sample.strip()}" is not valid {self.encoding}. Mend the line, or name the '
            "file's true encoding (--encoding).",
        )

    def _look_ahead(self) -> None:
        """If little has unpacked to the whole head, try the limit now, while nothing is kept."""
        if len(self.head) < _HEAD or not self._stored.seekable():
            return
        if self._stored.tell() * limits.EXPANSION < limits.FREE_EXPANSION:
            size = self._stream.seek(limits.FREE_EXPANSION + 1)
            limits.check_expansion(self.name, self._stored.tell(), size)
            self._stream.seek(_HEAD)

    def _more(self) -> bytes:
        with explained(self.path):
            return self._stream.read(BLOCK)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """A failure to read it, in plain words."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        if reason := getattr(error, "strerror", None):
            raise InputError(f"{path} cannot be read: {reason}.") from error
        raise InputError(
            f"{path.name} is a damaged or unfinished archive ({error}). Get a new copy."
        ) from error


def unpacked_size(path: Path) -> int:
    """Of an archive, an estimate from its beginning."""
    with explained(path), path.open("rb") as stored:
        size, stream = path.stat().st_size, unpacked(stored)
        return size if stream is stored else len(stream.read(_HEAD // 8)) * size // stored.tell()


def named_codec(encoding: str) -> str:
    if not (name := _codec(encoding)):
        raise InputError(
            f"There is no encoding called '{encoding}'. Try utf-8, utf-16, cp1252 or gb18030."
        )
    return name


def has_pipe(paths: Iterable[Path]) -> bool:
    """Then they are read in turn: a thread that waited on a pipe would be deaf to Ctrl-C."""
    return not all(path.is_file() for path in paths)


def _detect(data: bytes, head_size: int = _HEAD) -> chardet.DetectionDict:
    return chardet.detect(
        data,
        max_bytes=head_size - 1,  # a full head may end in the middle of a character
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        compat_names=False,
        exclude_encodings=_NEVER_GUESSED,
    )


def _codec(encoding: str) -> str | None:
    """Python's own name for a text encoding."""
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, ValueError):
        return None
    return codecs.lookup(encoding).name


def unpacked(stored: BufferedReader) -> BufferedIOBase:
    start = stored.peek(10)
    if start.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=stored)
    if re.match(rb"BZh\d(1AY&SY|\x17rE8P)", start):
        return bz2.BZ2File(stored)
    if start.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(stored)
    return stored
