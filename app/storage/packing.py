"""Numbers in fewer bytes, with nothing lost.

The numbers' first bytes make one plane, their second bytes the next, and so on; truth values make
one plane of bits. A plane is stored as its length, in four bytes with the lowest first, and then as
a Zstandard frame, or as it is if that would save little. A plane of zeros has length 0. Numbers
that all this would not shorten are stored as they are, and are known by their length.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from wordweft.core.arrays import Bytes

LEVEL = 1
LENGTH_BYTES = 4
SAMPLE_BYTES, WORTHWHILE = 1 << 15, 0.88  # a plane's start must shrink to this share of itself


def packed(numbers: NDArray[Any]) -> bytes:
    """`numbers` are flat and contiguous."""
    compress, stored = zstandard.ZstdCompressor(LEVEL).compress, list[bytes | memoryview]()
    for plane in _planes(numbers):
        data: bytes | memoryview = plane.data
        sample = data[:SAMPLE_BYTES]
        if len(compress(sample)) < WORTHWHILE * len(sample):
            data = min(data, compress(data), key=len)
        stored += len(data).to_bytes(LENGTH_BYTES, "little"), data
    return b"".join(stored) if sum(map(len, stored)) < numbers.nbytes else numbers.tobytes()


def unpack(data: bytes, numbers: NDArray[Any]) -> None:
    """Fill `numbers`. Raises ValueError if the data are not as many."""
    if len(data) == numbers.nbytes:
        numbers[:] = np.frombuffer(data, numbers.dtype)
    elif numbers.dtype == np.bool_:
        (bits,) = _unpacked_planes(data, -(-len(numbers) // 8))
        numbers[:] = np.unpackbits(bits, count=len(numbers)).view(np.bool_)
    else:
        planes = list(_unpacked_planes(data, len(numbers)))
        if len(planes) != numbers.itemsize:
            raise ValueError("a chunk has the wrong number of planes")
        while len(planes) > 1 and not len(planes[-1]):
            planes.pop()
        unsigned = _unsigned(numbers)
        unsigned[:] = top if len(top := planes.pop()) else 0
        for plane in reversed(planes):  # quicker than writing every fourth byte
            unsigned <<= 8
            if len(plane):
                unsigned |= plane


def _unsigned(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers.view(f"<u{numbers.itemsize}")


def _planes(numbers: NDArray[Any]) -> Iterator[Bytes]:
    """One of zeros is empty."""
    if numbers.dtype == np.bool_:
        yield np.packbits(numbers)
        return
    unsigned = _unsigned(numbers)
    used = int(np.bitwise_or.reduce(unsigned))
    for shift in range(0, 8 * numbers.itemsize, 8):
        plane = np.empty(len(numbers) if used >> shift & 0xFF else 0, np.uint8)
        yield np.right_shift(unsigned[: len(plane)], shift, out=plane, casting="unsafe")


def _unpacked_planes(data: bytes, size: int) -> Iterator[Bytes]:
    rest = memoryview(data)
    while rest:
        stop = LENGTH_BYTES + int.from_bytes(rest[:LENGTH_BYTES], "little")
        if stop > len(rest):
            raise ValueError("a chunk is cut short")
        plane, rest = rest[LENGTH_BYTES:stop], rest[stop:]
        yield np.frombuffer(plane if len(plane) in (0, size) else _inflated(plane, size), np.uint8)


def _inflated(frame: memoryview, size: int) -> bytes:
    try:
        if zstandard.frame_content_size(frame) != size:  # which is what would be allocated
            raise ValueError("a plane has the wrong length")
        return zstandard.decompress(frame)
    except zstandard.ZstdError as error:
        raise ValueError(error) from error
