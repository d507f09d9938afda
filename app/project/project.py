"""A text, what was computed from it, and what the user has said of it.

A project is a frozen value, and every change makes a new one that shares the old one's arrays.
So a worker reads a project that cannot change under it, and saving writes only what is new.
Its fields know segments by their lasting ids. Its properties lay them over the present rows.
"""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from wordweft.app.project import remarks
from wordweft.app.project.alignments import LinkView
from wordweft.app.project.carrying import laid_over
from wordweft.app.project.comparing import KeptComparison
from wordweft.app.project.documents import Document
from wordweft.app.project.edits import ClassEdits, Edits
from wordweft.app.project.gold import Gold, KeptGold
from wordweft.app.project.inputs import Input
from wordweft.app.project.reviews import Review
from wordweft.app.project.runs import Guidance, KeptClustering, Run
from wordweft.app.project.subcorpus import Subcorpus, fields_of, labelling, varies
from wordweft.app.project.team import Team
from wordweft.core.arrays import Longs, Mask, freeze
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.encoder.models import digest_of
from wordweft.core.formats.options import ReadOptions
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.edits import LexiconEdits
from wordweft.core.links.agreement import differing
from wordweft.core.links.links import ChosenLinks, Link, Links
from wordweft.core.messages import InputError, Notice, counted, first_of
from wordweft.core.text.beads import Stretch
from wordweft.core.text.labels import Labelling
from wordweft.core.text.segments import Segments
from wordweft.core.text.splitting import Regrouping, Splitting
from wordweft.core.text.text import Text


