"""What a page holds besides the text: running headers, page numbers and footnotes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from wordweft.core.formats.prose import draft as left
from wordweft.core.formats.prose.draft import RAISED, Draft, raised
from wordweft.core.formats.prose.layout import Line, body_size, is_entry, is_like, quantile
from wordweft.core.formats.prose.wrapping import is_finished

_ROWS = 3  # at the top and at the foot, that may be running
_NUMBER = re.compile(r"\d{1,6}")
_PAGE_NUMBER = re.compile(
    r"[-–—\[(|·\s]*(?:(?:[Pp]age|Seite|[Pp]ágina|[Pp]agina|[Сс]тр\.|[pS]\.|第)\s*)?"
    r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?:\s*(?:/|of|von|de|sur|di|из)\s*\d{1,4})?\s*[页頁]?[-–—\])|·\s]*"
)
_NUMBERED_HEADING = re.compile(r"\w+ \d+")  # Chapter 2 may well head page 2
_NOTE = re.compile(rf"([{RAISED}]+|[*∗†‡§]+|[①-⑳]|\[\d{{1,3}}\])|(\d{{1,3}})(?![\d,]|\.\d)")


class _Edge(NamedTuple):
    """A line among the first or last of its page."""

    page: int
    line: Line
    is_top: bool
    row: int  # counted from that edge
    is_apart: bool  # from the next row


def without_running_lines(
    pages: Sequence[Sequence[Line]], draft: Draft, heights: Sequence[float] = ()
) -> list[list[Line]]:
    """Less headers, footers, page numbers and contents. Pages of plain text have no `heights`."""
    edges = [edge for number, page in enumerate(pages) for edge in _edges(number, page)]
    found = _running(edges, pages, heights)
    if heights:
        found |= set(_in_their_places(found, edges, pages))
    gone = set()
    for _, group in groupby(edges, lambda edge: (edge.page, edge.is_top)):
        for edge in _outermost(list(group), found, bool(heights)):
            gone.add((edge.page, edge.line))
            is_number = _PAGE_NUMBER.fullmatch(edge.line.text)
            draft.left_out[left.PAGE_NUMBERS if is_number else left.HEADERS] += 1
    entries = {(n, line) for n, page in enumerate(pages) for line in page if is_entry(line.text)}
    if len(entries) > 2:
        gone |= entries
        draft.left_out[left.CONTENTS] += 1
    return [[line for line in page if (n, line) not in gone] for n, page in enumerate(pages)]


def _running(
    edges: list[_Edge], pages: Sequence[Sequence[Line]], heights: Sequence[float]
) -> set[_Edge]:
    size = body_size(pages)
    alike: defaultdict[tuple[object, ...], set[int]] = defaultdict(set)
    for edge in edges:
        for key in _keys(edge, bool(heights)):
            alike[key].add(edge.page)

    def is_running(edge: _Edge) -> bool:
        line, page, stands_alone = edge.line, pages[edge.page], edge.row == 0 and edge.is_apart
        same, *stepping = (len(alike[key]) for key in _keys(edge, bool(heights)))
        if line.size > 1.12 * size:
            return same >= max(2, 0.6 * len(pages))
        if _PAGE_NUMBER.fullmatch(line.text):
            if stands_alone:
                return True
        elif is_finished(line.text) and line.size >= size:
            # A reply may head two pages by chance, and Ibid. may end them.
            return stands_alone and len(page) > _ROWS and same >= max(3, 0.4 * len(pages))
        note = not edge.is_top and _NOTE.match(line.text)
        if note and _is_called(_mark(note), page):
            return False
        is_everywhere = edge.row == 0 and same == len(pages)
        if max([same, *stepping]) >= (
            2 if stands_alone or is_everywhere else max(3, 0.4 * len(pages))
        ):
            return True
        # In a short document nothing need repeat. Small print tells, or a title below.
        if not (heights and len(pages) <= 3 and stands_alone):
            return False
        share = line.y / heights[edge.page]
        is_over_title = len(pages) == 1 and any(each.size > 1.12 * size for each in page[:4])
        is_outside = share < 0.09 or (share > 0.93 and not note)
        return is_outside and (line.size < 0.94 * size or is_over_title)

    return set(filter(is_running, edges))


def _in_their_places(
    found: set[_Edge], edges: list[_Edge], pages: Sequence[Sequence[Line]]
) -> Iterator[_Edge]:
    """A header that names the section stands where the repeated ones do, and no text ever does."""
    alone = [edge for edge in edges if edge.row == 0 and edge.is_apart]
    running = Counter((round(edge.line.y), edge.line.size) for edge in found)
    apart = Counter(round(edge.line.y) for edge in alone)
    every = Counter(round(line.y) for page in pages for line in page)
    for edge in alone:
        y = round(edge.line.y)
        if running[y, edge.line.size] >= max(2, 0.3 * every[y]) and apart[y] >= 0.9 * every[y]:
            yield edge


def _outermost(edges: list[_Edge], found: set[_Edge], is_printed: bool) -> list[_Edge]:
    """Those found at one edge of a page, up to the last gap before its text."""
    kept: list[_Edge] = []
    waiting: list[_Edge] = []
    for row, group in groupby(edges, lambda edge: edge.row):
        if not (running := [edge for edge in group if edge in found]):
            break
        waiting += running
        is_number = any(_PAGE_NUMBER.fullmatch(edge.line.text) for edge in running)
        if running[0].is_apart or is_number or (row == 0 and not is_printed):
            kept, waiting = kept + waiting, []
    return kept


def page_number(text: str) -> int | None:
    """If that is all that a line is."""
    number = len(text) < 30 and _PAGE_NUMBER.fullmatch(text) and _NUMBER.search(text)
    return int(number[0]) if number else None


def _edges(number: int, page: Sequence[Line]) -> Iterator[_Edge]:
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.5 * line.size:
            rows.append([])
        rows[-1].append(line)
    gaps = [below[0].y - above[0].y for above, below in pairwise(rows)]
    drops = [
        below.y - above.y for above, below in pairwise(page) if below.y > above.y + below.size / 2
    ]
    for is_top, ordered, inward in ((True, rows, gaps), (False, rows[::-1], gaps[::-1])):
        for row, lines in enumerate(ordered[:_ROWS]):
            leading = quantile(drops, 0.3) if len(drops) > 3 else 1.2 * lines[0].size
            is_apart = row == len(inward) or inward[row] > 1.3 * leading
            yield from (_Edge(number, line, is_top, row, is_apart) for line in lines)


def _keys(edge: _Edge, is_printed: bool) -> list[tuple[object, ...]]:
    """A running line is the same on other pages, but for a number that keeps step with them."""
    text, numbers = edge.line.text, _NUMBER.findall(edge.line.text)
    words = _NUMBER.sub("", text).strip()
    steps = [(words, int(number) - edge.page) for number in numbers[:2] + numbers[-2:]]
    if edge.is_top and edge.is_apart and is_printed:  # beside it, the words may name the section
        ends = (word for word in (text.split()[0], text.split()[-1]) if _NUMBER.fullmatch(word))
        steps += [("", int(word) - edge.page) for word in ends]
    if edge.is_top and _NUMBERED_HEADING.fullmatch(text) and not _PAGE_NUMBER.fullmatch(text):
        steps = []
    place = round(edge.line.y / 4) if is_printed else edge.is_top
    return [(place, edge.line.size, key) for key in (text, *steps)]


def _mark(note: re.Match[str]) -> str:
    return note[1] or raised(note[2])


def _is_called(mark: str, page: Sequence[Line]) -> bool:
    """Whether a note's mark stands within a line."""
    sign = re.compile(rf"(?<=[^{RAISED}]){re.escape(mark)}(?![{RAISED}])")
    return any(mark in line.text and sign.search(line.text) for line in page)


