"""The corpus itself."""

from wordweft.app.project.project import Project
from wordweft.core.tables.table import Table


def pairs_table(project: Project) -> Table:
    raise NotImplementedError
