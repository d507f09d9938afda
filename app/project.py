"""A corpus, what was computed from it, and what the user has said of it.

A project is a frozen value, and every change makes a new one that shares the old one's arrays.
So a worker reads a project that cannot change under it, and saving writes only what is new.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from wordweft.app.edits import ClassEdits, Edits
from wordweft.app.runs import Grouping, Guidance, Run
from wordweft.core.align.links import Link, Links
from wordweft.core.arrays import Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.formats.options import Choices, ReadOptions
from wordweft.core.lexicon.corrected import CorrectedLinks
from wordweft.core.messages import InputError, Notice, counted


@dataclass(frozen=True)
class Origin:
    """How the corpus was read. The project does not need these files again."""

    files: tuple[str, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    format: str = ""
    tokenised: bool = True
    notices: tuple[Notice, ...] = ()
    seconds: float = 0.0
    encodings: tuple[str, ...] = ()
    choices: Choices = field(default_factory=Choices)

    @property
    def splitting(self) -> ReadOptions:
        """Options that split and fold other text as this corpus was."""
        return ReadOptions(
            tokenised=self.tokenised,
            keep_case=self.options.keep_case,
            word_characters=self.options.word_characters,
            split_characters=self.options.split_characters,
        )

    @property
    def paths(self) -> list[Path]:
        """Every file that was read, none of which may be written over."""
        return [Path(name) for name in (*self.files, self.options.ids) if name]


@dataclass(frozen=True, eq=False)
class Gold:
    """Links that people made, for some of the pairs. They are scored against, never trained on."""

    name: str
    rows: Longs
    links: Links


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

    def __repr__(self) -> str:
        sizes = counted(len(self.corpus), "pair"), counted(len(self.runs), "run")
        return f"<Project {self.title}: {', '.join(sizes)}>"

    @property
    def title(self) -> str:
        return " + ".join(Path(file).name for file in self.origin.files) or "Untitled"

    @property
    def stem(self) -> str:
        """What the names of files made from it begin with."""
        first = Path(self.origin.files[0]).name if self.origin.files else ""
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
        """The current run's links with the user's corrections: what is exported and counted."""
        corrected = self.corrected_links()
        return corrected.links.replaced(corrected.corrections)

    def corrected_links(self) -> CorrectedLinks:
        """What `links` holds, without copying every link after each correction."""
        rows = [row for row, review in self.edits.reviews.items() if review.sets_links]
        return CorrectedLinks(
            self.require_run().alignment.links, {r: self.links_in(r) for r in rows}
        )

    def link_state(self) -> object:
        """Equal for two projects if their links are. A note changes nothing."""
        reviews = self.edits.reviews.items()
        corrected = {row: (r.corrections, r.approved) for row, r in reviews if r.sets_links}
        return self.require_run().alignment, corrected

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

    @property
    def holds_work(self) -> bool:
        """Whether anything here came from the user, and so could not be computed again."""
        class_edits = [self.class_edits(g) for run in self.runs for g in run.groupings]
        named_run = any(run.name for run in self.runs)
        return bool(self.edits.reviews) or named_run or any(e != ClassEdits() for e in class_edits)

    @property
    def seconds(self) -> float:
        """How long its results took to compute."""
        clustering = sum(g.clustering.seconds for run in self.runs for g in run.groupings)
        return clustering + sum(run.seconds for run in self.runs)

    def with_run(self, run: Run) -> Self:
        """With `run` on view: in place of the one with its key, or else added."""
        if any(other.key == run.key for other in self.runs):
            runs = tuple(run if other.key == run.key else other for other in self.runs)
        else:
            number = 1 + max((other.number for other in self.runs), default=0)
            runs = (*self.runs, replace(run, number=number))
        last_viewed = self.grouping.key if self.grouping else self.grouping_key
        return replace(self, runs=runs, run_key=run.key, grouping_key=last_viewed)

    def without_run(self, key: str) -> Self:
        return replace(self, runs=tuple(run for run in self.runs if run.key != key))

    def with_grouping(self, run_key: str, grouping: Grouping) -> Self:
        """With `grouping` added to that run, and on view."""
        run = next(run for run in self.runs if run.key == run_key)
        project = self.with_run(replace(run, groupings=(*run.groupings, grouping)))
        return replace(project, grouping_key=grouping.key)
