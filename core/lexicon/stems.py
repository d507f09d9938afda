"""Group the forms of a word with no knowledge of the language: by shared stem and translation.

Two forms are one word if they have a translation in common, and differ only in affixes. The stem
is their longest common run of letters, wherever it lies, so prefixes count as suffixes do. An
affix is a remainder that other such pairs have too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.lexicon.entries import Lexicon
from wordweft.core.words.chinese import HAN_RUN
from wordweft.core.words.identity import token_key, unmarked
from wordweft.core.work import Progress, Work

STAGE = "Grouping forms"
LEAST_SHARE = 0.1  # of a form's links, for a translation to count as its own
SHORTEST_BARE, LONGEST_EXTRA = 4, 3  # letters, of translations that count as one
MOST_COMPARED = 60  # of the forms that share a translation and some letters
SHORTEST_STEM, TELLING_STEM = 3, 5  # letters; a Han character is a stem by itself
STEM_SHARE, SURE_SHARE = 0.45, 0.7  # of two forms' letters: with known affixes, and with any
LEAST_STEMS = 2  # that a known affix is met with
RARE_END = 0.2  # of the known affixes; with fewer, the language does not inflect at that end
LINKAGE = 0.15  # of the pairs of forms between two groups, that must match for them to merge
HEAD_SHARE = 0.1  # of the commonest form's count, for a shorter one to name the group
STEPS_PER_REPORT = 500


class Match(NamedTuple):
    """Two forms, cut at their common stem."""

    first: int
    second: int
    stem: str
    affixes: tuple[str, ...]  # as `un+` and `+ing`
    share: float  # of their letters, in the stem


def by_stem(lexicon: Lexicon, name: SideName, other_heads: Sequence[str]) -> Work[list[str]]:
    """The head of each word's group. Words of the other side with one head are one translation."""
    side = lexicon.corpus.side(name)
    letters, alike = list(map(_letters, side.words)), _translated_alike(lexicon, name, other_heads)
    found: dict[tuple[int, int], Match | None] = {}
    for done, forms in enumerate(alike):
        if done % STEPS_PER_REPORT == 0:
            yield Progress(STAGE, 0.9 * done / len(alike))
        for pair in _candidates(forms, letters):
            if pair not in found:
                found[pair] = _match(*pair, letters)
    yield Progress(STAGE, 0.9)
    heads, counts = list(side.words), side.counts.tolist()
    for group in _merged(len(heads), _inflected(list(filter(None, found.values())))):
        least = HEAD_SHARE * counts[min(group)]
        _, head = min((len(letters[form]), form) for form in group if counts[form] >= least)
        for form in group:
            heads[form] = side.words[head]
    return heads


def _letters(word: str) -> str:
    """Without accents, which often come and go with an ending, and with Hangul as its letters."""
    if any(map(str.isdigit, word)) or not any(map(str.isalpha, word)):
        return ""
    return normalize("NFD", unmarked(token_key(word)))


def _translated_alike(lexicon: Lexicon, name: SideName, heads: Sequence[str]) -> list[list[int]]:
    """For each translation, the forms that are often linked to it, commonest first."""
    numbers: dict[str, int] = {}
    meaning = np.array([numbers.setdefault(head, len(numbers)) for head in _bare(heads)], np.int64)
    codes = meaning[getattr(lexicon, OTHER_SIDE[name])] << 32 | getattr(lexicon, name)
    pairs, places = np.unique(codes, return_inverse=True)
    counts, forms = np.bincount(places, lexicon.counts), pairs & 0xFFFFFFFF
    often = counts >= LEAST_SHARE * np.bincount(forms, counts)[forms]
    runs = np.split(forms[often], np.flatnonzero(np.diff(pairs[often] >> 32)) + 1)
    return [run.tolist() for run in runs if len(run) > 1]


def _bare(heads: Sequence[str]) -> list[str]:
    """Each as the shortest of them that it begins or ends with, but for a few letters.

    Without this, singulars that go to singulars and plurals that go to plurals would never meet.
    """
    known = set(heads)

    def bare(head: str) -> str:
        sizes = range(max(len(head) - LONGEST_EXTRA, SHORTEST_BARE), len(head))
        parts = (part for size in sizes for part in (head[:size], head[-size:]))
        return next(filter(known.__contains__, parts), head)

    return list(map(bare, heads))


def _candidates(forms: list[int], letters: list[str]) -> Iterator[tuple[int, int]]:
    """The pairs that share enough letters in a row."""
    having: defaultdict[str, list[int]] = defaultdict(list)
    for form in forms:
        text = letters[form]
        runs = {text[at : at + SHORTEST_STEM] for at in range(len(text) - SHORTEST_STEM + 1)}
        runs.update(HAN_RUN.findall(text))
        yield from ((other, form) for other in {n for run in runs for n in having[run]})
        for run in runs:
            if len(having[run]) < MOST_COMPARED:
                having[run].append(form)


def _match(first: int, second: int, letters: list[str]) -> Match | None:
    both = sorted((letters[first], letters[second]), key=len)
    stem = _longest_common(*both)
    if (share := 2 * len(stem) / sum(map(len, both))) < STEM_SHARE and not HAN_RUN.search(stem):
        return None
    cuts = [text.partition(stem) for text in both]
    affixes = [f"{cut[0]}+" for cut in cuts if cut[0]] + [f"+{cut[2]}" for cut in cuts if cut[2]]
    is_compound = any(map(HAN_RUN.search, affixes))  # each character is a root
    return None if is_compound else Match(first, second, stem, tuple(affixes), share)


def _longest_common(short: str, long: str) -> str:
    best, start = "", 0
    for stop in range(1, len(short) + 1):
        if short[start:stop] in long:
            best = short[start:stop]
        else:
            start += 1
    return best


def _inflected(matches: list[Match]) -> list[Match]:
    """Those whose remainders pass for affixes, at an end of the word where the language has any."""
    met = {(affix, match.stem) for match in matches for affix in match.affixes}
    known = {affix for affix, stems in Counter(a for a, _ in met).items() if stems >= LEAST_STEMS}
    # A short stem may be an ending that two words share, which would make their stems prefixes.
    ends = Counter(_is_suffix(a) for a, stem in met if a in known and len(stem) >= TELLING_STEM)
    rare = {end for end in (True, False) if ends[end] < RARE_END * ends.total()}
    return [
        match
        for match in matches
        if rare.isdisjoint(map(_is_suffix, match.affixes))
        and (match.share >= SURE_SHARE or known.issuperset(match.affixes))
    ]


def _is_suffix(affix: str) -> bool:
    return affix.startswith("+")


def _merged(size: int, matches: list[Match]) -> list[list[int]]:
    """Average linkage, the closest forms first: one odd match does not chain two words."""
    group_of = [[form] for form in range(size)]
    near: defaultdict[int, set[int]] = defaultdict(set)
    for match in matches:
        near[match.first].add(match.second)
        near[match.second].add(match.first)
    for match in sorted(matches, key=lambda match: (-match.share, match.first, match.second)):
        small, large = sorted((group_of[match.first], group_of[match.second]), key=len)
        if small is not large:
            joining = sum(group_of[other] is large for form in small for other in near[form])
            if joining >= LINKAGE * len(small) * len(large):
                large += small
                for form in small:
                    group_of[form] = large
    return [group for form, group in enumerate(group_of) if len(group) > 1 and group[0] == form]
