"""The text of many runs of tokens at once, each as it was typed."""

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs
from wordweft.core.corpus.corpus import Side
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Texts, places_in
from wordweft.core.tables.table import split_lines

_SPACE = 32
_Texts = tuple[Bytes, Longs]


def spelled(speller: Speller, ids: Ids, lengths: Ids) -> bytes:
    return speller.lines(ids, lengths.astype(np.int64))


class Excerpts:
    """Gives what `Side.around` does."""

    def __init__(self, side: Side) -> None:
        self._side, self._speller = side, Speller(side.forms)

    def of(self, rows: Ids, starts: Ids, lengths: Ids) -> list[str]:
        """Just the runs' own text."""
        texts = self.column(rows, starts, lengths)
        return split_lines(texts) if isinstance(texts, bytes) else texts

    def column(self, rows: Ids, starts: Ids, lengths: Ids) -> list[str] | bytes:
        """The same, as `PackedRows` takes it."""
        side = self._side
        if side.original is None:
            tokens = places_in(side.offsets[rows] + starts, lengths)
            return spelled(self._speller, side.form_ids[tokens], lengths)
        runs, data = np.column_stack((rows, starts, starts + lengths)), side.original.utf8.data
        return [
            str(data[first:last], "utf-8") if last else side.around(*runs[number].tolist())[1]
            for number, (first, last) in enumerate(self._spans(runs, side.original))
        ]

    def around(self, rows: Ids, starts: Ids, lengths: Ids) -> list[tuple[str, str, str]]:
        side, stops = self._side, starts + lengths
        if side.original is None:
            parts = (0 * starts, starts), (starts, lengths), (stops, side.lengths[rows] - stops)
            texts = zip(*(self.of(rows, *part) for part in parts), strict=True)
            return [(before.strip(), own, after.strip()) for before, own, after in texts]
        runs, data = np.column_stack((rows, starts, stops)), side.original.utf8.data
        ends = side.original.offsets[rows].tolist(), side.original.offsets[rows + 1].tolist()
        spans = zip(self._spans(runs, side.original), *ends, strict=True)
        return [
            (
                str(data[opening:first], "utf-8").strip(),
                str(data[first:last], "utf-8"),
                str(data[last:end], "utf-8").strip(),
            )
            if last
            else side.around(*runs[number].tolist())
            for number, ((first, last), opening, end) in enumerate(spans)
        ]

    def _spans(self, runs: Ids, original: Texts) -> list[list[int]]:
        spans = np.zeros((len(runs), 2), np.int64)
        forms = self._speller.forms
        texts = (original.utf8, original.offsets), (forms.utf8, forms.offsets)
        _locate(runs, self._side.form_ids, self._side.offsets, *texts, spans)
        return spans.tolist()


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
