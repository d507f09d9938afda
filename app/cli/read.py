from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options


@click.command("read")
@options.together(options.inputs, options.reading, options.general)
def command(inputs: tuple[Path, ...], **given: Any) -> None:
    """Print the corpus as it is understood.

    A pair a line: its source tokens, a tab, its target tokens.
    """
    from wordweft.app.cli.job import Job
    from wordweft.core.formats.links.pharaoh import pair_lines

    job = Job(inputs, given)
    job.terminal.print(pair_lines(job.load().corpus))
