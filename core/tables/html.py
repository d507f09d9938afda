"""A self-contained web page."""

from collections.abc import Iterator
from html import escape

from wordweft.core.tables.table import Column, Table, batches, cell_text, cell_texts, escaped, lines

WORDS, NUMBER = 'dir="auto"', 'class="number"'
STYLE = """\
:root { color-scheme: light dark; font-family: system-ui, sans-serif }
body { margin: 2em }
table { border-collapse: collapse }
caption { font-size: 1.3em; font-weight: bold; padding: .5em; text-align: start }
th, td { border-bottom: 1px solid #8886; padding: .3em .7em; vertical-align: top }
th { background: Canvas; position: sticky; text-align: start; top: 0 }
.number { font-variant-numeric: tabular-nums; text-align: end }
"""


def chunks(table: Table) -> Iterator[str]:
    title = escape(cell_text(table.title))
    header = "".join(f'<th scope="col">{escape(cell_text(name))}</th>' for name in table.header)
    yield (
        f'<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f"<style>\n{STYLE}</style>\n</head>\n<body>\n<table>\n<caption>{title}</caption>\n"
        f"<thead><tr>{header}</tr></thead>\n<tbody>\n"
    )
    for columns in batches(table.rows):
        yield "".join([f"<tr>{line}</tr>\n" for line in lines(map(_elements, columns), "")])
    yield "</tbody>\n</table>\n</body>\n</html>\n"


def _elements(column: Column) -> list[str]:
    return [
        f"<td {WORDS if isinstance(cell, str) else NUMBER}>{text}</td>"
        for cell, text in zip(column, escaped(cell_texts(column), escape), strict=True)
    ]
