"""Which spellings are one word: the one rule for models, classes, lexicon and search.

Spellings are one word if they differ only in case, in the shape of a character, or in marks that
the sentence gives them, such as the Greek grave. Capitals lose distinctions (MASSE is Masse or
Maße), so a form in capitals joins the word that the text has in small letters.
"""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, filterfalse
from weakref import WeakValueDictionary

import numpy as np

from wordweft.core.arrays import Longs

# Soft hyphens, joining hints and direction marks shape the page and are no part of a word.
INVISIBLE = "\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
APOSTROPHES = "'’ʼ᾽᾿"
GREEK = "\u0386\u0388-\u03ce\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc"

_SHAPES = dict.fromkeys(APOSTROPHES[1:], "'") | dict(zip("‐‑׳״ςșțȘȚ", "--'\"σşţŞŢ", strict=True))
_VARIANT = re.compile(
    rf"""(?P<idle> [{INVISIBLE}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]  # and choices of glyph
        | [\u0591-\u05af\u05bd\u05c4\u05c5]  # Hebrew chanting accents
        | \u0640 | \u0f0b$  # the Arabic filler; the dot after a Tibetan word
        | (?<=i)\u0307  # what str.lower() leaves of İ
    )
    | [{"".join(_SHAPES)}]
    | [\ufb00-\ufb06\ufb50-\ufbff\ufe80-\ufefc０-９Ａ-Ｚａ-ｚ]  # ligatures, joined and wide forms
    """,
    re.VERBOSE,
)
# Latin, Cyrillic and Han letters that have one shape only: a quick test that most words pass.
_SETTLED = re.compile("[ -~\xc0-\u0217\u0400-\u0481\u4e00-\u9fff]+")
_GREEK = re.compile(f"[{GREEK}]")
_LOSSY = re.compile(f"[ß{GREEK}]")
_ACUTE, _GRAVE, _CIRCUMFLEX = "\u0301", "\u0300", "\u0342"
_FROM_ENCLITIC = re.compile(f"([{_ACUTE}{_CIRCUMFLEX}].*){_ACUTE}")
_FOREIGN_I = re.compile("I[^aıou]*[eiöü]")  # by vowel harmony, Internet has no ı
_TURKIC_SHARE = 0.05  # of a vocabulary; in Turkish, a third of the words have a dotless i


def key(spelling: str) -> str:
    """What all the spellings of a word have in common, but for their case."""
    if spelling.isascii() or _SETTLED.fullmatch(spelling):
        return spelling
    text = _VARIANT.sub(_plain, spelling) or spelling
    if _GREEK.search(text):
        text = unicodedata.normalize("NFD", text).replace(_GRAVE, _ACUTE)
        text = _FROM_ENCLITIC.sub(r"\1", text)
    return unicodedata.normalize("NFC", text)


def token_key(token: str) -> str:
    """What the spellings of a token have in common, whatever the vocabulary."""
    return key(token.lower())


def capitals(spelling: str) -> str:
    """The key of the word as it is written in capitals, where Greek has no accents."""
    text = key(spelling)
    return (unmarked(text) if _GREEK.search(text) else text).upper()


