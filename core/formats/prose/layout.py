"""From lines to paragraphs, by their places on the page. It serves PDF and wrapped text alike."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordweft.core.formats.prose.wrapping import HAN, is_divided, is_finished
from wordweft.core.sentences.bitext import Paragraph
from wordweft.core.words.orthography import UNSPACED

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·\uf0a7\uf0b7]\s*")
_ITEM = re.compile(BULLET.pattern + r"|(?:[-*+–—]|\(?\d{1,3}[.)]|\(?[a-z]\))\s")
_LEADERS = re.compile(r"(?:\. ?){5}\s*\w{1,4}$")
_NEIGHBOURS = 8  # lines on either side that show a column's edges
_HEADING_LENGTH = 200


class Line(NamedTuple):
    """x grows in the direction of reading, and y from line to line."""

    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float  # an em
    is_bold: bool = False
    is_tabular: bool = False

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


class _Placed(NamedTuple):
    line: Line
    drop: float | None  # from the line above, unless it heads a column
    indent: float
    room: float  # left free at its end
    width: float  # of its column


def quantile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)] if ordered else 0.0


def body_size(pages: Iterable[Sequence[Line]]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def is_like(size: float, other: float) -> bool:
    return abs(size - other) <= 0.06 * max(size, other)


def is_entry(text: str) -> bool:
    """Whether it is a line of a table of contents, with dots that lead to a page number."""
    return bool(_LEADERS.search(text[-20:]))


def paragraphs_of(pages: Sequence[Sequence[Line]]) -> list[Paragraph]:
    lines = [placed for page in pages for column in _columns(page) for placed in _placed(column)]
    if not lines:
        return []
    habits = _Habits(lines, body_size(pages))
    groups = [[lines[0].line]]
    for above, this, below in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        if habits.breaks(above, this, below, groups[-1][0]):
            groups.append([])
        groups[-1].append(this.line)
    return [habits.paragraph(group) for group in _resumed(groups, habits.size)]


def _columns(page: Sequence[Line]) -> Iterator[Sequence[Line]]:
    start = 0
    for number, (above, line) in enumerate(pairwise(page), 1):
        if line.y < above.y + 0.3 * line.size:
            yield page[start:number]
            start = number
    yield page[start:]


def _placed(column: Sequence[Line]) -> Iterator[_Placed]:
    for number, line in enumerate(column):
        near = column[max(number - _NEIGHBOURS, 0) : number + _NEIGHBOURS + 1]
        # A title may span two columns, so lines of other sizes tell nothing about the body.
        near = [each for each in near if each.size <= 1.06 * line.size]
        left, ends = min(each.left for each in near), sorted(each.right for each in near)
        right = ends[-2] if len(ends) > _NEIGHBOURS else ends[-1]  # one line may stick out
        drop = line.y - column[number - 1].y if number else None
        yield _Placed(line, drop, line.left - left, right - line.right, right - left)


def _first_word(line: Line) -> float:
    """About the room that it would have needed on the line above, with its space."""
    if HAN.match(line.text):
        return 2 * line.size
    word = line.text.split(maxsplit=1)[0]
    width = (line.right - line.left) * (len(word) + 1) / len(line.text)
    return min(width, 5 * line.size) if UNSPACED.search(word) else width


def _is_indented(above: _Placed, this: _Placed, below: _Placed | None) -> bool:
    """Further than either neighbour after a stop, and else than both."""
    beside = above.indent, below.indent if below and below.drop else above.indent
    return (
        this.indent > (min if is_finished(above.line.text) else max)(beside) + 0.6 * this.line.size
    )


class _Habits:
    """How the document sets those lines that plainly run on."""

    def __init__(self, lines: list[_Placed], size: float) -> None:
        self.size = size
        body = [each for each in lines if is_like(each.line.size, size)]
        self._is_bold = 2 * sum(each.line.is_bold for each in body) > len(body)
        self._has_stops = 50 * sum(is_finished(each.line.text) for each in lines) > len(lines)
        lengths = [
            above.line.right - above.line.left
            for above, this in pairwise(body)
            if this.line.text[0].islower()
        ]
        self._length = quantile(lengths, 0.5) if len(lengths) > _NEIGHBOURS else math.inf
        running = [
            (above, this)
            for above, this in pairwise(body)
            if not is_finished(above.line.text) and above.room < 0.25 * above.width
        ]
        drops = [this.drop for _, this in running if this.drop]
        self._leading = (quantile(drops, 0.4) or 1.3 * size) / size
        share = 0.98 if self._has_stops else 0.8  # without stops, last lines are among them
        self._ragged = quantile((above.room for above, _ in running), share)
        spare = (above.room - _first_word(this.line) for above, this in running)
        self._spare = max(quantile(spare, share), 0)
        indented = [
            is_finished(above.line.text) or not self._has_stops
            for above, this, below in zip(body, body[1:], body[2:], strict=False)
            if _is_indented(above, this, below)
        ]
        self._indents = sum(indented) > max(0.75 * len(indented), 1)  # and none hang
        marked = sum(self._is_spaced(each) for each in body) + self._indents * len(indented)
        self._marks_paragraphs = 30 * marked >= len(body)

    def breaks(self, above: _Placed, this: _Placed, below: _Placed | None, first: Line) -> bool:
        """Whether a paragraph begins at this line. Within a sentence it takes strong signs."""
        last, line, em = above.line, this.line, this.line.size
        word = _first_word(line)
        finished, is_lower = is_finished(last.text), line.text[0].islower()
        length = last.right - last.left
        is_full = above.room < word + 0.25 * above.width or length > 0.8 * self._length
        is_full = is_full and length > 8 * em
        is_item = bool(_ITEM.match(first.text))
        is_next_item = is_item and bool(_ITEM.match(line.text)) and abs(line.left - first.left) < em
        if BULLET.match(line.text):
            return True
        if not is_like(last.size, em):
            return finished or not is_lower or abs(last.size - em) > 0.15 * em
        if is_lower and not finished and (is_divided(last.text) or is_full):
            return is_next_item
        if self._is_spaced(this):
            return True
        if last.is_tabular and line.is_tabular:
            return True
        if last.is_bold != line.is_bold and (finished or first.is_bold) and not is_lower:
            return True
        if self._stands_out(last) and self._stands_out(line):  # a heading of several lines
            return this.drop is None or finished or bool(_ITEM.match(line.text))
        if _ITEM.match(line.text) and (finished or is_next_item):
            return True
        is_indented = _is_indented(above, this, below) and not is_item
        is_unspaced = UNSPACED.search(last.text[-9:] + line.text[:9])
        if self._marks_paragraphs and not finished and is_unspaced:
            return is_indented  # with few spaces to break at, any line may be short
        if self._has_stops and not finished:
            if is_lower:
                return is_item and this.indent < 0.6 * em
            return not is_full or (is_indented and self._indents)
        if not self._has_stops:  # as in Thai
            return not is_full or is_indented or above.room > 2 * self._ragged + word
        if not is_full or above.room > min(word + self._spare, self._ragged) + 0.6 * em:
            return not is_lower or not is_full
        if is_lower:
            return False
        if is_item and last is not first:  # its further lines may hang
            return this.indent < above.indent - 0.6 * em or _is_indented(above, this, None)
        return is_indented

    def _is_spaced(self, this: _Placed) -> bool:
        return (this.drop or 0) > (1.15 * self._leading + 0.05) * this.line.size

    def _stands_out(self, line: Line) -> bool:
        is_bold = line.is_bold and not self._is_bold and line.size > 0.94 * self.size
        return is_bold or line.size > 1.12 * self.size

    def paragraph(self, lines: list[Line]) -> Paragraph:
        text = "\n".join(line.text for line in lines)
        is_heading = (
            len(text) < _HEADING_LENGTH
            and all(map(self._stands_out, lines))
            and (lines[0].size > 1.12 * self.size or not text.rstrip().endswith((".", "。")))
        )
        return Paragraph(text, is_heading)


def _resumed(groups: list[list[Line]], size: float) -> list[list[Line]]:
    """Let a sentence go on after the small print of a figure or table that cuts through it."""
    kept: list[list[Line]] = []
    unfinished: list[Line] | None = None
    for group in groups:
        is_small = group[0].size < 0.94 * size
        if (
            unfinished
            and not is_small
            and kept[-1] is not unfinished
            and group[0].text[0].islower()
        ):
            unfinished += group
            group = unfinished
        else:
            kept.append(group)
        if not is_small:
            unfinished = group if len(group) > 1 and not is_finished(group[-1].text) else None
    return kept
