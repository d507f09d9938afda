"""The steps that the commands which make classes share."""

from dataclasses import replace

from wordweft.app.cli.job import Job
from wordweft.app.project.project import Project
from wordweft.app.workflows import pipeline, transfer
from wordweft.app.workflows.class_importing import import_classes
from wordweft.core.corpus.corpus import SIDES


def linked_for_clustering(job: Job, project: Project) -> Project:
    if (job.request["monolingual"] or project.is_one_sided) and not job.request["links"]:
        return project if project.run else project.with_run(pipeline.without_links(project))
    return job.aligned(project)


def clustered(job: Job, project: Project) -> Project:
    settings = job.request.cluster_settings()
    given = {side: path for side in SIDES if (path := job.request[f"{side}_start"])}
    improve, test = not job.request["as_given"], test_corpus(job, project)
    if given:
        work = import_classes(project, given, settings, improve, job.threads, test)
    else:
        job.refuse(["as_given"], "without --source-classes or --target-classes")
        work = pipeline.group(project, settings, job.threads, test=test)
    grouping = job.follow(work)
    job.terminal.notify(grouping.clustering.notices)
    return project.with_grouping(project.require_run().key, grouping)


def test_corpus(job: Job, project: Project) -> Project | None:
    if not job.request["test"]:
        job.refuse(["test_links"], "without --test")
        return None
    options = replace(job.request.read_options(project.reading_options), ids=None, encoder=None)
    asked = job.request["test"], options, job.request["test_links"]
    test = job.follow(transfer.read_test_corpus(project, *asked))
    job.terminal.notify(test.reading_notices())
    return test
