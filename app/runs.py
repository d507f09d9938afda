"""What was computed in a project: runs of an aligner, and the clusterings made from each."""

import secrets
from dataclasses import dataclass, field

from wordweft.app.edits import ClassEdits
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.links import Links
from wordweft.core.align.model import no_rows
from wordweft.core.align.registry import MODELS
from wordweft.core.arrays import Longs
from wordweft.core.cluster.clustering import Clustering
from wordweft.core.cluster.settings import METHODS
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import CurvePoint


def new_key() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True, eq=False)
class Grouping:
    """A clustering as a project keeps it."""

    clustering: Clustering
    origin: str = ""  # the files that it came from, if it was not made here
    curve: tuple[CurvePoint, ...] = ()
    inherited: ClassEdits = field(default_factory=ClassEdits)  # pins from the one before
    test: tuple[Corpus, Links | None] | None = None  # scored in place of held-out pairs
    key: str = field(default_factory=new_key)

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

    @property
    def description(self) -> str:
        return self.origin or MODELS[self.alignment.settings.model].title

    @property
    def title(self) -> str:
        return self.name or f"Run {self.number}: {self.description}"
