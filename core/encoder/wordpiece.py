"""BERT's subwords (Wu et al. 2016), for text that is in tokens already.

The `tokenizers` library gives the same, but takes seconds to load half a million subwords.
"""

import json
import re
import string
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

_HAN: Final = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f]")
_REMEMBERED: Final = 200_000  # tokens


class WordPiece:
    """A file that is not what it should be raises LookupError, TypeError or ValueError."""

    def __init__(self, path: Path) -> None:
        described = json.loads(path.read_bytes())
        model, rules = described["model"], described["normalizer"]
        self.ids: dict[str, int] = model["vocab"]
        self.opening, self.closing = self.ids["[CLS]"], self.ids["[SEP]"]
        self._unknown = self.ids[model["unk_token"]]
        self._inner: str = model["continuing_subword_prefix"]
        self._longest: int = model["max_input_chars_per_word"]
        self._lower, accents = rules["lowercase"], rules["strip_accents"]
        self._bare = self._lower if accents is None else accents
        self.split = lru_cache(_REMEMBERED)(self._split)

    def _split(self, token: str) -> tuple[int, ...]:
        """At least one subword, even for a token of invisible marks."""
        if self._bare:
            letters = unicodedata.normalize("NFD", token)
            token = "".join(c for c in letters if unicodedata.category(c) != "Mn")
        words = "".join(map(_set_apart, token.lower() if self._lower else token)).split()
        return tuple(id for word in words for id in self._known(word)) or (self._unknown,)

    def _known(self, word: str) -> list[int]:
        ids = [-1] if len(word) > self._longest else list(self._longest_first(word))
        return [self._unknown] if ids[-1] < 0 else ids

    def _longest_first(self, word: str) -> Iterator[int]:
        """It ends with -1 where no subword fits."""
        start = 0
        while start < len(word):
            for stop in range(len(word), start, -1):
                if (id := self.ids.get(self._inner * (start > 0) + word[start:stop], -1)) >= 0:
                    break
            yield id
            start = stop if id >= 0 else len(word)


@cache
def _set_apart(letter: str) -> str:
    """Each punctuation mark and Chinese character is a word, and control characters are dropped."""
    kind = unicodedata.category(letter)
    if letter not in "\t\n\r" and (kind in ("Cc", "Cf", "Co") or letter == "\ufffd"):
        return ""
    alone = kind.startswith("P") or letter in string.punctuation or _HAN.match(letter)
    return f" {letter} " if alone else letter
