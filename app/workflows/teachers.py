"""What aligning takes from another project, read without holding its text or its links whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordweft.app.project.project import Project
from wordweft.app.project.runs import Run
from wordweft.app.storage.contents import peek
from wordweft.app.storage.deferring import stretch_of, whole
from wordweft.app.workflows.fitting import words_of
from wordweft.core.align.alignment import Alignment, GrowingAlignment
from wordweft.core.align.known_pairs import KnownPairs, form_codes, side_prints
from wordweft.core.align.model import Model
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import SIDES, Corpus, Side, SideName
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.formats.options import ReadOptions
from wordweft.core.hashing import Hashes, combined, row_hashes
from wordweft.core.links.links import Links
from wordweft.core.links.symmetrise import symmetrise
from wordweft.core.messages import InputError, Notice
from wordweft.core.ragged import Ragged, Selection, selections
from wordweft.core.text.segments import Segments
from wordweft.core.text.splitting import Splitting
from wordweft.core.text.text import Text
from wordweft.core.words.identity import WordIds
from wordweft.core.work import Progress, Work, finish, in_order

STAGE = "Finding the known pairs"
STRETCH = 1 << 20  # tokens or cells


class Stretch(NamedTuple):
    """Rows that lie near each other, and so are read at once."""

    rows: Longs
    span: slice  # of the items from the first row to the last
    offsets: Longs  # of all the rows in it


class Preferences(NamedTuple):
    """How a project reads and aligns, which new text follows."""

    options: ReadOptions  # whether new text is split already is not among them
    splitting: Splitting
    settings: AlignSettings
    evidence: tuple[Evidence, ...]

    @classmethod
    def of(cls, project: Project | Path) -> "Preferences":
        with consulting(project) as teacher:
            splitting, settings = whole(teacher.text.splitting), teacher.require_run().settings
            options = replace(teacher.reading_options, tokenised=False, lemmas=splitting.lemmas)
            return cls(options, splitting, settings, whole(teacher.evidence))


@contextmanager
def consulting(project: Project | Path) -> Iterator[Project]:
    """A project's file is read only as far as it is used, and only within the block."""
    if isinstance(project, Project):
        yield project
        return
    with peek(project) as teacher:
        yield with_a_model(teacher, project.name)


def with_a_model(project: Project, name: str) -> Project:
    """With a run that has one on view."""
    trained = [run for run in project.runs if run.model is not None]
    if not trained:
        raise InputError(f"{name} holds no trained model. Align it first, and save it.")
    return project if project.run in trained else project.with_run(trained[-1])


def model_of(run: Run) -> Model:
    if run.model is None:
        raise InputError("These links were made by another tool, so there is no model to use.")
    return whole(run.model)


def outline_of(teacher: Project) -> Project:
    """Its words and how they were split, with no pair."""
    rows = np.zeros(0, np.int32), np.zeros(1, np.int64)
    source, target = (
        Side(side.name, (), *rows, side.words, rows[0], side.counts)
        for side in words_of(teacher).sides
    )
    batch = Segments.of_corpus(Corpus(source, target))
    return Project(Text.of(batch, whole(teacher.text.splitting)))


def differences(doubts: list[str]) -> list[Notice]:
    text = f"The two corpora differ, so the links may be poor: {'; '.join(doubts)}."
    return [Notice(text)] * bool(doubts)


