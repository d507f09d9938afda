"""Cognates, names and numbers, found by their spelling in Latin letters."""

from collections.abc import Sequence
from typing import Final, NamedTuple, Self

import numpy as np
from anyascii import anyascii

from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.arrays import Bytes, Floats, Ids, Longs, Mask
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, offsets_of

LONGEST: Final = 62  # letters compared: one machine word holds a bit for each
_SAME_SOUNDS: Final = bytes.maketrans(b"cqyjwz", b"kkiivs")


class Spellings(NamedTuple):
    letters: Bytes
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
        return cls(letters, offsets, np.bitwise_or.reduceat(bits, offsets[:-1]), familiar)


class Cognates(NamedTuple):
    """The cells of a shard whose two words look alike."""

    cells: Ids  # in a layout with the source running down
    source: Ids  # words
    target: Ids
    similarity: Floats


def as_lines(words: Sequence[str]) -> str:
    """A word to a line: one long string is far quicker to work on than many short ones."""
    text = "\n".join([*words, ""])
    if text.count("\n") == len(words):
        return text
    return "".join([word.replace("\n", " ") + "\n" for word in words])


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
    cells, e, f = np.empty((3, layout.size), np.int32)
    found = Cognates(cells, e, f, np.empty(layout.size, np.float32))
    scratch = np.zeros(256, np.int64), np.empty((3, layout.widths.max() + 1), np.int64)
    count = _compare(source.values, target.values, ours, theirs, layout, scratch, found)
    return Cognates._make(column[:count].copy() for column in found)


@kernel
def _ones(bits: int) -> int:
    count = 0
    while bits:
        count, bits = count + 1, bits & (bits - 1)
    return count


@kernel
def _compare(
    source: Ids,
    target: Ids,
    ours: Spellings,
    theirs: Spellings,
    layout: CellLayout,
    scratch: tuple[Longs, Longs],
    found: Cognates,
) -> int:
    """`places` has, for each letter, a bit wherever the source word holds it (Hyyrö 2004)."""
    count, places = 0, scratch[0]
    tokens, signatures, near = scratch[1][0], scratch[1][1], scratch[1][2]
    for pair in range(len(layout.widths)):
        # The unfamiliar words go first, since a familiar word is compared with those alone.
        first, last = layout.columns[pair], layout.columns[pair + 1]
        unfamiliar, back = 0, last - first - 1
        for j in range(np.uint64(first), np.uint64(last)):
            f = np.uint32(target[j])
            place = np.uint64(back if theirs.familiar[f] else unfamiliar)
            tokens[place], signatures[place] = j, theirs.signatures[f]
            unfamiliar, back = unfamiliar + 1 - theirs.familiar[f], back - theirs.familiar[f]
        for i in range(layout.rows[pair], layout.rows[pair + 1]):
            e = np.uint32(source[i])
            signature, kept = ours.signatures[e], 0
            for n in range(np.uint64(unfamiliar if ours.familiar[e] else last - first)):
                both = signature & signatures[n]
                near[np.uint64(kept)] = tokens[n]  # and overwritten, which is quicker than a branch
                kept += (both & (both - 1) != 0) | (signature == signatures[n])
            if not kept:
                continue
            row = layout.starts[pair] + (i - layout.rows[pair]) * layout.widths[pair]
            start, length = ours.offsets[e], ours.offsets[e + 1] - ours.offsets[e]
            for k in range(length):
                places[ours.letters[np.uint64(start + k)]] |= 1 << k
            for candidate in range(kept):
                token = near[candidate]
                f = np.uint32(target[np.uint64(token)])
                other = theirs.offsets[f + 1] - theirs.offsets[f]
                longer = max(length, other)
                needed = max(min(longer, 3), (longer + 1) >> 1)
                if min(length, other) < needed:
                    continue
                unmatched = -1
                for at in range(theirs.offsets[f], theirs.offsets[f + 1]):
                    matches = unmatched & places[theirs.letters[np.uint64(at)]]
                    unmatched = (unmatched + matches) | (unmatched - matches)
                common = _ones(~unmatched)
                if common >= needed:
                    found.cells[count] = row + token - first
                    found.similarity[count] = common / longer
                    found.source[count], found.target[count] = e, f
                    count += 1
            for k in range(length):
                places[ours.letters[np.uint64(start + k)]] = 0
    return count
