from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options


@click.command("align")
@options.inputs
@options.path("--out", metavar="DIR", help="Write the token and link files here instead.")
@options.flag("--confidences", help="Write each link with its confidence, as 0-1:0.97.")
@options.together(options.save, options.aligning, options.reading, options.general)
def command(inputs: tuple[Path, ...], out: Path | None, save: Path | None, **given: Any) -> None:
    """Print the links between words, a pair a line.

    Text that had to be split is printed too: source, tab, target, tab, links.
    A project gives the links that it holds, unless an option asks for new training.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.cli.results import write_results
    from wordweft.app.workflows.folders import LINK_FILES, SUMMARY
    from wordweft.core.formats.links.pharaoh import link_lines, pair_lines

    job = Job(inputs, given)
    job.plan(out, (*LINK_FILES, SUMMARY), save)
    project = job.aligned(job.load())
    confidences = bool(given["confidences"])
    if out:
        write_results(job, project, out, LINK_FILES)
        return
    job.write(project, {})
    if all(side.original is None for side in project.corpus.sides):
        job.terminal.print(link_lines(project.links, confidences))
    else:
        job.terminal.print(pair_lines(project.corpus, project.links, confidences))
