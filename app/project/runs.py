"""What was computed in a project: runs of an aligner, and the clusterings made from each."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from wordweft.app.project.alignments import Aligned, RunLinks
from wordweft.app.project.carrying import carried
from wordweft.app.project.edits import ClassEdits
from wordweft.app.project.inputs import Input
from wordweft.app.project.reviews import Review
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import Model, no_rows
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.arrays import Longs, Mask
from wordweft.core.cluster.clustering import Clustering, TestCorpus
from wordweft.core.cluster.settings import METHODS
from wordweft.core.corpus.corpus import SIDES, Corpus, SideName
from wordweft.core.encoder.evidence import Evidence
from wordweft.core.links.links import Link, Links
from wordweft.core.text.beads import Stretch
from wordweft.core.text.segments import turned_editions
from wordweft.core.text.text import Text
from wordweft.core.words.identity import WordIds
from wordweft.core.work import CurvePoint

NO_LINKS = "no links"  # the origin of a run that only holds monolingual classes
IMPORTED = "links from "  # and a file's name


def new_key() -> str:
    return secrets.token_hex(6)


class Classified(NamedTuple):
    """Classes by the word ids of one corpus."""

    clustering: Clustering
    known: dict[SideName, Mask]  # any other word came later, and is in the largest class


@dataclass(frozen=True, eq=False, repr=False)
class KeptClustering:
    """A clustering as a project keeps it: with its own words, whatever the text becomes."""

    clustering: Clustering
    words: tuple[tuple[str, ...], tuple[str, ...]]
    origin: str = ""  # the files that it came from, if it was not made here
    curve: tuple[CurvePoint, ...] = ()
    inherited: ClassEdits = field(default_factory=ClassEdits)  # from the one before
    test: TestCorpus | None = None  # scored in place of held-out pairs
    key: str = field(default_factory=new_key)
    basis: str = ""  # `Project.basis` when it was made; unknown if empty
    inputs: tuple[Input, ...] = ()  # class files, and those of a test corpus
    _views: "WeakKeyDictionary[Corpus, Classified]" = field(
        default_factory=WeakKeyDictionary, init=False
    )

    def __repr__(self) -> str:
        return f"<Clustering {self.title}>"

    @property
    def title(self) -> str:
        settings = self.clustering.settings
        counts = dict.fromkeys(filter(None, (settings.source_classes, settings.target_classes)))
        pure = settings.pure and settings.method == "annealed"
        method = METHODS[settings.method].title + ", pure" * pure
        method += ", monolingual" * settings.monolingual
        return f"{self.origin or method}, {':'.join(map(str, counts))} classes"

    def id_of(self, side: SideName) -> WordIds:
        return self._ids[SIDES.index(side)]

    def on(self, corpus: Corpus) -> Classified:
        if (view := self._views.get(corpus)) is None:
            ids = {name: corpus.side(name).ids_in(self.id_of(name)) for name in SIDES}
            classes = {}
            for name, own in ids.items():
                made = self.clustering.classes(name)
                classes[name] = np.append(made, np.int32(np.bincount(made, None, 1).argmax()))[own]
            clustering = replace(
                self.clustering, source=classes["source"], target=classes["target"]
            )
            view = self._views[corpus] = Classified(clustering, {n: ids[n] >= 0 for n in SIDES})
        return view

    def swapped(self) -> Self:
        test = self.test and (self.test[0].swapped(), self.test[1] and self.test[1].swapped())
        turned = {"words": self.words[::-1], "inherited": self.inherited.swapped(), "test": test}
        return replace(self, clustering=self.clustering.swapped(), **turned)  # type: ignore[arg-type]

    @cached_property
    def _ids(self) -> list[WordIds]:
        return list(map(WordIds, self.words))


@dataclass(frozen=True, eq=False)
class Guidance:
    """What the user had told the program when a run was trained, by the rows of that time."""

    dictionary: tuple[tuple[str, str], ...] = ()
    pinned_rows: Longs = field(default_factory=no_rows)
    pinned: Links = field(default_factory=lambda: Links.of([]))
    excluded_rows: Longs = field(default_factory=no_rows)
    glosses: tuple[tuple[str, str], ...] = ()  # the text's own, which count as a dictionary does
    approved: int = 0  # renderings of the glossary, whose word pairs are in `dictionary`

    def taught_rows(self) -> Longs:
        """The checked pairs that training learns from: an excluded one teaches nothing."""
        return np.setdiff1d(self.pinned_rows, self.excluded_rows)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    links: RunLinks
    origin: str = ""  # where its links came from, if it was not trained here
    guidance: Guidance = field(default_factory=Guidance)
    curve: tuple[CurvePoint, ...] = ()
    seconds: float = 0.0
    groupings: tuple[KeptClustering, ...] = ()
    number: int = 0  # given by the project
    name: str = ""  # given by the user
    key: str = field(default_factory=new_key)
    taught: Longs = field(default_factory=no_rows)  # digests of the pairs that it was taught
    inputs: tuple[Input, ...] = ()  # the file of its links
    folding: tuple[bool, bool] = (False, False)  # whether its words kept case, and were lemmas
    evidence: Evidence | None = None  # an encoder's, if it was trained with one

    @classmethod
    def of(cls, text: Text, alignment: Alignment, origin: str = "", turned: bool = False) -> Self:
        return cls(RunLinks.of(text, alignment, turned), origin, folding=text.splitting.folding)

    def __repr__(self) -> str:
        return f"<{self.title}>" if not self.name else f"<Run {self.number}: {self.name}>"

    @property
    def trained(self) -> Alignment:
        """By the rows and sides of the text that it saw. `links.on` gives the present ones."""
        return self.links.parts[0].alignment

    @property
    def settings(self) -> AlignSettings:
        return self.trained.settings.swapped() if self.links.turned else self.trained.settings

    @property
    def model(self) -> Model | None:
        """Its source is the text's target if `links.turned`."""
        return self.trained.model

    @property
    def description(self) -> str:
        return self.origin or MODELS[self.settings.model].title

    @property
    def title(self) -> str:
        return self.name or f"Run {self.number}: {self.description}"

    def aligned(self, text: Text) -> Mask:
        """The pairs that it took on. Of imported links, an empty line says that none did."""
        if self.origin == NO_LINKS:
            return text.two_sided if text.two_sided.any() else text.lengths("source") > 0
        view = self.links.on(text)
        scored = ~np.isnan(view.pair_scores)
        agree = np.array_equal(scored, view.has_links)  # to ask for the model may load it
        return scored if agree or self.model is not None else view.has_links

    def rows_now(self, text: Text, rows: Longs) -> Longs:
        """Where rows of the text that it saw stand now; -1 for one that is gone."""
        return text.rows_of(self.links.parts[0].ids[rows])

    def part_for(self, text: Text, rows: Longs, alignment: Alignment) -> Aligned:
        """`alignment` is of those rows, with its sides as the run has them."""
        editions = (
            turned_editions(text.editions[rows]) if self.links.turned else text.editions[rows]
        )
        return Aligned(text.ids[rows], editions, replace(alignment, model=None))

    def with_part(self, part: Aligned) -> Self:
        return replace(self, links=self.links.extended(part))

    def with_given_links(self, text: Text, rows: Longs, links: Links) -> Self:
        given = Alignment.given(links.swapped() if self.links.turned else links)
        return self.with_part(self.part_for(text, rows, given))

    def following(self, old: Text, new: Text, stretches: Sequence[Stretch] = ()) -> Self:
        """Imported links have no model to align a changed pair, so they follow their words."""
        if self.model is not None or self.origin == NO_LINKS:
            return self
        if not len(rows := self.links.on(new).missing):
            return self
        view = self.links.on(old)

        def moved(olds: Iterable[int], news: Iterable[int]) -> list[list[Link]]:
            reviews = [Review.of_links(view.links_in(row), old.wording(row)) for row in olds]
            return [each.over([]) for each in carried(reviews, list(map(new.wording, news)))]

        twins = zip(old.rows_of(new.ids[rows]).tolist(), rows.tolist(), strict=True)
        alone = [Stretch(range(a, a + 1), range(b, b + 1)) for a, b in twins if a >= 0]
        changed = Stretch.between(old, new)
        reshaped = [changed] if sorted(map(len, changed)) == [1, 2] else []  # split or merged
        found = {
            row: links
            for before, after in stretches or reshaped or alone
            for row, links in zip(after, moved(before, after), strict=True)
        }
        return self.with_given_links(new, rows, Links.of(found.get(n, []) for n in rows.tolist()))

    def swapped(self) -> Self:
        links = replace(self.links, turned=not self.links.turned)
        return replace(self, links=links, groupings=tuple(g.swapped() for g in self.groupings))
