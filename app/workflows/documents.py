"""Add a document to a project, remove one, or replace one with its revised version."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, groupby, pairwise
from pathlib import Path

import numpy as np

from wordweft.app.project.documents import Document
from wordweft.app.project.gold import KeptGold
from wordweft.app.project.inputs import Input
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Flag, Problem, Review
from wordweft.app.project.runs import IMPORTED, Run
from wordweft.app.workflows.document_reader import PAIRING_SHARE, DocumentReader, Read
from wordweft.app.workflows.reading import appended
from wordweft.app.workflows.sentences import MarkedRows
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.annotations import CERTAIN, PAIRING, UNSURE
from wordweft.core.formats.documents.finding import DocumentFiles, find_documents
from wordweft.core.formats.options import ChoiceNeeded, ReadOptions
from wordweft.core.links.links import Links
from wordweft.core.messages import InputError, Notice, counted
from wordweft.core.text.departures import Departure
from wordweft.core.text.repairing import repaired
from wordweft.core.text.restoring import restored
from wordweft.core.text.revision import earlier_rows, pair_in, revised
from wordweft.core.text.segments import Segments
from wordweft.core.text.text import Piece, Text
from wordweft.core.work import Work, portion


def add(
    project: Project,
    paths: Sequence[Path],
    options: ReadOptions | None = None,
    threads: int | None = None,
) -> Work[Project]:
    """Of several, those that the project has already are passed over: a folder may have grown."""
    found, notices = yield from portion(find_documents(paths, _like(project, options)), 0, 0)
    there = {frozenset(i.content for i in old.inputs): old.name for old in project.documents}
    twins = [there.get(frozenset(Input.of(f).content or "?" for f in each.files)) for each in found]
    if any(twins) and not all(twins):
        found = [each for each, twin in zip(found, twins, strict=True) if not twin]
        known = counted(len(twins) - len(found), "document")
        notices.append(Notice(f"Passed over {known} that the project has already."))
    reader = DocumentReader(project, threads)
    documents = yield from reader.read_all(found, notices)
    for new in documents:
        _refuse_twin(project, new)
    for linked, some in groupby(documents, lambda new: new.links is not None):
        for run in ([new] for new in some) if linked else [list(some)]:
            project = _with_its_links(appended(project, *run), project, run[0])
    return project


def remove(project: Project, name: str) -> Project:
    """The user's work on its pairs is kept, and flagged."""
    document = find(project, name)
    if len(project.documents) == 1:
        raise InputError(f"{document.name} is the only document. Add another before removing it.")
    others = tuple(other for other in project.documents if other is not document)
    text = project.text.spliced(*rows_of(project, document), [])
    return replace(project.with_text(text), documents=others)


def replace_document(
    project: Project,
    name: str,
    paths: Sequence[Path],
    options: ReadOptions | None = None,
    threads: int | None = None,
) -> Work[Project]:
    """A pair that is unchanged, or only mended, stays the same segment, with all its work.

    The user's own changes to the text stand wherever the file is as it was.
    """
    old, options = find(project, name), _like(project, options)
    (found, *others), _ = yield from portion(find_documents(paths, options), 0, 0)
    if others:
        raise InputError(f"Give one document in place of {old.name}, not {len(others) + 1}.")
    start, stop = rows_of(project, old)
    before = project.text.take(np.arange(start, stop))
    new = yield from portion(_revision(project, old, found, threads), 0, 0.6)
    paired, departures = yield from portion(
        _paired_as_before(project, old, before, new.segments), 0.6, 0.6
    )
    work = revised(before, paired, departures, project.text.splitting)
    segments, read_ids, standing, mended, overruled = yield from portion(work, 0.6, 1)
    segments = replace(segments, documents=np.full(len(segments), old.number, np.int32))
    reviews = project.edits.reviews
    remarked = [id for id in mended if id in reviews and (reviews[id].note or reviews[id].excluded)]
    project = _flagging(_flagging(project, remarked, "revised"), overruled, "overruled")
    ids = dict(zip(paired.ids.tolist(), read_ids.tolist(), strict=True))
    notices = tuple(
        replace(n, rows=tuple(ids[id] for id in n.rows if id in ids)) for n in new.document.notices
    )
    same_files = new.document.files == old.files
    document = replace(
        new.document,
        name=old.name if same_files else new.document.name,
        number=old.number,
        notices=notices,
        departures=standing,
    )
    documents = tuple(document if each is old else each for each in project.documents)
    text = project.text.spliced(start, stop, [Piece.of(segments)])
    text = replace(text, next_id=max(text.next_id, int(paired.ids.max()) + 1))
    return replace(project.with_text(text), documents=documents)


def find(project: Project, name: str) -> Document:
    """By its name, one of its files' names, or its place from 1."""
    for fits in (
        lambda _, document: document.name == name,
        lambda _, document: name.casefold() in map(str.casefold, document.files),
        lambda place, _: str(place) == name,
    ):
        found = [each for place, each in enumerate(project.documents, 1) if fits(place, each)]
        if len(found) == 1:
            return found[0]
    there = ", ".join(document.name for document in project.documents[:20])
    raise InputError(f"No single document is called {name!r}. The documents are: {there}.")


