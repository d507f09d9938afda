from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options
from wordweft.core.cluster.settings import COMPARED_CLASSES, MOST_SEEDS
from wordweft.core.tables.registry import table_chunks

if TYPE_CHECKING:
    from wordweft.core.cluster.comparison import Comparison


@click.command("compare")
@options.inputs
@click.option(
    "--classes",
    default=",".join(map(str, COMPARED_CLASSES)),
    show_default=True,
    metavar="K,K,...",
    help="The numbers of classes. KE:KF gives the two sides different ones.",
)
@click.option(
    "--seeds",
    type=click.IntRange(1, MOST_SEEDS),
    default=1,
    metavar="N",
    help="Repeat the random methods, and give the mean and standard deviation.",
)
@options.path("--out", help="Also write the table, as TSV, CSV, XLSX, HTML or LaTeX.")
@options.together(options.links, options.chosen_run, options.cluster_tuning, options.aligning)
@options.together(options.reading, options.general)
def command(
    inputs: tuple[Path, ...], classes: str, seeds: int, out: Path | None, **given: Any
) -> None:
    """Compare the clustering methods' perplexity and time, and their fit to parts of speech.

    Aligns first, unless there are links already.
    """
    from wordweft.app.cli.clustering import linked_for_clustering, test_corpus
    from wordweft.app.cli.job import Job
    from wordweft.app.exports.export import table_path
    from wordweft.app.views.classes import comparison

    job = Job(inputs, given)
    sizes, settings = comparison.read_sizes(classes), job.request.cluster_settings()
    if out:
        out = table_path(out, "comparison.tsv")
        job.plan(out.parent, [out.name])
    project = linked_for_clustering(job, job.load())
    test = test_corpus(job, project)
    work = comparison.compare_methods(project, settings, sizes, seeds, job.threads, test)
    result = job.follow(work).comparison
    job.terminal.notify(comparison.notices(result))
    job.terminal.notify([project.left_out])
    job.terminal.remark("Lower perplexity is better, and so is a higher gain.")
    job.terminal.print(_lines(result))
    if out:
        job.write(project, {out: table_chunks(comparison.table(result), out.suffix)})
        job.terminal.remark(f"Wrote {out}.")


def _lines(result: "Comparison") -> Iterator[str]:
    """Columns for a terminal, with each cell's stages at the end of its line."""
    from wordweft.app.views.classes.comparison import measures, seeded, size_of

    cells, figures = result.cells, measures(result)
    columns = [["Classes", *map(size_of, cells)], ["Method", *(cell.method for cell in cells)]]
    for measure in figures:
        texts = [format(measure.value(cell), measure.number_format.lstrip(",")) for cell in cells]
        if (spread := measure.spread) and seeded(result):
            texts = [f"{text} ± {spread(c):.2f}" for text, c in zip(texts, cells, strict=True)]
        columns.append([measure.title, *texts])
    widths = [max(map(len, column)) for column in columns]
    stages = (", ".join(f"{name.lower()} {time:.2f}" for name, time in c.stages) for c in cells)
    for *row, end in zip(*columns, ["Seconds by stage", *stages], strict=True):
        yield "  ".join([*map(str.rjust, row, widths), end]) + "\n"
