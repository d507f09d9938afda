"""The export of examples: which pairs, in which style and format."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

from wordweft.app.exports.examples import html, latex
from wordweft.app.exports.export import Export, ExportOptions, file_in
from wordweft.app.project.project import Project
from wordweft.app.views.pairs.interlinear import Style, example, optional_layers
from wordweft.core.corpus.annotations import GLOSS, MORPHEMES
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.messages import InputError, counted
from wordweft.core.text.text import Text
from wordweft.core.work import Progress, Work, waiting

MOST_EXAMPLES: Final = 10_000
WRITERS: Final = {".tex": latex.document, ".html": html.document, ".htm": html.document}


def export(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    style = _style(project.text, options)
    rows = yield from waiting("Finding the pairs", 0, lambda: _rows(project.text, options.pairs))
    path = file_in(path, "examples.tex")
    return Export({path: [(yield from document(project, rows, style, path.suffix or ".tex"))]})


def document(project: Project, rows: Sequence[int], style: Style, suffix: str) -> Work[str]:
    if suffix.lower() not in WRITERS:
        raise InputError(f"Examples are written as .tex or .html, not {suffix}.")
    if len(rows) > MOST_EXAMPLES:
        raise InputError(
            f"That is {counted(len(rows), 'pair')}, and a file holds {MOST_EXAMPLES:,} examples at "
            "most. Name the pairs that you want (--pairs), or narrow their list."
        )
    examples = []
    for done, row in enumerate(rows):
        if done % 100 == 0:
            yield Progress("Setting examples", done / len(rows))
        examples.append(example(project, row, style))
    return (yield from waiting("Setting examples", 1, lambda: WRITERS[suffix.lower()](examples)))


def _style(text: Text, options: ExportOptions) -> Style:
    if options.top not in SIDES:
        raise InputError(f"The side on top is 'source' or 'target', not {options.top!r}.")
    top = options.top
    known = optional_layers(text, top)
    names = [name for name in _items(options.layers) if name not in (MORPHEMES, GLOSS)]
    if unknown := [name for name in names if name not in known]:
        others = f"It has: {', '.join(known)}." if known else "It has none to add."
        raise InputError(f"The {top} has no layer {unknown[0]!r}. {others}")
    return Style(top, tuple(names), options.with_links)


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def _rows(text: Text, listed: str) -> Sequence[int]:
    """From labels and ranges of them, such as "3, 10-12" or "MRK 1:1 - MRK 1:8"."""
    if not listed.strip():
        return range(len(text))
    find = _finder(text)
    rows: list[int] = []
    for item in [listed] if find(listed) else _items(listed) or [listed]:
        if not (found := find(item) or _range(item, find)):
            raise InputError(
                f"There is no pair or range of pairs {item!r}. "
                f"They run from {text.label(0)} to {text.label(len(text) - 1)}."
            )
        rows += found
    return rows


def _range(item: str, find: Callable[[str], Sequence[int]]) -> Sequence[int]:
    """A label may have dashes of its own."""
    for at, character in enumerate(item):
        if character in "-–" and (first := find(item[:at])) and (last := find(item[at + 1 :])):
            return range(first[0], last[-1] + 1)
    return []


def _finder(text: Text) -> Callable[[str], Sequence[int]]:
    """The rows with a label. A number counts rows, unless the corpus's own ids are numbers."""
    rows = defaultdict(list)
    for row, label in enumerate(text.whole.corpus.ids or ()):
        rows[label].append(row)
    numbered = not any(map(str.isdecimal, rows))

    def find(label: str) -> Sequence[int]:
        label = label.strip()
        if label.isdecimal() and len(label) < 12 and label not in rows:
            row = int(label) - 1
            return [row] if 0 <= row < len(text) and (numbered or text.label(row) == label) else []
        return rows.get(label, []) if label else []

    return find
