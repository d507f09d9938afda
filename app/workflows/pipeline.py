"""Align and cluster: the one path that the window, the command line and the API share.

Each step is `Work` that takes a project and gives a new piece for it.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from wordweft.app.project.alignments import Aligned, RunLinks
from wordweft.app.project.inheriting import Inheritance
from wordweft.app.project.project import Project
from wordweft.app.project.runs import NO_LINKS, Guidance, KeptClustering, Run
from wordweft.app.project.teaching import digests
from wordweft.app.storage.deferring import whole
from wordweft.app.workflows import teachers
from wordweft.app.workflows.fitting import mismatches
from wordweft.core.align.aligner import align, align_new_text
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.encoding import align_with_encoder, evidence_of, for_new_text
from wordweft.core.align.linking import resymmetrise
from wordweft.core.align.model import TrainingData
from wordweft.core.align.sampling import memory_for_links, training_rows
from wordweft.core.align.settings import AlignSettings
from wordweft.core.cluster.clustering import Clustering, ClusterTask, Labels, TestCorpus
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.corpus.glosses import gloss_entries
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.memory import TOO_LARGE, require_memory
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.work import CurvePoint, Progress, Work, observed, portion

T = TypeVar("T")
WATCHED_PAIRS = 2000  # this many pairs keep their matrix from every iteration


def train(
    project: Project, settings: AlignSettings, threads: int | None = None, watch: bool = True
) -> Work[Run]:
    """Align by a new model, which learns from the dictionary, the glossary and the checked pairs.

    Without `watch`, neither iterations nor the lexicon's counts are kept: only a project uses them.
    """
    guidance = project.guidance()
    if project.lexicon_edits.glossary:
        from wordweft.app.workflows.glossary import with_glossary  # it brings all of searching

        guidance = yield from portion(with_glossary(guidance, project), 0, 0)
    guidance = replace(guidance, glosses=gloss_entries(project.corpus, project.text.whole.layers))
    data = _data(project.corpus, settings, guidance, 0 if watch else len(project.corpus), threads)
    work = _align(data, guidance, project.evidence)
    (alignment, evidence), curve, seconds = yield from _recorded(work)
    taught = digests(project.text, guidance.taught_rows().tolist())
    run = replace(Run.of(project.text, alignment), evidence=evidence)
    if watch:
        from wordweft.app.project.recounting import with_counts  # it brings all of searching

        run = yield from portion(with_counts(project.text, run, threads), 1, 1)
    return replace(run, guidance=guidance, curve=curve, seconds=seconds, taught=taught)


def replay(project: Project, row: int) -> Work[Aligned]:
    """What the run on view made, watching the pairs around `row`. Training repeats itself."""
    run = project.require_run()
    if project.behind(run):
        raise InputError("The text has changed since this run, so its training cannot be replayed.")
    corpus, first = _as_the_model_has(project.corpus, run), max(row - WATCHED_PAIRS // 2, 0)
    count = run.trained.trained_pairs
    data = _data(
        corpus, replace(run.trained.settings, train_pairs=count), run.guidance, first, None
    )
    if count and not training_rows(data, count)[row]:
        raise InputError("This run was trained on a sample, and this pair was not in it.")
    if run.evidence and run.evidence.trust:
        data = replace(data, matches=run.evidence.on(corpus))
    again = yield from align(data, run.guidance.excluded_rows)
    if again.trained_pairs != count:
        raise InputError("There is too little memory to replay this run. Close other programs.")
    watched = replace(run.trained, watched_rows=again.watched_rows, snapshots=again.snapshots)
    return replace(run.links.parts[0], alignment=watched)


def align_using(
    project: Project, using: Project | Path, settings: AlignSettings, threads: int | None = None
) -> Work[Run]:
    """Align by the model of another project's current run, without training."""
    by_lemma = project.text.splitting.lemmas and project.text.has_lemmas
    with teachers.consulting(using) as teacher:
        run, doubts = teacher.require_run(), mismatches(project, teacher)
        # The model alone says which spellings are one word, as it does in a stream.
        corpus = _as_the_model_has(project.corpus if by_lemma else project.corpus.as_typed(), run)
        settings = settings.swapped() if (turned := run.links.turned) else settings
        model, taught_by = teachers.model_of(run), run.trained.settings
        trained = replace(Alignment.empty(0), settings=taught_by, model=model)
        settings = settings.for_model_of(taught_by)
        known = yield from teachers.known_pairs(teacher, settings, corpus)
        evidence = (
            evidence_of(settings.encoder, [whole(run.evidence)]) if settings.encoder else None
        )
        own = run.rows_now(teacher.text, rows) if len(rows := run.guidance.taught_rows()) else rows
        taught = np.union1d(run.taught, digests(teacher.text, own[own >= 0].tolist()))
        origin = f"the model of {teacher.title}"
    del teacher, run
    if settings.encoder and not evidence:
        raise InputError("A saved model can use only the encoder that it was trained with.")
    unread, share = tuple[Notice, ...](), 0.0
    if evidence and evidence.trust:
        encoding, share = for_new_text(corpus, settings, trained, evidence, threads), 0.95
        evidence, unread = yield from portion(encoding, 0, share)
    work = align_new_text(corpus, known, trained, settings, threads, evidence)
    alignment, _, seconds = yield from _recorded(portion(work, share, 1))
    notices = (*teachers.differences(doubts), *unread, *alignment.notices)
    run = Run.of(project.text, replace(alignment, notices=notices), origin, turned)
    return replace(run, seconds=seconds, taught=taught, evidence=evidence)


