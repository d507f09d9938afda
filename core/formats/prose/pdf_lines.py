"""From the runs of glyphs on a PDF page to its lines, in reading order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from wordweft.core.formats.prose.bidi import (
    has_turned_ligatures,
    in_reading_order,
    with_brackets_mended,
)
from wordweft.core.formats.prose.draft import raised
from wordweft.core.formats.prose.glyphs import BY_GLYPH, INDIC, RIGHT_TO_LEFT, Run
from wordweft.core.formats.prose.layout import Line, body_size
from wordweft.core.formats.prose.wrapping import HAN

_SPACE = 0.18  # em between words, at the least
_GUTTER = 0.9  # em between columns, at the least
_COLUMN = 10  # em in a line of one
_LEAST_ROWS = 3
_CELL_GAP = 2.5  # em
_KANA = re.compile("[\u3041-\u30ff ]+")  # in small print, the reading of a word beside it
# Where one glyph serves two characters, a PDF often names the radical, or the vertical form.
_LOOK_ALIKES = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0x2F00, 0x2FD6), 0xFE11, 0xFE12, *range(0xFE3B, 0xFE45))
} | str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳",
    "母民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟",
)
# Old TeX fonts draw an accent and then its letter.
_ACCENTS = dict(
    zip("¨´ˆ˜ˇ˘˚˝¸", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u030b\u0327", strict=True)
)
_ACCENTED = re.compile(f"([{''.join(_ACCENTS).replace('´', '')}])([A-Za-zı])|(´)([aeiouyıAEIOU])")


def lines_of(runs: Sequence[Run], is_vertical: bool = False) -> list[Line]:
    """In the order in which they were drawn, unless that was row by row across two columns."""
    text = "".join(run.text for run in runs)
    turned = len(RIGHT_TO_LEFT.findall(text))
    is_right_to_left = 2 * turned > sum(map(str.isalpha, text)) if turned else False
    rows = _in_columns(list(_rows(runs)), is_right_to_left)
    if is_vertical or BY_GLYPH.search(text):
        has_turned = has_turned_ligatures(runs)
        rows = [in_reading_order(row, is_right_to_left, has_turned) for row in rows]
    lines = [line for row in rows if (line := _line(row))]
    body = body_size([lines])
    lines = [line for line in lines if line.size > 0.62 * body or not _KANA.fullmatch(line.text)]
    if is_vertical and (long := [x for x in lines if len(HAN.findall(x.text)) > _COLUMN]):
        # Headers and page numbers lie level, above or below the lines.
        top, foot = min(line.left for line in long), max(line.right for line in long)
        if len(long) > _LEAST_ROWS:
            lines = [
                x
                for x in lines
                if x.right > top - 1.5 * body and (x.left < foot or HAN.match(x.text))
            ]
    if not is_right_to_left:
        return lines
    return [
        line._replace(text=with_brackets_mended(line.text), left=-line.right, right=-line.left)
        for line in lines
    ]


def _rows(runs: Sequence[Run]) -> Iterator[list[Run]]:
    row: list[Run] = []
    last = None
    for run in runs:
        if last:
            is_level = abs(run.y - last.y) <= 0.6 * max(run.size, last.size)
            is_initial = len(row) == 1 and len(last.text) <= 2 and last.size > 1.8 * run.size
            if not (is_level or (is_initial and 0 < last.y - run.y < last.size)):
                yield row
                row = []
        row.append(run)
        last = run
    if row:
        yield row


def _gaps(row: list[Run]) -> Iterator[tuple[float, float]]:
    """Those wide enough for a gutter, with enough text on each side for a column."""
    if len(row) < 2:
        return
    spans = sorted((run.left, run.right) for run in row if run.text != " ")
    reaches = list(accumulate((right for _, right in spans), max))
    em = row[0].size
    for reach, (left, _) in zip(reaches, spans[1:], strict=False):
        if (
            left - reach > _GUTTER * em
            and max(reach - spans[0][0], reaches[-1] - left) > _COLUMN * em
        ):
            yield reach, left


def _in_columns(rows: list[list[Run]], is_right_to_left: bool) -> list[list[Run]]:
    gaps = [gap for row in rows for gap in _gaps(row)]
    if len(gaps) < _LEAST_ROWS:
        return rows
    depths = accumulate(step for _, step in sorted(e for a, b in gaps for e in ((a, 1), (b, -1))))
    _, gutter = max(zip(depths, sorted(x for gap in gaps for x in gap), strict=True))

    def sides(row: list[Run]) -> tuple[list[Run], list[Run]]:
        return [r for r in row if r.left <= gutter], [r for r in row if r.left > gutter]

    def is_clear(row: list[Run]) -> bool:
        reach = gutter + 0.5 * row[0].size
        return not any(run.left < reach and run.right > gutter + 0.01 for run in row)

    def is_full(part: list[Run]) -> bool:
        return (
            sum(run.right - run.left for run in part) > 0.8 * _COLUMN * part[0].size
            if part
            else False
        )

    ordered: list[list[Run]] = []
    for clear, group in groupby(rows, is_clear):
        block = list(group)
        halves = [sides(row) for row in block] if clear else []
        full = sum(is_full(first) and is_full(second) for first, second in halves)
        if full >= max(_LEAST_ROWS, 0.3 * len(block)):
            columns = list(zip(*halves, strict=True))[:: -1 if is_right_to_left else 1]
            block = [row for column in columns for row in column if row]
        ordered += block
    return ordered


def _line(row: list[Run]) -> Line | None:
    inked = [run for run in row if not run.text.isspace()]
    if not inked:
        return None
    sizes: Counter[float] = Counter()
    for run in inked:
        sizes[run.size] += len(run.text)
    most = max(sizes.values())
    size = max(size for size, count in sizes.items() if 3 * count >= most)  # not its small capitals
    y = next(run.y for run in inked if run.size == size)
    parts = []
    for last, run in zip([None, *row], row, strict=False):
        is_raised = run.size < 0.9 * size and y - run.y > 0.15 * size
        parts += [_space(last, run) if last else "", raised(run.text) if is_raised else run.text]
    # pdfium gives a character beyond the first 65,536 in two halves.
    text = "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _ACCENTED.sub(_accented, " ".join(text.split())).translate(_LOOK_ALIKES)
    left, right = min(run.left for run in inked), max(run.right for run in inked)
    is_bold = all(run.is_bold for run in inked if run.text[0].isalpha() and run.size == size)
    is_bold = is_bold and any(run.is_bold for run in inked)
    spans = sorted((run.left, run.right) for run in inked[1:])  # the first may be a list's label
    gaps = (start - stop for (_, stop), (start, _) in pairwise(spans))
    return Line(text, left, right, y, size, is_bold, max(gaps, default=0) > _CELL_GAP * size)


def _space(last: Run, run: Run) -> str:
    gap, ends = (run.left - last.right) / run.size, last.text[-1] + run.text[0]
    if run.text == "-" and gap < _SPACE:  # pdfium's own space
        return ""
    if run.after == " ":
        return " "
    if HAN.search(ends):  # justifying spreads these apart
        return " " * (bool(run.after) and gap > 0.8)
    if INDIC.search(ends):  # pdfium both adds and loses spaces beside their clusters
        return " " * (gap > _SPACE)
    return " " * (run.after == "\t" or (run.after == "\n" and gap > _SPACE * last.size / run.size))


def _accented(found: re.Match[str]) -> str:
    return found[0][1].replace("ı", "i") + _ACCENTS[found[0][0]]
