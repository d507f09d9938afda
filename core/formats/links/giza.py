"""GIZA++'s A3 files: for each pair a heading, the target, and the source with its links."""

import re
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Bytes, Doubles, Ids, Longs
from wordweft.core.corpus.corpus import Corpus, Side
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.formats.files.input import InputFile
from wordweft.core.formats.links.tokens import TOKENS_PER_CHUNK, token_lines
from wordweft.core.formats.options import ReadOptions
from wordweft.core.formats.rows import RawPairs
from wordweft.core.formats.written_links import WrittenLinks
from wordweft.core.interleaving import side_by_side
from wordweft.core.kernel import kernel
from wordweft.core.links.links import FORWARD, Links
from wordweft.core.ragged import offsets_of, shards
from wordweft.core.words.lines import BLOCK, cleaned
from wordweft.core.work import Work

_HEADING = re.compile(
    r"\s*#\s*Sentence pair\s*\(([0-9]{1,9})\)"
    r"(?:\s*source length ([0-9]{1,9}) target length ([0-9]{1,9}))?",
    re.IGNORECASE,
)
_SPACE, _LF, _ZERO = 32, 10, 48
_SMALL = 0x20202020  # the bits that make four letters small
_NULL, _OPEN, _CLOSE = (int.from_bytes(token) for token in (b"null", b"({", b"})"))
_WORD, _BRACKET, _POSITIONS = range(3)  # what comes next in a pair's third line


class _Pair(NamedTuple):
    line: int  # of its heading
    stated: re.Match[str]
    target: str
    aligned: str


def read(files: Sequence[InputFile], options: ReadOptions) -> Work[RawPairs]:
    file, rows, numbers, links = files[0], RawPairs(), [], array("i")
    for pairs in _batches(file):
        links.frombytes(_add(file, pairs, rows).astype(np.intc).tobytes())
        numbers += [int(pair.stated[1]) for pair in pairs]
        yield file.progress
    if numbers != list(range(1, len(rows) + 1)):
        rows.label(map(str, numbers))
    rows.links = WrittenLinks.of(file.name, links)
    return rows


def _batches(file: InputFile) -> Iterator[list[_Pair]]:
    lines, size = enumerate(file.lines(), 1), 0
    pairs: list[_Pair] = []
    for at, heading in lines:
        if not heading.strip():
            continue
        stated = _HEADING.match(heading)
        if pairs and (size > BLOCK or not stated):  # a fault of theirs would come first
            yield pairs
            pairs, size = [], 0
        if not stated:
            raise file.error(at, "expected '# Sentence pair (n)'. Each pair takes three lines.")
        target, aligned = next(lines, (0, ""))[1], next(lines, (0, ""))[1]
        if file.cut:
            break
        pairs.append(_Pair(at, stated, target, aligned))
        size += len(heading) + len(aligned)
    if pairs:
        yield pairs


def _add(file: InputFile, pairs: list[_Pair], rows: RawPairs) -> Ids:
    """Add the pairs' text to `rows`, and return their links as `WrittenLinks.of` takes them."""
    targets = cleaned("\n".join([pair.target for pair in pairs])).split("\n")
    aligned = cleaned("".join([f"{pair.aligned.strip()}\n" for pair in pairs])).encode()
    text, words = np.frombuffer(aligned, np.uint8), np.empty(len(aligned), np.uint8)
    lengths, links = np.empty(len(pairs), np.int32), np.empty((len(text) // 2, 3), np.int32)
    sound, letters, linked = _parse(text, words, lengths, links)
    tokens = (target.split(" ") for target in targets)
    widths = [len(parts) - parts.count("") for parts in tokens]
    for row, length in enumerate(lengths[:sound].tolist()):
        (at, stated, _, _), width = pairs[row], widths[row]
        if stated[2] and (int(stated[2]), int(stated[3])) != (length, width):
            raise file.error(
                at,
                f"the pair below has {length} source and {width} target words, not as "
                "stated. Restore the pair, or mend its lengths.",
            )
    lines = np.array([pair.line + 2 for pair in pairs], np.int32)
    if sound < len(pairs):
        problem = "expected 'NULL ({ })' and then each word as 'word ({ 1 2 })'. Restore the line."
        raise file.error(lines[sound], problem)
    own, source, target = links[:linked].T
    for row in own[(target < 0) | (target >= np.array(widths)[own])][:1]:
        problem = f"positions must run from 1 to {widths[row]}, the words of the line above."
        raise file.error(lines[row], problem)
    table = np.column_stack((lines[own], own + len(rows), source, target, 0 * own))
    rows.source.extend(words[:letters].tobytes().decode())
    rows.target.extend("".join([f"{target.strip(' ')}\n" for target in targets]))
    return table[source >= 0]


@kernel
def _parse(text: Bytes, words: Bytes, lengths: Ids, links: Ids) -> tuple[int, int, int]:
    """Third lines as lines of words, their lengths, and links: row, source (NULL is -1), target.

    Place alone tells a word from a bracket. Return how many rows come before the first faulty one,
    and how many letters and links were written.
    """
    row = letters = linked = at = 0
    word, expected = -2, _WORD
    while at < len(text):
        start, code, number, digits = at, 0, 0, True
        while text[at] != _SPACE and text[at] != _LF:
            if at - start < 9:  # so that neither overflows
                code = (code & 0xFFFFFFFF) << 8 | text[at]
                number = number * 10 + text[at] - _ZERO
            digits &= _ZERO <= text[at] < _ZERO + 10
            at += 1
        if at == start:
            pass
        elif expected == _WORD:
            word, expected = word + 1, _BRACKET
            if word < 0 and (at - start != 4 or code | _SMALL != _NULL):
                break
            for place in range(start - (word > 0), at if word >= 0 else start):  # with its space
                words[letters] = text[place]
                letters += 1
        elif at - start == 2 and code == (_OPEN if expected == _BRACKET else _CLOSE):
            expected = _POSITIONS if expected == _BRACKET else _WORD
        elif expected == _POSITIONS and digits and at - start <= 9:
            links[linked, 0], links[linked, 1], links[linked, 2] = row, word, number - 1
            linked += 1
        else:
            break
        if text[at] == _LF:
            if expected != _WORD or word < -1:
                break
            words[letters], lengths[row] = _LF, word + 1
            row, letters, word = row + 1, letters + 1, -2
        at += 1
    return row, letters, linked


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
