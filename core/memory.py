"""Refuse at once a job that would only fail, or swap, after a long wait."""

import ctypes
import gc
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from wordweft.core.messages import InputError

CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def available_memory() -> int:
    """Bytes that this process can still take: the least that machine, container and ulimit give."""
    process = psutil.Process()
    limits = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        address_space, _ = process.rlimit(psutil.RLIMIT_AS)
        if address_space != psutil.RLIM_INFINITY:
            limits.append(address_space - process.memory_info().vms)
        if CONTAINER_LIMIT.exists() and (cap := CONTAINER_LIMIT.read_bytes().strip()).isdigit():
            limits.append(int(cap) - process.memory_info().rss)
    return max(min(limits), 0)


def require_memory(needed: int, job: str, cure: str) -> None:
    available = available_memory()
    if needed > available:
        raise InputError(
            f"{job} needs about {size_in_words(needed)} of memory, and only "
            f"{size_in_words(available)} is free. {cure}"
        )


def release_memory() -> None:
    """Hand back what was freed, which glibc would keep and a cap would count."""
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def size_in_words(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"
