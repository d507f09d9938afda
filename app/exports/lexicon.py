"""The lexicon and the templates, counted from the links with the user's corrections."""

from dataclasses import replace
from pathlib import Path

from wordweft.app.exports.corpus import languages_for
from wordweft.app.exports.export import Export, ExportOptions, file_in, placed, table_path
from wordweft.app.project.project import Project
from wordweft.app.views.lexicon.templates import TemplateFinder, TemplateQuery
from wordweft.app.views.lexicon.translations import EntryFinder, EntryQuery
from wordweft.app.workflows.glossary import glossary_of
from wordweft.core.formats.lexicons.moses import moses_files
from wordweft.core.formats.lexicons.tbx import tbx_chunks
from wordweft.core.lexicon.edits import REJECTED
from wordweft.core.lexicon.entries import Lexicon, build_lexicon
from wordweft.core.lexicon.tables import lexicon_table
from wordweft.core.messages import Notice, counted
from wordweft.core.tables.registry import table_chunks
from wordweft.core.work import Work

NO_ENTRY = Notice("There is no entry to write, so the table has only its headings.")
NO_TEMPLATE = Notice("No template fits, so the table has only its headings. Try a lower count.")


def table(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    path = table_path(path, "lexicon.tsv")
    lexicon = yield from _chosen(project, options)
    notices = () if len(lexicon) else (NO_ENTRY,)
    return Export({path: table_chunks(lexicon_table(lexicon), path.suffix)}, notices)


def moses(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    """Moses looks tokens up as the token files have them, capitals and all."""
    lexicon = yield from build_lexicon(project.corpus.as_typed(), project.counted_links)
    files = moses_files(lexicon)
    if path.suffix in (".f2e", ".e2f") and not path.is_dir():
        return Export({path.with_suffix(Path(name).suffix): files[name] for name in files})
    return Export(placed(path, files))


def tbx(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    lexicon = yield from _chosen(project, options)
    languages, notices = languages_for(project, options)
    if any(term.status == REJECTED for term in project.lexicon_edits.glossary):
        # A termbase offers all that it holds.
        allowed = (yield from glossary_of(project)).allows(lexicon)
        if rejected := int((~allowed).sum()):
            notices.append(Notice(f"Left out {counted(rejected, 'word pair')} that you rejected."))
        lexicon = lexicon.take(allowed)
    return Export({file_in(path, "lexicon.tbx"): tbx_chunks(lexicon, *languages)}, tuple(notices))


def templates(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    path = table_path(path, "templates.tsv")
    least = options.min_count or 1
    query = TemplateQuery(least, options.min_words, options.max_words, options.word)
    found = yield from TemplateFinder().find(project, query)
    notices = () if len(found.templates) else (NO_TEMPLATE,)
    return Export({path: table_chunks(found.table(), path.suffix)}, notices)


def _chosen(project: Project, options: ExportOptions) -> Work[Lexicon]:
    query = EntryQuery(options.min_count or 1, options.min_confidence, options.word)
    query = replace(query, group_forms=options.group_forms, punctuation=options.punctuation)
    return EntryFinder().find(project, query)