@dataclass(frozen=True, eq=False)
class Project:
    text: Text
    documents: tuple[Document, ...] = (Document(),)
    runs: tuple[Run, ...] = ()
    edits: Edits = field(default_factory=Edits)
    kept_gold: KeptGold | None = None
    dictionary: tuple[tuple[str, str], ...] = ()
    run_key: str = ""  # the run and the clustering on view; by default the latest
    grouping_key: str = ""
    dictionary_inputs: tuple[Input, ...] = ()
    dismissed_joins: tuple[Regrouping, ...] = ()  # not to be suggested again
    word_list_inputs: tuple[Input, ...] = ()
    evidence: tuple[Evidence, ...] = ()  # the latest of each encoder, which outlasts its run
    comparison: KeptComparison | None = None  # the latest, of the clustering methods
    team: Team = field(default_factory=Team)
    lexicon_edits: LexiconEdits = field(default_factory=LexiconEdits)
    glossary_inputs: tuple[Input, ...] = ()
    subcorpus: Subcorpus = field(default_factory=Subcorpus)  # the pairs on view; never saved
    # Of the files that it, or a project that it was made from, was opened from or saved to.
    revisions: set[str] = field(default_factory=set, compare=False)

    @classmethod
    def of(cls, corpus: Corpus, document: Document | None = None) -> Self:
        """Of a corpus that is split into tokens."""
        text = Text.of(Segments.of_corpus(corpus), Splitting(tokenised=True, icu_chinese=False))
        return cls(text, (document or Document(),))

    def __repr__(self) -> str:
        sizes = counted(len(self.text), "pair"), counted(len(self.runs), "run")
        return f"<Project {self.title}: {', '.join(sizes)}>"

    # The text

    @property
    def corpus(self) -> Corpus:
        """The flat arrays. After an edit they are gathered anew, which takes a while if large."""
        return self.text.whole.corpus

    @property
    def title(self) -> str:
        return first_of([document.name for document in self.documents], 1)

    @cached_property
    def is_one_sided(self) -> bool:
        """Whether it is a text in one language, with no translation."""
        batches = {piece.batch for piece in self.text.pieces}
        return not all(any(batch.corpus.side(name).words for batch in batches) for name in SIDES)

    @property
    def stem(self) -> str:
        """What the names of files made from it begin with."""
        return next(iter(self.documents[0].files), "").partition(".")[0] or "project"

    @property
    def reading_options(self) -> ReadOptions:
        """Options that split and fold other text as this one is."""
        now = self.text.splitting
        return ReadOptions(
            tokenised=now.tokenised or all(document.tokenised for document in self.documents),
            keep_case=now.keep_case,
            word_characters=now.word_characters,
            split_characters=now.split_characters,
            languages=",".join(now.languages) if any(now.languages) else None,
            icu_chinese=now.icu_chinese,
            morphemes=now.morphemes,
        )

    def notices_of(self, made: Document | Run) -> list[Notice]:
        """What reading or aligning had to tell, with the rows that those pairs have now."""
        return remarks.notices_of(self.text, made)

    def reading_notices(self, documents: Iterable[Document] | None = None) -> list[Notice]:
        """Of several documents, each notice says which it is about."""
        documents = self.documents if documents is None else documents
        return remarks.reading_notices(self.text, documents, named=len(self.documents) > 1)

    # The pairs on view

    @property
    def fields(self) -> list[str]:
        """What they can be chosen or grouped by."""
        return fields_of(self.text, self.documents)

    @cached_property
    def varied_fields(self) -> list[str]:
        return [name for name in self.fields if varies(self.text, name)]

    def labelling(self, field: str) -> Labelling:
        return labelling(self.text, self.documents, field)

    def narrowed(self, subcorpus: Subcorpus) -> Self:
        return self if subcorpus == self.subcorpus else replace(self, subcorpus=subcorpus)

    @property
    def widened(self) -> Self:
        """With every pair on view."""
        return self.narrowed(Subcorpus())

    @cached_property
    def in_view(self) -> Mask:
        """The pairs of the sub-corpus."""
        return freeze(self.subcorpus.pairs(self.text, self.documents))

    @property
    def narrowing(self) -> str:
        """Which pairs are on view, in a sentence; nothing if all are."""
        return remarks.narrowing(self.subcorpus, self.in_view) if self.subcorpus else ""

    # The runs

    @property
    def run(self) -> Run | None:
        chosen = [run for run in self.runs if run.key == self.run_key] or self.runs
        return chosen[-1] if chosen else None

    @property
    def grouping(self) -> KeptClustering | None:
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

    def require_grouping(self) -> KeptClustering:
        if self.grouping is None:
            raise InputError("This project has no word classes yet. Cluster it first.")
        return self.grouping

    @property
    def own_links(self) -> LinkView:
        """Those of the run on view, before any correction."""
        return self.require_run().links.on(self.text)

    def behind(self, run: Run) -> str:
        """That the run has not learned from the text as it is now, in a sentence; or nothing."""
        return remarks.behind(self.text, run)

    @property
    def seconds(self) -> float:
        """How long its results took to compute."""
        clustering = sum(g.clustering.seconds for run in self.runs for g in run.groupings)
        return clustering + sum(run.seconds for run in self.runs)

    # The user's work

    @cached_property
    def reviews(self) -> dict[int, Review]:
        """By row, ascending, and over the present tokens."""
        return laid_over(self.edits.reviews, self.text)

    def review(self, row: int) -> Review:
        return self.reviews.get(row, Review())

    @property
    def gold(self) -> Gold | None:
        return self.kept_gold.on(self.text) if self.kept_gold else None

    def checked_pairs(self) -> Gold:
        return Gold.of_checked("Checked pairs", self.reviews)

    def excluded_rows(self) -> Longs:
        return np.array([row for row, review in self.reviews.items() if review.excluded], np.int64)

    def guidance(self) -> Guidance:
        checked = self.checked_pairs()
        return Guidance(self.dictionary, checked.rows, checked.links, self.excluded_rows())

    def class_edits(self, grouping: KeptClustering) -> ClassEdits:
        return self.edits.classes.get(grouping.key, grouping.inherited)

    @property
    def last_grouping(self) -> KeptClustering | None:
        """The clustering that was last on view, in whichever run: the next one inherits from it."""
        every = (grouping for run in self.runs for grouping in run.groupings)
        return self.grouping or next((g for g in every if g.key == self.grouping_key), None)

    @property
    def inputs(self) -> list[Input]:
        """Every file that was read, none of which may be written over."""
        groupings = (grouping for run in self.runs for grouping in run.groupings)
        holders = *self.documents, self.kept_gold, *self.runs, *groupings
        lists = *self.dictionary_inputs, *self.word_list_inputs, *self.glossary_inputs
        return [*lists, *(i for each in holders if each for i in each.inputs)]

    # The links that count

    @cached_property
    def links(self) -> Links:
        """The current run's links with the user's corrections: what is exported."""
        return self.own_links.links.replaced(self._corrected)

    @property
    def links_by_runs(self) -> ChosenLinks:
        """The same, for writing them out."""
        own = self.own_links.alignment
        return ChosenLinks(own.candidates, own.chosen, self._corrected)

    def links_in(self, row: int) -> list[Link]:
        return self.review(row).over(self.model_links_in(row))

    def model_links_in(self, row: int) -> list[Link]:
        return self.own_links.links_in(row) if self.run else []

    @cached_property
    def counted(self) -> Mask:
        """The pairs that classes and counts can come from: those aligned and not excluded."""
        pairs = self.require_run().aligned(self.text).copy()
        for row, links in self._corrected.items():
            pairs[row] |= bool(links) and self.reviews[row].checked  # aligned by the user
        pairs[self.excluded_rows()] = False
        return freeze(pairs)

    @cached_property
    def counted_in_view(self) -> Mask:
        """Those of them in the sub-corpus: the pairs behind every count and share on view."""
        return freeze(self.counted & self.in_view) if self.subcorpus else self.counted

    @cached_property
    def counted_links(self) -> CountedLinks:
        """The links of those pairs, without copying every link after each correction."""
        in_view = self.in_view if self.subcorpus else None
        return CountedLinks(self.own_links, self.counted_in_view, self._corrected, in_view)

    @cached_property
    def left_out(self) -> str:
        """How many pairs on view do not count and why, in a sentence; nothing if all do."""
        return remarks.left_out(self.text, self.in_view, self.counted, self.excluded_rows())

    def link_state(self) -> object:
        """Equal for two projects if their text and links are, and what counts. Not their notes."""
        said = {
            row: (review.corrections, review.approved, review.excluded)
            for row, review in self.reviews.items()
            if review.sets_links or review.excluded
        }
        return self.text, self.require_run().links, said, self.subcorpus

    def basis(self, monolingual: bool) -> str:
        """A digest of what classes are made from in this run: its pairs and their links."""
        text = zlib.crc32(self.text.editions.data), self.text.splitting.folding
        digest = hashlib.blake2b(np.packbits(self.counted).data, digest_size=8)
        digest.update(repr((text, None if monolingual else self._linking)).encode())
        return digest.hexdigest()

    def outdates(self, grouping: KeptClustering) -> bool:
        """Whether a clustering of the run on view is known to come from other links or pairs."""
        if not grouping.basis:
            return bool(self.behind(self.require_run())) or self.own_links.turned
        return grouping.basis != self.basis(grouping.clustering.settings.monolingual)

    @cached_property
    def _corrected(self) -> dict[int, list[Link]]:
        return {row: self.links_in(row) for row, said in self.reviews.items() if said.sets_links}

    @cached_property
    def _linking(self) -> object:
        changed = [
            (row, cells)
            for row, links in self._corrected.items()
            if (cells := [link[:2] for link in links]) != [m[:2] for m in self.model_links_in(row)]
            and self.counted[row]
        ]
        settings = self.require_run().settings
        return settings.method, settings.method == "posterior" and settings.threshold, changed

    # Changes

    def with_text(self, text: Text, stretches: Sequence[Stretch] = ()) -> Self:
        """The user's work needs no moving. A model has yet to align the pairs that changed."""
        if text is self.text:
            return self
        runs = tuple(run.following(self.text, text, stretches) for run in self.runs)
        return replace(self, text=replace(text, is_edited=True), runs=runs)

    def with_review(self, row: int, review: Review) -> Self:
        """`review` counts the present tokens of that row."""
        row = self.text.require_row(row)
        id, now = int(self.text.ids[row]), self.review(row)
        team = self.team
        if now.checked and team.has_checked(id):  # agreement is measured on the links before this
            model = self.model_links_in(row)
            if not review.checked or differing(now.over(model), review.over(model)):
                team = team.keeping_original(id, self.edits.reviews[id])
        said = {"note": review.note, "excluded": review.excluded}
        if id in self.edits.reviews and replace(now, **said) == review:  # type: ignore[arg-type]
            # Its links keep the wording that they were made on, which may come back.
            review = replace(self.edits.reviews[id], **said)  # type: ignore[arg-type]
        else:
            review = review.anchored(self.text.wording(row), int(self.text.editions[row]))
        return replace(self, edits=self.edits.with_review(id, review), team=team)

    def with_gold(self, gold: Gold | None) -> Self:
        return replace(self, kept_gold=KeptGold.of(gold, self.text) if gold else None)

    def with_dictionary(self, entries: tuple[tuple[str, str], ...], path: Path) -> Self:
        return replace(self, dictionary=entries, dictionary_inputs=(Input.of(path),))

    def with_run(self, run: Run) -> Self:
        """With `run` on view: in place of the one with its key, or else added."""
        evidence = self.evidence
        if any(other.key == run.key for other in self.runs):
            runs = self.renewing(run).runs
        else:
            number = 1 + max((other.number for other in self.runs), default=0)
            runs = (*self.runs, replace(run, number=number))
            if run.evidence and not run.origin:  # another project's would displace its own
                digest = digest_of(run.evidence.encoder)
                others = (each for each in evidence if digest_of(each.encoder) != digest)
                evidence = (*others, run.evidence)
        last_viewed = self.grouping.key if self.grouping else self.grouping_key
        return replace(
            self, runs=runs, run_key=run.key, grouping_key=last_viewed, evidence=evidence
        )

    def renewing(self, run: Run) -> Self:
        """With `run` in place of the one with its key. What is on view stays."""
        return replace(self, runs=tuple(run if own.key == run.key else own for own in self.runs))

    def without_run(self, key: str) -> Self:
        return replace(self, runs=tuple(run for run in self.runs if run.key != key))

    def with_grouping(self, run_key: str, grouping: KeptClustering) -> Self:
        """With `grouping` added to that run, and on view."""
        run = next(run for run in self.runs if run.key == run_key)
        project = self.with_run(replace(run, groupings=(*run.groupings, grouping)))
        return replace(project, grouping_key=grouping.key)

    def swapped(self) -> Self:
        """With source and target exchanged in everything."""
        if self.is_one_sided and self.text.sample.source.words:
            raise InputError("This text has one language, so there are no sides to swap.")
        return replace(
            self,
            text=self.text.swapped(),
            documents=tuple(document.swapped() for document in self.documents),
            runs=tuple(run.swapped() for run in self.runs),
            edits=self.edits.swapped(),
            team=self.team.swapped(),
            kept_gold=self.kept_gold and self.kept_gold.swapped(),
            dictionary=tuple((target, source) for source, target in self.dictionary),
            dismissed_joins=tuple(rule.swapped() for rule in self.dismissed_joins),
            lexicon_edits=self.lexicon_edits.swapped(),
            comparison=self.comparison and self.comparison.swapped(),
        )
