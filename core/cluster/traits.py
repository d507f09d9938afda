"""What a word's spelling tells of its kind: its look, its capitals, its ends and its relatives.

No language is named here. All that is counted comes from the training pairs, so that held-out
pairs change nothing about a training word.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordweft.core.arrays import Longs, Mask
from wordweft.core.corpus.corpus import Side
from wordweft.core.ragged import rows_holding

Hashes = NDArray[np.uint64]

UNKNOWN = -1
LOOK_WEIGHT, LOOK_CONCENTRATION = 3.0, 5.0  # of look and capitals, in which a class seldom mixes
LETTER_WEIGHT = 1.4
CONCENTRATION = 20.0
DEPTH = 3  # letters read at an end where the language inflects; at the other, one
LONG = 4  # letters; longer words count as this long
SHORTEST_STEM, LONGEST_AFFIX, LONGEST_WORD = 3, 5, 32
NEIGHBOURS = 6  # on each hand in alphabetical order, among which a word's relatives are sought
PRODUCTIVE = 20  # the commonest alternations, whose pairs show how much an end inflects
MIX = np.uint64(0x9E3779B97F4A7C15)


class Feature(NamedTuple):
    """Values by word id, each level read given those before it, as letters are from one end."""

    levels: Sequence[Longs]  # the first may be UNKNOWN
    weight: float = 1.0
    concentration: float = CONCENTRATION  # how many words a class needs to go its own way


def features_of(side: Side, training: Mask, seen: Mask) -> list[Feature]:
    """`training` marks rows, and `seen` the words that occur in them."""
    words = [word.lower() for word in side.words]
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    looks = np.fromiter(map(_look, words), np.int64, len(words))
    features = [
        Feature([looks], LOOK_WEIGHT, LOOK_CONCENTRATION),
        Feature([_capitalised(side, training, seen)], LOOK_WEIGHT, LOOK_CONCENTRATION),
        Feature([lengths.clip(max=LONG)]),
    ]
    forwards, backwards = _letters(words), _letters([word[::-1] for word in words])
    ends = (forwards, backwards), (backwards, forwards)
    found = [_alternations(stems, affixes, lengths, seen) for stems, affixes in ends]
    most = max(strength for _, strength in found)
    for (_, affixes), (alternations, strength) in zip(ends, found, strict=True):
        letters = list(affixes[:, :DEPTH].T.astype(np.int64))
        if 2 * strength >= most:
            features += [Feature(letters, LETTER_WEIGHT), Feature([alternations])]
        else:
            features.append(Feature(letters[:1]))
    return features


def _look(word: str) -> int:
    """0 for signs, 1 if it has a digit, and else a number for the script of its first letter."""
    if word.isalpha():
        return _script(word[0])
    if any(map(str.isdigit, word)):
        return 1
    return next((_script(letter) for letter in word if letter.isalpha()), 0)


@cache
def _script(letter: str) -> int:
    name = unicodedata.name(letter, "UNNAMED").split()[0]
    return int.from_bytes(name.encode()[:7])


def _capitalised(side: Side, training: Mask, seen: Mask) -> Longs:
    """1 if mostly so inside a sentence, and 0 if not. UNKNOWN if it only opens sentences."""
    capital = np.array([form[:1] != form[:1].lower() for form in side.forms], bool)
    goes_on = np.array([form[-1:].isalnum() or form == "," for form in side.forms], bool)
    places = np.flatnonzero(capital[side.form_ids])
    rows, words = rows_holding(side.offsets, places), side.word_of_form[side.form_ids[places]]
    counted = training[rows] | ~seen[words]
    inside = (places > side.offsets[rows]) & goes_on[side.form_ids[places - 1]]
    small = np.where(seen, side.counts_in(training), side.counts)
    small -= np.bincount(words[counted], minlength=len(seen))
    large = np.bincount(words[counted & inside], minlength=len(seen))
    return np.where(small + large > 0, large > small, UNKNOWN)


def _letters(words: Sequence[str]) -> NDArray[np.uint32]:
    """[word, place], with 0 after the word's end."""
    return np.array(words, f"U{LONGEST_WORD}").view(np.uint32).reshape(-1, LONGEST_WORD)


def _alternations(
    stems: NDArray[np.uint32], affixes: NDArray[np.uint32], lengths: Longs, seen: Mask
) -> tuple[Longs, int]:
    """Each word's commonest alternation, or 0; and how many pairs the productive ones have.

    An alternation is the two affixes by which a word differs from another of the same stem.
    Beside `walked`, `walks` is a verb; beside `book` alone, `books` is more likely a noun.
    """
    hashes = np.zeros((len(stems), LONGEST_AFFIX + 1), np.uint64)
    for length in range(LONGEST_AFFIX):
        hashes[:, length + 1] = (hashes[:, length] + affixes[:, length]) * MIX
    order = np.argsort(stems.view(f"U{LONGEST_WORD}").ravel(), kind="stable")
    words, keys = _relatives(order[seen[order]], seen, stems, lengths, hashes)
    known, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    if not len(known):
        return np.zeros(len(stems), np.int64), 0
    strangers, keys = _relatives(order, ~seen, stems, lengths, hashes)
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    met = known[places] == keys
    ranks = counts * len(known) + np.arange(len(known))
    best = np.zeros(len(stems), np.int64)
    np.maximum.at(best, np.append(words, strangers[met]), ranks[np.append(which, places[met])])
    return best, int(np.sort(counts)[-PRODUCTIVE:].sum())


def _relatives(
    order: Longs, wanted: Mask, stems: NDArray[np.uint32], lengths: Longs, hashes: Hashes
) -> tuple[Longs, Hashes]:
    """The wanted words, once for each neighbour in `order` with their stem, and how they differ."""
    letters = stems[order]
    adjacent = ((letters[1:] != letters[:-1]) | (letters[1:] == 0)).argmax(axis=1)
    shared, words, keys = adjacent, [], []
    for gap in range(1, NEIGHBOURS + 1):
        pairs = order[:-gap], order[gap:]
        longer = np.maximum(lengths[pairs[0]], lengths[pairs[1]])
        akin = (shared >= SHORTEST_STEM) & (shared < longer) & (longer <= shared + LONGEST_AFFIX)
        for own, other in pairs, pairs[::-1]:
            places = np.flatnonzero(akin & wanted[own])
            mine, theirs = (
                hashes[word[places], lengths[word[places]] - shared[places]]
                for word in (own, other)
            )
            words.append(own[places])
            keys.append((mine ^ mine >> np.uint64(29)) * MIX + theirs)
        shared = np.minimum(shared[:-1], adjacent[gap:])
    return np.concatenate(words), np.concatenate(keys)
