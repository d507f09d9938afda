"""Chinese words, and the two scripts that they are written in.

jieba cuts a simplified copy of the text, and the text itself is cut at the same places. Its
dictionary also lists phrases, and it guesses at unknown words, so a few rules follow it.
"""

import re
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any

from icu4py.breakers import WordBreaker

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_MARKS = "\u0300-\u036f\u200c\u200d\u302a-\u302d\ufe00-\ufe0f\U000e0100-\U000e01ef"
HAN_RUN = re.compile(f"([{HAN}][{HAN}{_MARKS}]*)")
_MARK = re.compile(f"[{_MARKS}]")
_CHARACTER = re.compile(f".[{_MARKS}]*")

_COMMON = 20_000  # times in jieba's counts, as a word of one character: some 200 of them
_DIGITS = "一二两三四五六七八九十几半"
_MEASURES = "个种位只次件名项场座家条本张天年岁辆支部份台杯块双瓶封首间篇把句颗棵顶艘匹扇"
# A number or demonstrative with its measure word; a pronoun or "very" with the next word;
# a word with the question particle.
_PHRASE = re.compile(
    rf"""(第?[{_DIGITS}][{_DIGITS}百千万]* | [这那哪](?!个)) ([{_MEASURES}])
      | ([我你他她](?![们好人国方乡]) | 很(?!多) | 本(?=书)) (..?)
      | (..+) (吗)""",
    re.VERBOSE,
)
_VERBS = set("打看弹吃喝踢做接坐乘骑戴唱写买租")  # which jieba lists with their objects
_WHOLE = "i", "m"  # jieba's tags for idioms and numbers


def cut(run: str) -> list[str]:
    """The words of a run of Han characters."""
    if len(run) == 1:
        return [run]
    if _MARK.search(run):
        letters = _CHARACTER.findall(run)
        ends = accumulate(map(len, cut(_MARK.sub("", run))), initial=0)
        return ["".join(letters[start:stop]) for start, stop in pairwise(ends)]
    copy = _simplified(run).replace("妳", "你")
    words = list(chain.from_iterable(map(_parts, _jieba().cut(copy))))
    if copy == run:
        return words
    return [run[a:b] for a, b in pairwise(accumulate(map(len, words), initial=0))]


def is_guess(token: str) -> bool:
    """Whether it is all Han, and no word of the dictionary."""
    return bool(HAN_RUN.fullmatch(token)) and not _jieba().has_word(_simplified(token))


def is_measure(token: str) -> bool:
    return len(token) == 1 and simplified_letter(token) in _MEASURES


@cache
def simplified_letter(letter: str) -> str:
    """One character's usual simplified form, whatever stands beside it."""
    return _simplified(letter) if HAN_RUN.match(letter) else letter


@lru_cache(1 << 16)
def _parts(word: str) -> tuple[str, ...]:
    """The words in what jieba takes for one."""
    jieba = _jieba()
    if len(word) == 1:
        return (word,)
    if phrase := _PHRASE.fullmatch(word):
        return tuple(part for each in filter(None, phrase.groups()) for part in _parts(each))
    if not jieba.has_word(word):  # a name, unless it holds a common word
        is_name = all(jieba.suggest_freq(letter) < _COMMON for letter in word)
        return (word,) if is_name else tuple(jieba.cut(word, False))
    if len(word) == 2 or jieba.tag(word)[0][1] in _WHOLE:
        return (word,)
    parts = tuple(WordBreaker(word, ""))  # ICU's dictionary has long names, but few phrases
    has_verb = parts[0] in _VERBS
    return parts if all(len(part) > 1 for part in parts[has_verb:]) else (word,)


def _simplified(text: str) -> str:
    """Character for character."""
    copy: str = _converter().convert(text.replace("么", "麼"))  # in Taiwan, 么 stands for 幺
    return copy if len(copy) == len(text) else text


@cache
def _jieba() -> Any:
    import rjieba

    return rjieba


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("tw2s")
