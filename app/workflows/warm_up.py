"""Compile or load the kernels of an ordinary run before the user asks for one."""

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.sample import SAMPLE
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.text.text import Text
from wordweft.core.work import Work

PAIRS = 60


def warm_up() -> Work[None]:
    from wordweft.app.workflows import pipeline, reading
    from wordweft.core.align.settings import AlignSettings
    from wordweft.core.cluster.settings import ClusterSettings
    from wordweft.core.cluster.tree import grow_tree
    from wordweft.core.corpus.revising import revised
    from wordweft.core.lexicon.entries import build_lexicon

    corpus = (yield from reading.read([SAMPLE])).corpus
    project = Project.of(corpus.only(np.arange(len(corpus)) < PAIRS))
    project = project.with_run((yield from pipeline.train(project, AlignSettings())))
    yield from pipeline.group(project, ClusterSettings(effort=0.1))
    yield from build_lexicon(project.corpus, project.counted_links)
    revised(corpus.source, corpus.two_sided.copy(), corpus.source, keep_case=False)
    yield from grow_tree(np.ones((3, 3)), [0, 1, 2])


def rehearse_edit(project: Project) -> Work[None]:
    """Retype a pair and throw the result away, so that the tokenisers and the model are ready."""
    from wordweft.app.workflows import editing, pipeline

    row = int(project.text.two_sided.argmax())
    for side, wording in zip(SIDES, project.text.wording(row), strict=True):
        project = editing.set_text(project, row, side, f"{wording.text[:200]} rehearsal")
    alone = Project(Text.of(project.text.take(np.array([row])), project.text.splitting))
    yield from pipeline.catch_up(alone, project.require_run())
