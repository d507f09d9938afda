from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options
from wordweft.core.messages import InputError


@click.command("score")
@options.inputs
@options.path("--links", help="The links to score. Default: those that INPUT holds.")
@options.path("--gold", help="People's links. Default: a project's gold, or its checked pairs.")
@click.option(
    "--gold-base", type=click.IntRange(0, 1), metavar="0|1", help="The gold's first position."
)
@click.option("--colleague", metavar="NAME", help="Take their checked pairs as the gold.")
@options.flag("--gold-swapped", help="The gold gives the target position first.")
@options.where
@options.together(options.chosen_run, options.symmetrising, options.reading, options.general)
def command(inputs: tuple[Path, ...], gold: Path | None, **given: Any) -> None:
    """Measure links against gold: precision, recall, F and AER."""
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows import imports
    from wordweft.app.workflows.measuring import measure

    job = Job(inputs, given | {"gold": gold})
    project = job.load()
    if not (project.run or given["links"]):
        raise InputError("There are no links to score. Give them with --links FILE.")
    project = job.aligned(project) if given["links"] else job.resymmetrised(project)
    standard = project.gold or project.checked_pairs()
    if given["colleague"]:
        job.refuse(["gold"], "with --colleague")
        standard = project.team.require(given["colleague"]).checked_pairs(project.text)
    if gold:
        work = imports.gold(project, gold, given["gold_base"], given["gold_swapped"])
        standard, notices = job.follow(work)
        job.terminal.notify(notices)
    score, notices = measure(job.narrowed(project), standard)
    job.terminal.notify(notices)
    job.terminal.remark("In percent. Higher precision, recall and F are better, and lower AER.")
    job.terminal.print(
        [
            f"pairs {score.pairs} links {score.links} wrong {score.wrong} missed {score.missed}\n",
            f"precision {score.precision:.2f} recall {score.recall:.2f} ",
            f"f {score.f_measure:.2f} aer {score.aer:.2f}\n",
        ]
    )
