"""What was computed in a project: runs of an aligner, and the clusterings made from each."""

import secrets
from dataclasses import dataclass, field

import numpy as np

from wordweft.app.project.edits import ClassEdits
from wordweft.app.project.inputs import Input
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.model import no_rows
from wordweft.core.align.registry import MODELS
from wordweft.core.arrays import Longs, Mask
from wordweft.core.cluster.clustering import Clustering, TestCorpus
from wordweft.core.cluster.settings import METHODS
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Links
from wordweft.core.work import CurvePoint

NO_LINKS = "no links"  # the origin of a run that only holds monolingual classes
IMPORTED = "links from "  # and a file's name


def new_key() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True, eq=False)
class Grouping:
    """A clustering as a project keeps it."""

    clustering: Clustering
    origin: str = ""  # the files that it came from, if it was not made here
    curve: tuple[CurvePoint, ...] = ()
    inherited: ClassEdits = field(default_factory=ClassEdits)  # pins from the one before
    test: TestCorpus | None = None  # scored in place of held-out pairs
    key: str = field(default_factory=new_key)
    basis: str = ""  # `Project.basis` when it was made; unknown if empty
    inputs: tuple[Input, ...] = ()  # class files, and those of a test corpus

    @property
    def title(self) -> str:
        settings = self.clustering.settings
        counts = dict.fromkeys(filter(None, (settings.source_classes, settings.target_classes)))
        method = METHODS[settings.method].title + (", monolingual" if settings.monolingual else "")
        return f"{self.origin or method}, {':'.join(map(str, counts))} classes"


@dataclass(frozen=True, eq=False)
class Guidance:
    """What the user had told the program when a run was trained."""

    dictionary: tuple[tuple[str, str], ...] = ()
    pinned_rows: Longs = field(default_factory=no_rows)
    pinned: Links = field(default_factory=lambda: Links.of([]))
    excluded_rows: Longs = field(default_factory=no_rows)

    def taught_rows(self) -> Longs:
        """The checked pairs that training learns from: an excluded one teaches nothing."""
        return np.setdiff1d(self.pinned_rows, self.excluded_rows)


@dataclass(frozen=True, eq=False)
class Run:
    alignment: Alignment
    origin: str = ""  # where its links came from, if it was not trained here
    guidance: Guidance = field(default_factory=Guidance)
    curve: tuple[CurvePoint, ...] = ()
    seconds: float = 0.0
    groupings: tuple[Grouping, ...] = ()
    number: int = 0  # given by the project
    name: str = ""  # given by the user
    key: str = field(default_factory=new_key)
    taught: Longs = field(default_factory=no_rows)  # digests of pairs that it was taught elsewhere
    inputs: tuple[Input, ...] = ()  # the file of its links

    def aligned(self, corpus: Corpus) -> Mask:
        """The pairs that it took on. Of imported links, an empty line says that none did."""
        if self.origin == NO_LINKS:
            return corpus.two_sided if corpus.target.words else corpus.source.lengths > 0
        if self.alignment.model is None:
            return self.alignment.candidates.lengths > 0
        return ~np.isnan(self.alignment.pair_scores)

    @property
    def description(self) -> str:
        return self.origin or MODELS[self.alignment.settings.model].title

    @property
    def title(self) -> str:
        return self.name or f"Run {self.number}: {self.description}"
