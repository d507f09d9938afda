from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError, counted

if TYPE_CHECKING:
    from wordweft.app.views.lexicon.translations import Findings
    from wordweft.core.corpus.corpus import Side
    from wordweft.core.lexicon.concordance import Occurrences
    from wordweft.core.lexicon.lookup import Lookup

CONTEXT = 8  # tokens on each hand of an example's match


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
@options.path("--out", help="Write every occurrence as a table: .tsv, .csv, .xlsx, .html or .tex.")
@options.choice("--sort", ("corpus", "left", "match", "right"), "The order of that table.")
@options.together(options.chosen_run, options.general)
def command(project: Path, words: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Rank the translations of a word, a phrase or a pattern, with examples.

    WORD is of either language. In a pattern, * stands for any letters of one word and ? for one
    letter. Put it in quotes: "tak* care".
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.views.lexicon.translations import search
    from wordweft.core.lexicon.tables import concordance_table
    from wordweft.core.tables.registry import table_chunks, table_format

    job, query = Job([project], given), " ".join(words).strip()
    if not query:
        raise InputError("Give a word to look up.")
    if out:
        table_format(out.suffix)
    else:
        job.refuse(["sort"], "without --out")
    opened = job.load_project()
    found = job.follow(search(opened, query, given["side"], job.threads))
    if not len(found.lookup):
        raise InputError(f"{found.summary} {_elsewhere(found)}".strip())
    if out:
        lines = job.follow(found.lookup.everywhere.sorted_by(given["sort"] or "corpus"))
        table = concordance_table(lines, f"Examples of {query}")
        job.write(opened, {out: table_chunks(table, out.suffix)})
        job.terminal.remark(f"Wrote {counted(len(lines), 'occurrence')} to {out}.")
    job.terminal.print([f"{found.summary} {_elsewhere(found)}".strip(), "\n\n"])
    job.terminal.print(_ranking(found.lookup, given["top"], given["examples"]))


def _elsewhere(found: "Findings") -> str:
    other = found.other.everywhere
    if len(other):
        return f"The {other.side} has it {counted(len(other), 'time')} (--side {other.side})."
    return f"Try: {', '.join(found.suggestions)}" if found.suggestions else ""


def _ranking(lookup: "Lookup", top: int, examples: int) -> Iterator[str]:
    from wordweft.core.tables.table import cell_text

    width = len(str(lookup.counts[0]))
    shown = lookup.ranks_for(top)
    for rank in range(shown):
        count, share = lookup.counts[rank], lookup.shares[rank]
        yield f"{count:{width}}  {share:6.1%}  {cell_text(lookup.translation(rank))}\n"
        for text in _examples(lookup.occurrences(rank).take(slice(examples))):
            yield f"{'':{width + 12}}{cell_text(text)}\n"
    if len(lookup) > shown:
        share = lookup.shares[shown:].sum()
        yield f"\n{len(lookup) - shown:,} more, together {share:.1%} (--top {len(lookup)}).\n"


def _examples(occurrences: "Occurrences") -> Iterator[str]:
    corpus = occurrences.index.corpus
    own, other = (corpus if occurrences.side == "source" else corpus.swapped()).sides
    for line in map(occurrences.line, range(len(occurrences))):
        label = f"{corpus.label(line.row)}: "
        yield label + _marked(own, line.row, list(line.positions))
        yield " " * len(label) + _marked(other, line.row, line.other_positions)


def _marked(side: "Side", row: int, positions: list[int]) -> str:
    """The text around the tokens at these positions, which stand in brackets."""
    text, spans = side.text(row), side.spans(row)
    first = max(min(positions, default=0) - CONTEXT, 0)
    last = min(max(positions, default=2 * CONTEXT) + CONTEXT, len(spans) - 1)
    shown, at = "… " * (first > 0), spans[first][0]
    for start, stop in (spans[position] for position in positions):
        shown, at = f"{shown}{text[at:start]}[{text[start:stop]}]", stop
    return shown + text[at : spans[last][1]] + " …" * (last < len(spans) - 1)
