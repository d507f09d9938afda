from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options


@click.command("flagged")
@options.project
@options.general
def command(project: Path, **given: Any) -> None:
    """List your work that no longer fits the text, as a table."""
    from wordweft.app.cli.job import Job
    from wordweft.app.workflows.flags import flagged_table

    job = Job([project], given)
    job.terminal.print_table(flagged_table(job.load_project()))
