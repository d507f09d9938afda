"""A project opens under any name, and where it cannot be used the message says why."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath

import pytest

from tests.app.projects import trained
from wordweft.app.project.reviews import Review
from wordweft.app.storage import database, recovery
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import writing
from wordweft.core.messages import InputError
from wordweft.core.work import finish

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX names and permissions")
NOBODY = 65534


@pytest.fixture(scope="module")
def project():
    return trained()


@pytest.fixture
def folder():
    """Outside pytest's own folder, which no other user may enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@pytest.fixture
def file(folder, project):
    file = finish(writing.save(project, folder / "p.weft"))
    finish(ProjectFile.open(file.path))  # so that nothing is left to import as another user
    file.path.chmod(0o666)
    return file


@contextmanager
def refused_to_a_user(cause):
    """Permissions do not bind root."""
    own = os.geteuid()
    os.seteuid(own or NOBODY)
    try:
        with pytest.raises(InputError, match=cause):
            yield
    finally:
        os.seteuid(own)


def edit(file, project):
    finish(file.save(project.with_review(0, Review(note="new"))))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\a b\p.weft", "file:////server/share/a%20b/p.weft"),
        (r"C:\100% #1\é.weft", "file:///C:/100%25%20%231/%C3%A9.weft"),
    ],
)
def test_a_windows_path_gives_a_uri_with_no_host(path, uri):
    assert database.uri_of(PureWindowsPath(path)) == uri


@posix
def test_sqlite_takes_a_share_for_a_path(file):
    """POSIX reads //tmp/folder as /tmp/folder, so the share's name leads to a real file."""
    share = PureWindowsPath(f"/{file.path}")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"{database.uri_of(share)}?mode=ro", uri=True)) as opened:
        assert opened.execute("SELECT revision FROM state").fetchone() == (file.revision,)


@posix
@pytest.mark.parametrize("name", ["a?mode=ro", "a#b", "50%25", "file:x/p", ":memory:", "a\\b"])
def test_any_name_is_taken_as_it_is(name, project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    edit(finish(writing.save(project, Path(name))), project)
    assert finish(ProjectFile.open(Path(name)))[1].review(0).note == "new"
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]


@posix
@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "cause"),
    [
        (0o444, 0o777, "the file is read-only"),
        (0o666, 0o555, "the folder is read-only"),
        (0o666, 0o000, "permission is denied"),
    ],
)
def test_saving_names_what_is_read_only(file, folder, project, file_mode, folder_mode, cause):
    before = file.path.read_bytes()
    file.path.chmod(file_mode)
    folder.chmod(folder_mode)
    with refused_to_a_user(cause):
        edit(file, project)
    with refused_to_a_user(cause):
        finish(writing.save(project, file.path))
    folder.chmod(0o777)
    assert file.path.read_bytes() == before


@posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o000, 0o777), (0o666, 0o000)])
def test_a_forbidden_project_is_not_called_damaged(file, folder, file_mode, folder_mode):
    file.path.chmod(file_mode)
    folder.chmod(folder_mode)
    with refused_to_a_user("permission is denied"):
        finish(ProjectFile.open(file.path))


@posix
def test_a_read_only_project_opens_unless_a_save_was_cut_short(file, folder, project):
    cut = folder / "cut.weft"
    with database.transaction(file.path, writing=True) as saving:
        saving.execute("PRAGMA cache_size = 1")
        saving.execute("INSERT INTO chunks VALUES (0, 0, 0, zeroblob(1000000))")
        shutil.copy(file.path, cut)
        shutil.copy(database.journal_of(file.path), database.journal_of(cut))
    for path in folder.iterdir():
        path.chmod(0o444)
    folder.chmod(0o555)
    with refused_to_a_user("cut.weft: a save that was cut short"):
        finish(ProjectFile.open(file.path))
        finish(ProjectFile.open(cut))


def test_a_missing_file_is_told_from_a_missing_folder(project, tmp_path):
    file = finish(writing.save(project, tmp_path / "stick" / "p.weft"))
    for remove, on_saving, on_opening in (
        (file.path.unlink, "moved or deleted", "no such file"),
        (file.path.parent.rmdir, "folder is missing", "folder is missing"),
    ):
        remove()
        with pytest.raises(InputError, match=on_saving):
            edit(file, project)
        with pytest.raises(InputError, match=on_opening):
            finish(ProjectFile.open(file.path))


@posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("p.weft/q.weft", "is a file, not a folder"),
        (".", "it is a folder"),
        ("x" * 300, "too long"),
    ],
)
def test_a_path_that_cannot_be_a_project(file, folder, project, name, cause):
    with pytest.raises(InputError, match=cause):
        finish(writing.save(project, folder / name))


def test_a_full_disk_and_a_busy_file_are_named(file, project, monkeypatch):
    def connect(*arguments, **options):
        opened = real(*arguments, **options, timeout=0)
        opened.execute("PRAGMA max_page_count = 1")  # SQLite then fails as on a full disk
        return opened

    real = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", connect)
    with pytest.raises(InputError, match="the disk is full"):
        finish(file.save(project.with_review(0, Review(note="long " * 50_000))))
    with closing(real(file.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for work in ProjectFile.open(file.path), writing.save(project, file.path):
            with pytest.raises(InputError, match="another window or program is using it"):
                finish(work)


@posix
def test_a_read_only_data_folder_is_named(folder, monkeypatch):
    monkeypatch.setenv("WORDWEFT_DATA", str(folder / "Wordweft"))
    folder.chmod(0o555)
    with refused_to_a_user("the folder is read-only. Save it under a name"):
        assert recovery.abandoned_drafts() == []
        recovery.new_draft()