def catch_up(project: Project, run: Run, threads: int | None = None) -> Work[Aligned | None]:
    """Links, by the run's model, for the pairs that have changed or come since it saw the text."""
    text = project.text
    if run.model is None or not len(rows := run.links.on(text).missing):
        return None
    corpus = _as_the_model_has(text.take(rows).corpus, run)
    made = Alignment.empty(len(rows))
    if corpus.two_sided.any():
        settings = run.trained.settings
        made = yield from align_new_text(corpus, None, run.trained, settings, threads, run.evidence)
    return run.part_for(text, rows, made)


def caught_up(project: Project, threads: int | None = None) -> Work[Project]:
    """The project with every run caught up."""
    for run in project.runs:
        if part := (yield from catch_up(project, run, threads)):
            project = project.renewing(run.with_part(part))
    return project


def relink(
    run: Run, method: str | None, threshold: float, threads: int | None = None
) -> Work[RunLinks]:
    """Choose the run's links anew from the same training."""
    wanted = replace(run.settings, symmetrise=method, threshold=threshold)
    wanted = wanted.swapped() if run.links.turned else wanted
    parts = []
    for part in run.links.parts:
        made = yield from resymmetrise(part.alignment, wanted.symmetrise, threshold, threads)
        parts.append(replace(part, alignment=made, counts=None))
    return replace(run.links, parts=tuple(parts))


def without_links(project: Project) -> Run:
    """A run to hold classes that need no links."""
    return Run.of(project.text, Alignment.empty(len(project.text)), NO_LINKS)


def _as_the_model_has(corpus: Corpus, run: Run) -> Corpus:
    return corpus.swapped() if run.links.turned else corpus


def require_room_to_cluster(project: Project, aligning: bool = False) -> None:
    """For the chosen links and their counts; and before `aligning`, for its result too."""
    needed = memory_for_links(project.corpus) * (1 + aligning)
    job = "Aligning and clustering" if aligning else "Clustering"
    require_memory(needed, f"{job} {counted(len(project.text), 'pair')}", TOO_LARGE)


