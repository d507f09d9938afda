"""Codes and names of languages, from CLDR, which is loaded only when one is looked up."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from wordweft.core.messages import InputError

if TYPE_CHECKING:
    from langcodes import Language

_CODE = re.compile(r"[a-z]{2,3}(?:-(?:[a-z]{2}|[a-z]{4}|\d{3}|ch[st]))*")
_LAST_WORD = re.compile(r"[\W_]([a-z]{2,3}[-_](?:[A-Z]{2}|Han[st])|[^\W\d_]+)\)?$")
_LABELS = {"text", "sentence", "sentences", "segment", "translation", "original", "word", "term"}
_LABELS |= {"lang", "language"}
# Common in headings and in the names of files, and never a language there.
_NO_LANGUAGES = {"source", "target", "src", "tgt", "txt", "tok", "new", "alt", "label", "und"}
_CLASSICAL = {"grc", "hbo", "akk", "syc"}  # much translated, though nobody speaks them
_OLD_SCRIPT_NAMES = {"chs": "hans", "cht": "hant", "latin": "latn", "cyrillic": "cyrl"}


def heading_words(heading: str) -> list[str]:
    """Its words in lower case, without those in brackets: `sourceText (1)` has source and text."""
    heading = re.sub(r"\(.*\)|\[.*\]", "", heading[:80])
    heading = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading).lower()
    return [word for word in re.split(r"[\s_-]+|\.(?=\w)", heading.strip(" :#")) if word]


def language_in(name: str) -> str | None:
    """The code of the language that a heading or tag names: `EN`, `fra`, `text_fr`, `German (CH)`.

    It has no region or script, so `zh-TW` gives `zh`.
    """
    tag = _named(name)
    return tag.language if tag else None


def tag_in(name: str) -> str | None:
    """The same with its region and script: `pt_br` gives `pt-BR`."""
    tag = _named(name)
    return str(tag) if tag else None


def language_tag(name: str) -> str | None:
    """The tag that a side's name suggests: `pt_BR`, `French` and `train.de` each give one."""
    parts = name, *reversed(name.split(".")[1:]), name.split(".")[0]
    return next(filter(None, map(tag_in, parts)), None)


def language_tags(source: str, target: str) -> list[str | None]:
    """Those of two sides. A name's last word counts, as in `1984-en.docx`, if both have one."""
    found = (_LAST_WORD.search(name.rpartition(".")[0] or name) for name in (source, target))
    last = [tag_in(each[1]) if each else None for each in found]
    are_marks = all(last) and last[0] != last[1]
    return [
        language_tag(name) or (mark if are_marks else None)
        for name, mark in zip((source, target), last, strict=True)
    ]


def stated_tag(given: str) -> str:
    """For a language that the user names. Any well-formed code will do."""
    tag = language_tag(given) or given.replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag):
        raise InputError(f"{given!r} is not a language code. Give one such as en, fr or zh-CN.")
    return tag


def is_code(heading: str) -> bool:
    """Whether it is a language's code with a region or script: `pt-BR`, `eng_Latn`."""
    return len(heading) > 3 and bool(_CODE.fullmatch(folded_code(heading)))


def folded_code(code: str) -> str:
    return code.strip().lower().replace("_", "-")


def script_of(name: str) -> str | None:
    """The script that it states, or else its language's usual one in its region: `Hant`."""
    tag = _any_tag(name)
    return tag.maximize().script if tag else None


def written_language(name: str) -> tuple[str, str | None]:
    """What tells languages apart: `en-US` and `eng` are one, `zh-CN` and `zh-TW` are two."""
    tag = _any_tag(name)
    return (tag.language, script_of(name)) if tag and tag.language else (folded_code(name), None)


def matching(asked: str, names: Iterable[str]) -> list[str]:
    """The names that fit best. A language asked for with no region or script fits any script."""
    offered, tag = list(names), _any_tag(asked)
    exact = [name for name in offered if folded_code(name) == folded_code(asked)]
    if exact or not tag or not tag.language:
        return exact
    kin = [(name, other) for name in offered if (other := _any_tag(name)) and _akin(tag, other)]
    return (
        [name for name, other in kin if other == tag]
        or [name for name, _ in kin if _is_bare(tag) or script_of(name) == script_of(asked)]
        or [name for name, other in kin if _is_bare(other) and not tag.script]
    )


def _is_bare(tag: "Language") -> bool:
    return not (tag.script or tag.territory)


def _akin(tag: "Language", other: "Language") -> bool:
    """People say Norwegian for Bokmål, and CLDR's `no` stands for it too."""
    return tag.language == other.language or {tag.language, other.language} == {"no", "nb"}


def _any_tag(name: str) -> "Language | None":
    """Where a language is expected, even the rarest code is one."""
    return _named(name) or _parsed(name)


@lru_cache(4096)
def _named(name: str) -> "Language | None":
    words = [word for word in heading_words(name) if word not in _LABELS]
    code = "-".join(words)
    if len(words) > 4 or code in _NO_LANGUAGES or not code[:1].isalpha():
        return None
    if (
        _CODE.fullmatch(code)
        and (len(words) == 1 or " " not in name)
        and words[0] not in _NO_LANGUAGES
    ):
        tag = _parsed(code)
        if tag and _is_known(tag):
            return tag
    return _called(name) or _called(" ".join(words))


def _is_known(tag: "Language") -> bool:
    """Nearly any three letters are some language's code, so they count only for larger ones."""
    language = _parsed(tag.language or "")
    if language is None or not language.is_valid():
        return False
    if len(str(language)) == 2 or tag.script or tag.language in _CLASSICAL:
        return True
    return language.speaking_population() > 0


def _called(name: str) -> "Language | None":
    """Any language by its English name, and the larger ones by their names in any language."""
    from language_data.names import get_trie_value, normalize_name

    key = normalize_name(name)
    for tongue in ("und", "en") if len(key) > 2 or not key.isascii() else ():
        tag = _parsed(get_trie_value(_names(tongue), key)) if key in _names(tongue) else None
        if tag and (_is_known(tag) or (tongue == "en" and len(key) > 3)):
            return tag
    return None


@cache
def _names(tongue: str) -> Any:
    """The index itself, since `langcodes.find` would take Englishman for English."""
    from language_data.names import load_trie
    from language_data.util import data_filename

    return load_trie(data_filename(f"trie/{tongue}/name_to_language.marisa"))


@lru_cache(4096)
def _parsed(code: str) -> "Language | None":
    from langcodes import Language

    parts = re.split("[-@]", folded_code(code))
    try:
        tag = Language.get("-".join(_OLD_SCRIPT_NAMES.get(part, part) for part in parts))
    except ValueError:
        return None
    return tag.prefer_macrolanguage()
