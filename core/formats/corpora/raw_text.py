"""What other tools leave in text that is not yet tokenised: entities, and hunalign's marks."""

import html
import re
from html.entities import html5

from wordweft.core.words.lines import Lines

_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_MARKED_LINE = re.compile(r"^.*(?:~~~|<[pP]>).*$", re.MULTILINE)
_JOINED_LINE = re.compile(r"^.*~~~.*$", re.MULTILINE)
_JOIN = re.compile(r"(?<!\S)~~~(?!\S)")
_LINE_BREAKS = re.compile("[\x1c-\x1f\x85\u2028\u2029]")


def tidy(lines: Lines, xml: bool) -> None:
    """Leave just the sentences. What was escaped in `xml` and still looks like markup is text."""
    marked = _JOINED_LINE if xml else _MARKED_LINE
    lines.rewrite((b"~~~", b"<p>", b"<P>"), lambda text: marked.sub(_sentences, text))
    if not xml:
        lines.rewrite((b"&",), lambda text: _ENTITY.sub(_character, text))
    breaks = [character.encode() for character in "\x1c\x1d\x1e\x1f\x85\u2028\u2029"]
    lines.rewrite(breaks, lambda text: _LINE_BREAKS.sub(" ", text))


def _sentences(line: re.Match[str]) -> str:
    """hunalign joins sentences with ~~~, and a paragraph's <p> stands among them like one."""
    parts = map(str.strip, _JOIN.split(line[0]))
    return " ".join(part for part in parts if part not in ("", "<p>", "<P>"))


def _character(entity: re.Match[str]) -> str:
    """Only a whole name will do: a browser would find `&not` in `&nothing;`."""
    if entity[1] and f"{entity[1]};" not in html5:
        return entity[0]
    return html.unescape(entity[0]).replace("\n", " ")