def without_footnotes(
    pages: Sequence[Sequence[Line]], draft: Draft, heights: Sequence[float]
) -> list[list[Line]]:
    """Less the footnotes, and their marks in the text."""
    size, kept = body_size(pages), []
    last: Line | None = None  # of the notes on the page before
    for page, height in zip(pages, heights, strict=True):
        notes, marks = _notes(page, size, height, last)
        draft.left_out[left.FOOTNOTE] += len(marks)
        last = next((line for line in reversed(page) if line in notes), None)
        lines = [line for line in page if line not in notes]
        if marks:
            known = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
            sign = re.compile(rf"(?<![{RAISED}]) ?(?:{known})(?:,(?:{known}))*(?![{RAISED}])")
            lines = [line._replace(text=sign.sub("", line.text).lstrip()) for line in lines]
        kept.append([line for line in lines if line.text])
    return kept


def _notes(
    page: Sequence[Line], size: float, height: float, last: Line | None
) -> tuple[set[Line], set[str]]:
    """The lines of a page's footnotes, and the marks that they begin with."""
    upward = sorted(page, key=lambda line: -line.y)[:200]
    notes: set[Line] = set()
    marks: set[str] = set()
    for number, line in enumerate(upward):
        if line.size > 1.06 * size or not (start := _NOTE.match(line.text)):
            continue
        mark = _mark(start)
        below = [each for each in upward[:number] if each.overlaps(line) and each.y > line.y]
        above = next(
            (each for each in upward[number:] if each.overlaps(line) and each.y < line.y), None
        )
        if not above or any(each.size > 1.06 * line.size for each in below):
            continue
        is_called = _is_called(mark, page)
        if line.size < 0.94 * size:
            is_note = is_called or (line.y > 0.75 * height and mark[0] != "[")
        else:  # only its mark and the gap above tell it from the text
            is_apart = line.y - above.y > 1.8 * size or _NOTE.match(above.text)
            is_note = is_called and mark[0] in RAISED and bool(is_apart) and line.y > 0.6 * height
        if is_note:
            notes.update([line, *below])
            marks.add(mark)
    if last and last.size < 0.94 * size and (notes or not is_finished(last.text)):
        lower = None  # a note may run over from the page before
        for line in upward:
            is_near = lower is None or lower.y - line.y < 2 * line.size
            if not is_like(line.size, last.size) or not (is_near or line in notes):
                break
            notes.add(lower := line)
    return notes, marks
