"""What a text shows of its own abbreviations, ordinals and capitals.

As in Punkt (Kiss and Strunk 2006), an abbreviation is a short word that hardly occurs without a
period. So is the last verb of many a Turkish or Korean sentence, so more evidence is asked for.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from icu4py.breakers import SentenceBreaker

from wordweft.core.sentences.stops import Stop

NUMBER = re.compile(r"\d{1,3}|(?:\d\d?\.)+\d\d?|[IVX]{2,6}|\d{1,3}\.?[-–/]\d{1,3}")

_LONGEST, _SHORT = 6, 4  # letters of an abbreviation; of one for which weak evidence will do
_LISTED_LANGUAGES = "de", "en", "es", "fr", "it", "pt", "ru"  # ICU lists their abbreviations
_DOTTED = re.compile(r"(?:[^\W\d][^\s\d.]{0,2}\.-?)+[^\W\d][^\s\d.]?")  # U.S, Ph.D, J.-P, พ.ศ
_UNLISTED = "ca", "Dott", "Gen", "Gov", "Rep", "Sen"
_CONSONANT = "[b-df-hj-np-tv-xzбвгджзклмнпрстфхцчшщ]"
_NO_VOWEL = re.compile(rf"{_CONSONANT}(?:(?![lr]){_CONSONANT}){{0,2}}{_CONSONANT}|mrs")  # not `krk`
_WHOLE_SYLLABLE = "\u1200"  # from here on, Unicode has scripts in which one sign may be a word
_ARTICLES = "am", "im", "vom", "zum", "zur", "beim", "der", "dem", "den", "des", "die", "das"
_AROUND_WORDS = "\"'“”‘’„‚«»‹›()[]{}¿¡—–-*_.,;:!?…"


def is_lower(word: str) -> bool:
    """Not `iPhone`; nor Georgian, whose sentences open with no capital."""
    return word.islower() and word[0].title() != word[0]


def is_after_article(stop: Stop) -> bool:
    """German ordinals stand before nouns, whose capitals tell nothing."""
    return stop.previous.lower() in _ARTICLES


class Usage:
    def __init__(self, paragraphs: Sequence[str], stops: Sequence[Stop], language: str) -> None:
        self._counts: Counter[str] = Counter()
        for run, count in Counter(" ".join(paragraphs).split()).items():
            self._counts[run.strip(_AROUND_WORDS)] += count
        self._followers: dict[str, list[str]] = defaultdict(list)  # of each word with a period
        clear = []  # words after a stop that can hardly belong to an abbreviation
        for stop in stops:
            if stop.mark == ".":
                self._followers[stop.word].append(stop.following)
                if stop.is_spaced and not 0 < len(stop.word) <= _LONGEST and "." not in stop.word:
                    clear.append(stop.following)
        firsts = [text[:40].lstrip(_AROUND_WORDS + " ").partition(" ")[0] for text in paragraphs]
        self._openers = Counter(word.strip(_AROUND_WORDS) for word in clear + firsts)
        shown = clear if len(clear) > 10 else clear + firsts
        self.has_capitals = sum(map(is_lower, shown)) <= sum(word[:1].isupper() for word in shown)
        self._prefers_periods = 2 * sum(map(len, self._followers.values())) > sum(
            stop.mark == "." or not stop.mark.isascii() for stop in stops
        )
        numbers = [stop for stop in stops if stop.mark == "." and NUMBER.fullmatch(stop.word)]
        ordinals = sum(
            (self.has_capitals and is_lower(stop.following)) or is_after_article(stop)
            for stop in numbers
        )
        self.has_ordinals = 5 * ordinals > len(numbers)
        self._listed = _listed(self._followers, language)
        self.is_abbreviation = cache(self._is_abbreviation)

    def opens_sentences(self, word: str) -> bool:
        """Whether its capital is due to its place, and it is no name or German noun."""
        if not word[:1].isupper() or (len(word) == 2 and word[1] == "."):
            return False
        word = word.rstrip(".")
        lower, upper = self._counts[word.lower()], self._counts[word]
        return lower > 2 * upper or (lower > 0 and 3 * self._openers[word] > upper)

    def stands_alone(self, word: str) -> bool:
        """Whether it is mostly met without a period."""
        return self._counts[word] > 2 * len(self._followers[word])

    def _is_abbreviation(self, word: str) -> bool:
        if _DOTTED.fullmatch(word):
            return True
        if not word[:1].isalpha() or len(word) > _LONGEST:
            return False
        if len(word) == 1:
            return word < _WHOLE_SYLLABLE or word.lower() != word.upper()
        if word.istitle() and _NO_VOWEL.fullmatch(word.lower()):  # a text may have Mr and Mr.
            return True
        if self.stands_alone(word):
            return False
        after = self._followers[word]
        if word.lower() == word.upper():  # in a script with no capitals
            return not self._prefers_periods and len(word) <= _SHORT
        going_on = sum((self.has_capitals and is_lower(w)) or w in (",", ";") for w in after)
        if 4 * going_on > len(after) or _NO_VOWEL.fullmatch(word):
            return True
        if len(word) <= _SHORT and 2 * sum(w[:1].isdigit() for w in after) > max(len(after), 2):
            return True
        if self._counts[word] > 1.2 * len(after):
            return False
        if word.istitle() and self.stands_alone(word.lower()):  # "No." or "Go."
            return False
        names = sum(w[:1].isupper() and not self.opens_sentences(w) for w in after)
        is_title = word.istitle() and len(word) <= _SHORT and names == len(after) > 2
        is_month = word.istitle() and len(word) == 3 and all(w[:1].isdigit() for w in after)
        return is_title or is_month or word in self._listed


def _listed(words: Iterable[str], language: str) -> set[str]:
    """Those that ICU lists, in their language or else in any.

    The Spanish `ago.` is an English word, so of most lists only the capitalised count then.
    """
    short, found = [w for w in words if w.isalpha() and 1 < len(w) <= _LONGEST], set(_UNLISTED)
    for own in (language,) if language in _LISTED_LANGUAGES else _LISTED_LANGUAGES:
        asked = [word for word in short if word[0].isupper() or own in (language, "en", "ru")]
        lines = "".join(f"{word}. A\n{word[1:]}. A\n" for word in asked)
        whole = set(SentenceBreaker(lines, f"{own}@ss=standard")) if asked else set()
        # The filter also takes a word that only ends like an abbreviation, such as `player`.
        found.update(w for w in asked if f"{w}. A\n" in whole and f"{w[1:]}. A\n" not in whole)
    return found
