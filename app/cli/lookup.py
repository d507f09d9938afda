import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError, counted
from wordweft.core.work import finish

if TYPE_CHECKING:
    from wordweft.app.project.project import Project
    from wordweft.app.views.lexicon.translations import Findings
    from wordweft.core.corpus.corpus import Side
    from wordweft.core.lexicon.concordance import Occurrences
    from wordweft.core.lexicon.lookup import Lookup
    from wordweft.core.tables.table import Table

CONTEXT = 8  # tokens on each hand of an example's match
SWITCH_SECONDS = 1e-4  # or the reader would wait 5 ms for Python's lock after every step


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
    with _read_meanwhile(project) as reading:
        from wordweft.app.cli.job import Job
        from wordweft.app.views.lexicon.translations import search
        from wordweft.core.lexicon.tables import concordance_table
        from wordweft.core.tables.registry import table_chunks, table_format

        wait([reading])  # to close the file elsewhere, as a job may, would drop SQLite's lock
        job, query = Job([project], given), " ".join(words).strip()
        if not query:
            raise InputError("Give a word to look up.")
        if out:
            table_format(out.suffix)
        else:
            job.refuse(["sort"], "without --out")
        if given["by"]:
            job.refuse(["sort"], "with --by")
        opened = job.narrowed(job.load_project(reading.result()))
        asked = given["side"], job.threads, given["by"], bool(given["group_forms"])
        found = job.follow(search(opened, query, *asked, with_confidences=False))
    if not len(found.lookup):
        raise InputError(f"{found.summary} {_elsewhere(found)}".strip())
    if out and found.breakdown:
        job.write(opened, {out: table_chunks(found.table(), out.suffix)})
        job.terminal.remark(f"Wrote the table to {out}.")
    elif out:
        lines = job.follow(found.lookup.everywhere.sorted_by(given["sort"] or "corpus"))
        table = concordance_table(lines, f"Examples of {query}{found.scope}")
        job.write(opened, {out: table_chunks(table, out.suffix)})
        job.terminal.remark(f"Wrote {counted(len(lines), 'occurrence')} to {out}.")
    told = found.summary, _elsewhere(found), found.grouping
    job.terminal.print([" ".join(filter(None, told)), "\n\n"])
    if found.breakdown:
        job.terminal.print(_columns(found.table(), found.lookup.ranks_for(given["top"])))
    else:
        job.terminal.print(_ranking(found.lookup, given["top"], given["examples"]))
    job.terminal.print(_unshown(found.lookup, given["top"]))


@contextmanager
def _read_meanwhile(path: Path) -> Iterator["Future[Project]"]:
    """To load numba and index the words takes one core. Another reads the tokens and the links."""
    from wordweft.app.storage.contents import read_project

    def unpack() -> None:  # a failure here is met again where they are used
        project = reading.result()
        made = project.require_run().trained
        sides = (side.form_ids for side in project.text.sample.sides)
        _ = *sides, made.candidates.source, made.candidates.target, made.chosen

    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(finish, read_project(path))
            pool.submit(unpack)
            yield reading
    finally:
        sys.setswitchinterval(usual)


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
