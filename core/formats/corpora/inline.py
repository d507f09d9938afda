"""The plain text of a TMX or XLIFF segment, whose inline codes stand for a document's markup."""

import html
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

# These hold the formatting codes of the document that was translated, not its words.
_CODES = {"bpt", "ept", "it", "ph", "ut"}
_KINDS = "type", "ctype", "subType"
_STAND_INS = "equiv", "equiv-text", "disp", "equivStart", "equivEnd", "dispStart", "dispEnd"
_REFERENCES = "dataRef", "dataRefStart", "dataRefEnd"
_BREAK_NAME = re.compile(
    r"(?:\w+:|x-(?:html-)?)?"
    r"(?:[lcp]b|br|tab|nbsp|space|(?:line|page|column|soft)?[ _-]?break|new[ _-]?line)",
    re.IGNORECASE,
)
_BREAK_CODE = re.compile(
    r"</?(?:\w+:)?(?:br|hr|p|div|li|t[dhr]|tab|cr|lb|(?:line-?)?break)\d*[\s/>]"  # HTML, Word, DITA
    r"|<text:s[\s/]|<mq:ch\s[^>]*\bval=\"(?:\s|\\[nrt])"  # OpenDocument, memoQ
    r"|\\(?:line|tab|par|page|column|cell|e[mn]space)(?![a-z])|\\~"  # RTF
    r"|\A(?:\s|\\[nrt]|%n)+\Z",
    re.IGNORECASE,
)


def plain_text(segment: Element | None, originals: Mapping[str, str] | None = None) -> str:
    """`originals` are the codes that the file keeps apart from the text, by their ids."""
    if segment is None or not len(segment):
        return "" if segment is None else segment.text or ""
    parts = []
    waiting: list[Element | str] = [segment]  # no recursion: the file decides how deep it goes
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            parts.append(node)
            continue
        if _is_break(node, originals or {}):
            parts.append(" ")
            waiting += [" "] * (node.tag in ("g", "pc"))  # it has an end too
        if node.tag not in _CODES and node.get("mtype") != "x-sdl-deleted":
            parts.append(node.text or "")
            for child in reversed(node):
                waiting += [child.tail or "", child]
    return "".join(parts)


def _is_break(node: Element, originals: Mapping[str, str]) -> bool:
    stand_ins = [node.get(name, "") for name in _STAND_INS]
    codes = [originals.get(node.get(name, ""), "") for name in _REFERENCES]
    codes.append(originals.get(node.get("id", ""), "") if node.tag in ("x", "g") else "")
    codes.append("".join(node.itertext()) if node.tag in _CODES else "")
    names = stand_ins + [node.get(name, "") for name in _KINDS]
    return (
        node.tag == "cp"
        or any(_BREAK_NAME.fullmatch(name) for name in names if name)
        or any(_BREAK_CODE.search(html.unescape(code)) for code in stand_ins + codes if code)
    )
