"""Examples as borderless tables, for a word processor.

It cannot wrap a table's row, so each line of an example is a table that fits a page.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Final
from unicodedata import category, east_asian_width

from wordweft.app.views.pairs.interlinear import Example, Run, Runs

# In ems of the type: 15 cm at 11 points, as between the margins of A4 or Letter.
LINE, NUMBER, GAP = 38.5, 3.0, 0.8
POINTS: Final = 11
TABLE: Final = 'border="0" cellspacing="0" cellpadding="0" style="border-collapse:collapse"'
TYPE: Final = f"font-family:'Times New Roman',serif;font-size:{POINTS}pt"
TIGHT: Final = "margin-top:0pt;margin-bottom:0pt"
SUBSCRIPTS: Final = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
TAGS: Final = {
    "plain": "{}",
    "italic": "<i>{}</i>",
    "small capitals": '<span style="font-variant:small-caps">{}</span>',
    "subscript": "{}",
}


def document(examples: Sequence[Example]) -> str:
    body = "".join(_example(number, each) for number, each in enumerate(examples, 1))
    return (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        "<title>Interlinear examples by Wordweft</title>\n"
        f"</head>\n<body>\n{body}</body>\n</html>\n"
    )


def _example(number: int, example: Example) -> str:
    tiers, label, parts = example.tiers, f"({number})", []
    leftward = tiers[0].leftward if tiers else example.translation_leftward
    columns = zip(*(tier.cells for tier in tiers), strict=True)
    widths = [min(max(map(_ems, column)) + GAP, LINE - NUMBER) for column in columns]
    for line in _lines(widths):
        rows = []
        for tier in tiers:
            words = ("".join(map(_run, tier.cells[column])) for column in line)
            rows.append([label, *(_directed(word, tier.leftward) for word in words)])
            label = ""
        parts.append(_table(rows, [NUMBER, *(widths[column] for column in line)], leftward))
    free = _directed(escape(example.translation), example.translation_leftward)
    free = f"{free} {_directed(escape(example.citation), False)}"
    parts.append(_table([[label, free]], [NUMBER, LINE - NUMBER], leftward))
    # Word joins tables that have no paragraph between them, and their columns with them.
    between = f'<p style="{TIGHT};font-size:3pt">&nbsp;</p>\n'
    return f'{between.join(parts)}<p style="{TIGHT};{TYPE}">&nbsp;</p>\n'


def _lines(widths: Sequence[float]) -> Iterator[range]:
    start, used = 0, NUMBER
    for column, width in enumerate(widths):
        if column > start and used + width > LINE:
            yield range(start, column)
            start, used = column, NUMBER
        used += width
    if widths:
        yield range(start, len(widths))


def _ems(runs: Runs) -> float:
    """A generous guess, since the reader's font is not known."""
    letters = (c for run in runs for c in run.text if category(c) not in ("Mn", "Cf"))
    return sum(
        1.05 if east_asian_width(c) in "WF" else 0.8 if c.isupper() or c in "mw…%@" else 0.55
        for c in letters
    )


def _table(rows: Sequence[Sequence[str]], widths: Sequence[float], leftward: bool) -> str:
    """The last column takes the rest of the line, so that all tables begin at the same edge."""
    pixels = [round(ems * POINTS * 96 / 72) for ems in (*widths[:-1], LINE - sum(widths[:-1]))]
    direction, edge = ("rtl", "right") if leftward else ("ltr", "left")
    opening = f'<p dir="{direction}" align="{edge}" style="{TIGHT};{TYPE}">'
    lines = (
        "".join(
            f'<td width="{width}" valign="top">{opening}{markup or "&nbsp;"}</p></td>'
            for markup, width in zip(row, pixels, strict=True)
        )
        for row in rows
    )
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    return f'<table dir="{direction}" {TABLE}>\n{body}</table>\n'


def _directed(markup: str, leftward: bool) -> str:
    return markup and f'<span dir="{"rtl" if leftward else "ltr"}">{markup}</span>'


def _run(run: Run) -> str:
    text = run.text.lower() if run.kind == "small capitals" else run.text
    text = text.translate(SUBSCRIPTS) if run.kind == "subscript" else text
    return text and TAGS[run.kind].format(escape(text))
