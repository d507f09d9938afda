"""The export of examples: which pairs, in which style and format."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final

from wordweft.app.exports.examples import html, latex
from wordweft.app.exports.export import Export, ExportOptions, file_in
from wordweft.app.project.project import Project
from wordweft.app.views.pairs.interlinear import Style, example, optional_layers
from wordweft.app.workflows.pair_lists import items_of, rows_named
from wordweft.core.corpus.annotations import GLOSS, MORPHEMES
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.messages import InputError, counted
from wordweft.core.text.text import Text
from wordweft.core.work import Progress, Work, waiting

MOST_EXAMPLES: Final = 10_000
WRITERS: Final = {".tex": latex.document, ".html": html.document, ".htm": html.document}


def export(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    style = _style(project.text, options)
    rows: Sequence[int] = range(len(project.text))
    if options.pairs.strip():
        finding = partial(rows_named, project.text, options.pairs)
        rows = yield from waiting("Finding the pairs", 0, finding)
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
    names = [name for name in items_of(options.layers) if name not in (MORPHEMES, GLOSS)]
    if unknown := [name for name in names if name not in known]:
        others = f"It has: {', '.join(known)}." if known else "It has none to add."
        raise InputError(f"The {top} has no layer {unknown[0]!r}. {others}")
    return Style(top, tuple(names), options.with_links)
