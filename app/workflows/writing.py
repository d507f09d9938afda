"""The one way to the disk: files are replaced as a set, and nothing of the user's is lost."""

import filecmp
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from pathlib import Path

from wordweft.app.project.inputs import Input, is_an_input, refuse_to_overwrite
from wordweft.app.project.project import Project
from wordweft.app.storage.database import is_project, journal_of
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.storage.replacing import refuse_to_replace_work
from wordweft.app.workflows.folders import leftovers
from wordweft.core.formats.files.output import Content, check_writable, write_files
from wordweft.core.messages import InputError
from wordweft.core.work import Work


def write(
    project: Project,
    files: Mapping[Path, Content],
    saved_as: Collection[ProjectFile] = (),
    inputs: Iterable[Input] = (),
    outdated: Iterable[Path] = (),
) -> Work[list[Path]]:
    """Write results of the project, and the project itself. Gives the files that were removed.

    `inputs` are protected beside the project's own, and `outdated` files are removed.
    """
    inputs, places = [*inputs, *project.inputs], [file.path for file in saved_as]
    removed = [*vet(project, files, places, inputs), *(p for p in outdated if p not in files)]

    def spare_moved_inputs(path: Path, draft: Path) -> None:
        moved = any(each.may_have_moved_to(path) for each in inputs)
        if moved and not filecmp.cmp(path, draft, shallow=False):
            raise is_an_input(path)

    projects = {file.path: partial(file.write_anew, project) for file in saved_as}
    # The journal of a dead project of this name would be played into the new one.
    journals = filter(Path.exists, map(journal_of, places))
    yield from write_files({**files, **projects}, [*removed, *journals], spare_moved_inputs)
    return removed


def save(project: Project, path: Path) -> Work[ProjectFile]:
    """Write a whole new file, and only then put it in place."""
    yield from write(project, {}, [file := ProjectFile(path)])
    return file


def vet(
    project: Project, files: Collection[Path], saved_as: Collection[Path], inputs: Collection[Input]
) -> list[Path]:
    """Refuse what would lose something. Gives the files of another corpus that must make way."""
    refuse_to_overwrite([*files, *saved_as], inputs)
    for path in *files, *saved_as:
        check_writable(path)
    for path in files:
        if path.is_file() and is_project(path):
            raise InputError(f"{path} is a project, so it is not replaced. Choose another name.")
    removed = [
        path
        for path in leftovers(files, project.corpus)
        if path.resolve() not in map(Path.resolve, saved_as)
        and not any(each.is_at(path) for each in inputs)
    ]
    for path in (*saved_as, *filter(is_project, removed)):
        refuse_to_replace_work(path, project, inputs)
    return removed
