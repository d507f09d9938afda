"""Between UTF-8 and token ids, both ways, without a Python object per token."""

from collections.abc import Sequence

import numpy as np

from wordweft.core.arrays import Bytes, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Texts, offsets_of

_SPACE, _LF = 32, 10


class Vocabulary:
    """Numbers the distinct runs between spaces, in the order in which they first appear."""

    def __init__(self) -> None:
        self._count = 0
        self._utf8 = np.empty(0, np.uint8)  # every form, followed by LF
        self._starts = np.zeros(1, np.int64)
        self._slots = np.empty(0, np.int32)  # a hash table of id + 1, at most half full

    def number(self, block: bytes) -> tuple[Ids, Ids]:
        """The ids of the tokens in a block of LF-ended lines, and how many each line has."""
        self._make_room(len(block))
        text = np.frombuffer(block, np.uint8)
        ids, lengths = np.empty(len(text) // 2, np.int32), np.empty(len(text), np.int32)
        tokens, lines, self._count = _intern(
            text, self._slots, self._utf8, self._starts, self._count, ids, lengths
        )
        return ids[:tokens].copy(), lengths[:lines].copy()

    def forms(self, first: int = 0) -> list[str]:
        return self._spellings(first).decode().split("\n")[:-1]

    def _spellings(self, first: int) -> bytes:
        return self._utf8[self._starts[first] : self._starts[self._count]].tobytes()

    def _make_room(self, size: int) -> None:
        """Grow until `size` more bytes fit, even if every token in them is new."""
        forms, used = self._count + size // 2 + 1, int(self._starts[self._count])
        if used + size > len(self._utf8):
            self._utf8 = np.concatenate((self._utf8[:used], np.empty(used + 2 * size, np.uint8)))
        if forms >= len(self._starts):
            known = np.frombuffer(self._spellings(0), np.uint8)
            self._starts = np.zeros(1 << (forms + forms // 2).bit_length(), np.int64)
            self._slots = np.zeros(2 * len(self._starts), np.int32)
            unused = np.empty(self._count, np.int32)
            _intern(known, self._slots, self._utf8, self._starts, 0, unused, unused)


@kernel
def _intern(
    text: Bytes, slots: Ids, utf8: Bytes, starts: Longs, count: int, ids: Ids, lengths: Ids
) -> tuple[int, int, int]:
    # Unsigned places spare numba a test for negative indices at every byte.
    one, mask = np.uint64(1), np.uint64(len(slots) - 1)
    at = np.uint64(0)
    tokens = lines = line_start = 0
    while at < np.uint64(len(text)):
        start, code = at, np.uint64(0)
        while text[at] != _SPACE and text[at] != _LF:
            code = (code ^ np.uint64(text[at])) * np.uint64(0x2545F4914F6CDD1D)
            at += one
        slot = code >> np.uint64(32) & mask
        while at > start:
            if not slots[slot]:  # a new form: store it, and it will match below
                for k in range(at - start):
                    utf8[starts[count] + np.int64(k)] = text[start + k]
                starts[count + 1] = starts[count] + np.int64(at - start) + 1
                count += 1
                utf8[starts[count] - 1], slots[slot] = _LF, count
            known, seen = np.uint64(starts[slots[slot] - 1]), start
            while seen < at and utf8[known] == text[seen]:
                known, seen = known + one, seen + one
            if seen == at and utf8[known] == _LF:
                ids[tokens] = slots[slot] - 1
                tokens += 1
                break
            slot = (slot + one) & mask
        if text[at] == _LF:
            lengths[lines] = tokens - line_start
            lines, line_start = lines + 1, tokens
        at += one
    return tokens, lines, count


class Speller:
    """Writes rows of ids as lines of forms with a space between them."""

    def __init__(self, forms: Sequence[str]) -> None:
        self.forms = Texts.of(forms)
        self._sizes = np.diff(self.forms.offsets)

    def texts(self, ids: Ids, lengths: Longs) -> Texts:
        lines = np.frombuffer(self.lines(ids, lengths), np.uint8)
        ends = np.flatnonzero(lines == _LF)
        return Texts(lines[lines != _LF], np.append(0, ends - np.arange(len(ends))))

    def lines(self, ids: Ids, lengths: Longs) -> bytes:
        out = np.empty(self._sizes[ids].sum() + len(ids) + len(lengths), np.uint8)
        ids = np.require(ids, np.int32, ["C", "W"])  # one signature, wherever the ids came from
        size = _spell(ids, offsets_of(lengths), self.forms.utf8, self.forms.offsets, out)
        return out[:size].tobytes()


@kernel
def _spell(ids: Ids, offsets: Longs, utf8: Bytes, starts: Longs, out: Bytes) -> int:
    at = 0
    for row in range(len(offsets) - 1):
        for token in range(offsets[row], offsets[row + 1]):
            if token > offsets[row]:
                out[at] = _SPACE
                at += 1
            for k in range(starts[ids[token]], starts[ids[token] + 1]):
                out[at] = utf8[k]
                at += 1
        out[at] = _LF
        at += 1
    return at
