from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordweft.app.cli import options

if TYPE_CHECKING:
    from wordweft.app.project.project import Project


@click.command("run")
@options.inputs
@options.path("--out", metavar="DIR", required=True, help="Where to write every result.")
@options.path("--save", metavar="PROJECT", help="Keep the project here too.")
@options.together(options.links, options.aligning, options.clustering)
@options.together(options.reading, options.general)
def command(inputs: tuple[Path, ...], out: Path, **given: Any) -> None:
    """Do the whole job: read, align, cluster and write.

    A project is trained again, and learns from its checked pairs.
    """
    whole_job(inputs, out, given)


def whole_job(inputs: Sequence[Path], out: Path, given: dict[str, Any]) -> "Project":
    from wordweft.app.cli.clustering import clustered, linked_for_clustering
    from wordweft.app.cli.job import Job
    from wordweft.app.cli.results import write_results
    from wordweft.app.workflows.folders import CLASS_FILES, LINK_FILES, PROJECT, SUMMARY
    from wordweft.app.workflows.pipeline import require_room_to_cluster

    job = Job(inputs, given)
    job.request.cluster_settings()  # refuse a bad one before the work
    job.plan(out, (*LINK_FILES, *CLASS_FILES, SUMMARY), out / PROJECT, job.request["save"])
    project = job.load()
    unpaired = given.get("monolingual") and not project.corpus.two_sided.any()
    one_sided = unpaired or project.is_one_sided
    require_room_to_cluster(project, aligning=not one_sided)
    project = (
        linked_for_clustering(job, project) if one_sided else job.aligned(project, retrain=True)
    )
    project = clustered(job, project)
    write_results(job, project, out, LINK_FILES + CLASS_FILES)
    return project
