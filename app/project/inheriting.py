"""How names and pins pass from one clustering to the next: by their words, never by a number."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from wordweft.app.project.edits import NO_CLASS, ClassEdits, ClassName, Company, Placement
from wordweft.app.project.project import Project
from wordweft.app.project.runs import KeptClustering
from wordweft.core.arrays import Doubles, Ids, Mask
from wordweft.core.cluster.clustering import Clustering, Pins
from wordweft.core.corpus.corpus import SIDES, SideName

# The share of a name's tokens that are in a class, times the share of the class that they make up.
LEAST_FIT = 0.2


@dataclass(frozen=True, eq=False)
class Inheritance:
    """What the clustering that was last on view leaves to the next."""

    project: Project
    pins: tuple[Placement, ...] = ()
    companies: tuple[Company, ...] = ()  # of each name, and of each class's pins

    @classmethod
    def of(cls, project: Project) -> "Inheritance":
        if (before := project.last_grouping) is None:
            return cls(project)
        edits = project.class_edits(before)
        companies = (each for side in SIDES for each in _companies(before, edits, side))
        return cls(project, edits.pins, (*companies, *edits.lost_names))

    def pinned(self) -> Pins:
        return {side: {p.word: p.number for p in self.pins if p.side == side} for side in SIDES}

    def company(self) -> Pins:
        # Of two that have a word, the smaller was cut from the larger.
        own = sorted((c for c in self.companies if not c.name), key=lambda c: -len(c.words))
        return {s: {w: c.number for c in own if c.side == s for w in c.words} for s in SIDES}

    def edits_of(self, clustering: Clustering) -> ClassEdits:
        """The pins, and each name on the class that its words fit. The other names are lost."""
        pins = () if clustering.imported else self.pins
        companies = [each for each in self.companies if not each.name and pins]
        for side in SIDES:
            if named := [each for each in self.companies if each.name and each.side == side]:
                pinned = [pin.word for pin in pins if pin.side == side]
                found = self._fitting(named, pinned, side, clustering.classes(side))
                companies += (c._replace(number=found.get(c, NO_CLASS)) for c in named)
        names = (ClassName(*c[:3]) for c in companies if c.name and c.number != NO_CLASS)
        return ClassEdits(tuple(names), pins, companies=tuple(companies))

    def _fitting(
        self, named: list[Company], pinned: list[str], side: SideName, classes: Ids
    ) -> Mapping[Company, int]:
        """A class takes only the name that fits it best."""
        project, language = self.project, self.project.corpus.side(side)
        assert project.last_grouping is not None
        tokens = language.counts_in(project.counted)
        earlier = project.last_grouping.on(project.corpus).known[side]  # new words have no say

        def marked(words: Iterable[str]) -> Mask:
            marks = np.zeros(len(classes), bool)
            marks[[language.id_of[word] for word in words if word in language.id_of]] = True
            return marks

        held = marked(pinned)

        def fits(company: Company) -> Doubles:
            own = marked(company.words)
            shared, fixed, whole = (
                np.bincount(classes, tokens * words) for words in (own, own & held, own | earlier)
            )
            total = max(shared.sum(), 1)
            # Words that are pinned take their name along, whichever words gather round them.
            return np.maximum(shared**2 / (total * whole.clip(1)), (fixed / total) ** 2)

        best = ((fit.max(), int(fit.argmax())) for fit in map(fits, named))
        ranked = sorted(zip(best, named, strict=True))
        takers = {number: company for (fit, number), company in ranked if fit >= LEAST_FIT}
        return {company: number for number, company in takers.items()}


def _companies(grouping: KeptClustering, edits: ClassEdits, side: SideName) -> Iterator[Company]:
    """An inherited company stands until the user changes its class, so that it cannot drift."""
    pins = [pin for pin in edits.pins if pin.side == side]
    wanted = [(name.number, name.name) for name in edits.names if name.side == side]
    wanted += [(number, "") for number in sorted({pin.number for pin in pins})]
    if not wanted:
        return
    known, made = grouping.id_of(side), grouping.clustering.classes(side)
    now, newcomers = edits.after_merges(side, made), []
    for placement in (each for each in edits.placements if each.side == side):
        if placement.word in known:
            now[known[placement.word]] = placement.number
        else:
            newcomers.append(placement)
    changed = {*now[now != made].tolist(), *made[now != made].tolist()}
    inherited = {(c.number, c.name): c for c in edits.companies if c.side == side}
    for number, name in wanted:
        company = inherited.get((number, name))
        pinned = {pin.word for pin in pins if pin.number == number and not name}
        if company is None or number in changed or not pinned.issubset(company.words):
            words = [known.words[word] for word in np.flatnonzero(now == number).tolist()]
            words += [each.word for each in newcomers if each.number == number]
            company = Company(side, number, name, tuple(words))
        yield company