def unmarked(text: str) -> str:
    """As it is typed in haste: without accents or vowel points, and with ss for ß."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFD", text.replace("ß", "ss").replace("ı", "i"))
    # The classes between these two runs hold Indic, Thai and Japanese signs, which make letters.
    classes = map(unicodedata.combining, letters)
    kept = (c for c, n in zip(letters, classes, strict=True) if n < 10 or 36 < n < 200)
    return unicodedata.normalize("NFC", "".join(kept))


def has_letters(text: str) -> bool:
    """Digits count: anything else is punctuation."""
    return any(map(str.isalnum, text))


def words_of(
    forms: Sequence[str], counts: Sequence[int], keep_case: bool = False, turkic: bool | None = None
) -> list[str]:
    """The word that each form stands for, in its commonest spelling.

    Given `turkic`, a form's word depends only on the forms of its family, as `families` has them.
    """
    turkic = is_turkic(forms) if turkic is None else turkic
    if keep_case:
        spellings = list(forms)
    else:
        spellings = [f.lower() if f.isascii() and not turkic else _lower(f, turkic) for f in forms]
    keys = [text if text.isascii() else key(text) for text in spellings]
    counts = list(counts)
    capitalised = () if keep_case else (n for n, form in enumerate(forms) if not form.islower())
    doubtful = [n for n in capitalised if _hides_letters(forms[n])]
    # Işık is settled before IŞIK, which may then join it.
    for whole in False, True:
        if open_now := [n for n in doubtful if _in_capitals(forms[n]) == whole]:
            waiting = set(doubtful if not whole else open_now)
            near = _within_reach([forms[n] for n in open_now], keys)
            settled = sorted(near - waiting, key=lambda n: (-counts[n], keys[n]))
            known = WordIds([keys[n] for n in settled], turkic)
            for n in open_now:
                if (found := known.get(forms[n])) is not None and known.words[found] != keys[n]:
                    keys[n], counts[n] = known.words[found], 0  # it shows no spelling of the word
    return _commonest(keys, spellings, counts)


def families(forms: Sequence[str]) -> Longs:
    """A number for each, the same for all that have the same bare letters in any case and order."""
    codes = np.frombuffer(" ".join((*forms, "")).encode("utf-32-le"), np.uint32)
    weights = np.bincount(codes)
    met = np.flatnonzero(weights)
    weights[met] = [_weight(chr(code)) for code in met.tolist()]
    sizes = np.fromiter(map(len, forms), np.int64, len(forms)) + 1
    return np.add.reduceat(weights[codes], np.cumsum(sizes) - sizes)


class WordIds(Mapping[str, int]):
    """The number of each word, under any of its spellings. `words` run from the commonest down."""

    def __init__(self, words: Sequence[str], turkic: bool | None = None) -> None:
        self.words = words
        self._turkic = is_turkic(words) if turkic is None else turkic
        self.exact = _first_places(words)  # by their own spellings

    def __len__(self) -> int:
        return len(self.exact)

    def __iter__(self) -> Iterator[str]:
        return iter(self.exact)

    def __getitem__(self, spelling: str) -> int:
        if spelling in self.exact:
            return self.exact[spelling]
        for candidate in self._candidates(spelling):
            if (found := self.by_key.get(key(candidate))) is not None:
                return found
        if _in_capitals(spelling) and not self.keeps_case:
            return self._capitals[capitals(spelling)]
        raise KeyError(spelling)

    def spelt(self, text: str) -> str:
        """The text as this vocabulary spells it, if it is a word here."""
        return self.words[self[text]] if text in self else text

    def folded(self, text: str) -> str:
        """The key of the text's word; or, for a stranger or a part of a word, what it would be."""
        found = self.get(text)
        return key(self._candidates(text)[0] if found is None else self.words[found])

    @cached_property
    def keeps_case(self) -> bool:
        return (letters := "".join(self.words)) != letters.lower()

    @cached_property
    def keys_in_order(self) -> list[str]:
        return [word if word.isascii() else key(word) for word in self.words]

    @cached_property
    def by_key(self) -> dict[str, int]:
        """The commonest word that has each."""
        keys = self.keys_in_order
        return self.exact if keys == list(self.words) else _first_places(keys)

    def _candidates(self, spelling: str) -> list[str]:
        if self.keeps_case:
            return [spelling]
        usual = _lower(spelling, self._turkic)
        if "I" not in spelling or (self._turkic and _in_capitals(spelling)):
            return [usual]
        return [usual, spelling.lower(), _lower(spelling, turkic=True)]  # Internet, on any side

    @cached_property
    def _capitals(self) -> dict[str, int]:
        """The words that their capitals do not spell out."""
        lossy = [n for n, word in enumerate(self.words) if _LOSSY.search(word)]
        return {capitals(self.words[n]): n for n in reversed(lossy)}


def ids_of(words: tuple[str, ...]) -> WordIds:
    """A corpus and its model have the same words, and so share the work of indexing them."""
    if (ids := _INDEXED.get(words)) is None:
        ids = _INDEXED[words] = WordIds(words)
    return ids


_INDEXED = WeakValueDictionary[tuple[str, ...], WordIds]()


def _weight(character: str) -> int:
    def bare(text: str) -> str:
        letters = unicodedata.normalize("NFKD", text)
        return "".join(c for c in letters if unicodedata.category(c) in ("Lu", "Ll", "Lo", "Nd"))

    return sum(zlib.crc32(c.encode()) for c in bare(bare(character).upper().casefold()))


def _plain(variant: re.Match[str]) -> str:
    if variant["idle"]:
        return ""
    return _SHAPES.get(variant[0]) or unicodedata.normalize("NFKC", variant[0])


def _lower(form: str, turkic: bool) -> str:
    if (turkic or "ı" in form or "İ" in form) and not _FOREIGN_I.match(form):
        form = form.replace("I", "ı").replace("İ", "i")
    return form.lower()


def is_turkic(spellings: Sequence[str]) -> bool:
    """Whether I is the capital of ı. Names prove nothing: any language may mention Yıldız."""
    if "ı" not in (letters := "".join(spellings)) and "İ" not in letters:
        return False
    telling = sum(("ı" in text or "İ" in text) and not text.istitle() for text in spellings)
    return telling > _TURKIC_SHARE * len(spellings)


def _in_capitals(form: str) -> bool:
    return form.isupper() and len(form) > 1


def _hides_letters(form: str) -> bool:
    return "I" in form or (_in_capitals(form) and ("SS" in form or not form.isascii()))


def _within_reach(forms: list[str], keys: list[str]) -> set[int]:
    """The places of the keys that those forms in capitals could stand for."""
    ways = {key(way) for f in forms for way in (f.lower(), _lower(f, False), _lower(f, True))}
    ways.update(filter(_LOSSY.search, filterfalse(str.isascii, keys)))
    return set(compress(count(), map(ways.__contains__, keys)))


def _first_places(texts: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(texts), reversed(range(len(texts))), strict=True))


def _commonest(keys: list[str], spellings: list[str], counts: list[int]) -> list[str]:
    """For each key, its commonest spelling; of equals, the shortest and then the first in order."""
    varied = {own for own, spelling in zip(keys, spellings, strict=True) if own != spelling}
    if not varied:
        return keys
    votes: Counter[tuple[str, str]] = Counter()
    for own, spelling, times in zip(keys, spellings, counts, strict=True):
        if own in varied:
            votes[own, spelling] += times
    ranked = sorted(votes, key=lambda vote: (-votes[vote], len(vote[1]), vote[1]), reverse=True)
    shown = dict(ranked)
    return [shown.get(own, own) for own in keys]
