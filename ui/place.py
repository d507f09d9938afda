"""Where the user is, or wants to go: what a link leads to and Back returns to."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from wordweft.app.views.pairs.chosen import ChosenPairs, row_now
from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.text.text import Text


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
    document: str | None = None  # the name of one that they replace; empty to add them
    tab: str = ""  # as the page calls it
    other_run: str = ""  # the key of a run or a colleague to overlay, or "gold"

    def following(self, old: Text, new: Text) -> Self:
        """The same pairs and the same language, once the text has changed."""
        return replace(
            self,
            row=None if self.row is None else row_now(self.row, old, new),
            side=self.side if old.is_swapped == new.is_swapped else OTHER_SIDE[self.side],
            chosen=self.chosen and self.chosen.following(old, new),
        )


DOCUMENTS = Place("import", tab="documents")
REVIEW = Place("import", tab="review")  # of which sentences are paired
FLAGGED = Place("import", tab="flagged")
JOINS = Place("import", tab="joins")
GLOSSARY = Place("lexicon", tab="glossary")
SCORES = Place("compare", tab="alignments")
ANNOTATORS = Place("compare", tab="annotators")
