"""The glossary: as a table with its counts, and for translation and dictionary tools."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from wordweft.app.exports.corpus import languages_for
from wordweft.app.exports.export import Export, ExportOptions, file_in, table_path
from wordweft.app.project.project import Project
from wordweft.app.views.lexicon.glossary import glossary_table, usage_of
from wordweft.app.workflows.forms import lemmatiser_languages
from wordweft.core.formats.lexicons.lift import lift_chunks
from wordweft.core.formats.lexicons.tbx import glossary_chunks
from wordweft.core.lexicon.edits import Term
from wordweft.core.messages import InputError, Notice
from wordweft.core.tables.registry import table_chunks
from wordweft.core.work import Work


def table(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    path = table_path(path, "glossary.tsv")
    _by_word(project)
    usage = yield from usage_of(project)
    return Export({path: table_chunks(glossary_table(usage), path.suffix)})


def tbx(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    words = _by_word(project)
    languages, notices = yield from _languages(project, options)
    chunks = glossary_chunks(words, *languages)
    return Export({file_in(path, "glossary.tbx"): chunks}, tuple(notices))


def lift(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    words = _by_word(project)
    languages, notices = yield from _languages(project, options)
    chunks = lift_chunks(words, *languages)
    return Export({file_in(path, "glossary.lift"): chunks}, tuple(notices))


def _languages(
    project: Project, options: ExportOptions
) -> Work[tuple[tuple[str, str], list[Notice]]]:
    """Where nothing else tells a side's language, that of its lemmatiser."""
    (source, target), notices = languages_for(project, options)
    if notices:
        found = yield from lemmatiser_languages(project)
        if source.startswith("und"):
            options = replace(options, source_language=found["source"])
        if target.startswith("und"):
            options = replace(options, target_language=found["target"])
    return languages_for(project, options)


def _by_word(project: Project) -> list[list[Term]]:
    """In alphabetical order, and the approved renderings of each first."""
    words = defaultdict[str, list[Term]](list)
    for term in sorted(project.lexicon_edits.glossary, key=lambda t: (t.source.lower(), t.status)):
        words[term.source].append(term)
    if not words:
        raise InputError("The glossary is empty. Look up a word, and approve a rendering first.")
    return list(words.values())
