"""Opening, saving and leaving projects, with the questions that each may need."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.project.work import work_in
from wordweft.app.sample import SAMPLE
from wordweft.app.storage import recovery
from wordweft.app.storage.database import SUFFIX, is_project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.ui import preferences
from wordweft.ui.asking import (
    ANY_FILE,
    ask,
    choose_destination,
    choose_directory,
    choose_file,
    choose_files,
)
from wordweft.ui.place import Place
from wordweft.ui.session import Session

PROJECTS = f"Wordweft projects (*{SUFFIX})"
SECONDS_WORTH_KEEPING = 10  # an untitled project that took less is dropped without a question


def choose_corpus(parent: QWidget, session: Session, add: bool = False) -> None:
    """With `add`, as more documents of the open project."""
    title = "a file for each language, or files that hold both"
    if paths := choose_files(parent, f"{'Add documents' if add else 'Open a corpus'}: {title}"):
        open_paths(parent, session, paths, "" if add else None)


def choose_folder(parent: QWidget, session: Session, add: bool = False) -> None:
    if path := choose_directory(parent, f"{'Add' if add else 'Open'} a folder of documents"):
        open_paths(parent, session, [path], "" if add else None)


def choose_revision(parent: QWidget, session: Session, document: str) -> None:
    if paths := choose_files(parent, f"The revised version of {document}"):
        open_paths(parent, session, paths, document)


def pick_project(parent: QWidget, title: str) -> Path | None:
    return choose_file(parent, title, f"{PROJECTS};;{ANY_FILE}")


def choose_project(parent: QWidget, session: Session) -> None:
    if path := pick_project(parent, "Open a project"):
        open_project(parent, session, path)


def open_paths(
    parent: QWidget, session: Session, paths: Sequence[Path], document: str | None = None
) -> None:
    if document is None and len(paths) == 1 and is_project(paths[0]):
        open_project(parent, session, paths[0])
    else:
        session.go(Place("import", files=tuple(paths), document=document))


def open_project(parent: QWidget, session: Session, path: Path) -> None:
    def opened(result: tuple[ProjectFile, Project]) -> None:
        file, project = result
        if recovery.is_draft(path):
            file.path = path.replace(recovery.new_draft())  # no other window may offer it now
        else:
            preferences.add_recent_project(path)
        session.adopt(project, file)
        session.go(Place("alignments" if project.run else "training"))

    if may_leave(parent, session):
        session.job.cancel()
        session.start_job("Opening", lambda: ProjectFile.open(path), opened)


def open_sample(parent: QWidget, session: Session) -> None:
    from wordweft.app.workflows import reading  # numba would slow the window's start

    def read(project: Project) -> None:
        session.adopt(project)
        session.run()

    if may_leave(parent, session):
        session.job.cancel()
        session.start_job("Reading the sample", lambda: reading.read([SAMPLE]), read)


def save(parent: QWidget, session: Session) -> None:
    """A project with a name is saved as it changes, so this seldom has anything to write."""
    if session.saver.path:
        session.saver.save()
    else:
        save_as(parent, session)


def save_as(parent: QWidget, session: Session) -> None:
    if path := choose_destination(
        parent, "Save the project", session.current.stem + SUFFIX, PROJECTS
    ):
        session.saver.save_as(path)


def may_leave(parent: QWidget, session: Session) -> bool:
    """Whether the open project can be left with nothing lost that the user wants."""
    session.typing_ends.emit()
    project, saver = session.project, session.saver
    if project is None:
        return True
    saver.flush()
    if saver.path:
        if not saver.behind:
            return True
        question = f"The latest changes could not be saved in {saver.path.name}."
    elif work_in(project) or project.seconds > SECONDS_WORTH_KEEPING:
        question = "This project has not been saved. Keep it?"
    else:
        return True
    answer = ask(parent, question, "Save as…", "Discard")
    if answer == "Save as…":
        save_as(parent, session)
        saver.flush()
        return saver.path is not None and not saver.behind
    return answer == "Discard"
