"""Results to standard output; progress, notices and remarks to standard error."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

import click

from wordweft.app.views.time_left import TimeLeft
from wordweft.app.workflows.encoder import obtain
from wordweft.core import compiling
from wordweft.core.formats.files.output import as_bytes
from wordweft.core.messages import InputError, Notice
from wordweft.core.tables.registry import table_chunks
from wordweft.core.tables.table import Table
from wordweft.core.work import Progress, Work, finish

T = TypeVar("T")


@dataclass(frozen=True)
class Terminal:
    quiet: bool = False

    def follow(self, work: Work[T]) -> T:
        """Finish the work, under a progress bar if a person is watching."""
        if self.quiet or not (sys.stderr and sys.stderr.isatty()):
            return finish(work)
        return _under_a_bar(work)

    def provide(self, encoder: str | None, download: bool = True) -> str | None:
        """The name of an encoder that the user has asked for."""
        say = (lambda terms: self.notify([terms])) if download else None
        return self.follow(obtain(encoder, say)) if encoder else None

    def notify(self, notices: Iterable[Notice | str]) -> None:
        for notice in filter(None, notices):
            click.echo(f"Notice: {notice}", err=True)

    def remark(self, text: str) -> None:
        if not self.quiet:
            click.echo(text, err=True)

    def print(self, chunks: Iterable[str | bytes]) -> None:
        if sys.stdout is None:
            raise InputError("Standard output is closed. Send it to a file, or give --out.")
        try:
            for chunk in chunks:
                sys.stdout.buffer.write(as_bytes(chunk))
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            raise InputError(f"Cannot write the output: {error.strerror}.") from error

    def print_table(self, table: Table) -> None:
        self.print(table_chunks(table, ".tsv"))


def _under_a_bar(work: Work[T]) -> T:
    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table as Grid
    from rich.text import Text

    latest, perplexity, time_left = Progress("Starting", 0), "", TimeLeft()

    def note(progress: Progress) -> None:
        nonlocal latest, perplexity
        latest = progress
        if progress.points:
            perplexity = f"perplexity {progress.points[0].perplexity:,.1f}"

    def line() -> Grid:
        stage = compiling.note() if compiling.under_way.is_set() else latest.stage
        details = f"{latest.fraction:4.0%}", perplexity, time_left.update(latest.fraction)
        grid = Grid.grid(padding=(0, 2))
        bar = ProgressBar(1, latest.fraction, width=20)
        grid.add_row(bar, Text(stage), Text("  ".join(filter(None, details))))
        return grid

    with Live(
        console=Console(stderr=True), get_renderable=line, transient=True, refresh_per_second=8
    ):
        return finish(work, note)
