"""Rules of splitting that suit some languages and would spoil others, and how a text shows them."""

import re
from itertools import accumulate, pairwise

from wordweft.core.words.chinese import HAN

ELIDING = ("fr", "it", "ca", "oc", "co", "wa")  # l'homme is two words; the Quechua t'anta is one
BY_SYLLABLE = ("shn", "mnw", "ksw", "kar", "blk", "kht")  # in Burmese script, with no dictionary
CHINESE = ("zh", "cmn", "yue", "lzh", "wuu", "nan", "hak")
NOT_CHINESE = ("ja", "ko")  # though they write Han characters

NO_BREAK = "\xa0"  # stands for a space inside a token
# With the Tibetan syllable dots and the Ethiopic word space, which do a space's work.
SPACES = re.compile(r"[\s\u200b\x00-\x1f\x7f-\x9f\u0f0b\u0f0c\u1361]+")
KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]")

HANGUL = re.compile("[\uac00-\ud7a3]")
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: written without spaces between words.
UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)

SAMPLE_BYTES = 64_000  # enough to show a language

_ELIDED = re.compile(
    r"(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|co|que|be)ll|un|quest|tutt|anch"
    r"|dov|com|cos|senz|nessun|mezz)['’ʼ](?=[aeiouyhàâäæéèêëìíîïòóôöœùúûü])",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_INNER_APOSTROPHE = re.compile(r"\w['’ʼ]\w")
# Elsewhere an apostrophe after c, s or t marks an ejective, so those show no elision.
_TELLING_ELISION = re.compile(r"(?![cçst]['’ʼ])" + _ELIDED.pattern, re.IGNORECASE)
_ROMANCE = re.compile(
    "le|la|les|une?|de|du|des|et|est|je|tu|il|elle|nous|vous|ils|ne|pas|que|qui|ce|à|au|en"
    "|lo|gli|una|di|del|della|che|è|non|per|con|io|el|els|amb|és"
)
_LEAST_ROMANCE = 0.08  # of the words; French, Italian and Catalan text has about a third

_HAN = re.compile(f"[{HAN}]")
_CHINESE_OR_JAPANESE = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff01-\uff65]")
_CLINGING_STOP = re.compile(r"(?:^|\w)[^\w\s]+$")  # in text that came in tokens, it stands apart
_OWN_LETTERS = {"ja": KANA, "ko": HANGUL}
_OWN_NAMES = {"ja": "ja|jp|jpn|japanese|日本語|日文|日语", "ko": "ko|kor|korean|한국어"}
_LEAST_OWN = 0.15  # beside Han characters; a Japanese statute has a third
_LEAST_OF_ALL = 0.02  # of the characters; fewer are a quotation

_MYANMAR = re.compile("[\u1000-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f]")
_NOT_BURMESE = re.compile("[\u1022\u1028\u1033-\u1035\u105a-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f]")
_LEAST_NOT_BURMESE = 0.01  # of the letters
_CONSONANT = r"[^\W\d]"  # or an independent vowel; marks are no letters
# A consonant opens a syllable unless it closes one, which the asat marks, or stands in a stack.
_CLOSING = re.compile(f"{_CONSONANT}\u1037?[\u1039\u103a]")
_OPENING = re.compile(f"(?<={_MYANMAR.pattern})(?<!\u1039)(?!{_CLOSING.pattern})(?={_CONSONANT})")


def language_shown(sample: str, heading: str = "") -> str:
    """A language whose rules suit this text, or nothing if it needs none."""
    if language := japanese_or_korean(sample, heading):
        return language
    if len(_NOT_BURMESE.findall(sample)) > _LEAST_NOT_BURMESE * len(_MYANMAR.findall(sample)):
        return BY_SYLLABLE[0]
    words = _WORD.findall(sample.lower())
    marked = [word for word in words if _INNER_APOSTROPHE.search(word)]
    elided = [word for word in marked if _ELIDED.match(word)]
    romance = sum(bool(_ROMANCE.fullmatch(word)) for word in words)
    romance += sum(bool(_TELLING_ELISION.match(word)) for word in elided)
    fits = 2 * len(elided) > len(marked) and romance >= _LEAST_ROMANCE * len(words)
    return ELIDING[0] if fits else ""


def japanese_or_korean(sample: str, heading: str = "") -> str:
    """By its kana or Hangul; or by its heading, since a list of terms may have none."""
    han = 0 if sample.isascii() else len(_HAN.findall(sample))
    for language, letters in _OWN_LETTERS.items():
        own = len(letters.findall(sample))
        if own > max(_LEAST_OWN * (own + han), _LEAST_OF_ALL * len(sample)):
            return language
    parts = re.split(r"[\W_]+", heading.lower()) if han else []
    if not {*CHINESE, "zho", "cn", "chinese"}.isdisjoint(parts):  # news.ja-zh.zh
        return ""
    return next((code for code, names in _OWN_NAMES.items() if {*names.split("|")} & {*parts}), "")


def is_chinese(sample: str, heading: str = "") -> bool:
    """Whether it has Han characters, and they are not Japanese or Korean."""
    return bool(_HAN.search(sample)) and not japanese_or_korean(sample, heading)


def needs_no_space(sentence: str, following: str) -> bool:
    """Whether it ends with a stop of Chinese or Japanese, after which the next one runs on."""
    end = sentence[-4:]
    is_unspaced = _CHINESE_OR_JAPANESE.search(end) and not HANGUL.search(end + following[:4])
    return bool(is_unspaced and _CLINGING_STOP.search(end))


def without_elision(word: str) -> list[str]:
    parts, start = [], 0
    while elided := _ELIDED.match(word, start):
        parts.append(elided[0])
        start = elided.end()
    return [*parts, word[start:]]


def whole_syllables(words: list[str], each_apart: bool) -> list[str]:
    """Mend the cuts that the Burmese dictionary makes inside the syllables of words it lacks."""
    text = "".join(words)
    if not _MYANMAR.search(text):
        return words
    ends = {
        end
        for end in accumulate(map(len, words))
        if not (_MYANMAR.match(text, end - 1) and _CLOSING.match(text, end))
    }
    if each_apart:
        ends |= {opening.start() for opening in _OPENING.finditer(text)}
    return [text[start:stop] for start, stop in pairwise([0, *sorted(ends)])]
