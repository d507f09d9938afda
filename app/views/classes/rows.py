"""Classes beside classes, a row each: a language beside the other, or one clustering by another."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from wordweft.app.project.edits import with_moves
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.app.views.classes.view import ClassView, SideClasses
from wordweft.app.views.searching import words_by_cql
from wordweft.core.arrays import Longs, Mask
from wordweft.core.cluster.browse import agreement_of
from wordweft.core.corpus.corpus import OTHER_SIDE, Side, SideName
from wordweft.core.messages import counted
from wordweft.core.search.scripts import respelling
from wordweft.core.words.identity import key, unmarked

SHOWN_PARTNERS = 2
GLIMPSED_WORDS = 60  # more than a row has room for
_WAYS_TO_FIT: tuple[Callable[[str, str], bool], ...] = (  # a term and a spelling, strictest first
    lambda term, spelling: term == spelling,
    lambda term, spelling: term.lower() == unmarked(spelling.lower()),
    lambda term, spelling: term in spelling or term.lower() in unmarked(spelling.lower()),
)


@dataclass(frozen=True, eq=False)
class Glimpse:
    """The start of a class's words. As text it is all of them."""

    classes: SideClasses
    number: int
    words: list[str]
    found: Collection[int] = ()  # positions in `words`, of those that a search found
    apart: Collection[int] = ()  # of those that the classes across from it lack
    share: float | None = None  # of the row's class, if this is its partner
    with_classes: tuple[int, ...] = ()  # the others of its kind, if it stands for them all

    @classmethod
    def of(cls, classes: SideClasses, number: int, members: Longs) -> Self:
        words = [classes.language.words[word] for word in members[:GLIMPSED_WORDS].tolist()]
        return cls(classes, number, words)

    @property
    def label(self) -> str:
        others = len(self.with_classes)
        return counted(others + 1, "class") if others else self.classes.label(self.number)

    @property
    def size(self) -> int:
        return int(self.classes.sizes[[self.number, *self.with_classes]].sum())

    @property
    def brief(self) -> str:
        if self.with_classes:
            return f"{self.share:.0%}  {self.label}: {' '.join(self.words[:10])}"
        return f"{self.share:.0%}  {self.classes.sketch(self.number, 10)}"

    def __str__(self) -> str:
        numbers = self.number, *self.with_classes
        words = " ".join(word for number in numbers for word in self.classes.words(number))
        if self.share is None:
            return words
        return f"{self.share:.0%} [{self.label}] {words}"


@dataclass(frozen=True, eq=False)
class Found:
    """What a search found in one language."""

    words: Longs = field(default_factory=lambda: np.arange(0))  # commonest first
    classes: tuple[int, ...] = ()  # by a word or by name, the best match first


@dataclass(frozen=True, eq=False)
class Rows:
    """A row for each class of `own`, with its partners among `other`."""

    own: SideClasses
    other: SideClasses
    found: dict[SideName, Found] | None = None

    @classmethod
    def of(cls, view: ClassView, side: SideName) -> Self:
        return cls(view.side(side), view.side(OTHER_SIDE[side]))

    @cached_property
    def numbers(self) -> list[int]:
        """Every class; after a search, those that were found and then those beside one."""
        if self.found is None:
            return self.own.numbers
        direct = self.found[self.own.side].classes
        others = set(() if self.other is self.own else self.found[self.other.side].classes)
        beside = (
            number
            for number in self.own.numbers
            if any(partner.number in others for partner in self.own.partners(number))
        )
        return list(dict.fromkeys([*direct, *beside]))

    def found_in(self, number: int) -> list[tuple[SideName, int]]:
        """The commonest word found in a row's class, and in one of its partners."""
        glimpses = [self.glimpse(number), *self.partners(number)[:1]]
        return [(g.classes.side, g.classes.language.id_of[g.words[0]]) for g in glimpses if g.found]

    def glimpse(self, number: int) -> Glimpse:
        return self._found_first(self.own, number)

    def partners(self, number: int) -> list[Glimpse]:
        found = self.found[self.other.side].classes if self.found else ()
        partners = sorted(self.own.partners(number), key=lambda p: p.number not in found)
        return [replace(self._found_first(self.other, n), share=share) for n, share in partners]

    def _found_first(self, classes: SideClasses, number: int) -> Glimpse:
        members = classes.members(number)
        if self.found is None:
            return Glimpse.of(classes, number, members)
        hits = np.isin(members, self.found[classes.side].words)
        glimpse = Glimpse.of(classes, number, _chosen_first(members, hits))
        return replace(glimpse, found=range(hits.sum()))


