"""What a user may say about how files are read, and the choices that files offer."""

from dataclasses import dataclass, replace
from typing import Self

from wordweft.core.formats.registry import RUNNING_TEXT
from wordweft.core.messages import InputError

NO_TIER = "none"


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # a name in the registry; None to tell from the files
    encoding: str | None = None  # for all the files, or one for each: "utf-8,cp1252"
    source: str | None = None  # a language, or a column's or tier's name or number from 1
    target: str | None = None
    sheet: str | None = None  # a name, or a number from 1
    tokenised: bool = False
    keep_case: bool = False
    word_characters: str = ""
    split_characters: bool = False  # Chinese by character
    lemmas: bool = False  # the models see lemmas, where the files have them
    ids: str | None = None  # the path of a file with a label for each pair
    swap: bool = False
    one_sided: bool = False  # one plain file will do, and gives an empty target side
    languages: str | None = None  # whose rules split the source and the target: "en,fr"
    icu_chinese: bool = False  # Chinese words by ICU's dictionary, as version 0.1.0 cut them
    documents: bool = False  # the files are running text, whose sentences must be paired
    sentence_per_line: bool = False  # and are split already
    pair_anyway: bool = False  # even if they do not seem to be translations
    encoder: str | None = None  # a pretrained one, to help pair the sentences
    morpheme_tier: str | None = None  # of a glossed text; "none" to read none
    gloss_tier: str | None = None
    morphemes: bool = False  # the tokens of a glossed text are its morphemes

    def __post_init__(self) -> None:
        """The ways of asking for running text all come to `documents`."""
        if self.format == RUNNING_TEXT:
            object.__setattr__(self, "format", None)
            object.__setattr__(self, "documents", True)
        if self.sentence_per_line:
            object.__setattr__(self, "documents", True)

    def choosing(self, earlier: "ReadOptions") -> Self:
        """With an earlier choice of columns, languages or tiers, unless these make their own."""
        morphemes = self.morpheme_tier or earlier.morpheme_tier
        own = replace(
            self, morpheme_tier=morphemes, gloss_tier=self.gloss_tier or earlier.gloss_tier
        )
        if self.source or self.target:
            return own
        sheet = self.sheet or earlier.sheet
        return replace(own, source=earlier.source, target=earlier.target, sheet=sheet)


@dataclass(frozen=True)
class Choices:
    """Each name here is a valid value for the option that it concerns."""

    columns: tuple[str, ...] = ()  # or languages, or tiers
    source: str | None = None  # as chosen, before any swap
    target: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    has_lemmas: bool = False
    morpheme_tier: str | None = None  # None unless the file has tiers
    gloss_tier: str | None = None
    has_morphemes: bool = False


class ChoiceNeeded(InputError):
    """The files can be read once the user has picked from `choices`."""

    def __init__(self, message: str, choices: Choices) -> None:
        super().__init__(message)
        self.choices = choices
