"""Streaming XML."""

import re
from collections.abc import Container, Iterator
from typing import cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers.expat import errors

from wordweft.core.formats.files.input import InputFile
from wordweft.core.messages import InputError

_DECLARATION = re.compile(r"""\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)""")
# XML forbids these, but translation tools write them for Word's line and page breaks.
_CONTROL = re.compile(
    r"[\x00-\x08\v\f\x0e-\x1f]"
    r"|&#(?:x0{0,3}(?:1[0-9a-fA-F]|[0-8bBcCeEfF])|0?(?:[0-8]|1[124-9]|2\d|3[01]));"
)


def elements(
    file: InputFile, roots: tuple[str, ...], wanted: Container[str]
) -> Iterator[Element | None]:
    """Each wanted element once it is whole, and None now and then, to report progress.

    The root and any `file` come as they open, for their attributes. Tags lose their namespace.
    An element is dropped when the next is asked for, so memory stays flat. It inherits
    XLIFF's `translate` from the groups around it.
    """
    open_elements: list[Element] = []
    inside = 0  # wanted elements
    for event, element in _events(file):
        if element is None:
            yield None
        elif event == "start":
            element.tag = element.tag.rpartition("}")[2].lower()
            if not open_elements and element.tag not in roots:
                root = roots[0]
                raise InputError(
                    f"{file.name} is XML, but not {root.upper()}: its root is <{element.tag}>. "
                    f"Export it as {root.upper()} from the program that made it."
                )
            if open_elements and not inside and "translate" in open_elements[-1].attrib:
                element.attrib.setdefault("translate", open_elements[-1].attrib["translate"])
            if not open_elements or element.tag == "file":
                yield element
            open_elements.append(element)
            inside += element.tag in wanted
        else:
            open_elements.pop()
            if element.tag in wanted:
                inside -= 1
                yield element
            if open_elements and not inside:
                del open_elements[-1][:]


def _events(file: InputFile) -> Iterator[tuple[str, Element | None]]:
    parser: XMLPullParser = XMLPullParser(("start", "end"))
    blank_lines, started = 0, False
    if declaration := _DECLARATION.match(file.opening):
        file.declares(declaration[1])
    try:
        for chunk in _without_controls(file):
            if not started:  # XML forbids blank lines before its declaration, but people do not
                blank_lines += chunk[: len(chunk) - len(chunk.lstrip())].count("\n")
                chunk = chunk.lstrip()
                started = bool(chunk)
            parser.feed(chunk)
            yield from cast(Iterator[tuple[str, Element]], parser.read_events())
            yield "", None
        if not file.cut:
            parser.close()
            yield from cast(Iterator[tuple[str, Element]], parser.read_events())
    except ParseError as error:
        reason = errors.messages.get(error.code, "undefined entity")
        if "amplification" in reason:
            problem = "its entities expand past the limit of 100 times its size. Remove them."
        else:
            problem = f"the XML is broken ({reason}). Mend it there, or export the file again."
        raise file.error(error.position[0] + blank_lines, problem) from error


def _without_controls(file: InputFile) -> Iterator[str]:
    rest = ""  # the start of a character reference that the next chunk may finish
    for chunk in file.chunks():
        text = _CONTROL.sub(" ", rest + chunk)
        start = text.find("&", -8) if chunk else -1
        text, rest = (text, "") if start < 0 else (text[:start], text[start:])
        yield text


def attribute(element: Element, name: str) -> str:
    """Its value whatever the namespace or letter case, or an empty string."""
    for key, value in element.items():
        if key.rpartition("}")[2].lower() == name:
            return value.strip()
    return ""
