"""A corpus, what was computed from it, and what the user has said of it.

A project is a frozen value, and every change makes a new one that shares the old one's arrays.
So a worker reads a project that cannot change under it, and saving writes only what is new.
"""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from wordweft.app.project.documents import Origin
from wordweft.app.project.edits import ClassEdits, Edits, Review
from wordweft.app.project.inputs import Input, file_name
from wordweft.app.project.runs import IMPORTED, Grouping, Guidance, Run
from wordweft.core.arrays import Longs, Mask, freeze
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.files.limits import LINK_POSITION
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.links.links import Link, Links
from wordweft.core.messages import InputError, counted

BROUGHT = "gold", "a dictionary", "imported links", "imported classes"


class Piece(NamedTuple):
    """Of the user's work."""

    kind: str
    which: Hashable


@dataclass(frozen=True, eq=False)
class Gold:
    """Links that people made, for some of the pairs. They are scored against, never trained on."""

    name: str
    rows: Longs
    links: Links
    inputs: tuple[Input, ...] = ()


@dataclass(frozen=True, eq=False)
class Project:
    corpus: Corpus
    origin: Origin = field(default_factory=Origin)
    runs: tuple[Run, ...] = ()
    edits: Edits = field(default_factory=Edits)
    gold: Gold | None = None
    dictionary: tuple[tuple[str, str], ...] = ()
    run_key: str = ""  # the run and the grouping on view; by default the latest
    grouping_key: str = ""
    dictionary_inputs: tuple[Input, ...] = ()
    # Of the files that it, or a project that it was made from, was opened from or saved to.
    revisions: set[str] = field(default_factory=set, compare=False)

    def __post_init__(self) -> None:
        """Kernels trust that a link lies inside its pair."""
        reviews, sides = self.edits.reviews, self.corpus.sides
        for row in (min(reviews), max(reviews)) if reviews else ():
            self.require_row(row)
        rows = np.fromiter(reviews, np.int64, len(reviews))
        room = np.stack([side.lengths[rows] for side in sides], axis=1).clip(max=LINK_POSITION)
        extents = np.array([review.extent for review in reviews.values()]).reshape(-1, 2)
        for place in np.flatnonzero((extents > room).any(axis=1))[:1]:
            raise InputError(
                f"A link points outside row {rows[place]}, which has {room[place, 0]} source and "
                f"{room[place, 1]} target tokens. Positions count from 0."
            )

    def __repr__(self) -> str:
        sizes = counted(len(self.corpus), "pair"), counted(len(self.runs), "run")
        return f"<Project {self.title}: {', '.join(sizes)}>"

    @property
    def title(self) -> str:
        return " + ".join(map(file_name, self.origin.files)) or "Untitled"

    @property
    def stem(self) -> str:
        """What the names of files made from it begin with."""
        first = file_name(self.origin.files[0]) if self.origin.files else ""
        return first.partition(".")[0] or "project"

    @property
    def run(self) -> Run | None:
        chosen = [run for run in self.runs if run.key == self.run_key] or self.runs
        return chosen[-1] if chosen else None

    @property
    def grouping(self) -> Grouping | None:
        groupings = self.run.groupings if self.run else ()
        chosen = [g for g in groupings if g.key == self.grouping_key] or groupings
        return chosen[-1] if chosen else None

    def require_row(self, row: int) -> int:
        if not isinstance(row, int | np.integer) or not 0 <= row < len(self.corpus):
            raise InputError(f"There is no row {row!r}: they run from 0 to {len(self.corpus) - 1}.")
        return int(row)

    def require_run(self) -> Run:
        if self.run is None:
            raise InputError("This project has no links yet. Align it first.")
        return self.run

    def find_run(self, name: str) -> Run:
        """By the user's name for it, or its number."""
        for run in self.runs:
            if name.casefold() in (run.name.casefold(), str(run.number)):
                return run
        there = "; ".join(f"{run.number} ({run.name or run.description})" for run in self.runs)
        raise InputError(f"This project has no run {name!r}. Its runs are: {there or 'none'}.")

    def require_grouping(self) -> Grouping:
        if self.grouping is None:
            raise InputError("This project has no word classes yet. Cluster it first.")
        return self.grouping

    @cached_property
    def links(self) -> Links:
        """The current run's links with the user's corrections: what is exported."""
        return self.require_run().alignment.links.replaced(self._corrected)

    @cached_property
    def counted(self) -> Mask:
        """The pairs behind every count, share and class: those aligned and not excluded."""
        pairs = self.require_run().aligned(self.corpus).copy()
        for row, links in self._corrected.items():
            pairs[row] |= bool(links) and self.edits.review(row).checked  # aligned by the user
        pairs[self.excluded_rows()] = False
        return freeze(pairs)

    @cached_property
    def counted_links(self) -> CountedLinks:
        """The links of those pairs, without copying every link after each correction."""
        return CountedLinks(self.require_run().alignment.links, self.counted, self._corrected)

    @cached_property
    def left_out(self) -> str:
        """How many pairs do not count and why, in a sentence; nothing if all do."""
        others, excluded = ~self.counted, self.excluded_rows()
        if not (total := int(others.sum())):
            return ""
        others[excluded] = False
        reasons = {
            "excluded": len(excluded),
            "with an empty side": (others & ~self.corpus.two_sided).sum(),
            "not aligned": (others & self.corpus.two_sided).sum(),
        }
        told = ", ".join(f"{number:,} {why}" for why, number in reasons.items() if number)
        return f"Left out: {total:,} of {counted(len(others), 'pair')} ({told})."

    def link_state(self) -> object:
        """Equal for two projects if their links are, and what counts. A note changes nothing."""
        said = {
            row: (review.corrections, review.approved, review.excluded)
            for row, review in self.edits.reviews.items()
            if review.sets_links or review.excluded
        }
        return self.require_run().alignment, said

    def basis(self, monolingual: bool) -> str:
        """A digest of what classes are made from in this run: its pairs and their links."""
        digest = hashlib.blake2b(np.packbits(self.counted).data, digest_size=8)
        if not monolingual:
            digest.update(self._links_digest)
        return digest.hexdigest()

    def outdates(self, grouping: Grouping) -> bool:
        """Whether a grouping of the run on view is known to be made from other links or pairs."""
        return grouping.basis not in ("", self.basis(grouping.clustering.settings.monolingual))

    @cached_property
    def _corrected(self) -> dict[int, list[Link]]:
        reviews = self.edits.reviews
        return {row: self.links_in(row) for row in sorted(reviews) if reviews[row].sets_links}

    @cached_property
    def _links_digest(self) -> bytes:
        changed = [
            (row, cells)
            for row, links in self._corrected.items()
            if (cells := [link[:2] for link in links]) != [m[:2] for m in self.model_links_in(row)]
            and self.counted[row]
        ]
        return np.packbits(self.require_run().alignment.chosen).tobytes() + repr(changed).encode()

    def links_in(self, row: int) -> list[Link]:
        return self.edits.review(row).over(self.model_links_in(row))

    def model_links_in(self, row: int) -> list[Link]:
        return self.run.alignment.links_in(row) if self.run else []

    def checked_pairs(self) -> Gold:
        rows = sorted(row for row, review in self.edits.reviews.items() if review.checked)
        links = Links.of(self.edits.reviews[row].over([]) for row in rows)
        return Gold("Checked pairs", np.array(rows, np.int64), links)

    def excluded_rows(self) -> Longs:
        rows = [row for row, review in self.edits.reviews.items() if review.excluded]
        return np.array(sorted(rows), np.int64)

    def guidance(self) -> Guidance:
        checked = self.checked_pairs()
        return Guidance(self.dictionary, checked.rows, checked.links, self.excluded_rows())

    def class_edits(self, grouping: Grouping) -> ClassEdits:
        return self.edits.classes.get(grouping.key, grouping.inherited)

    def carried_class_edits(self) -> ClassEdits:
        """What the next clustering inherits: from the one that was last on view."""
        every = (grouping for run in self.runs for grouping in run.groupings)
        previous = self.grouping or next((g for g in every if g.key == self.grouping_key), None)
        return self.class_edits(previous).carried_over() if previous else ClassEdits()

    def work(self) -> dict[Piece, tuple[Input, ...]]:
        """All that came from the user, each piece with the files that it was read from."""
        gold, dictionary, links, classes = BROUGHT
        pieces: dict[Piece, tuple[Input, ...]] = {
            Piece("corrections or notes", row): () for row in self.edits.reviews
        }
        if self.gold:
            pieces[Piece(gold, (self.gold.name, len(self.gold.links.source)))] = self.gold.inputs
        if self.dictionary:
            pieces[Piece(dictionary, self.dictionary)] = self.dictionary_inputs
        for run in self.runs:
            if run.name:
                pieces[Piece("names of runs", run.key)] = ()
            if run.origin.startswith(IMPORTED):
                pieces[Piece(links, run.key)] = run.inputs
            for grouping in run.groupings:
                if self.class_edits(grouping) != ClassEdits():
                    pieces[Piece("class names or pins", grouping.key)] = ()
                if grouping.origin:
                    pieces[Piece(classes, grouping.key)] = grouping.inputs
        return pieces

    @property
    def holds_work(self) -> bool:
        """Whether anything here came from the user, and so could not be computed again."""
        return bool(self.work())

    @property
    def inputs(self) -> list[Input]:
        """Every file that was read, none of which may be written over."""
        groupings = (grouping for run in self.runs for grouping in run.groupings)
        holders = self.origin.without_folders, self.gold, *self.runs, *groupings
        return [*self.dictionary_inputs, *(i for each in holders if each for i in each.inputs)]

    @property
    def seconds(self) -> float:
        """How long its results took to compute."""
        clustering = sum(g.clustering.seconds for run in self.runs for g in run.groupings)
        return clustering + sum(run.seconds for run in self.runs)

    def with_review(self, row: int, review: Review) -> Self:
        return replace(self, edits=self.edits.with_review(row, review))

    def with_run(self, run: Run) -> Self:
        """With `run` on view: in place of the one with its key, or else added."""
        if any(other.key == run.key for other in self.runs):
            runs = tuple(run if other.key == run.key else other for other in self.runs)
        else:
            number = 1 + max((other.number for other in self.runs), default=0)
            runs = (*self.runs, replace(run, number=number))
        last_viewed = self.grouping.key if self.grouping else self.grouping_key
        return replace(self, runs=runs, run_key=run.key, grouping_key=last_viewed)

    def with_dictionary(self, entries: tuple[tuple[str, str], ...], path: Path) -> Self:
        return replace(self, dictionary=entries, dictionary_inputs=(Input.of(path),))

    def without_run(self, key: str) -> Self:
        return replace(self, runs=tuple(run for run in self.runs if run.key != key))

    def with_grouping(self, run_key: str, grouping: Grouping) -> Self:
        """With `grouping` added to that run, and on view."""
        run = next(run for run in self.runs if run.key == run_key)
        project = self.with_run(replace(run, groupings=(*run.groupings, grouping)))
        return replace(project, grouping_key=grouping.key)
