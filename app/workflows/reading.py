"""From files, or from pairs in memory, to documents and their segments."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.app.project.gold import Gold
from wordweft.app.project.inputs import Input, file_name
from wordweft.app.project.project import Project
from wordweft.app.project.runs import IMPORTED, Run
from wordweft.app.workflows.fitting import is_reversed, vocabularies
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.documents import documents_in
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.reading import Reading, preview_corpus, read_corpus, read_pairs
from wordweft.core.formats.registry import FORMATS
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError, Notice
from wordweft.core.text.resplitting import regrouped
from wordweft.core.text.segments import GIVEN, Segments
from wordweft.core.text.splitting import Regrouping, Splitting
from wordweft.core.text.text import Piece, Text
from wordweft.core.words.languages import language_in
from wordweft.core.work import Work, portion


class Read(NamedTuple):
    document: Document
    segments: Segments
    links: Links | None  # those that its files held


def read(
    paths: Sequence[Path],
    options: ReadOptions | None = None,
    threads: int | None = None,
    regroupings: tuple[Regrouping, ...] = (),
) -> Work[Project]:
    """A new project. Links that the files hold become its first run, or its gold."""
    options = options or ReadOptions()
    first, *others = groups = documents_in(paths, options)
    work = read_files(first, options, threads)
    reading, document = yield from portion(work, 0, 1 / len(groups))
    project = _project(reading, document, regroupings)
    if regroupings and not reading.tokenised:
        batch = yield from portion(regrouped(project.text.whole, project.text.splitting), 1, 1)
        project = replace(project, text=Text.of(batch, project.text.splitting))
    documents = [Read(project.documents[0], project.text.whole, reading.links)]
    for done, files in enumerate(others, 1):
        further = read_into(project, files, options, threads)
        documents.append(
            (yield from portion(further, done / len(groups), (done + 1) / len(groups)))
        )
        project = appended(project, documents[-1])
    if others:
        project = replace(project, text=Text.of(project.text.whole, project.text.splitting))
    return _with_their_links(project, documents)


def preview(paths: Sequence[Path], options: ReadOptions) -> Work[Project]:
    """Just the first pairs of the first document, to look at while the rest is read."""
    files = documents_in(paths, options)[0]
    reading = yield from preview_corpus(files, options)
    return _project(reading, _document(files, options, reading))


def from_pairs(
    pairs: Iterable[Sequence[str | Sequence[str]]], options: ReadOptions
) -> Work[Project]:
    reading = yield from read_pairs(pairs, options)
    return _project(reading, _document((), options, reading))


def read_files(
    files: Sequence[Path], options: ReadOptions, threads: int | None
) -> Work[tuple[Reading, Document]]:
    started = time.perf_counter()
    reading = yield from read_corpus(files, options, threads)
    seconds = time.perf_counter() - started
    return reading, replace(_document(files, options, reading), seconds=seconds)


def read_into(
    project: Project, files: Sequence[Path], options: ReadOptions, threads: int | None = None
) -> Work[Read]:
    """One more document: split as the project's text is, and with its sides the same way round."""
    text = project.text
    options = _split_like(text.splitting, options)
    reading, document = yield from read_files(files, options, threads)
    if _is_turned(reading.corpus, project, document.name):
        work = read_files(files, replace(options, swap=not options.swap), threads)
        reading, document = yield from portion(work, 1, 1)
        told = Notice(f"{document.name} has its languages the other way round, and was turned.")
        document = replace(document, notices=(*document.notices, told))
    number = 1 + max(other.number for other in project.documents)
    names = (document.name + f" ({n})" * (n > 1) for n in range(1, len(project.documents) + 2))
    name = next(n for n in names if all(other.name != n for other in project.documents))
    notices = tuple(
        replace(n, rows=tuple(r + text.next_id for r in n.rows)) for n in document.notices
    )
    given = reading.tokenised and (_comes_split(reading) or not text.splitting.tokenised)
    segments = _segments(reading, text.next_id, number, given)
    if reading.links is None:
        segments = yield from portion(regrouped(segments, text.splitting), 1, 1)
    return Read(
        replace(document, name=name, number=number, notices=notices), segments, reading.links
    )


