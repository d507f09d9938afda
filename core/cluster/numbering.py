"""From the user's class counts, pins and start classes to the search's own numbers, and back."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

import numpy as np

from wordweft.core.arrays import Ids, Longs, Mask
from wordweft.core.cluster.kernels import UNPLACED
from wordweft.core.cluster.pins import PinGroups
from wordweft.core.cluster.settings import MOST_CLASSES, USUAL_CLASSES
from wordweft.core.corpus.corpus import Side, SideName
from wordweft.core.messages import InputError, Notice, counted

WORDS_PER_CLASS = 10  # at least, where the user names no number of classes


@dataclass(frozen=True, eq=False)
class ClassNumbering:
    """One side, by word id."""

    limit: int  # its number of classes
    start: Ids  # a class, or UNPLACED
    pins: PinGroups
    numbers: dict[int, int]  # class -> the number that it must bear in the end
    notices: tuple[Notice, ...]

    def insisting(self, numbers: dict[int, int]) -> Self:
        """These classes bear these numbers, even if a given class had one of them."""
        others = {own: n for own, n in self.numbers.items() if n not in numbers.values()}
        return replace(self, numbers=others | numbers)

    def numbered(self, classes: Ids, frequency: Longs) -> Ids:
        """The classes that need no particular number take the free ones, commonest first."""
        tokens = np.bincount(classes, frequency, self.limit)
        unused = (number for number in count() if number not in self.numbers.values())
        numbers = np.zeros(self.limit, np.int32)
        for own in np.argsort(-tokens, kind="stable").tolist():
            numbers[own] = self.numbers[own] if own in self.numbers else next(unused)
        return numbers[classes]


def usual_classes(vocabularies: Iterable[int]) -> int:
    """For a side whose number the user left open: the same on both, so that classes pair off."""
    smallest = min(filter(None, vocabularies), default=0)
    return min(USUAL_CLASSES, max(2, math.ceil(smallest / WORDS_PER_CLASS)))


def numbering_of(
    name: SideName,
    side: Side,
    shaping: Mask,
    wanted: int | None,
    usual: int,
    pins: PinGroups,
    labels: Mapping[str, int | str],
) -> ClassNumbering:
    """`shaping` marks the words that are common enough to shape the classes."""
    given = {side.id_of[word]: label for word, label in labels.items() if word in side.id_of}
    if labels and not given:
        raise InputError(
            f"None of the words in the given {name} classes is in the corpus. "
            "Check that the classes are for this language and this side."
        )
    names = sorted(set(given.values()), key=lambda label: (len(str(label)), str(label)))
    classes = {label: own for own, label in enumerate(names)}
    start = np.full(len(side.words), UNPLACED, np.int32)
    start[list(given)] = [classes[label] for label in given.values()]
    words = int((shaping & ~pins.pinned).sum()) + len(np.unique(pins.of_word[pins.pinned]))
    needed = max(len(names), len(pins.numbers))
    limit, notices = _limit(name, wanted or len(names), usual, words, needed)
    numbers = {
        own: label
        for label, own in classes.items()
        if isinstance(label, int) and 0 <= label < MOST_CLASSES
    }
    return ClassNumbering(
        limit if side.words else 0, start, pins, numbers, notices if side.words else ()
    )


def _limit(
    name: SideName, wanted: int, usual: int, words: int, given: int
) -> tuple[int, tuple[Notice, ...]]:
    limit = max(min(wanted or usual, words), given, 1)
    if limit > MOST_CLASSES:
        raise InputError(
            f"The {name} side would have {limit:,} classes, and the most is {MOST_CLASSES:,}. "
            "Use fewer classes."
        )
    asked = wanted or USUAL_CLASSES
    if limit == asked or (not wanted and words >= USUAL_CLASSES):
        return limit, ()
    few = f"it has only {counted(words, 'word')} to learn from"
    reason = few if limit < asked else "the pins and given classes need that many"
    text = f"The {name} side gets {counted(limit, 'class')}, not {asked:,}: {reason}."
    return limit, (Notice(text),)
