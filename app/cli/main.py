"""The `wordweft` command. Each command imports what is slow only when it runs."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from types import FrameType

import click

from wordweft.app import __version__
from wordweft.app.cli import align, cluster, compare, export, lookup, read, run, sample, score
from wordweft.app.cli import open as open_
from wordweft.core.messages import InputError

BAD_INPUT, INTERRUPTED = 2, 130
SECONDS_TO_TIDY_UP = 0.6
OBJECTS_BETWEEN_COLLECTIONS = 50_000


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="Wordweft")
@click.pass_context
def wordweft(context: click.Context) -> None:
    """Align the words of a parallel corpus, and group them into paired classes.

    With no command, opens the window. INPUT is two files (source, then target), one file
    that holds both sides, or a project.
    """
    if context.invoked_subcommand is None:
        context.invoke(open_.command)


for module in open_, sample, read, run, align, cluster, compare, score, lookup, export:
    wordweft.add_command(module.command)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    signal.signal(signal.SIGINT, _interrupt)
    # numba's many objects live to the end: sifting them for garbage slows the start and the exit.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        sys.exit(wordweft.main(prog_name="wordweft", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
    except MemoryError:
        click.echo("Error: Memory ran out. Close other programs, or use less text.", err=True)
    except click.Abort:
        sys.exit(INTERRUPTED)
    sys.exit(BAD_INPUT)


def _interrupt(_: int, __: FrameType | None) -> None:
    """Unwind, to remove half-written files; but do not wait for a kernel that is compiling."""
    deadline = threading.Timer(SECONDS_TO_TIDY_UP, os._exit, [INTERRUPTED])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt
