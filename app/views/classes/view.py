"""A grouping as the user sees it: with their moves and names, and paired by the links."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordweft.app.project.edits import ClassEdits, Placement, with_moves
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.app.views.sides import named
from wordweft.core.arrays import Doubles, Ids, Longs, Mask
from wordweft.core.cluster.browse import rescored
from wordweft.core.cluster.clustering import Clustering, ClusterTask, Perplexities
from wordweft.core.cluster.events import count
from wordweft.core.cluster.settings import MOST_CLASSES
from wordweft.core.corpus.corpus import SIDES, Corpus, Side, SideName
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.messages import counted
from wordweft.core.ragged import offsets_of, shards
from wordweft.core.work import Progress, Work, in_order

STAGE = "Pairing classes"
SHARD_LINKS = 500_000
MOST_PARTNERS = 3
LEAST_SHARE = 0.1  # of a partner other than the first
OUT_OF_DATE = "These classes are out of date: the text or links that they come from changed."


class Partner(NamedTuple):
    number: int  # a class of the other side
    share: float  # of this class's links


def partners_by(shares: Doubles) -> list[Partner]:
    best = np.argsort(-shares, kind="stable")[:MOST_PARTNERS].tolist()
    found = [Partner(other, float(shares[other])) for other in best if shares[other]]
    return found[:1] + [partner for partner in found[1:] if partner.share >= LEAST_SHARE]


@dataclass(frozen=True, eq=False)
class SideClasses:
    """One language's classes. They are numbered from 0, and some numbers may be unused."""

    side: SideName
    language: Side
    of_word: Ids
    ties: Longs  # [class, class of the other side]: the links between them
    edits: ClassEdits
    counts: Longs  # of each word, in the pairs on view that count
    used: Mask  # the words of any pair that counts, on view or not
    known: Mask  # the words that the text had when the classes were made

    @cached_property
    def shown(self) -> Mask:
        """The words that have a place. A new one, or one of pairs left out, has just a number."""
        shown = self.used & self.known
        shown[list(self.placements)] = True
        return shown

    @cached_property
    def sizes(self) -> Longs:
        return np.bincount(self.of_word[self.shown], minlength=len(self.ties))

    @cached_property
    def tokens(self) -> Longs:
        return np.bincount(self.of_word, self.counts, len(self.ties)).astype(np.int64)

    @cached_property
    def numbers(self) -> list[int]:
        """The classes that have words."""
        return np.flatnonzero(self.sizes).tolist()

    @cached_property
    def shares(self) -> Doubles:
        """p(class of the other side | class)."""
        return self.ties / np.maximum(self.ties.sum(axis=1, keepdims=True), 1)

    @cached_property
    def placements(self) -> dict[int, Placement]:
        """The words that the user moved or pinned, by id."""
        known, own = self.language.id_of, (p for p in self.edits.placements if p.side == self.side)
        return {known[placement.word]: placement for placement in own if placement.word in known}

    @property
    def title(self) -> str:
        """Such as 'source classes (Chinese)'."""
        return f"{self.side} classes{named(self.side, self.language.name)}"

    @property
    def free_number(self) -> int | None:
        """The number for a new class, if one more is allowed."""
        taken = {*self.numbers, *(n.number for n in self.edits.names if n.side == self.side)}
        return next((number for number in range(MOST_CLASSES) if number not in taken), None)

    def all_pinned(self, words: Iterable[int]) -> bool:
        return all(word in self.placements and self.placements[word].pinned for word in words)

    def members(self, number: int) -> Longs:
        """Word ids, commonest first."""
        order, offsets = self._by_class
        return order[offsets[number] : offsets[number + 1]]

    def words(self, number: int, most: int | None = None) -> list[str]:
        return [self.language.words[word] for word in self.members(number)[:most].tolist()]

    def partners(self, number: int) -> list[Partner]:
        """The other side's classes that this one is most often linked to."""
        return partners_by(self.shares[number])

    def name(self, number: int) -> str:
        return self.edits.name_of(self.side, number)

    def label(self, number: int) -> str:
        """Its number as class files have it, and the user's name for it."""
        return f"{number + FIRST_CLASS} {self.name(number)}".strip()

    def sketch(self, number: int, words: int = 4) -> str:
        """Its number, with its name or else its commonest words."""
        return f"{number + FIRST_CLASS}: {self.name(number) or ' '.join(self.words(number, words))}"

    @cached_property
    def _by_class(self) -> tuple[Longs, Longs]:
        order = np.lexsort((-self.counts, self.of_word))
        return order[self.shown[order]], offsets_of(self.sizes)


