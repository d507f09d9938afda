"""How much memory is free, so that a job can be cut to size or refused at once."""

import ctypes
import gc
import os
import re
import sys
from contextlib import suppress

import psutil

from wordweft.core.cgroups import memory_caps
from wordweft.core.messages import InputError
from wordweft.core.work import usable_cores

STATED_LIMIT = "WORDWEFT_MEMORY"  # the environment variable
MARGIN = 1.1
TOO_LARGE = (
    "Close other programs, or use a part of the corpus. To align files of any size, give them to "
    "the command `wordweft align` as two text files, a table, or source ||| target lines."
)
MANY_NUMBERS = 2_000_000
_STACK = 9_000_000  # address space that a thread takes
_M_ARENA_MAX = -8  # glibc's malloc.h
_SIZE = re.compile(r"(\d+\.?\d*|\.\d+) ?([MGT])(I?)B?")


def available_memory() -> int:
    """Bytes that this process can still take: the least that machine, caps and user give."""
    process = psutil.Process()
    used = process.memory_info()
    limits = [psutil.virtual_memory().available]
    if stated := os.environ.get(STATED_LIMIT):
        limits.append(size_from_words(stated) - used.rss)
    if sys.platform == "linux":
        for kind, taken in (psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data):
            if (cap := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                share_one_heap()
                limits.append(cap - taken - _STACK * (usable_cores() + 2))
        limits += [cap - max(taken, used.rss) for cap, taken in memory_caps()]
    return max(min(limits), 0)


def limit_memory(size: str) -> None:
    size_from_words(size)
    os.environ[STATED_LIMIT] = size


def fits_in_memory(estimate: float) -> bool:
    """With a margin: a container kills what passes its limit."""
    return MARGIN * estimate <= _room_for(MARGIN * estimate)


def require_memory(needed: int, job: str, cure: str) -> None:
    available = _room_for(needed)
    if needed > available:
        raise InputError(
            f"{job} needs about {size_in_words(needed)} of memory, and only "
            f"{size_in_words(available)} is free. {cure}"
        )


def release_memory(garbage: bool = False) -> None:
    """Hand back what was freed, which glibc would keep and a cap would count."""
    if garbage:  # which takes a while to find
        gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def release_after(numbers: int) -> None:
    """After work on so many. For few, to hand memory back and fetch it again does not pay."""
    if numbers > MANY_NUMBERS:
        release_memory()


def share_one_heap() -> None:
    """glibc gives each thread a heap, which reserves 64 MB and keeps much of what is freed."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def size_in_words(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"


def size_from_words(text: str) -> int:
    if not (size := _SIZE.fullmatch(text.strip().upper())):
        raise InputError(f"Write the limit of memory like 4G or 1500M, not {text!r}.")
    return int(float(size[1]) * (1024 if size[3] else 1000) ** (2 + "MGT".index(size[2])))


def _room_for(needed: float) -> int:
    if needed <= (available := available_memory()):
        return available
    release_memory(garbage=True)
    return available_memory()
