from pathlib import Path
from typing import Any

import click

from wordweft.app.cli import options


@click.command("cluster")
@options.inputs
@options.path("--out", metavar="DIR", required=True, help="Where to write the class files.")
@options.together(options.links, options.save, options.clustering, options.aligning)
@options.together(options.reading, options.general)
def command(inputs: tuple[Path, ...], out: Path, save: Path | None, **given: Any) -> None:
    """Group both languages' words into paired classes.

    Aligns first, unless there are links already. With --monolingual one file is enough.
    """
    from wordweft.app.cli.clustering import clustered, linked_for_clustering
    from wordweft.app.cli.job import Job
    from wordweft.app.cli.results import write_results
    from wordweft.app.workflows.folders import CLASS_FILES, SUMMARY

    job = Job(inputs, given)
    job.request.cluster_settings()  # refuse a bad one before the work
    job.plan(out, (*CLASS_FILES, SUMMARY), save)
    project = clustered(job, linked_for_clustering(job, job.load()))
    write_results(job, project, out, CLASS_FILES)