@dataclass(frozen=True, eq=False)
class ClassView:
    grouping: KeptClustering
    made: Clustering  # the grouping's, by the present words
    clustering: Clustering  # and with the user's moves
    source: SideClasses
    target: SideClasses
    left_out: str  # how many pairs do not count, in a sentence
    out_of_date: bool

    def side(self, name: SideName) -> SideClasses:
        return self.source if name == "source" else self.target

    @property
    def sides(self) -> list[SideClasses]:
        """Those that have words: a monolingual corpus may have just one."""
        return [classes for classes in (self.source, self.target) if classes.numbers]

    @property
    def paired(self) -> bool:
        """Whether any link joins the two sides' classes."""
        return bool(self.source.ties.any())

    @property
    def moved(self) -> int:
        """How many words the user has put in another class."""
        made = self.made
        return sum(int((made.classes(s) != self.clustering.classes(s)).sum()) for s in SIDES)


def open_classes(project: Project, grouping: KeptClustering | None = None) -> Work[ClassView]:
    """A grouping of the run on view; by default, the grouping on view."""
    view = yield from unscored_view(project, grouping)
    if view.moved or not is_surely_current(project, view.grouping):
        counts = yield from count(scoring_task(project, view.grouping))
        view = replace(view, clustering=rescored(view.clustering, counts))
    return view


def unscored_view(project: Project, grouping: KeptClustering | None = None) -> Work[ClassView]:
    """The same, sooner: its perplexities are still those from before the user's moves."""
    yield Progress(STAGE, 0)
    grouping = grouping or project.require_grouping()
    corpus, edits = project.corpus, project.class_edits(grouping)
    made, known = grouping.on(corpus)
    clustering = with_moves(corpus, made, edits)
    links = yield from _class_links(corpus, project.counted_links, clustering)

    def of_side(name: SideName, ties: Longs) -> SideClasses:
        side, of_word = corpus.side(name), clustering.classes(name)
        whole = side.counts_in(project.counted)
        counts = side.counts_in(project.counted_in_view) if project.subcorpus else whole
        return SideClasses(name, side, of_word, ties, edits, counts, whole > 0, known[name])

    source, target = of_side("source", links), of_side("target", links.T)
    stale = project.outdates(grouping)
    return ClassView(grouping, made, clustering, source, target, project.left_out, stale)


def is_surely_current(project: Project, grouping: KeptClustering) -> bool:
    return bool(grouping.basis) and not project.outdates(grouping)


def has_changed(project: Project, grouping: KeptClustering, now: Perplexities) -> bool:
    """`now` is of the classes as they were made. It tells where their basis was not recorded."""
    readings = zip(now, grouping.clustering.perplexity, strict=True)
    return project.outdates(grouping) or not all(math.isclose(a or 0, b or 0) for a, b in readings)


def staleness(project: Project) -> Work[str]:
    """That the classes on view are out of date, and how they score now; or else nothing."""
    grouping = project.require_grouping()
    if is_surely_current(project, grouping):
        return ""
    then, known = grouping.on(project.corpus)
    new = sum(int((~words).sum()) for words in known.values())
    now = rescored(then, (yield from count(scoring_task(project, grouping)))).perplexity
    if not has_changed(project, grouping, now):
        return ""
    which = "held_out" if now.held_out and then.perplexity.held_out else "training"
    figures = (f"{getattr(each, which):,.2f}" for each in (now, then.perplexity))
    perplexity = f"Their {which.replace('_', '-')} perplexity is now {', and was '.join(figures)}."
    perplexity += f" {counted(new, 'new word')} cannot be in them yet." * bool(new)
    return f"{OUT_OF_DATE} {perplexity} Make classes again to renew them."


def scoring_task(project: Project, grouping: KeptClustering) -> ClusterTask:
    settings = grouping.clustering.settings
    if project.text.is_edited and project.outdates(grouping):
        # Pairs are held out by their rows. If those shifted, the classes were made from them.
        settings = replace(settings, held_out=0)
    links = None if settings.monolingual else project.links
    return ClusterTask(project.corpus, links, settings, project.counted, grouping.test)


def _class_links(corpus: Corpus, links: CountedLinks, clustering: Clustering) -> Work[Longs]:
    """How many links join each source class to each target class."""
    height, width = (clustering.class_count(side) for side in SIDES)
    table = np.zeros((height, width), np.int64)

    def tally(span: tuple[int, int]) -> Longs:
        part = links.between(*span)
        rows = part.rows() + span[0]

        def classes_at(name: SideName, positions: np.ndarray) -> Ids:
            side = corpus.side(name)
            forms = side.form_ids[side.offsets[rows] + positions]
            return clustering.classes(name)[side.word_of_form[forms]]

        cells = classes_at("source", part.source) * width + classes_at("target", part.target)
        return np.bincount(cells, minlength=table.size).reshape(table.shape)

    spans = shards(corpus.source.lengths, SHARD_LINKS) if corpus.target.words else []
    for done, tallied in enumerate(in_order(tally, spans), 1):
        table += tallied
        yield Progress(STAGE, done / len(spans))
    return table
