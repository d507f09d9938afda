"""HTML and XHTML: the text of the page itself, without what stands around it."""

import re

from lxml import etree

from wordweft.core.formats.files import limits
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose import draft as left
from wordweft.core.formats.prose import plain
from wordweft.core.formats.prose.draft import Draft, raised
from wordweft.core.formats.prose.office import Element, require_room
from wordweft.core.words.languages import language_in
from wordweft.core.work import Progress, Work


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_HEADINGS = _set("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | _set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form header hr legend li main nav ol p pre section summary table td th tr ul"
)
_NO_TEXT = _set(
    "annotation audio button canvas del head iframe noscript object rp rt script select style svg "
    "template textarea title video"
)
# Roles, EPUB's types and the classes that common generators write.
_NAMED = {
    left.FOOTNOTE: re.compile(r"(?:doc-|sd)?(?:foot|end|rear)notes?\d*|references|_?ftn\d+"),
    left.MARKS: re.compile(
        r"(?:doc-)?noteref|footnote-?(?:ref|reference|anchor)|fnanchor|sd(?:foot|end)noteanc"
    ),
    left.PAGE_NUMBERS: re.compile(r"pagenum|(?:doc-)?pagebreak"),
    left.CONTENTS: re.compile(r"(?:doc-)?toc"),
    left.NAVIGATION: re.compile(
        r"nav|navbar|navigation|navbox|menu|breadcrumbs?|banner|contentinfo|sidebar|complementary"
        r"|headerlink|mw-editsection|skip-link"
    ),
}
_CHARSET = re.compile(r"<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*[\"']?([\w.-]+)", re.I)
# Browsers read these as their supersets, so pages rely on it.
_SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}|[*†‡]+|[a-z])[\])]?\s*")
_WHITE = re.compile(r"[ \t\r\n\f]+")
_WRAPPED_HAN = re.compile(r"(?<=[\u3001-\u9fff\uff00-\uff9f])[ \t]*+\r?\n\s*+(?=[\u3001-\u9fff])")


def read(file: InputFile) -> Work[Draft]:
    if declared := _CHARSET.search(file.opening):
        file.declares(_SUPERSETS.get(declared[1].lower(), declared[1]))
    markup = "".join(file.uncut().chunks()).encode(errors="replace")
    require_room(file.name, markup)
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    # libxml2 would drop what follows these, which a browser shows.
    root = etree.fromstring(re.sub(rb"(?i)</(?:body|html)\s*>", b"", markup) or b"<p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise limits.too_deep(file.name)
    if root is None:
        return Draft()
    reader = _Reader(root)
    walk = etree.iterwalk(root, events=("start", "end"))
    for number, (event, element) in enumerate(walk):
        if event == "end":
            reader.end(element)
        elif not reader.start(element):
            walk.skip_subtree()
        if number % 5000 == 0:
            yield Progress("Reading", min(number / max(len(markup) / 30, 1), 1))
    reader.flush()
    return reader.draft


class _Reader:
    def __init__(self, root: Element) -> None:
        self.draft = Draft(
            language=language_in(root.get("lang") or root.get("xml:lang") or "") or ""
        )
        self._text: list[str] = []
        self._open = {"heading": 0, "pre": 0, "sup": 0, "article": 0}
        self._skipped: Element | None = None
        self._notes: set[str] = set()  # the ids that note marks lead to
        self._holders = {  # of the page's own text, whatever their classes say
            holder
            for main in [root.find("body"), root.find(".//main"), root.find(".//article")]
            if main is not None
            for holder in [main, *main.iterancestors()]
        }

    def start(self, element: Element) -> bool:
        """Whether to read what is in it."""
        tag = str(element.tag)
        kind = "" if tag in _NO_TEXT or element in self._holders else self._kind(element)
        if kind or tag in _NO_TEXT:
            if kind:
                items = len(element.findall(".//li")) if kind == left.FOOTNOTE else 0
                self.draft.left_out[kind] += items or 1
            self._skipped = element
            return False
        if tag in _BLOCKS:
            self.flush()
        elif tag == "br":
            self._text.append("\n")
        self._count(tag, 1)
        self._write(element.text)
        return True

    def end(self, element: Element) -> None:
        if element.tag in _BLOCKS:
            self.flush()
        if element is not self._skipped:
            self._count(str(element.tag), -1)
        self._write(element.tail)

    def flush(self) -> None:
        text, self._text = "".join(self._text), []
        if self._open["pre"]:
            self.draft.paragraphs += plain.paragraphs_of(text.split("\n"), self.draft)
        elif text:
            self.draft.add(text, self._open["heading"] > 0)

    def _count(self, tag: str, step: int) -> None:
        key = "heading" if tag in _HEADINGS else "article" if tag in ("main", "section") else tag
        if key in self._open:
            self._open[key] += step

    def _write(self, text: str | None) -> None:
        if text and self._open["pre"]:
            self._text.append(text)
        elif text:
            text = _WHITE.sub(" ", _WRAPPED_HAN.sub("", text))
            self._text.append(raised(text) if self._open["sup"] else text)

    def _kind(self, element: Element) -> str:
        """What it is, if it is no part of the running text."""
        tag, get = element.tag, element.get
        if get("hidden") is not None or _INVISIBLE.search(get("style") or ""):
            return left.HIDDEN
        if tag == "a" and self._is_mark(element):
            self._notes.add((get("href") or "")[1:])
            return left.MARKS
        if tag == "div" and get("title") in ("header", "footer"):  # as LibreOffice writes them
            return left.HEADERS
        names = " ".join(get(key) or "" for key in ("role", "epub:type", "class")).lower()
        if tag in ("div", "ul", "ol", "table"):  # elsewhere an id may be made from a heading
            names += f" {get('id') or ''}".lower()
        for name in names.split():
            if kind := next((kind for kind, sign in _NAMED.items() if sign.fullmatch(name)), ""):
                return left.MARKS if kind == left.FOOTNOTE and tag in ("a", "sup") else kind
        if tag in ("p", "li", "div", "aside") and self._is_note(element):
            return left.FOOTNOTE
        is_around = tag in ("header", "footer", "aside") and not self._open["article"]
        is_title = tag == "header" and element.find("h1") is not None
        return left.NAVIGATION if tag == "nav" or (is_around and not is_title) else ""

    def _is_mark(self, link: Element) -> bool:
        if not (link.get("href") or "").startswith("#") or len(link) > 2:
            return False
        text = "".join(map(str, link.itertext()))
        is_raised = self._open["sup"] or link.find(".//sup") is not None
        return bool(_MARK.fullmatch(text) and (is_raised or text.strip()[0] in "[*†‡"))

    def _is_note(self, block: Element) -> bool:
        """Whether a mark leads to it, or to the anchor that it begins with."""
        anchors = [block, *([] if (block.text or "").strip() else block[:1])]
        is_target = any(
            (each.get("id") or each.get("name")) in self._notes
            for each in anchors
            if each is block or each.tag == "a"
        )
        return is_target and next(block.iter(*_HEADINGS), None) is None