def rows_of(project: Project, document: Document) -> tuple[int, int]:
    """Its first row, and the row after its last."""
    earlier = project.documents[: project.documents.index(document)]
    start = int(np.isin(project.text.documents, [each.number for each in earlier]).sum())
    return start, start + int((project.text.documents == document.number).sum())


def _like(project: Project, options: ReadOptions | None) -> ReadOptions:
    """A text in one language takes more of it."""
    options = options or ReadOptions()
    return replace(options, one_sided=True) if project.is_one_sided else options


def _flagging(project: Project, ids: list[int], problem: Problem) -> Project:
    """With what those pairs read now, before it changes."""
    edits = project.edits
    for id, row in zip(ids, project.text.rows_of(ids).tolist(), strict=True):
        wording, review = project.text.wording(row), project.review(row)
        flags = (*review.flags, Flag(problem, wording[0].text, wording[1].text))
        review = replace(review, flags=flags).anchored(wording, int(project.text.editions[row]))
        edits = edits.with_review(id, review)
    return replace(project, edits=edits)


def _revision(
    project: Project, old: Document, found: DocumentFiles, threads: int | None
) -> Work[Read]:
    """Unless others are chosen now, the columns or languages are those of its earlier version.

    Files of the same names are running text if they were before.
    """
    reader = DocumentReader(project, threads)
    if old.options.documents and tuple(path.name for path in found.files) == old.files:
        per_line = found.options.sentence_per_line or (
            old.options.sentence_per_line and not found.options.documents
        )
        options = replace(found.options, documents=True, sentence_per_line=per_line)
        found = found._replace(options=options)

    def read(found: DocumentFiles) -> Work[Read]:
        share = PAIRING_SHARE * found.options.documents
        (found,) = yield from portion(reader.pair([found]), 0, share)
        return (yield from portion(reader.read(found), share, 1))

    with suppress(ChoiceNeeded):
        return (yield from read(found._replace(options=found.options.choosing(old.options))))
    return (yield from read(found))


def _paired_as_before(
    project: Project, old: Document, before: Segments, new: Segments
) -> Work[tuple[Segments, Sequence[Departure]]]:
    """Read again, running text may be paired otherwise just where the user has worked on it."""
    worked = [*project.edits.reviews, *project.team.ids]
    held = np.isin(before.ids, worked) | (before.confidences == CERTAIN)
    mended = np.isin(before.ids, [id for each in old.departures for id in each.ids])
    held |= mended & np.isnan(before.confidences)
    if np.isnan(new.confidences).any() or not (held.any() or old.departures):
        return new, old.departures
    cuts, needed = yield from restored(before, new, old.departures, held)
    said = dict(zip(pairwise(new.cuts()), dict(new.metadata)[PAIRING], strict=True))
    values = [said.get(bead, UNSURE) for bead in pairwise(cuts)]
    text = Text.of(new, project.text.splitting)
    rows = MarkedRows(text, range(len(text)))
    new, _ = yield from repaired(new, rows, cuts, values, count(text.next_id), text.splitting)
    return new, [d if row is None else d._replace(read=(pair_in(new, row),)) for d, row in needed]


def _refuse_twin(project: Project, new: Read) -> None:
    """Added again, a document would count twice in every figure."""
    for old in project.documents:
        copy = any(
            i.content == o.content != "" for i in new.document.inputs for o in old.inputs[:1]
        )
        if copy or old.files == new.document.files:
            before = project.text.take(np.arange(*rows_of(project, old)))
            if 2 * (earlier_rows(before, new.segments) >= 0).sum() > min(
                len(before), len(new.segments)
            ):
                raise InputError(
                    f"Most pairs of {' + '.join(new.document.files)} are in the project already, "
                    f"as {old.name}. If this is its revised version, replace that document "
                    "(--replace)."
                )


def _with_its_links(project: Project, before: Project, new: Read) -> Project:
    """People's links join the gold, and another tool's the imported links on view."""
    if new.links is None:
        return project
    rows = np.arange(len(before.text), len(project.text))
    if new.document.format == "wpt":
        gold = project.kept_gold or KeptGold(
            new.document.files[-1], project.text.take(rows[:0]), Links.none(0)
        )
        reviews = {
            int(new.segments.ids[row]): Review.of_links(new.links[row], new.segments.wording(row))
            for row in np.flatnonzero(new.links.lengths).tolist()
        }
        return replace(project, kept_gold=gold.with_reviews(reviews))
    if (run := before.run) is None or not run.origin.startswith(IMPORTED):
        whole = Links.joined([Links.none(len(before.text)), new.links])
        added = Run.of(project.text, Alignment.given(whole), IMPORTED + new.document.name)
        return project.with_run(added).with_run(run) if run else project.with_run(added)
    return project.renewing(run.with_given_links(project.text, rows, new.links))
