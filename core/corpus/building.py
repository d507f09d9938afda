"""From lines of text to a side of a corpus."""

from collections.abc import Iterator

import numpy as np

from wordweft.core.arrays import Growing, Ids, Longs, placed
from wordweft.core.corpus.annotations import NO_VALUE, Layer
from wordweft.core.corpus.corpus import Side, SideName
from wordweft.core.corpus.vocabulary import Vocabulary
from wordweft.core.ragged import gather, offsets_of
from wordweft.core.words.lines import Lines
from wordweft.core.words.tokeniser import Tokeniser
from wordweft.core.work import Progress, Work

_STAGE = "Splitting into words"
_RUNS_AT_ONCE = 1000


def build_side(name: str, lines: Lines, tokeniser: Tokeniser) -> Work[Side]:
    """Split and number the lines."""
    forms, form_ids, offsets = yield from _numbered(lines, tokeniser)
    yield Progress(_STAGE, 1)
    original = None if tokeniser.tokenised else lines.texts()
    return Side.build(name, forms, form_ids, offsets, None, original, tokeniser.keep_case)


def build_typed_side(name: str, lines: Lines, tokeniser: Tokeniser) -> Work[Side]:
    """Quicker, for a model to align: each spelling is a word, and the words are not ranked."""
    forms, form_ids, offsets = yield from _numbered(lines, tokeniser)
    words, original = tuple(forms), None if tokeniser.tokenised else lines.texts()
    own, counts = np.arange(len(words), dtype=np.int32), np.bincount(form_ids, None, len(words))
    return Side(name, words, form_ids, offsets, words, own, counts, original)


def build_layer(side: SideName, name: str, lines: Lines) -> Work[Layer]:
    """From a value for each token, with spaces between them."""
    values, ids, _ = yield from _numbered(lines, Tokeniser(tokenised=True))
    return Layer(side, name, tuple("" if value == NO_VALUE else value for value in values), ids)


def _numbered(lines: Lines, tokeniser: Tokeniser) -> Work[tuple[list[str], Ids, Longs]]:
    runs, splitter = Vocabulary(), _Splitter(tokeniser)
    all_ids, all_lengths = Growing(np.int32), Growing(np.int32)
    for done, block in enumerate(lines.blocks):
        progress = Progress(_STAGE, done / len(lines.blocks))
        yield progress
        ids, lengths = runs.number(block)
        if not tokeniser.tokenised:
            for _ in splitter.learn(runs.forms(splitter.known)):
                yield progress
            ids, lengths = splitter.split(ids, lengths)
        all_ids.add(ids)
        all_lengths.add(lengths)
    forms = (runs if tokeniser.tokenised else splitter.forms).forms()
    return forms, all_ids.whole(), offsets_of(all_lengths.whole())


class _Splitter:
    """Tokenises each distinct run between spaces once: most of a text's runs are repeats."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self.forms = Vocabulary()
        self.known = 0  # runs
        self._tokeniser = tokeniser
        self._ids = np.zeros(0, np.int32)  # the tokens of every known run, then spare room
        self._offsets = np.zeros(1, np.int64)

    def learn(self, runs: list[str]) -> Iterator[None]:
        for start in range(0, len(runs), _RUNS_AT_ONCE):
            batch = runs[start : start + _RUNS_AT_ONCE]
            block = "".join([" ".join(self._tokeniser.split(run)) + "\n" for run in batch])
            ids, lengths = self.forms.number(block.encode())
            used = int(self._offsets[self.known])
            self._ids = placed(self._ids, used, ids)
            self._offsets = placed(self._offsets, self.known + 1, used + np.cumsum(lengths))
            self.known += len(batch)
            yield

    def split(self, runs: Ids, lengths: Ids) -> tuple[Ids, Ids]:
        """Rows of runs as rows of tokens."""
        places, offsets = gather(self._offsets, runs.astype(np.int64))
        return self._ids[places], np.diff(offsets[offsets_of(lengths)]).astype(np.int32)
