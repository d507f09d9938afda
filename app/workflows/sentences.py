"""The sentences of a pair: those that it was made from, or else those that the splitter finds."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

from wordweft.core.corpus.annotations import OPENS, SENTENCE, Opening
from wordweft.core.corpus.corpus import SIDES, SideName
from wordweft.core.sentences.bitext import Paragraph, Sentence
from wordweft.core.sentences.splitting import split
from wordweft.core.text.segments import Segment
from wordweft.core.text.text import Text
from wordweft.core.text.wording import Wording
from wordweft.core.work import finish


def marked(text: Text, row: int) -> Segment:
    """The segment, with a mark on the first token of each of its sentences."""
    segment = text[row]
    layers = dict(segment.layers)
    for side, language in zip(SIDES, text.splitting.languages, strict=True):
        if not any(layers.get((side, OPENS), ())):
            layers[side, OPENS] = _found(segment.side(side), language)
    return segment._replace(layers=layers)


class MarkedRows(Sequence[Segment]):
    """Each is made when it is asked for: a million at once would fill the memory."""

    def __init__(self, text: Text, rows: range) -> None:
        self._text, self._rows = text, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, place: Any) -> Any:
        rows = self._rows[place]
        return MarkedRows(self._text, rows) if isinstance(rows, range) else marked(self._text, rows)


def bounds(segment: Segment, side: SideName) -> list[int]:
    """The token at which each sentence of a marked segment begins, and where the last one ends."""
    marks = segment.layers[side, OPENS]
    return [*(at for at, mark in enumerate(marks) if mark or not at), len(marks)]


def sentences(segment: Segment, side: SideName) -> list[Sentence]:
    wording, marks = segment.side(side), segment.layers[side, OPENS]
    return [
        Sentence(wording.part(start, stop).text, cast(Opening, marks[start] or SENTENCE))
        for start, stop in pairwise(bounds(segment, side))
    ]


def _found(wording: Wording, language: str) -> Sequence[str]:
    marks, at = [""] * len(wording.tokens), 0
    starts = [start for start, _ in wording.spans]
    for sentence in finish(split([Paragraph(wording.text)], language)) if marks else ():
        at = max(at, wording.text.find(sentence.text, at))
        if (token := bisect_left(starts, at)) < len(marks):
            marks[token] = SENTENCE
        at += len(sentence.text)
    return marks