def cluster_task(
    project: Project,
    settings: ClusterSettings,
    threads: int | None = None,
    test: Project | None = None,
) -> Work[ClusterTask]:
    """Cluster the pairs that count, by the corrected links, keeping the pins on view."""
    settings = replace(settings, monolingual=True) if project.is_one_sided else settings
    require_room_to_cluster(project)
    links = None if settings.monolingual else project.links
    if links is not None and not len(links.source):
        raise InputError("No word is linked. Align the corpus first, or cluster each side alone.")
    inherited = Inheritance.of(project)
    tested = (yield from portion(_tested(project, test, settings, threads), 0, 0)) if test else None
    task = ClusterTask(project.corpus, links, settings, project.counted, tested, threads=threads)
    return replace(task, pins=inherited.pinned(), company=inherited.company())


def _tested(
    project: Project, test: Project, settings: ClusterSettings, threads: int | None
) -> Work[TestCorpus]:
    """The test corpus's pairs that count. If it has no links, the project's model aligns it."""
    if settings.monolingual:
        return test.corpus, None
    if test.run is None:
        run = project.require_run()
        if run.model is None:
            raise InputError(
                "These links were imported, so there is no model to align the test corpus with. "
                "Give it links of its own (--test-links), or train a model."
            )
        test = test.with_run((yield from align_using(test, project, run.settings, threads)))
    return test.corpus.only(test.counted), test.links.take(np.flatnonzero(test.counted))


def group(
    project: Project,
    settings: ClusterSettings,
    threads: int | None = None,
    *,
    start: Labels | None = None,
    test: Project | None = None,
    enough: Callable[[], bool] = lambda: False,
) -> Work[KeptClustering]:
    """Make classes, perhaps from `start`, and score them on held-out pairs or on `test`."""
    from wordweft.core.cluster import engine  # which aligning need not wait for

    task = yield from cluster_task(project, settings, threads, test)
    work = engine.cluster(replace(task, start=start or {}, enough=enough))
    clustering, curve, _ = yield from _recorded(work)
    grouping = replace(as_grouping(project, clustering, task.test), curve=curve)
    return replace(grouping, inputs=tuple(test.inputs)) if test else grouping


def as_grouping(
    project: Project, clustering: Clustering, test: TestCorpus | None
) -> KeptClustering:
    """A clustering that was made from `cluster_task(project)`, ready to be kept."""
    basis = project.basis(clustering.settings.monolingual)
    inherited = Inheritance.of(project).edits_of(clustering)
    if lost := inherited.lost_names:
        names = ", ".join(f"“\u2068{each.name}\u2069”" for each in lost)
        text = (
            f"No new class fits the words of {names}. Such a name is kept among the flagged work."
        )
        clustering = replace(clustering, notices=(*clustering.notices, Notice(text)))
    return KeptClustering(
        clustering,
        (project.corpus.source.words, project.corpus.target.words),
        inherited=inherited,
        test=test,
        basis=basis,
    )


def _align(
    data: TrainingData, told: Guidance, earlier: tuple[Evidence, ...]
) -> Work[tuple[Alignment, Evidence | None]]:
    if data.settings.completed().encoder:
        return (yield from align_with_encoder(data, told.excluded_rows, earlier))
    return (yield from align(data, told.excluded_rows)), None


def _data(
    corpus: Corpus, settings: AlignSettings, told: Guidance, first_watched: int, threads: int | None
) -> TrainingData:
    watched = np.flatnonzero(corpus.two_sided)
    watched = watched[watched >= first_watched][:WATCHED_PAIRS]
    pins = told.pinned_rows, told.pinned
    return TrainingData(corpus, settings, told.dictionary + told.glosses, *pins, watched, threads)


def _recorded(work: Work[T]) -> Work[tuple[T, tuple[CurvePoint, ...], float]]:
    """The work's result, the curve that it drew, and its seconds."""
    curve: list[CurvePoint] = []

    def record(progress: Progress) -> Progress:
        curve.extend(progress.points)
        return progress

    started = time.perf_counter()
    result = yield from observed(work, record)
    return result, tuple(curve), time.perf_counter() - started
