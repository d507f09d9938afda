"""What the user has said of words: the glossary, and which forms belong together."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, Self

from wordweft.core.corpus.corpus import OTHER_SIDE, SideName

Status = Literal["approved", "rejected"]
APPROVED: Final = "approved"
REJECTED: Final = "rejected"
AUTOMATIC, BY_STEM = "", "stem"  # in place of a lemmatiser's language


class Term(NamedTuple):
    """What the user says of two words or phrases as renderings of each other."""

    source: str
    target: str  # on either side, … stands for other words in between
    status: Status = APPROVED
    note: str = ""

    def side(self, name: SideName) -> str:
        return self.source if name == "source" else self.target

    def swapped(self) -> Self:
        return self._replace(source=self.target, target=self.source)


class FormPlacement(NamedTuple):
    """The user has put a form in the group with this head."""

    side: SideName
    word: str
    head: str
    lemma: str = ""  # just where the corpus gives it this one: saw, the past of see

    def swapped(self) -> Self:
        return self._replace(side=OTHER_SIDE[self.side])


@dataclass(frozen=True)
class LexiconEdits:
    """All by word, so that no change of the text and no run disturbs it."""

    glossary: tuple[Term, ...] = ()
    placements: tuple[FormPlacement, ...] = ()
    languages: tuple[str, str] = (AUTOMATIC, AUTOMATIC)  # by which each side's forms are grouped

    def __bool__(self) -> bool:
        return bool(self.glossary or self.placements or any(self.languages))

    def swapped(self) -> "LexiconEdits":
        glossary = tuple(term.swapped() for term in self.glossary)
        placements = tuple(each.swapped() for each in self.placements)
        return LexiconEdits(glossary, placements, self.languages[::-1])
