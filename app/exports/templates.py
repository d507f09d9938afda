"""Alignment templates, with the user's corrections, moved words and class names."""

from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions, table_path
from wordweft.app.exports.registry import EXPORTS
from wordweft.app.project.project import Project
from wordweft.app.views.lexicon.templates import TemplateFinder, TemplateQuery
from wordweft.core.messages import Notice
from wordweft.core.tables.registry import table_chunks
from wordweft.core.work import Work

NO_TEMPLATE = Notice("No template fits, so the table has only its headings. Try a lower count.")


def table(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    path = table_path(path, "templates.tsv")
    least = options.min_count or EXPORTS["templates"].usual_count
    query = TemplateQuery(least, options.min_words, options.max_words, options.word)
    found = yield from TemplateFinder().find(project, query)
    notices = () if len(found.templates) else (NO_TEMPLATE,)
    return Export({path: table_chunks(found.table(), path.suffix)}, notices)
