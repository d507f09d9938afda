from pathlib import Path

import click

from wordweft.app.cli import options
from wordweft.app.cli.run import whole_job
from wordweft.app.launcher import has_display, open_window
from wordweft.app.sample import SAMPLE, SAMPLE_DESCRIPTION

USUAL_FOLDER = Path("wordweft-sample")


@click.command("sample")
@options.path("--out", metavar="DIR", help="Work in the terminal, and write the results here.")
def command(out: Path | None) -> None:
    """Run the built-in sample corpus.

    In the window; or, with no display, in the terminal, writing to the folder wordweft-sample.
    """
    if out is None and has_display():
        open_window(sample=True)
        return
    from wordweft.app.cli.glance import glance

    click.echo(f"{SAMPLE_DESCRIPTION}.", err=True)
    click.echo(glance(whole_job([SAMPLE], out or USUAL_FOLDER, {})))
