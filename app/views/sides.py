"""What a side is called in headings and sentences."""

from wordweft.core.corpus.corpus import Corpus, SideName
from wordweft.core.words.languages import language_in, language_tag

LONGEST_NAME = 20  # characters


def side_title(corpus: Corpus, side: SideName) -> str:
    """Such as 'source (English)'."""
    return side + named(side, corpus.side(side).name)


def side_heading(corpus: Corpus, side: SideName) -> str:
    return side.title() + named(side, corpus.side(side).name)


def named(side: SideName, name: str) -> str:
    """In brackets: the language that its name tells, or else that name, if it says anything."""
    name = name if language_in(name) else language_tag(name) or name
    if name.partition(".")[0].lower() in (side, ""):
        return ""
    return f" ({name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + '…'})"
