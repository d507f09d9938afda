"""The lexicon, counted from the links with the user's corrections."""

from pathlib import Path

from wordweft.app.exports.export import Export, ExportOptions, file_in, placed, table_path
from wordweft.app.project.project import Project
from wordweft.app.views.lexicon.translations import EntryFinder, EntryQuery
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.lexicons.moses import moses_files
from wordweft.core.formats.lexicons.tbx import language_tag, tbx_chunks
from wordweft.core.lexicon.entries import Lexicon, build_lexicon
from wordweft.core.lexicon.tables import lexicon_table
from wordweft.core.messages import Notice
from wordweft.core.tables.registry import table_chunks
from wordweft.core.work import Work

NO_ENTRY = Notice("There is no entry to write, so the table has only its headings.")


def table(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    path = table_path(path, "lexicon.tsv")
    lexicon = yield from _chosen(project, options)
    notices = () if len(lexicon) else (NO_ENTRY,)
    return Export({path: table_chunks(lexicon_table(lexicon), path.suffix)}, notices)


def moses(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    """Moses looks tokens up as the token files have them, capitals and all."""
    typed = Corpus(project.corpus.source.as_typed(), project.corpus.target.as_typed())
    lexicon = yield from build_lexicon(typed, project.counted_links)
    files = moses_files(lexicon)
    if path.suffix in (".f2e", ".e2f") and not path.is_dir():
        return Export({path.with_suffix(Path(name).suffix): files[name] for name in files})
    return Export(placed(path, files))


def tbx(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    lexicon = yield from _chosen(project, options)
    given = options.source_language.strip(), options.target_language.strip()
    sides = {"source": project.corpus.source, "target": project.corpus.target}
    notices = tuple(
        Notice(f"Give the {name} language (--{name}-language): translation tools need it.")
        for (name, side), language in zip(sides.items(), given, strict=True)
        if not (language or language_tag(side.name))
    )
    return Export({file_in(path, "lexicon.tbx"): tbx_chunks(lexicon, *given)}, notices)


def _chosen(project: Project, options: ExportOptions) -> Work[Lexicon]:
    query = EntryQuery(options.min_count or 1, options.min_confidence, options.word)
    return EntryFinder().find(project, query)
