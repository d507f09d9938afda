"""Runs that are not trained here: by another project's model, or from another tool's links."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.workflows import imports, pipeline, transfer
from wordweft.ui import files
from wordweft.ui.asking import choose_file
from wordweft.ui.session import ALIGNING, Session


def use_saved_model(parent: QWidget, session: Session) -> None:
    project = session.current

    def opened(teacher: Project) -> None:
        taught = teacher.require_run().settings
        settings = replace(taught, max_length=session.align_settings.max_length)
        work = partial(pipeline.align_using, project, teacher, settings)
        session.start_job(ALIGNING, work, lambda run: session.update(session.current.with_run(run)))

    title = "Choose the project whose model will align this corpus"
    if path := files.pick_project(parent, title):
        session.start_job("Opening", lambda: transfer.open_teacher(path), opened)


def import_links(parent: QWidget, session: Session, *, show: bool) -> None:
    """With `show`, the new run becomes the one on view."""
    project = session.current

    def read(run: Run) -> None:
        on_view, added = session.current.run, session.current
        added = added.with_run(run.following(project.text, added.text))
        session.update(added.with_run(on_view) if on_view and not show else added)

    if path := choose_file(parent, "Import links: Pharaoh (0-0 1-2), GIZA A3 or WPT"):
        session.start_job("Reading links", lambda: imports.links(project, path), read)
