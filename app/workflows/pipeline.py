"""Read, align, cluster: the one path that the window, the command line and the API share.

Each step is `Work` that takes a project and gives a new piece for it.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from wordweft.app.project.documents import Origin
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Gold, Project
from wordweft.app.project.runs import IMPORTED, NO_LINKS, Grouping, Guidance, Run
from wordweft.app.workflows import provenance
from wordweft.app.workflows.fitting import mismatches
from wordweft.core.align.aligner import align, align_new_text
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import Lesson
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster import engine
from wordweft.core.cluster.clustering import Clustering, ClusterTask, Labels, TestCorpus
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.reading import Reading, preview_corpus, read_corpus
from wordweft.core.messages import InputError, Notice
from wordweft.core.work import CurvePoint, Progress, Work, observed, portion

T = TypeVar("T")
WATCHED_PAIRS = 2000  # this many pairs keep their matrix from every iteration


def read(
    paths: Sequence[Path], options: ReadOptions | None = None, threads: int | None = None
) -> Work[Project]:
    """A new project. Links that the files hold become its first run, or its gold."""
    options = options or ReadOptions()
    reading, _, seconds = yield from _recorded(read_corpus(paths, options, threads))
    project = Project(reading.corpus, replace(_origin(paths, options, reading), seconds=seconds))
    if reading.links is None:
        return project
    inputs = project.origin.inputs
    if reading.format == "wpt":
        rows = np.flatnonzero(reading.links.lengths)
        return replace(project, gold=Gold(paths[-1].name, rows, reading.links.take(rows), inputs))
    given = Alignment.given(reading.links)
    return project.with_run(Run(given, IMPORTED + paths[0].name, inputs=inputs))


def preview(paths: Sequence[Path], options: ReadOptions) -> Work[Project]:
    """Just the first pairs of large files, to look at while the rest is read."""
    reading = yield from preview_corpus(paths, options)
    return Project(reading.corpus, _origin(paths, options, reading))


def train(
    project: Project, settings: AlignSettings, threads: int | None = None, watch: bool = True
) -> Work[Run]:
    """Align by a new model, which learns from the dictionary and the checked pairs.

    Without `watch`, no pair keeps its iterations: only a project can show them.
    """
    guidance = project.guidance()
    work = _align(project.corpus, settings, guidance, 0 if watch else len(project.corpus), threads)
    alignment, curve, seconds = yield from _recorded(work)
    return Run(alignment, guidance=guidance, curve=curve, seconds=seconds)


def replay(corpus: Corpus, run: Run, row: int) -> Work[Alignment]:
    """The run's alignment, watching the pairs around `row`. Training repeats itself exactly."""
    first = max(row - WATCHED_PAIRS // 2, 0)
    again = yield from _align(corpus, run.alignment.settings, run.guidance, first, None)
    return replace(run.alignment, watched_rows=again.watched_rows, snapshots=again.snapshots)


def align_using(
    project: Project, teacher: Project, settings: AlignSettings, threads: int | None = None
) -> Work[Run]:
    """Align by the model of another project's current run, without training."""
    trained, doubts = teacher.require_run(), mismatches(project, teacher)
    work = align_new_text(project.corpus, teacher.corpus, trained.alignment, settings, threads)
    alignment, _, seconds = yield from _recorded(work)
    if doubts:
        notice = Notice(f"The two corpora differ, so the links may be poor: {'; '.join(doubts)}.")
        alignment = replace(alignment, notices=(notice, *alignment.notices))
    taught = provenance.lessons(teacher.corpus, trained)
    return Run(alignment, f"the model of {teacher.title}", seconds=seconds, taught=taught)


def without_links(project: Project) -> Run:
    """A run to hold classes that need no links."""
    return Run(Alignment.empty(len(project.corpus)), NO_LINKS)


def cluster_task(
    project: Project,
    settings: ClusterSettings,
    threads: int | None = None,
    test: Project | None = None,
) -> Work[ClusterTask]:
    """Cluster the pairs that count, by the corrected links, keeping the pins on view."""
    links = None if settings.monolingual else project.links
    if links is not None and not len(links.source):
        raise InputError("No word is linked. Align the corpus first, or cluster each side alone.")
    pinned = project.carried_class_edits().pins
    pins = {side: {p.word: p.number for p in pinned if p.side == side} for side in SIDES}
    tested = (yield from portion(_tested(project, test, settings, threads), 0, 0)) if test else None
    return ClusterTask(
        project.corpus, links, settings, project.counted, tested, pins, threads=threads
    )


def _tested(
    project: Project, test: Project, settings: ClusterSettings, threads: int | None
) -> Work[TestCorpus]:
    """The test corpus's pairs that count. If it has no links, the project's model aligns it."""
    if settings.monolingual:
        return test.corpus, None
    if test.run is None:
        alignment = project.require_run().alignment
        if alignment.model is None:
            raise InputError(
                "These links were imported, so there is no model to align the test corpus with. "
                "Give it links of its own (--test-links), or train a model."
            )
        test = test.with_run((yield from align_using(test, project, alignment.settings, threads)))
    return test.corpus.only(test.counted), test.links.take(np.flatnonzero(test.counted))


def group(
    project: Project,
    settings: ClusterSettings,
    threads: int | None = None,
    *,
    start: Labels | None = None,
    test: Project | None = None,
    enough: Callable[[], bool] = lambda: False,
) -> Work[Grouping]:
    """Make classes, perhaps from `start`, and score them on held-out pairs or on `test`."""
    task = yield from cluster_task(project, settings, threads, test)
    work = engine.cluster(replace(task, start=start or {}, enough=enough))
    clustering, curve, _ = yield from _recorded(work)
    grouping = replace(as_grouping(project, clustering, task.test), curve=curve)
    return replace(grouping, inputs=tuple(test.inputs)) if test else grouping


def as_grouping(project: Project, clustering: Clustering, test: TestCorpus | None) -> Grouping:
    """A clustering that was made from `cluster_task(project)`, ready to be kept."""
    basis = project.basis(clustering.settings.monolingual)
    return Grouping(clustering, inherited=project.carried_class_edits(), test=test, basis=basis)


def _origin(paths: Sequence[Path], options: ReadOptions, reading: Reading) -> Origin:
    return Origin(
        tuple(str(path.absolute()) for path in paths),
        options,
        reading.format,
        reading.tokenised,
        reading.notices,
        encodings=reading.encodings,
        choices=reading.choices,
        languages=reading.languages,
        inputs=tuple(map(Input.of, [*paths, *map(Path, filter(None, [options.ids]))])),
    )


def _align(
    corpus: Corpus, settings: AlignSettings, told: Guidance, first_watched: int, threads: int | None
) -> Work[Alignment]:
    watched = np.flatnonzero(corpus.two_sided)
    watched = watched[watched >= first_watched][:WATCHED_PAIRS]
    pins = told.pinned_rows, told.pinned
    lesson = Lesson(corpus, settings, told.dictionary, *pins, watched, threads)
    return align(lesson, told.excluded_rows)


def _recorded(work: Work[T]) -> Work[tuple[T, tuple[CurvePoint, ...], float]]:
    """The work's result, the curve that it drew, and its seconds."""
    curve: list[CurvePoint] = []

    def record(progress: Progress) -> Progress:
        curve.extend(progress.points)
        return progress

    started = time.perf_counter()
    result = yield from observed(work, record)
    return result, tuple(curve), time.perf_counter() - started
