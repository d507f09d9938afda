"""From files, or from pairs in memory, to documents and their segments."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from wordweft.app.project.gold import Gold
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.runs import IMPORTED, Run
from wordweft.app.workflows.document_reader import (
    DocumentReader,
    Read,
    as_first,
    best_named,
    renamed,
    splitting_of,
)
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.corpora.reading import (
    NoPairs,
    Reading,
    preview_corpus,
    read_pairs,
)
from wordweft.core.formats.documents.finding import DocumentFiles, find_documents
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.formats.registry import RUNNING_TEXT
from wordweft.core.links.links import Links
from wordweft.core.messages import Notice
from wordweft.core.text.splitting import Regrouping, Splitting
from wordweft.core.text.text import Piece, Text
from wordweft.core.work import Work, portion, waiting


def read(
    paths: Sequence[Path],
    options: ReadOptions | None = None,
    threads: int | None = None,
    regroupings: tuple[Regrouping, ...] = (),
) -> Work[Project]:
    """A new project. Links that the files hold become its first run, or its gold."""
    found, notices = yield from portion(find_documents(paths, options or ReadOptions()), 0, 0)
    return (yield from read_found(found, notices, threads, regroupings))


def read_found(
    found: Sequence[DocumentFiles],
    notices: list[Notice],
    threads: int | None,
    regroupings: tuple[Regrouping, ...] = (),
) -> Work[Project]:
    reader = DocumentReader(None, threads, regroupings)
    documents = yield from reader.read_all(found, notices)
    project = _project(documents, reader.splitting)
    if len(documents) > 1:
        whole = yield from waiting("Joining the documents", 1, lambda: project.text.whole)
        project = replace(project, text=Text.of(whole, reader.splitting))
    return _with_their_links(project, documents)


def preview(paths: Sequence[Path], options: ReadOptions) -> Work[Project]:
    """Just the first pairs of the first document, to look at while the rest is read.

    Running text has none yet: only the whole of it tells which sentences go together.
    """
    found, _ = yield from portion(find_documents(paths, options), 0, 0)
    for each in found[:-1]:
        with suppress(NoPairs):
            return (yield from _preview(each))
    return (yield from _preview(found[-1]))


def from_pairs(
    pairs: Iterable[Sequence[str | Sequence[str]]], options: ReadOptions
) -> Work[Project]:
    reading = yield from read_pairs(pairs, options)
    return _alone(DocumentFiles((), options), reading)


def appended(project: Project, *new: Read) -> Project:
    end = len(project.text)
    text = project.text.spliced(end, end, [Piece.of(each.segments) for each in new])
    documents = (*project.documents, *(each.document for each in new))
    return replace(project.with_text(text), documents=documents)


def _project(documents: list[Read], splitting: Splitting) -> Project:
    """Its sides go by the names of the first document that says which languages they are."""
    batches = [each.segments for each in documents]
    if len(batches) > 1:
        like = best_named([batch.corpus for batch in batches])
        names = like.source.name, like.target.name
        batches = [replace(batch, corpus=renamed(batch.corpus, *names)) for batch in batches]
    text = Text(tuple(map(Piece.of, batches)), splitting, int(batches[-1].ids.max(initial=-1)) + 1)
    return Project(text, tuple(each.document for each in documents))


def _preview(found: DocumentFiles) -> Work[Project]:
    if not found.options.documents:
        return _alone(found, (yield from preview_corpus(found.files, found.options)))
    facts = RUNNING_TEXT, (), found.options.tokenised, None, Choices(), False, ("", "")
    return _alone(found, Reading(Corpus.of([]), (), *facts))


def _alone(found: DocumentFiles, reading: Reading) -> Project:
    return _project([as_first(found, reading)], splitting_of(reading, found.options, ()))


def _with_their_links(project: Project, documents: list[Read]) -> Project:
    def joined(wanted: list[Read]) -> tuple[str, Links, tuple[Input, ...]]:
        own = {each.document.number: each.links for each in wanted}
        parts = [own.get(d.document.number) or Links.none(len(d.segments)) for d in documents]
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
