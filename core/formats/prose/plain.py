"""Plain text: hard-wrapped, or with a paragraph or a sentence on each line."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.prose import layout
from wordweft.core.formats.prose.draft import Draft
from wordweft.core.formats.prose.layout import Line, quantile
from wordweft.core.formats.prose.margins import page_number, without_running_lines
from wordweft.core.formats.prose.wrapping import columns, is_divided, is_finished
from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.words.lines import without_entities
from wordweft.core.words.orthography import UNSPACED
from wordweft.core.work import Work

_EM = 2  # columns; a line is as high
_NARROWEST, _WIDEST = 20, 200  # columns at which text is wrapped
_INNER_STOP = re.compile(r"[.!?؟।۔։።]\W? |[。！？]")
_HASHES = re.compile(r"#{1,6}\s+(?=\S)")
_RULE = re.compile(r"(?:[-=_*~] ?){3,}+|<[pP]>")  # hunalign's mark parts paragraphs too
_MARKDOWN = re.compile(
    r"!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\](?::.*)?|^\s*>+|\[([^\[\]]*)\]\([^()]*\)"
    r"|(?<![\w*])(\*{1,3}|_{1,2}|`)(?=\S)([^*_`]+)\2(?![\w*])"
)
_HEADING_WIDTH = 60


def read(file: InputFile) -> Work[Draft]:
    lines: list[str] = []
    for block in file.blocks():
        lines += (
            without_entities(block[:-1])
            .replace("\u2029", "\n\n")
            .replace("\u2028", "\n")
            .split("\n")
        )
        yield file.progress
    if file.extension in (".md", ".markdown"):
        lines = [_MARKDOWN.sub(lambda found: found[1] or found[3] or "", line) for line in lines]
    draft = Draft()
    draft.paragraphs = _with_headings(paragraphs_of(lines, draft))
    return draft


def paragraphs_of(rows: Iterable[str], draft: Draft) -> list[Paragraph]:
    pages = _pages(rows)
    if len(pages) == 1:
        pages = _cut_at_page_numbers(pages[0])
    if len(pages) > 1:
        pages = without_running_lines(pages, draft)
    if _is_wrapped(pages):
        return layout.paragraphs_of(pages)
    return [Paragraph(line.text, line.size > _EM) for page in pages for line in page]


def rejoined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Wrapped text that was pasted into a word processor has a paragraph for each line."""
    page = [
        Line(text, 0, _width(text), n * _EM, 2 * _EM if is_heading else _EM)
        for n, (text, is_heading) in enumerate(paragraphs)
        if text.strip()
    ]
    return layout.paragraphs_of([page]) if _is_wrapped([page]) else paragraphs


def _width(text: str) -> int:
    return columns(text) if len(text) < 2 * _WIDEST else len(text)


def _pages(rows: Iterable[str]) -> list[list[Line]]:
    """The text as if it were printed, with marked headings in a larger size."""
    pages: list[list[Line]] = [[]]
    y = 0
    for row in rows:
        for number, part in enumerate(row.split("\f")):
            if number:
                pages.append([])
            page, text, y = pages[-1], part.strip(), y + _EM
            if _RULE.fullmatch(text):
                is_under = page and page[-1].y == y - _EM and not is_finished(page[-1].text)
                if is_under and text[0] in "=-":
                    page[-1] = page[-1]._replace(size=2 * _EM)
            elif hashes := _HASHES.match(text):
                y += 10 * _EM  # apart from a heading just above
                page.append(
                    Line(text[hashes.end() :].rstrip("# ") or text, 0, len(text), y, 2 * _EM)
                )
            elif text:
                indent = columns(part[: part.index(text[0])].expandtabs(4).replace("\u3000", "  "))
                page.append(Line(text, indent, indent + _width(text), y, _EM))
    return pages


def _cut_at_page_numbers(lines: list[Line]) -> list[list[Line]]:
    """Numbers that count up are those of pages, not chapters, if one cuts through a sentence."""
    numbers = [(at, n) for at, line in enumerate(lines) if (n := page_number(line.text))]
    cuts = sorted(
        {x for (a, m), (b, n) in pairwise(numbers) if n == m + 1 and b > a + 3 for x in (a, b)}
    )
    if not any(
        0 < at < len(lines) - 1
        and not is_finished(lines[at - 1].text)
        and any(line.text[0].islower() for line in lines[at + 1 : at + 3])
        for at in cuts
    ):
        return [lines]
    return [lines[start + 1 : stop + 1] for start, stop in pairwise([-1, *cuts, len(lines)])]


def _is_wrapped(pages: Sequence[Sequence[Line]]) -> bool:
    """Whether many lines stop within a sentence, and most of those at the same margin."""
    pairs = [(a, b) for page in pages for a, b in pairwise(page) if a.size == b.size == _EM]
    lines = [line for page in pages for line in page if line.size == _EM]
    open_ = [(line, below) for line, below in pairs if not is_finished(line.text)]
    margin = quantile((line.right for line, _ in open_), 0.85)
    longest = quantile((line.right for line in lines), 0.9)
    if not _NARROWEST <= margin <= _WIDEST or longest > 1.3 * margin:
        return False
    drop = quantile((below.y - line.y for line, below in open_ if line.right >= 0.8 * margin), 0.5)
    pairs, open_ = ([(a, b) for a, b in each if b.y - a.y <= drop] for each in (pairs, open_))
    if len(open_) < 0.3 * len(pairs):
        return False
    full = [0.75 * margin <= line.right <= 1.25 * margin for line, _ in open_]
    text = "".join(line.text for line in lines)
    ends = sum(is_finished(line.text) for line in lines)
    has_stops = ends > 0 and 15 * (ends + len(_INNER_STOP.findall(text))) >= len(lines)
    if 3 * len(UNSPACED.findall(text)) > len(text):
        # It may have been wrapped by characters, whatever their widths, and raggedly, at spaces.
        lengths = [line.left + len(line.text) for line, _ in open_]
        has_edge = len(open_) > 9 and quantile(lengths, 0.7) >= 0.93 * quantile(lengths, 0.99)
        is_even = sum(full) >= 0.65 * len(full) and margin <= _WIDEST / 1.5
        return has_edge or (is_even and len(full) > (0 if has_stops else 3))
    has_capitals = text != text.lower()
    runs_on = [
        is_divided(line.text) or (has_capitals and below.text[0].islower()) for line, below in open_
    ]
    signs = sum(map(max, full, runs_on))
    # In a script with two cases, a sentence soon goes on with a small letter.
    is_shown = any(runs_on) or signs > (0 if text.upper() == text.lower() else 3)
    return has_stops and is_shown and signs >= max(0.6 * len(open_), 0.3 * len(pairs))


def _with_headings(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Where none is marked, a heading is a short line with no stop, among text that has stops."""
    finished = [is_finished(paragraph.text) for paragraph in paragraphs]
    if any(each.is_heading for each in paragraphs) or 2 * sum(finished) < len(finished):
        return paragraphs
    return [
        Paragraph(text, not finished[n] and _is_title(text) and any(finished[n + 1 : n + 3]))
        for n, (text, _) in enumerate(paragraphs)
    ]


def _is_title(text: str) -> bool:
    return (
        len(text) <= _HEADING_WIDTH
        and columns(text) <= _HEADING_WIDTH
        and text[0].isalnum()
        and not text[0].islower()
        and (text[-1].isalnum() or text[-1] in ")）")
    )
