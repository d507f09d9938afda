"""The text of many runs of tokens at once, each as it was typed."""

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs
from wordweft.core.corpus.corpus import Side
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Texts, offsets_of

_SPACE = 32
_Texts = tuple[Bytes, Longs]


def places_in(starts: Longs, lengths: Ids) -> Longs:
    """Every place of these runs, one run after another."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def spelled(speller: Speller, ids: Ids, lengths: Ids) -> list[str]:
    return speller.lines(ids, lengths.astype(np.int64)).decode().split("\n")[:-1]


class Excerpts:
    """Gives what the middle of `Side.around` does."""

    def __init__(self, side: Side) -> None:
        self._side, self._speller, self._forms = side, Speller(side.forms), Texts.of(side.forms)

    def of(self, rows: Ids, starts: Ids, lengths: Ids) -> list[str]:
        side = self._side
        if side.original is None:
            tokens = places_in(side.offsets[rows] + starts, lengths)
            return spelled(self._speller, side.form_ids[tokens], lengths)
        runs = np.column_stack((rows, starts, starts + lengths))
        spans, text = np.zeros((len(runs), 2), np.int64), side.original.utf8
        texts = (text, side.original.offsets), (self._forms.utf8, self._forms.offsets)
        _locate(runs, side.form_ids, side.offsets, *texts, spans)
        data = text.data
        return [
            str(data[first:last], "utf-8") if last else side.around(*runs[number].tolist())[1]
            for number, (first, last) in enumerate(spans.tolist())
        ]


@kernel
def _locate(
    runs: Ids, form_ids: Ids, offsets: Longs, rows: _Texts, forms: _Texts, spans: Longs
) -> None:
    """Each run's bytes, if its row is just tokens and spaces up to there; else its end stays 0."""
    (text, text_offsets), (spellings, form_offsets) = rows, forms
    for number in range(len(runs)):
        row, start, stop = runs[number, 0], runs[number, 1], runs[number, 2]
        at, end, fits = text_offsets[row], text_offsets[row + 1], True
        for position in range(stop):
            while at < end and text[at] == _SPACE:
                at += 1
            if position == start:
                spans[number, 0] = at
            form = form_ids[offsets[row] + position]
            for letter in range(form_offsets[form], form_offsets[form + 1]):
                fits = fits and at < end and text[at] == spellings[letter]
                at += 1
        if fits:
            spans[number, 1] = at
