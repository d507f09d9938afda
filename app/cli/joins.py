from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options

if TYPE_CHECKING:
    from wordweft.app.project.project import Project
    from wordweft.core.work import Work


@click.command("joins")
@options.project
@options.choice("--side", ("source", "target"), "Default: both.")
@click.option("--accept", multiple=True, metavar="TOKENS", help='Join these, such as "New York".')
@click.option("--dismiss", multiple=True, metavar="TOKENS", help="Never suggest these again.")
@options.general
def command(project: Path, accept: tuple[str, ...], dismiss: tuple[str, ...], **given: Any) -> None:
    """List the neighbouring tokens that go to one word of the other side, the surest first.

    With --accept or --dismiss, each of which may be repeated, change the project instead.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import joins

    job = Job([project], given)

    def change(opened: "Project") -> "Work[Project]":
        found = yield from joins.suggested(opened, given["side"], job.threads)
        wanted, unwanted = (joins.named(found, texts) for texts in (accept, dismiss))
        return (yield from joins.accept(joins.dismiss(opened, unwanted), wanted))

    if accept or dismiss:
        job.change(change)
    else:
        opened = job.load_project()
        found = job.follow(joins.suggested(opened, given["side"], job.threads))
        job.terminal.print_table(joins.joins_table(opened, found))
