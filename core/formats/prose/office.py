"""What DOCX and ODT share: XML in a ZIP archive, and styles that inherit from one another."""

import io
import lzma
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.memory import require_memory
from wordweft.core.messages import InputError

T = TypeVar("T")

_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
_NODE_BYTES = 300  # of a tag or an attribute, once parsed
_STYLE_DEPTH = 20  # styles may inherit in a circle
CONTENTS_STYLE = re.compile(r"(?:toc|contents) ?(?:\d|heading)", re.IGNORECASE)
HEADING_STYLE = re.compile(r"heading ?\d?|title|subtitle", re.IGNORECASE)


class Package:
    def __init__(self, file: InputFile, kind: str) -> None:
        self._name, self._kind = file.name, kind
        data = file.whole()
        with self._explained():
            self._archive = ZipFile(io.BytesIO(data))
        self._packed = file.size or len(data)  # a pipe has no size
        self._unpacked = 0

    def __contains__(self, part: str) -> bool:
        return part in self._archive.NameToInfo

    def parts(self, pattern: str) -> list[str]:
        return [part for part in self._archive.namelist() if re.fullmatch(pattern, part)]

    def optional(self, part: str) -> Element:
        return self.required(part) if part in self else etree.Element("none")

    def required(self, part: str) -> Element:
        with self._explained():
            if part not in self:
                raise ValueError(f"it has no {part}")
            member = self._archive.getinfo(part)
            if member.flag_bits & 1:
                raise limits.locked(self._name)
            self._unpacked += member.file_size
            limits.check_expansion(self._name, self._packed, self._unpacked)
            require_memory(member.file_size, f"Reading {self._name}", "Use a part of the file.")
            with self._archive.open(member) as stream:
                return parsed(self._name, stream.read(member.file_size))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise InputError(
                f"{self._name} is a damaged or unfinished {self._kind} file ({error}). "
                "Save it again, or get a new copy."
            ) from error


def require_room(name: str, markup: bytes) -> None:
    nodes = markup.count(b"<") + markup.count(b"=")
    require_memory(2 * len(markup) + _NODE_BYTES * nodes, f"Reading {name}", "Use a part of it.")


def parsed(name: str, xml: bytes) -> Element:
    """No entity is expanded or fetched, and libxml2 refuses a depth of over 256."""
    require_room(name, xml)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise limits.too_deep(name) from error
        raise InputError(
            f"{name} is damaged: its XML is broken ({error.msg}). Save it again, or get a new copy."
        ) from error
    if next(root.iter(etree.Entity), None) is not None:
        raise InputError(f"{name} has XML entities, which no word processor writes. Save it again.")
    return root


def local(element: Element) -> str:
    """Its tag, whatever the namespace: strict and transitional DOCX differ in just that."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def inherited(values: Mapping[str, T], parents: Mapping[str, str], style: str | None) -> T | None:
    """The value that a style has, or takes from the nearest of its ancestors."""
    for _ in range(_STYLE_DEPTH):
        if style is None or style in values:
            break
        style = parents.get(style)
    return None if style is None else values.get(style)
