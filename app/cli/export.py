from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options
from wordweft.app.exports.registry import EXPORTS
from wordweft.core.lexicon.limits import LONGEST_PHRASE

LENGTH = click.IntRange(1, LONGEST_PHRASE)
FORMATS = "\n\n".join(f"{name}: {kind.purpose}" for name, kind in EXPORTS.items())


@click.command("export", epilog=FORMATS)
@options.project
@click.option(
    "--format", "name", type=click.Choice(list(EXPORTS), case_sensitive=False), required=True
)
@click.option("--out", metavar="PATH", required=True, help="A file, or a folder for several.")
@options.flag("--confidences", help="For pharaoh: write each link as 0-1:0.97.")
@options.choice("--only", ["checked"], "Just the checked pairs, with their ids: gold to hand on.")
@click.option("--min-count", type=click.IntRange(1), metavar="N", help="Leave out rarer entries.")
@click.option(
    "--min-confidence",
    type=options.Share(),
    metavar="P",
    help="Leave out less certain entries.",
)
@click.option(
    "--min-probability",
    type=options.Share(),
    metavar="P",
    help="For translation-table: leave out less probable entries.",
)
@click.option("--word", metavar="PATTERN", help="Only entries or templates with such a word.")
@options.flag("--group-forms", help="For a lexicon: count the forms of a word together.")
@options.flag("--punctuation", help="For a lexicon: keep the entries that have punctuation.")
@click.option(
    "--min-words", type=LENGTH, metavar="N", help="Of a template's longer side. Default 1."
)
@click.option("--max-words", type=LENGTH, metavar="N", help="The same. Default 4.")
@click.option("--pairs", metavar="LIST", help="For examples: ids or numbers, as 3,10-12.")
@options.choice("--top", ["source", "target"], "The side that an example glosses. Default source.")
@click.option("--layers", metavar="LIST", help="Further tiers of an example, as lemma,upos.")
@options.flag("--with-links", help="Show an example's linked words even where it has glosses.")
@options.where
@options.together(options.language_tags, options.chosen_run, options.symmetrising, options.general)
def command(project: Path, name: str, out: str, **given: Any) -> None:
    """Write a project's text, links, lexicon, classes, templates or examples.

    For a table, the extension of PATH picks TSV, CSV, XLSX, HTML or LaTeX.
    """
    from dataclasses import fields

    from wordweft.app.cli.job import Job
    from wordweft.app.exports.export import ExportOptions, destination
    from wordweft.app.exports.preparing import prepare

    job, kind = Job([project], given), EXPORTS[name]
    unheeded = [field.name for field in fields(ExportOptions) if field.name not in kind.options]
    job.refuse(unheeded, f"with --format {name}")
    chosen = {option: given[option] for option in kind.options if job.request.given(option)}
    opened = job.resymmetrised(job.load_project())
    with destination(out) as path:
        export = job.follow(prepare(kind, opened, path, ExportOptions(**chosen)))
        job.write(opened, export.files, export.outdated)
    job.terminal.notify(export.notices)
    job.terminal.remark(f"Wrote {', '.join(map(str, export.files))}.")
