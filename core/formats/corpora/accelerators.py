"""The marks that choose a menu's keys: `Pri&nt`, `Re_name`, `~Open`, `文件(&F)`."""

import re
from collections.abc import Iterable, Iterator

MARKERS = "&_~"
_LONGEST_LABEL = 16  # words

Pair = tuple[str, str]


def marker_of(pairs: Iterable[Pair]) -> str | None:
    """The sign that a catalogue marks keys with, since `AT&T` and `snake_case` have them too."""
    plain, doubtful = dict.fromkeys(MARKERS, 0), dict.fromkeys(MARKERS, 0)
    for source, target in pairs:
        for marker in MARKERS:
            if marker in source or marker in target:
                sides = (source, target), (target, source)
                if any(_is_plain(w, marker, b) for a, b in sides for w in _marked(a, marker)):
                    plain[marker] += 1
                elif any(_marked(source, marker)):
                    doubtful[marker] += 1
    best = max(MARKERS, key=plain.__getitem__)
    return best if plain[best] and 4 * plain[best] >= doubtful[best] else None


def without_accelerators(pair: Pair, marker: str) -> Pair:
    if marker not in pair[0] and marker not in pair[1]:
        return pair
    return _unmarked(pair[0], pair[1], marker), _unmarked(pair[1], pair[0], marker)


def _unmarked(text: str, other: str, marker: str) -> str:
    text, added = re.subn(rf" ?[(（]{marker}[A-Za-z0-9][)）]", "", text)
    words = [word for word in _marked(text, marker) if not _is_literal(word, marker, text, other)]
    if len(words) > 1:
        words = [word for word in words if _is_plain(word, marker, other)]
    if len(words) == 1 and not added:
        text = text.replace(words[0], words[0].replace(marker, ""), 1)
    return text.replace("&&", "&") if marker == "&" else text


def _marked(text: str, marker: str) -> Iterator[str]:
    """The words of a label that hold the marker once, before a letter or digit."""
    runs = text.split() if marker in text else []
    for run in runs if len(runs) <= _LONGEST_LABEL else []:
        if run.count(marker) == 1 and not re.search(r"[=${]|%\(|://|&#?\w+;|\w\.[a-z]|~\d", run):
            yield from re.findall(rf"[^\W_]*{marker}[^\W_]+", run)


def _is_plain(word: str, marker: str, other: str) -> bool:
    """Whether it can hardly be anything else. A name from code is the same in both languages."""
    bare = word.replace(marker, "")
    if word.startswith(marker):
        return bare.isalpha() and (word not in other or bare[0].isupper())
    return bare.isalpha() and bare.istitle() and word not in other


def _is_literal(word: str, marker: str, text: str, other: str) -> bool:
    bare = word.replace(marker, "")
    if word.startswith(marker):
        return word in other and bare.islower() and marker != "&" and not text.startswith(word)
    if bare.istitle() or bare == "OK":
        return False
    if word in other:  # AT&T, snake_case
        return True
    if bare.isupper():  # R&D, but not FT&P beside FTP
        return bare not in other.replace(marker, "")
    # A message that starts in lower case is no label, and file_name may be translated in it.
    return marker == "_" and text[:1].islower() and other[:1].islower() and marker in other
