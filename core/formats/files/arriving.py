"""Lines as they arrive, in bounded memory. A faulty line is marked, and keeps its place."""

import codecs
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from queue import Queue

from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile, explained, unpacked
from wordweft.core.messages import InputError

STANDARD_INPUT = Path("-")
BAD_BYTES, TOO_LONG = "\udcff", "\udcfe"  # no decoder gives these
_PIECE, _MOST_WAITING = 1 << 16, 128  # bytes; pieces

codecs.register_error("wordweft.mark", lambda error: (BAD_BYTES, getattr(error, "end", 0)))


def is_pipe(path: Path) -> bool:
    """Whether it can be read only once. Only Linux opens the file behind /dev/stdin anew."""
    if path == STANDARD_INPUT or (sys.platform != "linux" and path.is_relative_to("/dev")):
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


def file_lines(file: InputFile) -> Iterator[str]:
    only_cr = "\n" not in file.head.decode(file.encoding, "replace")
    lines = _lines(file.data(kept=False), file.encoding, "\r" if only_cr else "\n")
    return (line for line in lines if line is not None)


def pipe_lines(path: Path, encoding: str) -> Iterator[str | None]:
    """None says that no line is waiting: what has come should now be answered."""
    return _lines(_pieces(path), encoding, "\n")


def _lines(pieces: Iterable[bytes], encoding: str, end: str) -> Iterator[str | None]:
    decoder, rest = codecs.getincrementaldecoder(encoding)("wordweft.mark"), ""
    for piece in pieces:
        if not piece:
            yield None
            continue
        try:
            first, *lines = decoder.decode(piece).split(end)
        except UnicodeError as error:  # of the whole text, such as UTF-16 with no byte order mark
            raise InputError(
                f"The input is not valid {encoding}: {error}. Name its true encoding "
                "(--encoding), such as utf-16-le."
            ) from error
        too_long = rest == TOO_LONG or len(rest) + len(first) > limits.LINE_LENGTH
        *lines, rest = TOO_LONG if too_long else rest + first, *lines
        yield from lines
    if (rest := rest + decoder.decode(b"", final=True)).strip("\x1a\ufeff"):
        yield rest


def _pieces(path: Path) -> Iterator[bytes]:
    """An empty one comes before each wait. A thread reads ahead, since a pipe holds little."""
    waiting: Queue[bytes | Exception] = Queue(_MOST_WAITING)

    def read() -> None:
        own = path != STANDARD_INPUT
        try:
            with explained(path), open(path if own else 0, "rb", closefd=own) as stored:
                stream = unpacked(stored)
                while piece := stream.read1(_PIECE):
                    waiting.put(piece)
            waiting.put(b"")
        except Exception as error:
            waiting.put(error)

    threading.Thread(target=read, daemon=True).start()
    while piece := waiting.get():
        if isinstance(piece, Exception):
            yield b""
            raise piece
        yield piece
        if waiting.empty():
            yield b""
