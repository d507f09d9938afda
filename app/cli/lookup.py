import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError, counted
from wordweft.core.work import Work

if TYPE_CHECKING:
    from wordweft.app.cli.request import Request
    from wordweft.app.cli.terminal import Terminal
    from wordweft.app.project.project import Project
    from wordweft.app.views.lexicon.translations import Findings
    from wordweft.core.corpus.corpus import Side
    from wordweft.core.lexicon.concordance import ContextOrder, Occurrences
    from wordweft.core.lexicon.lookup import Lookup
    from wordweft.core.tables.table import Table

CONTEXT = 8  # tokens on each hand of an example's match
SWITCH_SECONDS = 1e-3  # or the reader would wait 5 ms for Python's lock after every step


@click.command("lookup")
@click.argument("project", type=options.PATH)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.choice("--side", ("source", "target"), "Default: the language that has more of it.")
@click.option(
    "--top", type=click.IntRange(1), default=15, metavar="N", help="Translations shown. Default 15."
)
@click.option(
    "--examples", type=click.IntRange(0), default=2, metavar="N", help="For each. Default 2."
)
@click.option(
    "--by",
    metavar="FIELD",
    help="A column for each document, each value of a metadata field, or each first part of an id.",
)
@options.flag("--group-forms", help="Count the forms of a word together, on both sides.")
@options.path(
    "--out",
    help="Write every occurrence, or the table of --by: .tsv, .csv, .xlsx, .html or .tex.",
)
@options.choice("--sort", ("corpus", "left", "match", "right"), "The order of that table.")
@options.together(options.where, options.chosen_run, options.general)
def command(project: Path, words: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Rank the translations of a word, a phrase or a pattern, with examples.

    WORD is of either language. In a pattern, * stands for any letters of one word and ? for one
    letter. Put it in quotes: "tak* care". CQL's notation works too:

    \b
    'must|should'
    '[lemma="take"] []{0,3} [pos="NOUN"]'
    'should :has ! deb*'    where the translation has no such word
    'should :linked deb*'   where it is linked to one
    """
    # A `Job` would take longer to import than the word takes to find.
    from wordweft.app.cli.request import Request
    from wordweft.app.cli.terminal import Terminal
    from wordweft.core.tables.registry import table_format

    request, query = Request([project], given), " ".join(words).strip()
    terminal = Terminal(bool(request["quiet"]))
    if not query:
        raise InputError("Give a word to look up.")
    if out:
        table_format(out.suffix)
    if request["sort"] and (request["by"] or not out):
        raise InputError(f"--sort cannot be used {'with --by' if out else 'without --out'}.")
    with _reading(project, terminal, is_brief=not (out or request["group_forms"])) as read:
        from wordweft.app.views.lexicon.translations import search

        opened = _on_view(read, request, terminal)
        asked = given["side"], request["threads"], given["by"], bool(given["group_forms"])
        found = terminal.follow(search(opened, query, *asked, with_confidences=False))
        if not len(found.lookup):
            raise InputError(f"{found.summary} {_elsewhere(found)}".strip())
        lines = list(_report(found, given["top"], given["examples"]))
    if out:
        terminal.remark(terminal.follow(_write(opened, project, found, out, given["sort"])))
    terminal.print(lines)


@contextmanager
def _reading(path: Path, terminal: "Terminal", is_brief: bool) -> Iterator["Project"]:
    """To load numba takes one core. Another unpacks the tokens and the links meanwhile.

    Brief work reads just what it needs from the file, which nobody can save until it is done.
    """
    from wordweft.app.storage.chunks import UNAIDED
    from wordweft.app.storage.contents import peek, read_project
    from wordweft.core.memory import share_one_heap

    def unpack() -> None:  # a failure here is met again where they are used
        UNAIDED.set(True)
        made = project.require_run().trained
        sides = (side.form_ids for side in project.text.sample.sides)
        _ = *sides, made.candidates.source, made.candidates.target, made.chosen

    share_one_heap()
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    if is_brief:
        gc.disable()  # it would only sift the vocabularies and numba, again and again
    try:
        opening = peek(path) if is_brief else nullcontext(terminal.follow(read_project(path)))
        with opening as project, ThreadPoolExecutor(1) as pool:
            pool.submit(unpack)
            yield project
    finally:
        sys.setswitchinterval(usual)
        gc.freeze()
        gc.enable()


def _on_view(project: "Project", request: "Request", terminal: "Terminal") -> "Project":
    from wordweft.app.workflows.narrowing import narrowed

    if any(len(run.links.on(project.text).missing) for run in project.runs):
        from wordweft.app.workflows.pipeline import caught_up

        project = terminal.follow(caught_up(project, request["threads"]))
    project = project.with_run(project.find_run(name)) if (name := request["run"]) else project
    project = narrowed(project, request["where"])
    terminal.notify([project.narrowing])
    return project


def _write(
    project: "Project", path: Path, found: "Findings", out: Path, order: "ContextOrder | None"
) -> Work[str]:
    """Gives a remark on what it wrote."""
    from wordweft.app.project.inputs import Input
    from wordweft.app.workflows.writing import write
    from wordweft.core.lexicon.tables import concordance_table
    from wordweft.core.tables.registry import table_chunks

    if found.breakdown:
        table, what = found.table(), "the table"
    else:
        lines = yield from found.lookup.everywhere.sorted_by(order or "corpus")
        table = concordance_table(lines, f"Examples of {found.lookup.query}{found.scope}")
        what = counted(len(lines), "occurrence")
    yield from write(project, {out: table_chunks(table, out.suffix)}, inputs=[Input.at(path)])
    return f"Wrote {what} to {out}."


def _report(found: "Findings", top: int, examples: int) -> Iterator[str]:
    yield " ".join(filter(None, (found.summary, _elsewhere(found), found.grouping))) + "\n\n"
    if found.breakdown:
        yield from _columns(found.table(), found.lookup.ranks_for(top))
    else:
        yield from _ranking(found.lookup, top, examples)
    yield from _unshown(found.lookup, top)


def _elsewhere(found: "Findings") -> str:
    other = found.other.everywhere
    if len(other):
        return f"The {other.side} has it {counted(len(other), 'time')} (--side {other.side})."
    return f"Try: {', '.join(found.suggestions)}" if found.suggestions else ""


def _ranking(lookup: "Lookup", top: int, examples: int) -> Iterator[str]:
    from wordweft.core.tables.table import cell_text

    width = len(str(lookup.counts[0]))
    for rank in range(lookup.ranks_for(top)):
        count, share = lookup.counts[rank], lookup.shares[rank]
        yield f"{count:{width}}  {share:6.1%}  {cell_text(lookup.translation(rank))}\n"
        for text in _examples(lookup.occurrences(rank).take(slice(examples))):
            yield f"{'':{width + 12}}{cell_text(text)}\n"


def _columns(table: "Table", ranks: int) -> Iterator[str]:
    """Its headings, so many rows, and its sums."""
    from rich.cells import cell_len

    from wordweft.core.tables.table import cell_text

    *rows, sums = table.rows
    lines = [list(map(cell_text, row)) for row in (table.header, *rows[:ranks], sums)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for name, *numbers in lines:
        cells = (" " * (w - cell_len(n)) + n for n, w in zip(numbers, widths[1:], strict=True))
        yield "  ".join([name + " " * (widths[0] - cell_len(name)), *cells]).rstrip() + "\n"


def _unshown(lookup: "Lookup", top: int) -> Iterator[str]:
    if len(lookup) > (shown := lookup.ranks_for(top)):
        share = lookup.shares[shown:].sum()
        yield f"\n{len(lookup) - shown:,} more, together {share:.1%} (--top {len(lookup)}).\n"


def _examples(occurrences: "Occurrences") -> Iterator[str]:
    corpus = occurrences.index.corpus
    own, other = (corpus if occurrences.side == "source" else corpus.swapped()).sides
    for line in map(occurrences.line, range(len(occurrences))):
        label = f"{corpus.label(line.row)}: "
        yield label + _marked(own, line.row, list(line.positions))
        if line.other_tokens:
            yield " " * len(label) + _marked(other, line.row, line.other_positions, line.expected)


def _marked(side: "Side", row: int, positions: list[int], expected: range = range(0)) -> str:
    """The text around some tokens: those at `positions` in brackets, or else a run in braces."""
    text, spans = side.text(row), side.spans(row)
    first = max(min(positions or expected) - CONTEXT, 0)
    last = min(max(positions or expected) + CONTEXT, len(spans) - 1)
    shown, at = "… " * (first > 0), spans[first][0]
    for start, stop in (spans[position] for position in positions):
        shown, at = f"{shown}{text[at:start]}[{text[start:stop]}]", stop
    if not positions:
        start, stop = spans[expected[0]][0], spans[expected[-1]][1]
        shown, at = f"{shown}{text[at:start]}{{{text[start:stop]}}}", stop
    return shown + text[at : spans[last][1]] + " …" * (last < len(spans) - 1)
