"""GIZA++'s A3 files: for each pair a heading, the target, and the source with its links."""

import re
from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from wordweft.core.arrays import Doubles, Longs
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.links.tokens import TOKENS_PER_CHUNK, side_by_side, token_lines
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import ROWS_PER_REPORT, RawPairs
from wordweft.core.formats.written_links import WrittenLinks
from wordweft.core.links.links import FORWARD, Links
from wordweft.core.ragged import offsets_of, rows_holding, shards
from wordweft.core.words.lines import cleaned
from wordweft.core.work import Work

_HEADING = re.compile(
    r"\s*#\s*Sentence pair\s*\(([0-9]{1,9})\)"
    r"(?:\s*source length ([0-9]{1,9}) target length ([0-9]{1,9}))?",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?<![^ ])([^ ]++) ++\(\{((?: ++[0-9]{1,9}+)*+) ++\}\)(?![^ ])")


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, rows, numbers, links = files[0], RawPairs(), [], _Positions(files[0])
    lines = enumerate(file.lines(), 1)
    for at, heading in lines:
        if not heading.strip():
            continue
        stated = _HEADING.match(heading)
        if not stated:
            raise file.error(at, "expected '# Sentence pair (n)'. Each pair takes three lines.")
        target, aligned = (cleaned(next(lines, (0, ""))[1]) for _ in range(2))
        if file.cut:
            break
        words, positions = _aligned_words(file, at + 2, aligned)
        lengths = len(words) - 1, sum(map(bool, target.split(" ")))
        if stated[2] and (int(stated[2]), int(stated[3])) != lengths:
            raise file.error(
                at,
                f"the pair below has {lengths[0]} source and {lengths[1]} target words, not as "
                "stated. Restore the pair, or mend its lengths.",
            )
        links.add(at + 2, positions, lengths[1])
        rows.add(" ".join(words[1:]), target)
        numbers.append(int(stated[1]))
        if len(rows) % (ROWS_PER_REPORT // 4) == 0:
            links.convert()
            yield file.progress
    if numbers != list(range(1, len(rows) + 1)):
        rows.label(map(str, numbers))
    links.convert()
    rows.links = WrittenLinks.of(file.name, links.numbers)
    return rows


def _aligned_words(file: InputFile, at: int, line: str) -> tuple[list[str], list[str]]:
    """NULL and each source word, and their positions. Place alone tells a word from a bracket."""
    parts = _WORD.split(line)
    if len(parts) == 1 or "".join(parts[::3]).strip() or parts[1].upper() != "NULL":
        raise file.error(
            at, "expected 'NULL ({ })' and then each word as 'word ({ 1 2 })'. Restore the line."
        )
    return parts[1::3], parts[2::3]


class _Positions:
    """Turns what stands in the brackets into links, for many pairs at a time."""

    def __init__(self, file: InputFile) -> None:
        self.numbers = array("i")  # as WrittenLinks.of takes them
        self._file, self._converted = file, 0
        self._texts: list[str] = []
        self._pairs: list[tuple[int, int, int]] = []  # line, brackets, target words

    def add(self, line: int, brackets: list[str], target_length: int) -> None:
        self._texts += brackets
        self._pairs.append((line, len(brackets), target_length))

    def convert(self) -> None:
        if not self._pairs:
            return
        lines, brackets, lengths = np.array(self._pairs).T
        written = np.fromstring(" -1".join(["", *self._texts]), np.int64, sep=" ")
        slots, target = (np.cumsum(written < 0) - 1)[written >= 0], written[written >= 0] - 1
        first_slots = offsets_of(brackets)
        rows = rows_holding(first_slots, slots)
        for row in rows[(target < 0) | (target >= lengths[rows])][:1]:
            problem = f"positions must run from 1 to {lengths[row]}, the words of the line above."
            raise self._file.error(lines[row], problem)
        source = slots - first_slots[rows] - 1
        links = np.column_stack((lines[rows], rows + self._converted, source, target, 0 * rows))
        self.numbers.frombytes(links[source >= 0].astype(np.intc).tobytes())
        self._converted += len(self._pairs)
        self._texts, self._pairs = [], []


def unfitting(links: Links) -> int:
    """How many links `a3_lines` leaves out, since a target word can have only one."""
    spans = shards(links.lengths + 1, TOKENS_PER_CHUNK)
    return len(links.source) - sum(len(_fitting(links.between(*span))) for span in spans)


def a3_lines(corpus: Corpus, links: Links, scores: Doubles) -> Iterator[bytes]:
    """One direction, with a score for each pair. For the other, swap the corpus and the links."""
    source, target = corpus.source, corpus.target
    positions = map(str, range(1, int(target.lengths.max(initial=0)) + 1))
    speller = Speller([*source.forms, "NULL", "({", "})", *positions])
    spans = shards(source.lengths + target.lengths + 1, TOKENS_PER_CHUNK)
    for (start, stop), targets in zip(spans, token_lines(target, spans), strict=True):
        part = links.between(start, stop)
        kept = np.zeros(len(part.source), bool)
        kept[_fitting(part)] = True
        part = part.where(kept)
        sources = speller.lines(*_bracketed(source, target.lengths[start:stop], start, part))
        yield side_by_side(b"\n", _headings(corpus, start, scores[start:stop]), targets, sources)


def _fitting(links: Links) -> Longs:
    """Of each target word's links: the forward model's own, or else the surest."""
    words = links.rows() << 15 | links.target
    order = np.lexsort((-links.confidence, links.flags & FORWARD == 0, words))
    return order[np.diff(words[order], prepend=-1) > 0]


def _headings(corpus: Corpus, start: int, scores: Doubles) -> bytes:
    return "".join(
        f"# Sentence pair ({row + 1}) source length {corpus.source.lengths[row]} "
        f"target length {corpus.target.lengths[row]} alignment score : {score:.6g}\n"
        for row, score in enumerate(scores.tolist(), start)
    ).encode()


def _bracketed(
    source: Side, target_lengths: Longs, start: int, links: Links
) -> tuple[np.ndarray, Longs]:
    """The third lines as ids, where NULL, the two brackets and 1, 2, ... follow the forms.

    A slot is NULL or a source token. It is written: word, bracket, positions, bracket.
    """
    null, stop, rows = len(source.forms), start + len(links), links.rows()
    words = source.form_ids[source.offsets[start] : source.offsets[stop]]
    words = np.insert(words, source.offsets[start:stop] - source.offsets[start], null)
    first_slots = offsets_of(source.lengths[start:stop] + 1)
    first_targets = offsets_of(target_lengths)
    slots = np.repeat(first_slots[:-1], target_lengths)  # of each target token
    slots[first_targets[rows] + links.target] += links.source + 1
    positions = np.arange(len(slots)) - np.repeat(first_targets[:-1], target_lengths)
    starts = offsets_of(np.bincount(slots, minlength=len(words)) + 3)
    ids = np.full(starts[-1], -1, np.int32)
    ids[starts[:-1]], ids[starts[:-1] + 1], ids[starts[1:] - 1] = words, null + 1, null + 2
    ids[ids < 0] = null + 3 + positions[np.argsort(slots, kind="stable")]
    return ids, np.diff(starts[first_slots])
