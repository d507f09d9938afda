"""Compile or load the kernels of an ordinary run before the user asks for one."""

from wordweft.app.sample import SAMPLE
from wordweft.core.work import Work

PAIRS = 60


def warm_up() -> Work[None]:
    import numpy as np

    from wordweft.app.project.project import Project
    from wordweft.app.workflows import pipeline, reading
    from wordweft.core.align.settings import AlignSettings
    from wordweft.core.cluster.settings import ClusterSettings

    corpus = (yield from reading.read([SAMPLE])).corpus
    project = Project.of(corpus.only(np.arange(len(corpus)) < PAIRS))
    project = project.with_run((yield from pipeline.train(project, AlignSettings())))
    yield from pipeline.group(project, ClusterSettings(effort=0.1))
