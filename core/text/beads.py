"""Drawing the boundaries between pairs anew. Each side keeps all its tokens, in their order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from wordweft.core.corpus.annotations import OPENS, PAIRING, SENTENCE, confidence_of
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.text.segments import Segment
from wordweft.core.text.text import Text
from wordweft.core.text.wording import Wording
from wordweft.core.words.orthography import UNSPACED, needs_no_space

Cut = tuple[int, int]  # how much of the source and of the target stands before a boundary


class Stretch(NamedTuple):
    """Rows of a text, and the rows that hold the same words once it has changed."""

    before: range
    after: range

    @classmethod
    def between(cls, old: Text, new: Text) -> "Stretch":
        start, *both = old.difference(new)
        return cls(*(range(start, start + sum(piece.size for piece in each)) for each in both))

    def shifted(self, rows: int) -> "Stretch":
        return Stretch(*(range(each.start + rows, each.stop + rows) for each in self))


class _Part(NamedTuple):
    """Some tokens of one side of an old segment."""

    number: int
    segment: Segment
    start: int
    stop: int


def cuts_of(segments: Sequence[Segment]) -> list[Cut]:
    """In tokens: where each begins, and where the last one ends."""
    cuts = [(0, 0)]
    for each in segments:
        cuts.append((cuts[-1][0] + len(each.source.tokens), cuts[-1][1] + len(each.target.tokens)))
    return cuts


def recut(old: Sequence[Segment], cuts: Sequence[Cut], new_ids: Iterator[int]) -> Iterator[Segment]:
    """A segment from each cut to the next. It takes the id of an old one that it draws on."""
    bounds, taken = list(zip(*cuts_of(old), strict=True)), set[int]()
    for start, stop in pairwise(cuts):
        parts = {s: _parts(old, bounds[n], start[n], stop[n]) for n, s in enumerate(SIDES)}
        sources = {part.number: part.segment for side in parts.values() for part in side}
        drawn = old if len(cuts) == 2 else [sources[number] for number in sorted(sources)]
        free = [each for each in drawn if each.id not in taken]
        id = free[0].id if free else next(new_ids)
        label = next((each.label for each in free if each.label), "")
        taken.add(id)
        source, target = (_wording(side, parts[side]) for side in SIDES)
        names = dict.fromkeys(name for each in drawn for name in each.layers)
        yield Segment(
            id,
            drawn[0].document,
            source,
            target,
            label or (drawn[0].label and f"{drawn[0].label}+"),
            reduce(int.__or__, (each.tokenising for each in drawn)),
            {
                name: "; ".join(dict.fromkeys(filter(None, (s.metadata.get(name) for s in drawn))))
                for name in dict.fromkeys(name for each in drawn for name in each.metadata)
            },
            {name: [v for part in parts[name[0]] for v in _values(part, name)] for name in names},
        )


def is_paired(segment: Segment) -> bool:
    """Whether it says how sure its pairing is. One that came ready paired does not."""
    return confidence_of(segment.metadata.get(PAIRING, "")) >= 0


def with_pairing(segment: Segment, value: str) -> Segment:
    return segment._replace(metadata={**segment.metadata, PAIRING: value})


def _parts(old: Sequence[Segment], bounds: Sequence[int], start: int, stop: int) -> list[_Part]:
    numbers = range(bisect_right(bounds, start) - 1, bisect_left(bounds, stop))
    spans = ((n, max(start, bounds[n]), min(stop, bounds[n + 1])) for n in numbers)
    return [_Part(n, old[n], a - bounds[n], b - bounds[n]) for n, a, b in spans if a < b]


def _wording(side: SideName, parts: list[_Part]) -> Wording:
    pieces = [part.segment.side(side).part(part.start, part.stop) for part in parts]
    return reduce(_joined, pieces) if pieces else Wording("", (), ())


def _joined(first: Wording, second: Wording) -> Wording:
    unspaced = UNSPACED.search(first.text[-2:]) and UNSPACED.search(second.text[:2])
    closed = (unspaced and " " not in first.text) or needs_no_space(first.text, second.text)
    return Wording.joined([first, second], "" if closed else " ")


def _values(part: _Part, name: tuple[SideName, str]) -> list[str]:
    whole = part.segment.layers.get(name, ())
    values = list(whole[part.start : part.stop]) or [""] * (part.stop - part.start)
    if name[1] == OPENS and any(whole):  # a cut makes a sentence, where the splitter missed one
        values[0] = values[0] or SENTENCE
    return values
