"""OpenDocument text, zipped or flat, as it reads with every tracked change accepted."""

import re

from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose import draft as left
from wordweft.core.formats.prose.draft import Draft, raised
from wordweft.core.formats.prose.office import (
    HEADING_STYLE,
    Element,
    Package,
    attribute,
    inherited,
    local,
    parsed,
)
from wordweft.core.work import Progress, Work

_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_LEFT_OUT = {
    "annotation": left.COMMENT,
    "deletion": left.DELETION,
    "table-of-content": left.CONTENTS,
    "alphabetical-index": left.CONTENTS,
    "illustration-index": left.CONTENTS,
    "table-index": left.CONTENTS,
    "note-ref": left.MARKS,
}
# `number` is a list item's label.
_NO_TEXT = frozenset(["ruby-text", "number", "change-info", "binary-data", "object", "script"])
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_WHITE = re.compile(r"[\t\r\n]")


def read(file: InputFile) -> Work[Draft]:
    if file.head.startswith(b"PK"):
        package = Package(file, "ODT")
        if package.optional("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise limits.locked(file.name)
        content, styles = package.required("content.xml"), package.optional("styles.xml")
    else:
        content = styles = parsed(file.name, file.whole())
    reader = _Reader([*styles.iterfind("*/{*}style"), *content.iterfind("*/{*}style")])
    blocks = content.findall("{*}body/{*}text/*")
    for number, block in enumerate(blocks):
        reader.block(block)
        if number % 200 == 0:
            yield Progress("Reading", number / len(blocks))
    margins = styles.iterfind("{*}master-styles//{*}p")
    reader.draft.left_out[left.HEADERS] += any(each.text or len(each) for each in margins)
    return reader.draft


class _Reader:
    def __init__(self, styles: list[Element]) -> None:
        self.draft = Draft()
        self._parents: dict[str, str] = {}
        self._headings: dict[str, bool] = {}
        self._hidden: dict[str, bool] = {}
        self._raised: dict[str, bool] = {}
        for style in styles:
            name, text = attribute(style, "name") or "", style.find("{*}text-properties")
            if parent := attribute(style, "parent-style-name"):
                self._parents[name] = parent
            level = attribute(style, "default-outline-level")
            if level or HEADING_STYLE.fullmatch(name.replace("_20_", " ")):
                self._headings[name] = True
            if display := attribute(text, "display"):
                self._hidden[name] = display == "none"
            if position := attribute(text, "text-position"):
                self._raised[name] = bool(re.match(r"super|[1-9]", position))

    def block(self, element: Element) -> None:
        tag = local(element)
        if self._skips(element):
            return
        inner = list(element)
        if tag in ("p", "h"):
            inner, style = [], attribute(element, "style-name")
            is_heading = tag == "h" or inherited(self._headings, self._parents, style)
            self.draft.add(self._text(element, inner), bool(is_heading))
        for child in inner:
            self.block(child)

    def _text(self, element: Element, drawings: list[Element]) -> str:
        """Its running text. The drawings in it, which may be text boxes, are put by."""
        parts = [_WHITE.sub(" ", element.text or "")]
        for child in element:
            if local(child) in _CHARACTERS:
                parts.append(_CHARACTERS[local(child)])
            elif str(child.tag).startswith(_DRAWING):
                drawings.append(child)
            elif not self._skips(child):
                parts.append(self._text(child, drawings))
            parts.append(_WHITE.sub(" ", child.tail or ""))
        is_raised = inherited(self._raised, self._parents, attribute(element, "style-name"))
        return raised("".join(parts)) if is_raised else "".join(parts)

    def _skips(self, element: Element) -> bool:
        tag, style = local(element), attribute(element, "style-name")
        if tag == "note":
            kind = left.ENDNOTE if attribute(element, "note-class") == "endnote" else left.FOOTNOTE
        elif (
            inherited(self._hidden, self._parents, style)
            or attribute(element, "is-hidden") == "true"
            or (tag == "section" and attribute(element, "display") == "none")
        ):
            kind = left.HIDDEN
        elif not (kind := _LEFT_OUT.get(tag, "")):
            return tag in _NO_TEXT
        self.draft.left_out[kind] += 1
        return True