@dataclass(frozen=True, eq=False)
class Contrast(Rows):
    """One language in two clusterings. A class's partners are those that hold its words."""

    agreement: float = 1.0  # the share of words that stay, when the classes are paired off

    def glimpse(self, number: int) -> Glimpse:
        members = self.own.members(number)[:GLIMPSED_WORDS]
        shown = [partner.number for partner in self.own.partners(number)[:SHOWN_PARTNERS]]
        apart = np.flatnonzero(~np.isin(self.other.of_word[members], shown)).tolist()
        return replace(Glimpse.of(self.own, number, members), apart=apart)

    def partners(self, number: int) -> list[Glimpse]:
        """Each with the words of the row's class first."""
        glimpses = []
        for other, share in self.own.partners(number):
            members = self.other.members(other)
            shared = self.own.of_word[members] == number
            glimpse = Glimpse.of(self.other, other, _chosen_first(members, shared))
            glimpses.append(replace(glimpse, apart=range(shared.sum(), len(members)), share=share))
        return glimpses


def _chosen_first(members: Longs, chosen: Mask) -> Longs:
    return np.concatenate((members[chosen], members[~chosen]))


def contrast(project: Project, own: SideClasses, grouping: KeptClustering) -> Contrast:
    """`own` beside the same language's classes in a grouping of any run."""
    edits = project.class_edits(grouping)
    made = grouping.on(project.corpus).clustering
    theirs = with_moves(project.corpus, made, edits).classes(own.side)
    shared = np.zeros((len(own.sizes), theirs.max() + 1), np.int64)
    np.add.at(shared, (own.of_word[own.shown], theirs[own.shown]), 1)
    other = replace(own, of_word=theirs, ties=shared.T, edits=edits)
    agreement = agreement_of(own.of_word[own.shown], theirs[own.shown])
    return Contrast(replace(own, ties=shared), other, agreement=agreement)


def searched_within(classes: SideClasses, text: str) -> Rows:
    """The classes of one language that bear on `text`."""
    return Rows(classes, classes, _find([classes], text, None) if text else None)


def searched(view: ClassView, side: SideName, text: str, project: Project | None = None) -> Rows:
    """The rows of `side` that bear on `text`; or the other side's, if only they can show it."""
    found = _find([view.source, view.target], text, project) if text else None
    rows, turned = (replace(Rows.of(view, s), found=found) for s in (side, OTHER_SIDE[side]))
    return rows if rows.numbers or not turned.numbers else turned


def _find(sides: list[SideClasses], text: str, project: Project | None) -> dict[SideName, Found]:
    hits, found = words_by_cql(project, text) or _words_like(sides, text), {}
    for classes in sides:
        words = hits[classes.side]
        words = words[classes.shown[words]]
        found[classes.side] = Found(words, _ranked(classes, text, words))
    return found


def _words_like(sides: list[SideClasses], text: str) -> dict[SideName, Longs]:
    """A term that is a word of either language finds just that. Any other is part of a word."""
    hits: dict[SideName, list[int]] = {classes.side: [] for classes in sides}
    spellings = [_spellings(classes.language) for classes in sides]
    for term in unicodedata.normalize("NFC", text).split():
        wanted = [classes.language.id_of.folded(term) for classes in sides]
        tables = [respelling(classes.language, term) for classes in sides]
        for fits in _WAYS_TO_FIT:
            fitting = [
                [w for s, w in spelt if fits(folded, s) or (to and fits(folded, s.translate(to)))]
                for folded, spelt, to in zip(wanted, spellings, tables, strict=True)
            ]
            if any(fitting):
                break
        for side, more in zip(hits, fitting, strict=True):
            hits[side] += more
    return {side: np.unique(np.array(words, np.int64)) for side, words in hits.items()}


def _ranked(classes: SideClasses, text: str, words: Longs) -> tuple[int, ...]:
    """A whole name, a whole word, a part of a name, and last a part of a word, commonest first."""
    wanted = _bare(" ".join(text.split()))
    names = {n: _bare(name) for n in classes.numbers if (name := classes.name(n))}
    whole = np.intersect1d(words, [classes.language.id_of.get(term, -1) for term in text.split()])
    ranks = (
        [n for n, name in names.items() if name == wanted],
        classes.of_word[whole].tolist(),
        [n for n, name in names.items() if f" {wanted}" in f" {name}"],
        [n for n, name in names.items() if wanted in name],
        classes.of_word[words].tolist(),
    )
    return tuple(dict.fromkeys(chain(*ranks)))


def _spellings(language: Side) -> list[tuple[str, int]]:
    """Forms as well as words, so that a form finds its lemma."""
    forms = zip(language.forms, language.word_of_form.tolist(), strict=True)
    spelt = {*forms, *zip(language.words, range(len(language.words)), strict=True)}
    return [(language.id_of.folded(spelling), word) for spelling, word in spelt if word >= 0]


def _bare(text: str) -> str:
    return unmarked(key(text).lower())
