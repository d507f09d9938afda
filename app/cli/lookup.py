from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError, counted

if TYPE_CHECKING:
    from wordweft.app.lexicon.translations import Findings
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
    from wordweft.app.lexicon.translations import search
    from wordweft.core.formats.tables.registry import table_chunks, table_format
    from wordweft.core.lexicon.tables import concordance_table

    job, query = Job([project], given), " ".join(words).strip()
    if not query:
        raise InputError("Give a word to look up.")
    if out:
        table_format(out.suffix)
    else:
        job.refuse(["sort"], "without --out")
    found = job.follow(search(job.load_project(), query, given["side"], job.threads))
    if not len(found.lookup):
        raise InputError(f"{found.summary} {_elsewhere(found)}".strip())
    if out:
        lines = job.follow(found.lookup.everywhere.sorted_by(given["sort"] or "corpus"))
        job.write({out: table_chunks(concordance_table(lines, f"Examples of {query}"), out.suffix)})
        job.terminal.remark(f"Wrote {counted(len(lines), 'occurrence')} to {out}.")
    job.terminal.print([f"{found.summary} {_elsewhere(found)}".strip(), "\n\n"])
    job.terminal.print(_ranking(found.lookup, given["top"], given["examples"]))


def _elsewhere(found: "Findings") -> str:
    other = found.other.everywhere
    if len(other):
        return f"The {other.side} has it {counted(len(other), 'time')} (--side {other.side})."
    return f"Try: {', '.join(found.suggestions)}" if found.suggestions else ""


def _ranking(lookup: "Lookup", top: int, examples: int) -> Iterator[str]:
    from wordweft.core.formats.tables.table import cell_text

    width = len(str(lookup.counts[0]))
    for rank in range(min(top, len(lookup))):
        count, share = lookup.counts[rank], lookup.shares[rank]
        yield f"{count:{width}}  {share:6.1%}  {cell_text(lookup.translation(rank))}\n"
        for text in _examples(lookup.occurrences(rank).take(slice(examples))):
            yield f"{'':{width + 12}}{cell_text(text)}\n"
    if len(lookup) > top:
        share = lookup.shares[top:].sum()
        yield f"\n{len(lookup) - top:,} more, together {share:.1%} (--top {len(lookup)}).\n"


def _examples(occurrences: "Occurrences") -> Iterator[str]:
    for line in map(occurrences.line, range(len(occurrences))):
        label = f"{occurrences.index.corpus.label(line.row)}: "
        yield label + _marked(line.tokens, list(line.positions))
        yield " " * len(label) + _marked(line.other_tokens, line.other_positions)


def _marked(tokens: list[str], positions: list[int]) -> str:
    """The tokens around these positions, which stand in brackets."""
    start = max(min(positions, default=0) - CONTEXT, 0)
    stop = max(positions, default=2 * CONTEXT) + CONTEXT + 1
    shown = [f"[{token}]" if n in positions else token for n, token in enumerate(tokens)]
    return " ".join(["…"] * (start > 0) + shown[start:stop] + ["…"] * (stop < len(tokens)))
