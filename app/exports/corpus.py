"""The corpus itself, as a table and as a translation memory."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from wordweft.app import __version__
from wordweft.app.exports.export import Export, ExportOptions, file_in, table_path
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.core.corpus.annotations import NO_VALUE
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.formats.corpora.tmx import TranslationUnit, tmx_chunks
from wordweft.core.formats.links.tokens import token_lines
from wordweft.core.formats.metadata import FIXED, headings_for
from wordweft.core.messages import Notice, counted
from wordweft.core.ragged import rows_holding
from wordweft.core.tables.registry import table_chunks
from wordweft.core.tables.table import Cell, Table
from wordweft.core.text.glossing import words_in
from wordweft.core.text.segments import GLOSSED, Segment, Segments
from wordweft.core.words.languages import language_tag, language_tags, stated_tag
from wordweft.core.work import Work, waiting

GATHERING = "Gathering the text"
_GLOSSED_LINES = "words", "morphemes", "gloss"
# In UTF-8: what XML cannot hold, and what a table cannot besides.
_NOT_IN_XML = rb"[\x00-\x08\x0e-\x1b\x1f]|\xef\xbf[\xbe\xbf]"
_NOT_IN_TABLES = _NOT_IN_XML + rb"|\x7f|\xc2[\x80-\x84\x86-\x9f]"


class ExportedPair(NamedTuple):
    id: str
    document: str
    source: str
    target: str
    checked: bool
    excluded: bool
    note: str


def pairs_table(project: Project) -> Table:
    rows = (cast(list[Cell], [*pair, *metadata]) for pair, metadata in _pairs(project))
    return Table("Pairs", (*FIXED, *_headings(project)), rows)


def table(project: Project, path: Path, _: ExportOptions) -> Work[Export]:
    path = table_path(path, "pairs.tsv")
    notices = yield from waiting(GATHERING, 0, lambda: _unprintable(project, _NOT_IN_TABLES))
    return Export({path: table_chunks(pairs_table(project), path.suffix)}, notices)


def tmx(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    notices = yield from waiting(GATHERING, 0, lambda: _unprintable(project, _NOT_IN_XML))
    languages, unknown = languages_for(project, options)
    names = "document", "checked", "excluded", *_headings(project)
    units = (
        TranslationUnit(
            *(pair.id, pair.source, pair.target, pair.note),
            (pair.document, "True" * pair.checked, "True" * pair.excluded, *metadata),
        )
        for pair, metadata in _pairs(project)
    )
    chunks = tmx_chunks(units, names, languages, __version__)
    return Export({file_in(path, "pairs.tmx"): chunks}, (*unknown, *notices))


def languages_for(project: Project, options: ExportOptions) -> tuple[tuple[str, str], list[Notice]]:
    """As given, else as the sides are named or were said to be on reading, else undetermined."""
    given = options.source_language.strip(), options.target_language.strip()
    said = project.text.splitting.languages if project.documents[0].options.languages else ("", "")
    named = language_tags(project.corpus.source.name, project.corpus.target.name)
    tags = [
        stated_tag(code) if code else own or language_tag(read_as) or "und"
        for code, own, read_as in zip(given, named, said, strict=True)
    ]
    notices = [
        Notice(f"Give the {side} language (--{side}-language): translation tools need it.")
        for side, tag in zip(SIDES, tags, strict=True)
        if tag == "und"
    ]
    alike = tags[0].lower() == tags[1].lower()  # the codes alone tell the sides apart
    source, target = (
        tag + f"-x-{side}" * (alike or tag == "und") for side, tag in zip(SIDES, tags, strict=True)
    )
    return (source, target), notices


def _headings(project: Project) -> list[str]:
    whole = project.text.whole
    names = [field.name for field in whole.metadata]
    sides = _glossed_sides(whole)
    for side, line in product(sides, _GLOSSED_LINES):
        name = line + f" ({side})" * (len(sides) > 1)
        while name in names:
            name += " (layer)"
        names.append(name)
    return headings_for(names)


def _glossed_sides(whole: Segments) -> list[SideName]:
    return [side for side in SIDES if (whole.tokenising & GLOSSED[side]).any()]


def _glossed_lines(segment: Segment, side: SideName, by_morpheme: bool) -> list[str]:
    """Word for word, whichever way the side is aligned."""
    words = list(words_in(segment, side, by_morpheme)) if segment.tokenising & GLOSSED[side] else []
    rows = [(word.form, word.segmented, word.whole.gloss) for word in words]
    return [" ".join(row[n] or NO_VALUE for row in rows) for n in range(len(_GLOSSED_LINES))]


def _pairs(project: Project) -> Iterator[tuple[ExportedPair, list[str]]]:
    whole, reviews, blank = project.text.whole, project.reviews, Review()
    names = {document.number: document.name for document in project.documents}
    sides = (
        iter(side.original)
        if side.original is not None
        else (line for chunk in token_lines(side) for line in chunk.decode().split("\n")[:-1])
        for side in whole.corpus.sides
    )
    glossed = _glossed_sides(whole)
    columns = whole.documents, *sides, *(field.values for field in whole.metadata)
    for row, (document, source, target, *metadata) in enumerate(zip(*columns, strict=True)):
        for side in glossed:
            metadata += _glossed_lines(whole[row], side, project.text.splitting.morphemes)
        said = reviews.get(row, blank)
        work = said.checked, said.excluded, said.note
        yield (
            ExportedPair(whole.corpus.label(row), names[document], source, target, *work),
            metadata,
        )


def _unprintable(project: Project, characters: bytes) -> tuple[Notice, ...]:
    whole, pattern = project.text.whole, re.compile(characters)
    rows = {row for row, said in project.reviews.items() if pattern.search(said.note.encode())}
    columns = [whole.corpus.ids, *(field.values for field in whole.metadata)]
    for side in whole.corpus.sides:
        columns.append(side.original)
        if side.original is None and pattern.search(" ".join(side.forms).encode()):
            odd = np.array([bool(pattern.search(form.encode())) for form in side.forms])
            tokens = np.flatnonzero(odd[side.form_ids])
            rows.update(rows_holding(side.offsets, tokens).tolist())
    for texts in filter(None, columns):
        places = [found.start() for found in pattern.finditer(texts.utf8.data)]
        rows.update(rows_holding(texts.offsets, places).tolist())
    text = (
        f"The file cannot hold the control characters in {counted(len(rows), 'pair')}, "
        "so it has a sign such as ␛ or \ufffd for each."
    )
    return (Notice(text, tuple(sorted(rows))),) if rows else ()
