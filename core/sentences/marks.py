"""How each sentence begins and ends, in a few classes that any script has."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple, Self

import numpy as np
from anyascii import anyascii

from wordweft.core.arrays import Longs
from wordweft.core.corpus.annotations import HEADING, PARAGRAPH, SENTENCE
from wordweft.core.sentences.bitext import Sentence

STRUCTURES: Final = SENTENCE, PARAGRAPH, HEADING
_STOPS: Final = "", ".", "?", "!", ":", ";", ",", "…", "-"
_OPENINGS: Final = "letter", "small", "digit", "quote", "dash", "other"
CLASSES: Final = 2 * len(_STOPS)  # each stop with a quote or bracket after it, and without
_DANDAS: Final = str.maketrans("।॥", "..")  # which anyascii takes for lesser stops
_TRAILING: Final = re.compile(r"\W*$")


class Marks(NamedTuple):
    structures: Longs
    openings: Longs
    closings: Longs

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> Self:
        return cls(
            np.array([STRUCTURES.index(each.opens) for each in sentences]),
            np.array([_opening(each.text[:1]) for each in sentences]),
            np.array([_closing(_TRAILING.findall(each.text[-5:])[0]) for each in sentences]),
        )

    @property
    def endings(self) -> Longs:
        """The closing mark, and whether a paragraph ends there."""
        return self.closings + CLASSES * (np.roll(self.structures, -1) > 0)


@lru_cache(4096)
def _opening(character: str) -> int:
    category = unicodedata.category(character or " ")
    if category in ("Pi", "Pf") or character in ('"', "'", "„", "‚", "「", "『"):
        return _OPENINGS.index("quote")
    names = {"Ll": "small", "Nd": "digit", "Pd": "dash"}
    return _OPENINGS.index(names.get(category, "letter" if category[0] == "L" else "other"))


@lru_cache(4096)
def _closing(marks: str) -> int:
    plain = re.sub(r"\.{2,}", "…", anyascii(marks.translate(_DANDAS)).replace(" ", ""))
    inner = plain.rstrip("\"')]><`")
    return 2 * (_STOPS.index(inner[-1:]) if inner[-1:] in _STOPS else 0) + (inner != plain)
