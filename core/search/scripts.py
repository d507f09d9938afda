"""Finding a Chinese word whether it is typed in simplified or in traditional characters.

Simplification made some characters one, so 发 finds 發 and 髮, but neither finds the other.
"""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from wordweft.core.corpus.corpus import Side
from wordweft.core.words.chinese import HAN_RUN, simplified_letter
from wordweft.core.words.orthography import is_chinese, japanese_or_korean

COMMON_WORDS = 300  # enough to tell the language, and too few to hold a stray quotation
SIMPLIFIED, TRADITIONAL = "gb2312", "big5"  # each script by the encoding that has its characters
STRAY = 0.02  # a smaller share of the other script's characters does not make a text mixed


class _Letters(NamedTuple):
    by_simplified: dict[str, list[str]]
    script: str  # none if the side mixes them


_known: WeakKeyDictionary[Side, _Letters] = WeakKeyDictionary()


def is_chinese_side(side: Side) -> bool:
    return is_chinese("".join(side.words[:COMMON_WORDS]), side.name)


def respelling(side: Side, query: str) -> dict[int, str]:
    """A table for `str.translate` that gives the side's characters as the query has them."""
    query = unicodedata.normalize("NFC", query).strip()
    if not (asked := "".join(HAN_RUN.findall(query))):
        return {}
    by_simplified, script = _known.get(side) or _known.setdefault(side, _letters_of(side))
    is_word, table = query in side.id_of, dict[int, str]()
    for letter in dict.fromkeys(asked):
        plain = simplified_letter(letter)
        for other in by_simplified.get(plain, ()):
            # Traditional text has both 后 and 後, for two words. Then only a simplified 后 is 後.
            distinct = script and _count(letter + other, script) == 2
            turned = script == TRADITIONAL and other == plain
            if plain in (letter, other) and not (distinct and (is_word or turned)):
                table.setdefault(ord(other), table.get(ord(letter), letter))
    return {code: letter for code, letter in table.items() if chr(code) != letter}


def _letters_of(side: Side) -> _Letters:
    if japanese_or_korean("".join(side.words[:COMMON_WORDS]), side.name):
        return _Letters({}, "")
    letters = sorted(filter(HAN_RUN.match, set("".join(side.forms))))
    by_simplified: dict[str, list[str]] = {}
    for letter in letters:
        by_simplified.setdefault(simplified_letter(letter), []).append(letter)
    shared = _count((c for c in letters if _count(c, SIMPLIFIED)), TRADITIONAL)
    own = {script: _count(letters, script) - shared for script in (SIMPLIFIED, TRADITIONAL)}
    fewer, more = sorted(own, key=own.__getitem__)
    return _Letters(by_simplified, more if own[fewer] < STRAY * own[more] else "")


def _count(letters: Iterable[str], script: str) -> int:
    return len("".join(letters).encode(script, "ignore")) // 2
