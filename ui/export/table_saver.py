"""Write a table that is on view to a file of the user's choosing."""

import re
from pathlib import Path

from PySide6.QtWidgets import QProgressDialog, QWidget

from wordweft.app.project.project import Project
from wordweft.app.workflows.writing import write
from wordweft.core.tables.registry import TABLE_FORMATS, table_chunks
from wordweft.core.tables.table import Table
from wordweft.core.work import Work
from wordweft.ui.asking import choose_destination
from wordweft.ui.session import Session
from wordweft.ui.worker import Task

USUAL_SUFFIX = ".xlsx"
LONGEST_NAME = 60
KINDS = ";;".join(
    f"{TABLE_FORMATS[suffix].title} (*{suffix})"
    for suffix in sorted(TABLE_FORMATS, key=lambda suffix: suffix != USUAL_SUFFIX)
)


def save_table(page: QWidget, session: Session, table: Table, contents: str) -> None:
    """Its rows are made as they are written, in the background. `contents`: '12 examples'."""
    name = "-".join(re.findall(r"\w+", table.title.lower()))[:LONGEST_NAME] + USUAL_SUFFIX
    if not (path := choose_destination(page, f"Export {contents}", name, KINDS)):
        return
    project, task = session.current, Task(session)  # the page may be made anew meanwhile
    task.failed.connect(session.failed)
    waiting = QProgressDialog(f"Writing {contents}…", "Cancel", 0, 0, page.window())
    waiting.setMinimumDuration(400)
    waiting.setValue(0)
    waiting.canceled.connect(task.cancel)
    for ending in waiting.reset, waiting.deleteLater, task.deleteLater:
        task.ended.connect(ending)
    done = f"Wrote {contents} to {path}"
    task.start(lambda: _write(project, table, path), lambda _: session.reported.emit(done))


def _write(project: Project, table: Table, path: Path) -> Work[list[Path]]:
    return write(project, {path: table_chunks(table, path.suffix)})
