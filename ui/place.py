"""Where the user is, or wants to go: what a link leads to and Back returns to."""

from dataclasses import dataclass
from pathlib import Path

from wordweft.app.views.pairs.chosen import ChosenPairs
from wordweft.core.corpus.corpus import SideName


@dataclass(frozen=True)
class Place:
    """A page, and whichever of the rest that page can use."""

    page: str
    row: int | None = None  # a pair
    side: SideName = "source"  # of the word, or of the class
    word: str = ""  # as the corpus holds it; in the lexicon, any query
    class_number: int | None = None
    chosen: ChosenPairs | None = None  # to step through
    files: tuple[Path, ...] = ()  # to import
    other_run: str = ""  # the key of a run to overlay, or "gold"
