"""Count 64-bit keys as they stream past, in memory that grows only with the distinct ones."""

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.kernel import kernel

SCATTER = -0x61C8864680B583EB  # 2^64 over the golden ratio, as a signed number


class Tally:
    """Distinct keys are numbered from 0 in the order in which they are first met."""

    def __init__(self) -> None:
        self._size = 0
        self._entries = np.zeros((0, 2), np.int64)  # key, count
        self._slots = np.zeros(0, np.int32)  # an open-addressed table of numbers; -1 is free

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> Longs:
        return self._entries[: self._size, 0]

    @property
    def counts(self) -> Longs:
        return self._entries[: self._size, 1]

    def add(self, keys: Longs) -> tuple[Ids, Longs]:
        """Count the keys. Returns each one's number, and where the new ones first stand."""
        self._reserve(self._size + len(keys))
        numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
        before = self._size
        self._size = _count(keys, self._slots, self._entries, before, numbers, firsts)
        return numbers, firsts[: self._size - before].copy()

    def ranking(self) -> Longs:
        """The numbers, commonest first, and then in the order met."""
        return np.argsort(-self.counts, kind="stable")

    def _reserve(self, needed: int) -> None:
        if needed <= len(self._entries):
            return
        room = 1 << needed.bit_length()
        entries = np.zeros((room, 2), np.int64)
        entries[: self._size] = self._entries[: self._size]
        self._entries, self._slots = entries, np.full(2 * room, -1, np.int32)
        _place(self._slots, entries, self._size)


@kernel
def _slot_of(key: int, slots: Ids, entries: Longs) -> int:
    """Where the key is, or else where it belongs."""
    last = len(slots) - 1
    slot = ((key ^ key >> 32) * SCATTER >> 32) & last
    while slots[slot] >= 0 and entries[slots[slot], 0] != key:
        slot = (slot + 1) & last
    return slot


@kernel
def _place(slots: Ids, entries: Longs, size: int) -> None:
    for number in range(size):
        slots[_slot_of(entries[number, 0], slots, entries)] = number


@kernel
def _count(keys: Longs, slots: Ids, entries: Longs, size: int, numbers: Ids, firsts: Longs) -> int:
    before = size
    for place in range(len(keys)):
        slot = _slot_of(keys[place], slots, entries)
        if slots[slot] < 0:
            slots[slot] = size
            entries[size, 0] = keys[place]
            firsts[size - before] = place
            size += 1
        numbers[place] = slots[slot]
        entries[slots[slot], 1] += 1
    return size
