"""The `wordweft` command. Each command imports what is slow only when it runs."""

import atexit
import gc
import io
import sys

import click

from wordweft.app import __version__
from wordweft.app.cli import (
    align,
    change,
    classes,
    cluster,
    colleagues,
    compare,
    export,
    flagged,
    joins,
    lookup,
    pairs,
    read,
    run,
    sample,
    score,
    sentences,
    words,
)
from wordweft.app.cli import open as open_
from wordweft.app.interrupts import INTERRUPTED, unwinding_on_ctrl_c
from wordweft.core.formats.files.obstacles import of_system
from wordweft.core.messages import InputError

BAD_INPUT = 2
OBJECTS_BETWEEN_COLLECTIONS = 50_000


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="Wordweft")
@click.pass_context
def wordweft(context: click.Context) -> None:
    """Align the words of a parallel corpus, and group them into paired classes.

    With no command, opens the window. INPUT is two files (source, then target), files that
    each hold both sides, a folder of either, or a project.
    """
    if context.invoked_subcommand is None:
        context.invoke(open_.command)


for command in (
    *(open_.command, sample.command, read.command, sentences.command, run.command),
    *(align.command, cluster.command, compare.command, score.command, lookup.command),
    *(joins.command, export.command, flagged.command, pairs.edit, pairs.pair_again),
    *(change.add, change.remove, change.retokenise, change.swap),
    *(classes.classes, classes.merge, classes.split, words.forms, words.glossary),
    *(colleagues.send, colleagues.merge, colleagues.agreement, colleagues.settle),
):
    wordweft.add_command(command)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # numba's many objects live to the end: sifting them for garbage slows the start and the exit.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        with unwinding_on_ctrl_c():
            sys.exit(wordweft.main(prog_name="wordweft", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
    except MemoryError:
        click.echo("Error: Memory ran out. Close other programs, or use less text.", err=True)
    except OSError as error:  # even Path.exists raises, in a folder that may not be entered
        if error.filename is None:
            raise
        click.echo(f"Error: Cannot use {error.filename}: {of_system(error)}.", err=True)
    except click.Abort:
        sys.exit(INTERRUPTED)
    sys.exit(BAD_INPUT)
