"""GIZA++'s A3 files: for each pair a heading, the target, and the source with its links."""

import re
from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from wordweft.core.align.links import FORWARD, Links
from wordweft.core.arrays import Longs, offsets_of, shards
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.corpus.lines import cleaned
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.formats.corpora.plain import TOKENS_PER_CHUNK, side_by_side, token_lines
from wordweft.core.formats.intake.files import InputFile
from wordweft.core.formats.intake.rows import ROWS_PER_REPORT, Rows
from wordweft.core.formats.intake.written_links import WrittenLinks
from wordweft.core.formats.options import ReadOptions
from wordweft.core.work import Work

_HEADING = re.compile(
    r"\s*#\s*Sentence pair\s*\(([0-9]{1,9})\)"
    r"(?:\s*source length ([0-9]{1,9}) target length ([0-9]{1,9}))?",
    re.IGNORECASE,
)
_WORD = re.compile(r" *([^ ]+) +\(\{((?: +[0-9]{1,9})*) +\}\)(?= |$)")


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[Rows]:
    file, rows, links, numbers = files[0], Rows(), array("i"), []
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
        length = sum(map(bool, target.split(" ")))
        source, pairs = _aligned_words(file, at + 2, aligned, length)
        if stated[2] and (int(stated[2]), int(stated[3])) != (len(source), length):
            raise file.error(
                at,
                f"the pair below has {len(source)} source and {length} target words, not as "
                "stated. Restore the pair, or mend its lengths.",
            )
        for pair in pairs:
            links.extend((at + 2, len(rows), *pair, 0))
        rows.add(" ".join(source), target)
        numbers.append(int(stated[1]))
        if len(rows) % (ROWS_PER_REPORT // 4) == 0:
            yield file.progress
    if numbers != list(range(1, len(rows) + 1)):
        rows.label(map(str, numbers))
    rows.links = WrittenLinks.of(file.name, links)
    return rows


def _aligned_words(
    file: InputFile, at: int, line: str, target_length: int
) -> tuple[list[str], list[tuple[int, int]]]:
    """The source words and their links. Place alone tells a word from NULL or a bracket."""
    words: list[str] = []
    pairs, place = [], 0
    while found := _WORD.match(line, place):
        pairs += [(len(words) - 1, int(position) - 1) for position in found[2].split()]
        words.append(found[1])
        place = found.end()
    if line[place:].strip() or not words or words[0].upper() != "NULL":
        raise file.error(
            at, "expected 'NULL ({ })' and then each word as 'word ({ 1 2 })'. Restore the line."
        )
    if not all(0 <= target < target_length for _, target in pairs):
        raise file.error(
            at, f"positions must run from 1 to {target_length}, the words of the line above."
        )
    return words[1:], [pair for pair in pairs if pair[0] >= 0]


def unfitting(links: Links) -> int:
    """How many links `a3_lines` leaves out, since a target word can have only one."""
    spans = shards(links.lengths + 1, TOKENS_PER_CHUNK)
    return len(links.source) - sum(len(_fitting(links.between(*span))) for span in spans)


def a3_lines(corpus: Corpus, links: Links) -> Iterator[bytes]:
    """One direction. For the other, swap both arguments."""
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
        yield side_by_side(b"\n", _headings(corpus, start, part), targets, sources)


def _fitting(links: Links) -> Longs:
    """Of each target word's links: the forward model's own, or else the surest."""
    words = links.rows() << 15 | links.target
    order = np.lexsort((-links.confidence, links.flags & FORWARD == 0, words))
    return order[np.diff(words[order], prepend=-1) > 0]


def _headings(corpus: Corpus, start: int, links: Links) -> bytes:
    """A pair's score is the product of its links' confidences."""
    logs = np.log(np.maximum(links.confidence, 1e-9), dtype=np.float64)
    scores = np.exp(np.bincount(links.rows(), logs, len(links)))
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
