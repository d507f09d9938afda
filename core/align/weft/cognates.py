"""Cognates, names and numbers, found by their spelling in Latin letters."""

from collections.abc import Sequence
from typing import Final, NamedTuple, Self

import numpy as np
from anyascii import anyascii

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.letters import as_lines
from wordweft.core.align.weft.simd import BITS, bit_count, matching
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Mask
from wordweft.core.kernel import inlined, kernel
from wordweft.core.ragged import Ragged, offsets_of

LONGEST: Final = 62  # letters compared: one machine word holds a bit for each
_SAME_SOUNDS: Final = bytes.maketrans(b"cqyjwz", b"kkiivs")


class Spellings(NamedTuple):
    letters: Bytes  # with room for `matching` to read on
    offsets: Longs
    signatures: Longs  # a bit for each two adjacent letters
    familiar: Mask  # two familiar words are not compared

    @classmethod
    def of(cls, words: Sequence[str], familiar: Mask) -> Self:
        spelt = [
            (spelling or word.encode())[:LONGEST] or b" "
            for word, spelling in zip(words, latin(words), strict=True)
        ]
        letters = np.frombuffer(bytearray(b"".join(spelt)), np.uint8)
        offsets = offsets_of([len(word) for word in spelt])
        before = np.roll(letters, 1).astype(np.int64)
        before[offsets[:-1]] = 0
        bits = 1 << ((before * 131 + letters) * 40503 >> 7 & 63)
        letters = np.append(letters, np.zeros(BITS, np.uint8))
        return cls(letters, offsets, np.bitwise_or.reduceat(bits, offsets[:-1]), familiar)


class Cognates(NamedTuple):
    """The cells of a shard whose two words look alike."""

    cells: Ids  # in a layout with the source running down
    source: Ids  # words
    target: Ids
    similarity: Floats


def latin(words: Sequence[str]) -> list[bytes]:
    """In Latin letters, without the differences that are only spelling conventions."""
    foreign = {ord(c): anyascii(c) for c in set("".join(w for w in words if not w.isascii()))}
    text = as_lines([w if w.isascii() else w.translate(foreign) for w in words]).lower().encode()
    text = text.replace(b"ph", b"f").replace(b"th", b"t").replace(b"x", b"ks")
    letters = np.frombuffer(text.translate(_SAME_SOUNDS), np.uint8)
    doubled = (letters == np.roll(letters, -1)) & (letters >= ord("a")) & (letters <= ord("z"))
    return letters[~doubled].tobytes().split(b"\n")[:-1]


def find_cognates(
    source: Ragged, target: Ragged, ours: Spellings, theirs: Spellings, layout: CellLayout
) -> Cognates:
    """Similarity is the longest common subsequence ratio (LCSR), over the longer word.

    It must be at least a half, and three letters unless the words are equal. Only words whose
    signatures are equal or share two bits are compared.
    """
    cells, e, f = np.empty((3, layout.size + 1), np.int32)
    found = Cognates(cells, e, f, np.empty(layout.size + 1, np.float32))
    down, across = map(_Sentence._make, np.empty((2, 4, layout.longest), np.int64))
    count = _compare(source.values, target.values, ours, theirs, layout, down, across, found)
    return Cognates._make(column[:count].copy() for column in found)


class _Sentence(NamedTuple):
    """Room for its tokens, the unfamiliar ones first."""

    positions: Longs
    words: Longs
    signatures: Longs
    lengths: Longs


@kernel
def _compare(
    source: Ids,
    target: Ids,
    ours: Spellings,
    theirs: Spellings,
    layout: CellLayout,
    e: _Sentence,
    f: _Sentence,
    found: Cognates,
) -> int:
    """Each test writes every cell, and overwrites those that fail: a branch would be slower."""
    count = np.uint64(0)
    for pair in range(len(layout.widths)):
        l, rows = _list(source, layout.rows[pair], layout.rows[pair + 1], ours, e)
        m, columns = _list(target, layout.columns[pair], layout.columns[pair + 1], theirs, f)
        first = last = count
        for i in range(l):
            signature = e.signatures[i]
            for j in range(m if i < rows else columns):
                found.cells[last] = i << 16 | j
                shared = bit_count(signature & f.signatures[j])
                last += np.uint64((shared > 1) | (signature == f.signatures[j]))
        signed, last = last, first
        for n in range(first, signed):
            cell = found.cells[last] = found.cells[n]
            a, b = e.lengths[np.uint16(cell >> 16)], f.lengths[np.uint16(cell)]
            last += np.uint64(2 * min(a, b) >= max(a, b))
        for n in range(first, last):
            i, j = found.cells[n] >> 16, found.cells[n] & 0xFFFF
            similarity = _similarity(ours, np.uint64(e.words[i]), theirs, np.uint64(f.words[j]))
            row = layout.starts[pair] + e.positions[i] * layout.widths[pair]
            found.cells[count], found.similarity[count] = row + f.positions[j], similarity
            found.source[count], found.target[count] = e.words[i], f.words[j]
            count += np.uint64(similarity > 0)
    return np.int64(count)  # type: ignore[return-value]


@inlined
def _list(
    words: Ids, start: int, stop: int, spellings: Spellings, sentence: _Sentence
) -> tuple[int, int]:
    """Returns the number of all its tokens, and of the unfamiliar ones."""
    unfamiliar = 0
    for n in range(stop - start):
        word = np.uint32(words[np.uint64(start + n)])
        place = np.uint64(unfamiliar + spellings.familiar[word] * (stop - start - 1 - n))
        sentence.positions[place], sentence.words[place] = n, word
        sentence.signatures[place] = spellings.signatures[word]
        sentence.lengths[place] = spellings.offsets[word + 1] - spellings.offsets[word]
        unfamiliar += 1 - spellings.familiar[word]
    return stop - start, unfamiliar


@inlined
def _similarity(ours: Spellings, e: np.uint64, theirs: Spellings, f: np.uint64) -> np.float32:
    """With a bit for each letter of the source word (Hyyrö 2004)."""
    one = np.uint64(1)
    start, first, last = ours.offsets[e], theirs.offsets[f], theirs.offsets[f + one]
    length, unmatched = ours.offsets[e + one] - start, -1
    own = (1 << length) - 1
    for at in range(np.uint64(first), np.uint64(last)):
        matches = unmatched & own & matching(ours.letters, start, theirs.letters[at])
        unmatched = (unmatched + matches) | (unmatched - matches)
    common, longer = bit_count(~unmatched), max(length, last - first)
    is_enough = common >= max(min(longer, 3), (longer + 1) >> 1)
    return np.float32(common * is_enough) / np.float32(longer)
