"""Use what was learned from one corpus on another: a saved model, or a separate test corpus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from wordweft.app import pipeline
from wordweft.app.project import Project
from wordweft.app.runs import Grouping
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.messages import InputError
from wordweft.core.work import Work, portion

FAMILIAR = 0.4  # with a smaller share of known tokens, a model has little to go on
SPLITTING = {
    "keep_case": "one keeps capitals and the other folds them",
    "lemmas": "one uses lemmas and the other the words as written",
    "split_characters": "one splits Chinese by character and the other by word",
    "word_characters": "they count different characters as parts of words",
}


def open_teacher(project: Project, path: Path) -> Work[tuple[Project, list[str]]]:
    """The project whose model is to be used, and each reason why it may fit `project` badly."""
    _, teacher = yield from ProjectFile.open(path)
    trained = [run for run in teacher.runs if run.alignment.model is not None]
    if not trained:
        raise InputError(f"{path.name} holds no trained model. Open it, and press Run first.")
    if teacher.run not in trained:
        teacher = teacher.with_run(trained[-1])
    return teacher, mismatches(project, teacher)


def mismatches(project: Project, teacher: Project) -> list[str]:
    ours, theirs = project.origin, teacher.origin
    reasons = [
        reason
        for option, reason in SPLITTING.items()
        if getattr(ours.options, option) != getattr(theirs.options, option)
    ]
    if ours.tokenised != theirs.tokenised:
        reasons.append("one came split into words and the other was split by Wordweft")
    if _is_reversed(project.corpus, teacher.corpus):
        reasons.append("their source and target languages seem to be the other way round")
    elif (known := _known_share(project.corpus, teacher.corpus)) < FAMILIAR:
        reasons.append(f"the model has met only {known:.0%} of this corpus's running words")
    return reasons


def read_test_corpus(project: Project, paths: Sequence[Path]) -> Work[Project]:
    """Split and folded as the project's corpus was, with its languages the same way round."""
    origin = project.origin
    options = replace(origin.splitting, lemmas=origin.options.lemmas)
    if [path.suffix for path in paths] == [Path(file).suffix for file in origin.files]:
        options = replace(options, source=origin.options.source, target=origin.options.target)
    test = yield from pipeline.read(paths, options)
    if _is_reversed(test.corpus, project.corpus):
        test = yield from pipeline.read(paths, replace(options, swap=True))
    return test


def group_tested(
    project: Project,
    settings: ClusterSettings,
    test: Project | None,
    enough: Callable[[], bool] = lambda: False,
) -> Work[Grouping]:
    """`pipeline.group`, after aligning a test corpus that has no links of its own."""
    if test is not None and test.run is None and not settings.monolingual:
        alignment = project.require_run().alignment
        if alignment.model is None:
            raise InputError(
                "These links were imported, so there is no model to align the test corpus with. "
                "Remove the test corpus (Training, Advanced), or train a model."
            )
        linking = pipeline.align_using(test, project, alignment.settings)
        test = test.with_run((yield from portion(linking, 0, 0)))
    return (yield from pipeline.group(project, settings, test=test, enough=enough))


def _is_reversed(corpus: Corpus, known: Corpus) -> bool:
    return _known_share(corpus.swapped(), known) > _known_share(corpus, known)


def _known_share(corpus: Corpus, known: Corpus) -> float:
    """Of the tokens of the less familiar side."""
    return min(_share(corpus.source, known.source), _share(corpus.target, known.target))


def _share(side: Side, known: Side) -> float:
    met = [number for number, word in enumerate(side.words) if word in known.id_of]
    return float(side.counts[met].sum() / max(side.counts.sum(), 1))
