"""Word's documents (ECMA-376), as they read with every tracked change accepted."""

import re

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose import draft as left
from wordweft.core.formats.prose.draft import Draft, raised
from wordweft.core.formats.prose.office import (
    CONTENTS_STYLE,
    HEADING_STYLE,
    Element,
    Package,
    attribute,
    inherited,
    local,
)
from wordweft.core.formats.prose.wrapping import SOFT_HYPHEN
from wordweft.core.work import Progress, Work

_CHARACTERS = {
    "tab": " ",
    "ptab": " ",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": SOFT_HYPHEN,
}
_NOTES = {
    "footnoteReference": left.FOOTNOTE,
    "endnoteReference": left.ENDNOTE,
    "commentReference": left.COMMENT,
}
# A text box is written twice, once as a fallback. `rt` is the reading above a Japanese word.
_NO_TEXT = frozenset(["pPr", "rPr", "sdtPr", "tblPr", "tcPr", "trPr", "Fallback", "rt", "moveFrom"])
_CONTENTS_FIELD = re.compile(r"\s*(?:TOC|INDEX)\b")
_MARK_FIELD = re.compile(r"\s*NOTEREF\b")
_BODY_LEVEL = "9"
_OFF = ("0", "false", "off")


def read(file: InputFile) -> Work[Draft]:
    package = Package(file, "DOCX")
    targets = {
        (link.get("Type") or "").rpartition("/")[2]: (link.get("Target") or "").lstrip("/")
        for link in package.optional("_rels/.rels")
    }
    document = package.required(targets.get("officeDocument", "word/document.xml"))
    reader = _Reader(package.optional("word/styles.xml"))
    blocks = document.findall("{*}body/*")
    for number, block in enumerate(blocks):
        reader.visit(block)
        if number % 200 == 0:
            yield Progress("Reading", number / len(blocks))
    reader.draft.add("".join(reader.text))
    for part in package.parts(r"word/(?:header|footer)\d*\.xml"):
        reader.draft.left_out[left.HEADERS] += package.required(part).find(".//{*}t") is not None
    return reader.draft


def _value(parent: Element | None, path: str) -> str | None:
    """Of a property. One that is there with no value is switched on."""
    found = None if parent is None else parent.find(path)
    return None if found is None else attribute(found, "val") or "1"


class _Reader:
    def __init__(self, styles: Element) -> None:
        self.draft = Draft()
        self.text: list[str] = []  # of the open paragraph
        self._boxes: list[Element] = []  # anchored in it
        self._shown = [True]  # whether text is, in the body and in each open field
        self._instruction = ""
        self._parents: dict[str, str] = {}
        self._roles: dict[str, str] = {}
        self._hidden: dict[str, str] = {}
        for style in styles.iterfind("{*}style"):
            self._learn(style)

    def _learn(self, style: Element) -> None:
        # The id is in the writer's language, but a built-in style's name is always English.
        key, name = attribute(style, "styleId") or "", _value(style, "{*}name") or ""
        if parent := _value(style, "{*}basedOn"):
            self._parents[key] = parent
        if hidden := _value(style, "{*}rPr/{*}vanish"):
            self._hidden[key] = hidden
        level = _value(style, "{*}pPr/{*}outlineLvl")
        if role := _role(name) or (level and ("body" if level == _BODY_LEVEL else "heading")):
            self._roles[key] = role

    def visit(self, element: Element) -> None:
        tag = local(element)
        if tag == "r":
            self._run(element)
        elif tag == "p":
            self._paragraph(element)
        elif tag == "txbxContent":
            self._boxes.append(element)
        elif tag == "del" or (tag == "tr" and element.find("{*}trPr/{*}del") is not None):
            self.draft.left_out[left.DELETION] += 1
        elif tag == "sdt" and "Contents" in (_value(element, "{*}sdtPr/*/{*}docPartGallery") or ""):
            self.draft.left_out[left.CONTENTS] += 1
        elif tag == "fldSimple" and (kind := _field_kind(attribute(element, "instr") or "")):
            self.draft.left_out[kind] += 1
        elif tag == "altChunk":
            self.draft.left_out["embedded document"] += 1
        elif tag not in _NO_TEXT:
            for child in element:
                self.visit(child)

    def _paragraph(self, paragraph: Element) -> None:
        for child in paragraph:
            self.visit(child)
        properties = paragraph.find("{*}pPr")
        marks = () if properties is None else map(local, properties.iterfind("{*}rPr/*"))
        if not {"del", "moveFrom"}.isdisjoint(marks):  # its end is deleted, so it runs on
            return
        style = _value(properties, "{*}pStyle")
        role = inherited(self._roles, self._parents, style) or _role(style or "")
        if level := _value(properties, "{*}outlineLvl"):
            role = "body" if level == _BODY_LEVEL else "heading"
        text, boxes, self.text, self._boxes = "".join(self.text), self._boxes, [], []
        if role == left.CONTENTS:
            self.draft.left_out[left.CONTENTS] += 1
        elif inherited(self._hidden, self._parents, style) not in (None, *_OFF):
            self.draft.left_out[left.HIDDEN] += 1
        else:
            self.draft.add(text, role == "heading")
        for box in boxes:
            for child in box:
                self.visit(child)

    def _run(self, run: Element) -> None:
        properties: dict[str, str] = {}
        is_mark = False
        for child in run:
            tag = local(child)
            if tag == "rPr":
                properties = {local(each): attribute(each, "val") or "1" for each in child}
            elif tag == "fldChar":
                self._field(attribute(child, "fldCharType"))
            elif tag == "instrText":
                self._instruction = (self._instruction + (child.text or ""))[:100]
            elif tag in _NOTES:
                self.draft.left_out[_NOTES[tag]] += 1
                is_mark = attribute(child, "customMarkFollows") not in (None, *_OFF)
            elif tag not in ("t", "sym") and tag not in _CHARACTERS:
                self.visit(child)
            elif not is_mark and self._shown[-1]:
                self._write(
                    _symbol(child) if tag == "sym" else _CHARACTERS.get(tag, child.text), properties
                )

    def _write(self, text: str | None, properties: dict[str, str]) -> None:
        style = properties.get("rStyle")
        hidden = properties.get("vanish") or inherited(self._hidden, self._parents, style)
        if hidden and hidden not in _OFF:
            self.draft.left_out[left.HIDDEN] += 1
        elif text:
            self.text.append(raised(text) if properties.get("vertAlign") == "superscript" else text)

    def _field(self, step: str | None) -> None:
        """A field is its instruction, which is never shown, and then its result."""
        if step == "begin":
            self._shown.append(False)
            self._instruction = ""
        elif step == "separate" and len(self._shown) > 1:
            if kind := _field_kind(self._instruction):
                self.draft.left_out[kind] += 1
            self._shown[-1] = self._shown[-2] and not kind
        elif len(self._shown) > 1:
            self._shown.pop()


def _role(name: str) -> str:
    if CONTENTS_STYLE.fullmatch(name):
        return left.CONTENTS
    return "heading" if HEADING_STYLE.fullmatch(name) else ""


def _field_kind(instruction: str) -> str:
    if _CONTENTS_FIELD.match(instruction):
        return left.CONTENTS
    return left.MARKS if _MARK_FIELD.match(instruction) else ""


def _symbol(symbol: Element) -> str:
    code = attribute(symbol, "char") or ""
    return chr(int(code, 16)) if re.fullmatch(r"[0-9a-cA-CeEfF][0-9a-fA-F]{3}", code) else ""
