from pathlib import Path

import click

from wordweft.app.launcher import open_window


@click.command("open")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH...]")
def command(paths: tuple[Path, ...] = ()) -> None:
    """Open the window, on a project or a corpus if one is given."""
    open_window(paths)
