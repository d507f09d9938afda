"""The files of `--out DIR`."""

from pathlib import Path

from wordweft.app.cli.job import Job
from wordweft.app.exports import classes, links
from wordweft.app.exports.export import ExportOptions, in_folder
from wordweft.app.exports.summary import summary
from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import open_classes
from wordweft.app.workflows.folders import SUMMARY
from wordweft.core.formats.files.output import Chunks
from wordweft.core.formats.links.ids import LINKS
from wordweft.core.messages import counted


def write_results(job: Job, project: Project, folder: Path, names: tuple[str, ...]) -> None:
    files: dict[str, Chunks] = {}
    clustering, facts = None, [counted(len(project.corpus), "pair")]
    if LINKS in names:
        options = ExportOptions(confidences=bool(job.request["confidences"]))
        scores = links.scores_of(project) if job.request["scores"] else None
        files = links.pharaoh_files(project, options, scores)
        facts.append(counted(project.links_by_runs.total, "link"))
    if "classes.tsv" in names:
        view = job.follow(open_classes(project))
        clustering = view.clustering
        job.terminal.notify([view.left_out])
        files |= classes.class_files(view) | {"classes.tsv": classes.table(view, ".tsv")}
        facts.append(project.require_grouping().title.lower())
        if clustering.perplexity.held_out is not None:
            facts.append(f"held-out perplexity {clustering.perplexity.held_out:.1f}")
    job.write(project, in_folder(folder, {**files, SUMMARY: [summary(project, clustering)]}))
    job.terminal.remark(f"Wrote {folder}: {', '.join(facts)}.")
