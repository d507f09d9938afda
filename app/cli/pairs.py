"""The commands that mend a project's pairs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError

if TYPE_CHECKING:
    from wordweft.app.project.project import Project


@click.command("edit")
@options.project
@click.argument("pair")
@click.option("--source", metavar="TEXT", help="Retype the source.")
@click.option("--target", metavar="TEXT", help="Retype the target.")
@options.choice("--insert", ("before", "after"), "Make a new pair of --source and --target there.")
@click.option(
    "--split",
    type=click.IntRange(0),
    nargs=2,
    metavar="N M",
    help="Cut it after N source and M target tokens.",
)
@options.flag("--merge", help="Join it with the next pair.")
@options.flag("--delete", help="Take it out. Your work on it is kept, and flagged.")
@options.general
def edit(project: Path, pair: str, **given: Any) -> None:
    """Retype, insert, split, merge or delete a pair, keeping your work on it.

    PAIR is its id, or its number from 1.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import editing, pair_lists
    from wordweft.core.corpus.corpus import SIDES
    from wordweft.core.work import waiting

    job, typed = Job([project], given), {s: given[s] for s in SIDES if given[s] is not None}
    texts = job.request.given(*SIDES)[:1]
    if len(texts + job.request.given("split", "merge", "delete")) != 1:
        raise InputError("Give one change: --source and --target, --split, --merge or --delete.")
    job.refuse([] if typed else ["insert"], "without --source or --target")

    def edited(opened: "Project") -> "Project":
        row, *others = pair_lists.rows_named(opened.text, pair)
        if others:
            raise InputError(f"{pair!r} stands for {len(others) + 1:,} pairs. Edit one at a time.")
        if given["split"]:
            return editing.split_pair(opened, row, *given["split"])
        if given["insert"]:
            row += given["insert"] == "after"
            return editing.insert_pair(opened, row, *(typed.get(side, "") for side in SIDES))
        if not typed:
            return (editing.merge_pairs if given["merge"] else editing.delete_pair)(opened, row)
        for side, text in typed.items():
            opened = editing.set_text(opened, row, side, text)
        return opened

    job.change(lambda opened: waiting("Editing", 0, lambda: edited(opened)))


@click.command("pair-again")
@options.project
@click.argument("document")
@options.general
def pair_again(project: Path, document: str, **given: Any) -> None:
    """Pair a document's sentences anew, around the pairs that you fixed or worked on.

    DOCUMENT is its name, or its number from 1.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import pairing

    job = Job([project], given)
    job.change(lambda opened: pairing.pair_again(opened, document, job.threads))
