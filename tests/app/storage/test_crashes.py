"""A project outlives its process and its disk."""

import lzma
import shutil
import sys
from pathlib import Path

import pytest

from benchmarks import kills
from wordweft.core.messages import InputError


@pytest.fixture
def old(tmp_path):
    packed = Path(__file__).with_name("version-1.weft.xz").read_bytes()
    (tmp_path / "old.weft").write_bytes(lzma.decompress(packed))
    return tmp_path / "old.weft"


@pytest.mark.parametrize(
    ("kind", "times"), [("Editing", 8), ("Adding documents", 2), ("Migrating", 4)]
)
def test_kills_lose_no_acknowledged_edit(old, kind, times):
    counts = kills.kill(old, old.parent, kind, times)
    assert (counts["Kills"], counts["Kills that lost work"]) == (times, 0)


def test_a_lost_edit_would_be_noticed(old):
    path = Path(shutil.copy(old, old.with_name("p.weft")))
    with kills.working(path, "Editing", 0) as worker:
        while not worker.saves:
            worker.listen()
    assert worker.is_kept_in(path)
    assert not worker.is_kept_in(old)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_every_acknowledged_edit(old):
    working = kills.working(old, "Adding documents", 0, room=old.stat().st_size + 150_000)
    with working as worker, pytest.raises(InputError, match="Could not save"):
        while True:
            worker.listen()
    assert worker.saves
    assert worker.is_kept_in(old)
