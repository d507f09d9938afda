import errno
import os
from pathlib import Path

import pytest

from wordweft.core.formats.files.output import write_files
from wordweft.core.messages import InputError
from wordweft.core.work import finish


def contents(folder):
    return {p.name: p.read_bytes() if p.is_file() else None for p in folder.rglob("*")}


def test_text_is_utf8_with_lf_in_new_folders(tmp_path):
    finish(write_files({tmp_path / "Zoë 语料" / "in" / "a": ["语\n", b"", b"\xff"]}))
    assert contents(tmp_path) == {"Zoë 语料": None, "in": None, "a": "语\n".encode() + b"\xff"}


def test_older_files_are_replaced_and_nothing_else_is_left(tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes(b"old")
    finish(write_files({tmp_path / name: [name] for name in "ab"}))
    assert contents(tmp_path) == {"a": b"a", "b": b"b"}


def test_cancelling_leaves_all_as_it_was(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    work = write_files({tmp_path / name: ["new"] for name in ("a", "sub/b", "c")})
    for _ in range(3):
        next(work)
    assert len(contents(tmp_path)) == 4
    work.close()
    assert contents(tmp_path) == {"a": b"old"}


def test_a_full_disk_is_named_and_replaces_nothing(tmp_path):
    def filling():
        yield "half"
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(InputError, match=r"b\.txt: the disk is full"):
        finish(write_files({tmp_path / "a": ["new"], tmp_path / "b.txt": filling()}))
    assert contents(tmp_path) == {"a": b"old"}


def test_a_failed_rename_puts_the_earlier_files_back(tmp_path, monkeypatch):
    replace = Path.replace

    def locked(path, target):
        if target.name == "c":
            raise PermissionError(errno.EACCES, "In use")
        return replace(path, target)

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(InputError, match="Close any program"):
        finish(write_files({tmp_path / name: ["new"] for name in "abc"}))
    assert contents(tmp_path) == {"a": b"old"}


@pytest.mark.parametrize("name", ["folder", "file/below", "n" * 300])
def test_an_impossible_place_is_refused(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write"):
        finish(write_files({tmp_path / "fine": ["x"], tmp_path / name: ["x"]}))
    assert contents(tmp_path) == {"folder": None, "file": b""}


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions and links")
def test_permissions_are_ordinary_or_kept_and_links_are_followed(tmp_path):
    ordinary, new, private, link = (tmp_path / name for name in "abcd")
    ordinary.touch()
    private.touch(0o600)
    link.symlink_to(private)
    finish(write_files({new: ["x"], link: ["y"]}))
    assert new.stat().st_mode == ordinary.stat().st_mode
    assert private.stat().st_mode & 0o777 == 0o600
    assert link.is_symlink() and private.read_bytes() == b"y"
