"""Finding the pairs that the user has fixed in a revised version of their documents."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from wordweft.core.formats.corpora.bitexts import RawBitext
from wordweft.core.sentences.bitext import Bead, Sentence
from wordweft.core.words.lines import cleaned


def with_fixed(text: RawBitext, pairs: Sequence[tuple[str, str]]) -> RawBitext:
    """With those of the pairs that it still has, either way round, as fixed beads."""
    if not pairs:
        return text
    source, target = (_Runs(side.sentences) for side in text.sides)
    ways = pairs, [(b, a) for a, b in pairs]
    return replace(text, fixed=max((list(_beads(source, target, way)) for way in ways), key=len))


class _Runs:
    """Finds the run of sentences that makes up a text, spaces aside."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        bare = [_bare(each.text) for each in sentences]
        self._whole, self._starts = "".join(bare), list(accumulate(map(len, bare), initial=0))
        self._longest = max(map(len, bare), default=0)
        self._numbers: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(bare):
            self._numbers[text].append(number)

    def only_run(self, text: str, first: int) -> range | None:
        """From that sentence on. Of several, none can be told to be the one."""
        text, runs = _bare(text), []
        for size in range(1, min(len(text), self._longest) + 1):
            for number in self._numbers.get(text[:size], ()):
                start = self._starts[number]
                if number >= first and self._whole.startswith(text, start):
                    stop = bisect_left(self._starts, start + len(text))
                    runs += [range(number, stop)] * (self._starts[stop] == start + len(text))
        return runs[0] if len(runs) == 1 else None


def _beads(source: _Runs, target: _Runs, pairs: Sequence[tuple[str, str]]) -> Iterator[Bead]:
    last = Bead(range(0), range(0))
    for a, b in pairs:
        left, right = source.only_run(a, last.source.stop), target.only_run(b, last.target.stop)
        if left and right:
            yield (last := Bead(left, right))


def _bare(text: str) -> str:
    return "".join(cleaned(text).split())
