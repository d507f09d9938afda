"""What other tools leave in text that is not yet tokenised: entities, and hunalign's marks."""

import re

from wordweft.core.words.lines import Lines, without_entities

_MARKED_LINE = re.compile(r"^.*(?:~~~|<[pP]>).*$", re.MULTILINE)
_JOINED_LINE = re.compile(r"^.*~~~.*$", re.MULTILINE)
_JOIN = re.compile(r"(?<!\S)~~~(?!\S)")
_LINE_BREAKS = re.compile("[\x1c-\x1f\x85\u2028\u2029]")


def tidy(lines: Lines, xml: bool) -> None:
    """Leave just the sentences. What was escaped in `xml` and still looks like markup is text."""
    marked = _JOINED_LINE if xml else _MARKED_LINE
    lines.rewrite((b"~~~", b"<p>", b"<P>"), lambda text: marked.sub(_sentences, text))
    if not xml:
        lines.rewrite((b"&",), without_entities)
    breaks = [character.encode() for character in "\x1c\x1d\x1e\x1f\x85\u2028\u2029"]
    lines.rewrite(breaks, lambda text: _LINE_BREAKS.sub(" ", text))


def _sentences(line: re.Match[str]) -> str:
    """hunalign joins sentences with ~~~, and a paragraph's <p> stands among them like one."""
    parts = map(str.strip, _JOIN.split(line[0]))
    return " ".join(part for part in parts if part not in ("", "<p>", "<P>"))
