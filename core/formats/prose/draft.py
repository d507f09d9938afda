"""What a reader has found in a document, before its lines are joined and its text is cleaned."""

import re
from collections import Counter
from dataclasses import dataclass, field

from wordweft.core.formats.prose.wrapping import at_line_breaks
from wordweft.core.messages import Notice, counted
from wordweft.core.sentences.bitext import Paragraph

# What may be left out. These are counted,
FOOTNOTE, ENDNOTE, COMMENT, DELETION = "footnote", "endnote", "comment", "tracked deletion"
# and these are only named.
HEADERS, PAGE_NUMBERS, MARKS = "the page headers and footers", "the page numbers", "the note marks"
CONTENTS, HIDDEN, NAVIGATION = "the table of contents", "the hidden text", "the navigation"
ASIDE = "the text that runs across the lines"

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", RAISED)
_NUMBERS = re.compile(r"\s*\d[\d,\s]*")


@dataclass
class Draft:
    paragraphs: list[Paragraph] = field(default_factory=list)  # with LF where a line was wrapped
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: list[Notice] = field(default_factory=list)
    language: str = ""

    def add(self, text: str, is_heading: bool = False) -> None:
        """A paragraph in which each LF is a line break that its writer typed."""
        parts = [text] if is_heading else at_line_breaks(text)
        self.paragraphs += [Paragraph(part, is_heading) for part in parts]

    def notices(self, name: str) -> list[Notice]:
        parts = [
            what if what.startswith("the ") else counted(number, what)
            for what, number in sorted(self.left_out.items(), key=lambda x: x[0].startswith("the "))
            if number
        ]
        listing = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
        return self.warnings + ([Notice(f"{name}: left out {listing}.")] if parts else [])


def raised(text: str) -> str:
    """Superscript text. A number stays raised, or 10² would be 102."""
    return text.translate(_RAISE) if _NUMBERS.fullmatch(text) else text
