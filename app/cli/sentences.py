from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options


@click.command("sentences")
@click.argument("inputs", nargs=-1, required=True, type=options.PATH, metavar="SOURCE TARGET...")
@options.path("--beads", metavar="DIR", help="Also write each document's beads: 1.txt, 2.txt, ...")
@options.path("--out", help="Write the pairs here instead, as TMX or a table, by the extension.")
@options.running_text
@click.option("--languages", metavar="CODES", help="Such as en,fr: for abbreviations, and for TMX.")
@options.together(options.language_tags, options.choosing, options.general)
def command(inputs: tuple[Path, ...], beads: Path | None, out: Path | None, **given: Any) -> None:
    """Split running text into sentences, and pair them.

    Prints source, tab, target, a pair a line; an omission has an empty side. All the documents
    learn from each other. Two folders pair their files by name.
    """
    from wordweft.app.cli.request import Request
    from wordweft.app.cli.terminal import Terminal
    from wordweft.app.exports import sentences
    from wordweft.app.exports.export import ExportOptions
    from wordweft.app.workflows.document_reader import pair_found
    from wordweft.app.workflows.running_text import all_notices
    from wordweft.core.formats.documents.finding import find_documents
    from wordweft.core.formats.options import ReadOptions

    terminal, threads = Terminal(bool(given["quiet"])), given["threads"]
    asked = Request(inputs, given).read_options(ReadOptions(documents=True))
    found, notices = terminal.follow(find_documents(inputs, asked))
    plan = sentences.plan(found, beads, out)
    encoder = terminal.provide(asked.encoder)
    found = [each._replace(options=replace(each.options, encoder=encoder)) for each in found]
    paired = terminal.follow(pair_found(found, threads))
    if out:
        tags = {n: given[n] for n in ("source_language", "target_language") if given[n]}
        work = sentences.export(plan, paired, ExportOptions(**tags), threads)
        terminal.notify(notices + terminal.follow(work))
        terminal.remark(f"Wrote {out}.")
        return
    terminal.notify([*notices, *all_notices(paired)])
    terminal.follow(sentences.write_beads(plan, paired))
    terminal.print("".join(f"{a}\t{b}\n" for a, b in each.pairs(asked.swap)) for each in paired)