def appended(project: Project, new: Read) -> Project:
    end = len(project.text)
    text = project.text.spliced(end, end, [Piece.of(new.segments)])
    return replace(project.with_text(text), documents=(*project.documents, new.document))


def _project(
    reading: Reading, document: Document, regroupings: tuple[Regrouping, ...] = ()
) -> Project:
    options, given = document.options, _comes_split(reading)
    rules = options.keep_case, options.word_characters, options.split_characters, options.lemmas
    splitting = Splitting(options.tokenised, *rules, reading.languages, regroupings)
    return Project(Text.of(_segments(reading, 0, 0, given), splitting), (document,))


def _comes_split(reading: Reading) -> bool:
    return FORMATS[reading.format].tokenised if reading.format else reading.tokenised


def _segments(reading: Reading, first_id: int, document: int, given: bool) -> Segments:
    segments = Segments.of_corpus(reading.corpus, first_id, document, GIVEN * given)
    return replace(segments, metadata=reading.metadata, layers=reading.layers)


def _document(files: Sequence[Path], options: ReadOptions, reading: Reading) -> Document:
    names, ids = tuple(path.name for path in files), options.ids and str(options.ids)
    return Document(
        " + ".join(names) or Document.name,
        files=names,
        options=replace(options, ids=ids and file_name(ids)),
        format=reading.format,
        tokenised=reading.tokenised,
        notices=reading.notices,
        encodings=reading.encodings,
        choices=reading.choices,
        inputs=tuple(map(Input.of, [*files, *map(Path, filter(None, [ids]))])),
    )


def _split_like(splitting: Splitting, options: ReadOptions) -> ReadOptions:
    own = {
        name: getattr(splitting, name)
        for name in ("keep_case", "word_characters", "split_characters", "lemmas")
    }
    if other := [name for name in own if getattr(options, name) not in (own[name], False, "")]:
        raise InputError(
            f"A project's documents are all split alike, and this one has another {other[0]}. "
            "Change the project's tokenising instead."
        )
    languages = options.languages or ",".join(splitting.languages)
    tokenised = options.tokenised or splitting.tokenised
    return replace(options, **own, tokenised=tokenised, languages=languages)


def _is_turned(corpus: Corpus, project: Project, name: str) -> bool:
    """By the languages that the sides are named for, or else by their words."""
    known = project.text.sample
    theirs, ours = ([language_in(side.name) for side in each.sides] for each in (corpus, known))
    if not all((*theirs, *ours)) or ours[0] == ours[1]:
        return is_reversed(vocabularies(corpus), known)
    if set(theirs) != set(ours):
        raise InputError(
            f"{name} is in {corpus.source.name} and {corpus.target.name}, but the corpus is in "
            f"{known.source.name} and {known.target.name}. Choose its languages (--source, "
            "--target), or open it as a corpus of its own."
        )
    return theirs != ours


def _with_their_links(project: Project, documents: list[Read]) -> Project:
    def joined(wanted: list[Read]) -> tuple[str, Links, tuple[Input, ...]]:
        parts = [
            each.links
            if each.links and any(each is w for w in wanted)
            else Links.none(len(each.segments))
            for each in documents
        ]
        names = " + ".join(each.document.files[-1] for each in wanted)
        inputs = tuple(file for each in wanted for file in each.document.inputs)
        return names, parts[0] if len(parts) == 1 else Links.joined(parts), inputs

    linked = [each for each in documents if each.links is not None]
    if by_people := [each for each in linked if each.document.format == "wpt"]:
        name, links, inputs = joined(by_people)
        rows = np.flatnonzero(links.lengths)
        project = project.with_gold(Gold(name, rows, links.take(rows), inputs))
    if by_a_tool := [each for each in linked if each.document.format != "wpt"]:
        name, links, inputs = joined(by_a_tool)
        run = Run.of(project.text, Alignment.given(links), IMPORTED + name)
        project = project.with_run(replace(run, inputs=inputs))
    return project
