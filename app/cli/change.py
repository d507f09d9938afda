"""The commands that change a project where it lies."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options

if TYPE_CHECKING:
    from wordweft.app.project.project import Project
    from wordweft.core.work import Work


@click.command("add")
@options.project
@options.inputs
@click.option("--replace", metavar="DOCUMENT", help="INPUT is this document's revised version.")
@options.together(options.reading, options.general)
def add(project: Path, inputs: tuple[Path, ...], replace: str | None, **given: Any) -> None:
    """Add documents to a project, keeping all its work, and align the new pairs."""
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import documents
    from wordweft.core.formats.options import ReadOptions

    job = Job([project], given)
    asked = inputs, job.read_options(inputs, ReadOptions()), job.threads
    if replace:
        job.change(lambda opened: documents.replace_document(opened, replace, *asked), align=True)
    else:
        job.change(lambda opened: documents.add(opened, *asked), align=True)


@click.command("remove")
@options.project
@click.argument("document")
@options.general
def remove(project: Path, document: str, **given: Any) -> None:
    """Remove a document, by its name or its number. Your work on it is kept, and flagged."""
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import documents
    from wordweft.core.work import waiting

    job = Job([project], given)
    job.change(lambda opened: waiting("Removing", 0, lambda: documents.remove(opened, document)))


@click.command("retokenise")
@options.project
@options.flag("--no-word-list", help="Drop its word list, which is kept otherwise.")
@options.together(options.splitting, options.general)
def retokenise(project: Path, **given: Any) -> None:
    """Split a project's words anew, by just the options given, keeping all its work."""
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import editing, word_lists
    from wordweft.core.formats.options import ReadOptions

    job = Job([project], given)
    asked = job.request.read_options(ReadOptions())

    def change(opened: "Project") -> "Work[Project]":
        now = editing.splitting_options(opened)
        off = [n for n in editing.SPLITTING_RULES if getattr(now, n) and not getattr(asked, n)]
        if off:
            names = " and ".join("--" + name.replace("_", "-") for name in off)
            job.terminal.notify([f"It had {names}. Give that again to keep it."])
        if given["no_word_list"]:
            opened = yield from word_lists.without_word_list(opened)
        return (yield from editing.retokenise(opened, asked))

    job.change(change)


@click.command("swap")
@options.project
@options.general
def swap(project: Path, **given: Any) -> None:
    """Exchange a project's source and target, in its text and in all its work."""
    from wordweft.app.cli.job import Job
    from wordweft.core.work import waiting

    Job([project], given).change(lambda opened: waiting("Swapping", 0, opened.swapped))