def known_pairs(
    teacher: Project, settings: AlignSettings, among: Corpus | None = None, confidences: bool = True
) -> Work[KnownPairs]:
    """Those of the run on view, with their sides as its model has them.

    Just those that are `among` some pairs; or else all of them, with only their links.
    """
    text, view = teacher.text, teacher.own_links
    names = SIDES[:: -1 if view.turned else 1]
    source, target = (text.sample.side(name).id_of for name in names)
    rows = np.flatnonzero(~np.isnan(view.pair_scores))
    if among is not None:
        for name, new in zip(names, among.sides, strict=True):
            rows = rows[np.isin(text.lengths(name)[rows], new.lengths, kind="table")]
    prints = list[Hashes]()
    for side, name, words in zip(SIDES, names, (source, target), strict=True):
        prints.append((yield from _prints(text, name, words, rows)))
        if among is not None:
            kept = np.isin(prints[-1], side_prints(among.side(side), words))
            rows, prints = rows[kept], [each[kept] for each in prints]
    firsts = np.sort(np.unique(both := combined(*prints), return_index=True)[1])
    rows, both = rows[firsts], both[firsts]

    parts = {0: Selection(rows, np.arange(len(rows)))}
    if view.part is not None and view.rows is not None:  # the text was edited
        parts = selections(view.part[rows], view.rows[rows].astype(np.int64))
    made = {number: view.parts[number].alignment for number in parts if len(rows)}
    found, order = GrowingAlignment(settings, confidences), [rows[:0]]
    for number, alignment in made.items():
        own, places = parts[number]
        order.append(places[ascending := np.argsort(own, kind="stable")])
        for stretch in _stretches(alignment.candidates.offsets, own[ascending]):
            yield Progress(STAGE, 0)
            found.add(_recalled(alignment, stretch, settings, among is None))
    return KnownPairs.of((source, target), both[np.concatenate(order)], found.whole())


def _prints(text: Text, name: SideName, words: WordIds, rows: Longs) -> Work[Hashes]:
    """Of one side of those rows, which ascend."""
    prints, codes, first = [np.zeros(0, np.uint64)], {}, 0
    for batch, start, stop in text.pieces:
        ends = np.searchsorted(rows, [first, first + stop - start])
        own, first = rows[ends[0] : ends[1]] - first + start, first + stop - start
        side = batch.corpus.side(name)
        if not len(own):
            continue
        if batch not in codes:
            codes[batch] = form_codes(side, words)
        hashed = partial(_hashed, side, codes[batch])
        for some in in_order(hashed, _stretches(side.offsets, own)):
            prints.append(some)
            yield Progress(STAGE, 0)
    return np.concatenate(prints)


def _hashed(side: Side, codes: Hashes, stretch: Stretch) -> Hashes:
    rows, span, offsets = stretch
    tokens = Ragged(stretch_of(side, "form_ids", span), offsets)
    if 4 * len(rows) > len(offsets):  # to hash every row is then quicker than to pick
        return row_hashes(codes, *tokens)[rows - rows[0]]
    return row_hashes(codes, *tokens.take(rows - rows[0]))


def _recalled(
    alignment: Alignment, stretch: Stretch, settings: AlignSettings, just_links: bool
) -> Alignment:
    """The stretch's rows, with their links chosen anew."""
    rows, span, offsets = stretch
    names = "source", "target", "confidence", "flags"
    source, target, confidence, flags = (stretch_of(alignment.candidates, n, span) for n in names)
    cells = Links(source, target, confidence, flags, offsets)
    wanted = np.zeros(len(cells), np.bool_)
    wanted[rows - rows[0]] = True
    kept = np.repeat(wanted, cells.lengths)
    chosen = finish(symmetrise(cells, settings.method, settings.threshold))
    kept = kept & chosen if just_links else kept
    cells = cells.where(kept)
    cells = replace(cells, offsets=cells.offsets[np.append(wanted, True)])
    lifts = None if alignment.log_lifts is None else alignment.log_lifts[rows]
    return Alignment(settings, cells, chosen[kept], alignment.pair_scores[rows], log_lifts=lifts)


def _stretches(offsets: Longs, rows: Longs) -> Iterator[Stretch]:
    """Where few rows are wanted, a stretch seldom needs more than one chunk of the file."""
    size = STRETCH * (3 if 4 * len(rows) > len(offsets) else 1)
    starts = np.flatnonzero(np.diff(offsets[rows] // size, prepend=-1))
    for some in np.split(rows, starts)[1:]:
        bounds = offsets[some[0] : some[-1] + 2]
        yield Stretch(some, slice(int(bounds[0]), int(bounds[-1])), bounds - bounds[0])
