"""One side of a segment as it was typed, and what becomes of its tokens when it changes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, Self

from wordweft.core.corpus.corpus import Side
from wordweft.core.words.identity import token_key

Span = tuple[int, int]  # of characters
ALIKE = 0.6  # the share of letters that a mended word keeps


class Wording(NamedTuple):
    text: str
    tokens: tuple[str, ...]
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, side: Side, row: int) -> Self:
        return cls(side.text(row), tuple(side.tokens(row)), tuple(side.spans(row)))

    @classmethod
    def joined(cls, parts: Iterable["Wording"], gap: str = " ") -> Self:
        text, tokens, spans = "", list[str](), list[Span]()
        for part in parts:
            text += gap * bool(text and part.text)
            spans += [(start + len(text), stop + len(text)) for start, stop in part.spans]
            text += part.text
            tokens += part.tokens
        return cls(text, tuple(tokens), tuple(spans))

    def part(self, start: int, stop: int) -> Self:
        """Those tokens, with the text up to the next."""
        first, last = (
            self.spans[at][0] * bool(at) if at < len(self.spans) else len(self.text)
            for at in (start, stop)
        )
        spans = tuple((a - first, b - first) for a, b in self.spans[start:stop])
        return type(self)(self.text[first:last].rstrip(), self.tokens[start:stop], spans)

    def cut(self, position: int) -> tuple[Self, Self]:
        """What stands before that token, and the rest."""
        return self.part(0, position), self.part(position, len(self.tokens))


class Heir(NamedTuple):
    """The tokens that stand where an old one stood."""

    tokens: tuple[int, ...] = ()
    exact: bool = False  # one token, and the same word


def heirs(old: Wording, new: Wording) -> list[Heir]:
    """For each old token. Every piece of the user's work follows its words by this."""
    if old.text == new.text:
        return _overlapping(old.spans, new.spans)
    if old.tokens == new.tokens:
        return [Heir((position,), True) for position in range(len(old.tokens))]
    before, after = (list(map(token_key, each.tokens)) for each in (old, new))
    found = [Heir()] * len(before)
    changed = []
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "equal":
            found[a:b] = (Heir((j,), True) for j in range(c, d))
        else:
            changed.append((range(a, b), range(c, d)))
    gone = Counter(before[i] for olds, _ in changed for i in olds)
    come = Counter(after[j] for _, news in changed for j in news)
    moved = {after[j]: j for _, js in changed for j in js if gone[after[j]] == come[after[j]] == 1}
    for olds, news in changed:
        left = {j: after[j] for j in news if after[j] not in moved}
        waiting = {i: before[i] for i in olds if before[i] not in moved}
        by_letters = _by_letters(waiting, left)
        for i in olds:
            found[i] = Heir((moved[before[i]],), True) if before[i] in moved else by_letters[i]
    return found


def _overlapping(old: Sequence[Span], new: Sequence[Span]) -> list[Heir]:
    found, first = [], 0
    for start, stop in old:
        while first < len(new) and new[first][1] <= start:
            first += 1
        last = first
        while last < len(new) and new[last][0] < stop:
            last += 1
        found.append(Heir(tuple(range(first, last)), [*new[first:last]] == [(start, stop)]))
    return found


def _by_letters(old: dict[int, str], new: dict[int, str]) -> dict[int, Heir]:
    """Tokens that were respelt, cut or joined: they share most letters with their heirs."""
    owners = [[number for number, token in each.items() for _ in token] for each in (old, new)]
    shared: dict[int, list[int]] = {number: [] for number in old}
    matcher = SequenceMatcher(None, "".join(old.values()), "".join(new.values()), autojunk=False)
    for a, b, size in matcher.get_matching_blocks():
        for i, j in zip(owners[0][a : a + size], owners[1][b : b + size], strict=True):
            shared[i].append(j)
    kept = Counter(j for letters in shared.values() for j in letters)
    return {
        i: Heir(tuple(j for j in dict.fromkeys(letters) if kept[j] >= ALIKE * len(new[j])))
        if len(letters) >= ALIKE * len(old[i])
        else Heir()
        for i, letters in shared.items()
    }
