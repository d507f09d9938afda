"""The caps on memory that Linux's control groups set: a container's, or a batch job's."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

OWN_CGROUPS, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# By the version of cgroups: its folder, its file of the limit, and what cannot be paged out.
_FILES = {
    "": ("memory.max", ("anon", "shmem")),
    "memory": ("memory.limit_in_bytes", ("total_rss", "total_shmem")),
}


def memory_caps() -> Iterator[tuple[int, int]]:
    """The limit and the use of each group that holds this process."""
    with suppress(OSError):
        for line in OWN_CGROUPS.read_bytes().splitlines():
            _, controller, own = os.fsdecode(line).split(":", 2)
            if controller not in _FILES:
                continue
            (limit, held), group = _FILES[controller], Path(own.lstrip("/"))
            for folder in (CGROUPS / controller / each for each in (group, *group.parents)):
                with suppress(OSError, ValueError):  # a container sees only its own, as the root
                    yield int((folder / limit).read_bytes()), _total(folder / "memory.stat", held)


def _total(statistics: Path, names: tuple[str, ...]) -> int:
    with suppress(OSError):
        rows = map(str.split, statistics.read_text("ascii").splitlines())
        return sum(int(row[1]) for row in rows if row[0] in names)
    return 0
