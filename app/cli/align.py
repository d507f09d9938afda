from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options

MOST_MEMORY_A_BYTE = 16  # that a text takes to align; one that fits even so needs no closer look


@click.command("align")
@options.inputs
@options.path("--out", metavar="DIR", help="Write the token and link files here instead.")
@options.flag("--confidences", help="Write each link with its confidence, as 0-1:0.97.")
@options.flag("--scores", help="End each line with a tab and the pair's score, from 0 to 1.")
@options.flag(
    "--stream",
    help="With --using: answer each line as it comes, in bounded memory. INPUT may be -.",
)
@options.together(options.save, options.aligning, options.reading, options.general)
def command(inputs: tuple[Path, ...], out: Path | None, save: Path | None, **given: Any) -> None:
    """Print the links between words, a pair a line.

    Text that had to be split is printed too: source, tab, target, tab, links.
    A project gives the links that it holds, unless an option asks for new training.
    Files too large for memory are aligned by a model of as many of their pairs as fit.
    """
    from wordweft.app.cli.job import Job
    from wordweft.app.exports.links import scores_of
    from wordweft.app.workflows.folders import LINK_FILES, SUMMARY
    from wordweft.core.formats.links.pharaoh import link_lines, pair_lines
    from wordweft.core.memory import fits_in_memory
    from wordweft.core.messages import InputError

    if not (given["stream"] and len(inputs) == 1):
        inputs = tuple(Path("/dev/stdin") if path == Path("-") else path for path in inputs)
    job = Job(inputs, {**given, "out": out, "save": save})
    job.plan(out, (*LINK_FILES, SUMMARY), save)
    if given["stream"]:
        from wordweft.app.cli.streaming import stream

        job.refuse(["out", "save", "word_list"], "with --stream")
        if not given["using"] or job.is_of_project:
            raise InputError("--stream aligns text by a saved model. Name its project (--using).")
        if stream(job, _size(inputs)):
            return
    elif not (job.is_of_project or fits_in_memory(MOST_MEMORY_A_BYTE * _size(inputs))):
        from wordweft.app.cli.streaming import stream_if_too_large

        if stream_if_too_large(job, out):
            return
    project = job.aligned(job.load())
    if out:
        from wordweft.app.cli.results import write_results

        write_results(job, project, out, LINK_FILES)
        return
    confidences, scores = (
        bool(given["confidences"]),
        scores_of(project) if given["scores"] else None,
    )
    job.write(project, {})
    if all(side.original is None for side in project.corpus.sides):
        job.terminal.print(link_lines(project.links_by_runs, confidences, scores))
    else:
        job.terminal.print(pair_lines(project.corpus, project.links_by_runs, confidences, scores))


def _size(inputs: Sequence[Path]) -> int:
    """Of their text, in bytes. A pipe does not tell."""
    from wordweft.core.formats.files.arriving import is_pipe
    from wordweft.core.formats.files.input import unpacked_size

    inside = (file for path in inputs if path.is_dir() for file in path.rglob("*"))
    named = sum(unpacked_size(path) for path in inputs if path.is_file() and not is_pipe(path))
    return named + sum(file.stat().st_size for file in inside if file.is_file())
