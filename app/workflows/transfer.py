"""Use what was learned from one corpus on another: a saved model, or a separate test corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordweft.app.project.project import Project
from wordweft.app.storage.contents import read_project
from wordweft.app.workflows import imports, reading, teachers, word_lists
from wordweft.app.workflows.fitting import is_reversed, vocabularies
from wordweft.core.formats.options import ReadOptions
from wordweft.core.work import Work


def open_teacher(path: Path) -> Work[Project]:
    """The project whose model is to be used, with a run that has one on view."""
    teacher = yield from read_project(path)
    return teachers.with_a_model(teacher, path.name)


def read_test_corpus(
    project: Project,
    paths: Sequence[Path],
    options: ReadOptions | None = None,
    links: Path | None = None,
) -> Work[Project]:
    """Split and folded as the project's corpus was, with its languages the same way round."""
    options = options or _options_like(project, paths)
    test = yield from reading.read(paths, options, None, project.text.splitting.regroupings)
    if links:
        test = test.with_run((yield from imports.links(test, links)))
    test = test.swapped() if is_reversed(vocabularies(test.corpus), project.corpus) else test
    if links:  # they count the tokens as they were read
        return test
    return (yield from word_lists.listed_as(test, project.text.splitting))


def _options_like(project: Project, paths: Sequence[Path]) -> ReadOptions:
    first = project.documents[0]
    options = replace(project.reading_options, lemmas=project.text.splitting.lemmas)
    options = replace(options, one_sided=project.is_one_sided)
    if [path.suffix for path in paths] == [Path(file).suffix for file in first.files]:
        return replace(options, source=first.options.source, target=first.options.target)
    return options
