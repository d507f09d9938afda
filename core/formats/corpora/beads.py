"""From paired sentences to a corpus: each bead is a pair, and a layer marks its sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from wordweft.core.arrays import Longs
from wordweft.core.corpus.annotations import (
    HEADING,
    OPENS,
    PAIRING,
    PARAGRAPH,
    SENTENCE,
    Field,
    Layer,
)
from wordweft.core.corpus.building import build_side
from wordweft.core.corpus.corpus import SIDES, Corpus, Side, SideName
from wordweft.core.formats.corpora import checks
from wordweft.core.formats.corpora.bitexts import RawBitext, SplitText
from wordweft.core.formats.corpora.reading import NoPairs, Reading
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.registry import RUNNING_TEXT
from wordweft.core.formats.rows import RawPairs
from wordweft.core.formats.splitting import tokenisers_for
from wordweft.core.messages import Notice
from wordweft.core.ragged import Texts
from wordweft.core.sentences.bitext import Pairing
from wordweft.core.together import together
from wordweft.core.words.lines import Lines
from wordweft.core.words.orthography import needs_no_space
from wordweft.core.work import Work

_OPENINGS = "", SENTENCE, PARAGRAPH, HEADING
_BREAK = re.compile("[\0\t-\r\x1a\x1c-\x1f\x85\u2028\u2029]")


@dataclass(frozen=True, eq=False)
class PairedText:
    """Its sides are in the order of the files, before any swap."""

    text: RawBitext
    pairing: Pairing
    notices: tuple[Notice, ...] = ()  # of pairing; their rows are beads

    def __len__(self) -> int:
        return len(self.pairing.confidences)

    @property
    def sides(self) -> list[tuple[SplitText, Longs]]:
        """Each one's sentences, and where the beads begin in them."""
        return list(zip(self.text.sides, (self.pairing.source, self.pairing.target), strict=True))

    def pairs(self, swap: bool = False) -> Iterator[tuple[str, str]]:
        source, target = (_joined(*side) for side in self.sides[:: -1 if swap else 1])
        return zip(source, target, strict=True)


def read_beads(paired: PairedText, options: ReadOptions, threads: int | None) -> Work[Reading]:
    """Sentences are tokenised apart, so that it is known with which token each begins."""
    text = paired.text
    require_text(text, options)
    lines = [Lines.of(_on_one_line(each.text) for each in side.sentences) for side in text.sides]
    tokenisers = tokenisers_for(
        RawPairs(text.names, lines[0], lines[1]), options, options.tokenised
    )
    built = yield from together(list(map(build_side, text.names, lines, tokenisers)), threads)
    order = (1, 0) if options.swap else (0, 1)
    source, target = (_in_beads(built[n], *paired.sides[n]) for n in order)
    corpus = Corpus(source, target)
    layers = tuple(
        _openings(name, built[n], text.sides[n]) for name, n in zip(SIDES, order, strict=True)
    )
    notices = (
        *text.notices,
        *paired.notices,
        *checks.inner_spaces(corpus),
        *checks.stray_marks(corpus),
    )
    languages = tokenisers[order[0]].language, tokenisers[order[1]].language
    facts = RUNNING_TEXT, text.encodings, options.tokenised, None, text.choices, True, languages
    return Reading(corpus, notices, *facts, _metadata(paired), layers)


def require_text(text: RawBitext, options: ReadOptions) -> None:
    empty = [name for name, side in zip(text.names, text.sides, strict=True) if not side.sentences]
    if len(empty) > options.one_sided:
        raise NoPairs(
            f"No pair of {text.title} has both sides: there is no text in {' or '.join(empty)}. "
            "Give a text and its translation."
        )


def _joined(side: SplitText, cuts: Longs) -> Iterator[str]:
    """The text of each bead."""
    texts = [_on_one_line(each.text) for each in side.sentences]
    for start, stop in pairwise(cuts.tolist()):
        rest = (_gap(side, n) + texts[n] for n in range(start + 1, stop))
        yield texts[start] + "".join(rest) if stop > start else ""


def _gap(side: SplitText, number: int) -> str:
    """What stood before that sentence. A line break is a space, but not after a Chinese stop."""
    if side.origins[number - 1] == side.origins[number]:
        return "" if number in side.unspaced else " "
    before, after = side.sentences[number - 1 : number + 1]
    return "" if needs_no_space(before.text, after.text) else " "


def _on_one_line(text: str) -> str:
    return text if text.isprintable() else _BREAK.sub(" ", text)


def _in_beads(by_sentence: Side, side: SplitText, cuts: Longs) -> Side:
    original = None if by_sentence.original is None else Lines.of(_joined(side, cuts)).texts()
    return replace(by_sentence, offsets=by_sentence.offsets[cuts], original=original)


def _openings(name: SideName, by_sentence: Side, side: SplitText) -> Layer:
    opens = np.array([_OPENINGS.index(each.opens) for each in side.sentences], np.int32)
    ids, filled = np.zeros(len(by_sentence.form_ids), np.int32), by_sentence.lengths > 0
    ids[by_sentence.offsets[:-1][filled]] = opens[filled]
    return Layer(name, OPENS, _OPENINGS, ids)


def _metadata(paired: PairedText) -> tuple[Field, ...]:
    """A bead has the fields of the row in which its first sentence stood."""
    text, beads = paired.text, list(paired.pairing.beads())
    source, target = text.sides
    rows = [source.origins[a[0]] if a else target.origins[b[0]] for a, b in beads]
    fields = {}
    for name, lines in text.metadata.items():
        values = dict(enumerate(lines))
        fields[name] = [values.get(row, "") for row in rows]
    if source.sentences and target.sentences:
        fields[PAIRING] = [f"{each:.2f}" for each in paired.pairing.confidences.tolist()]
    return tuple(Field(name, Texts.of(values)) for name, values in fields.items() if any(values))
