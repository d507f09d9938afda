"""The project of version 2 as version 3 saved it. Never write the fixture again: migrate it."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.app.projects import plain, trained
from wordweft.app.storage.database import FORMAT_VERSION, version_of
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.work import finish


def opened(version, folder):
    packed = Path(__file__).with_name(f"version-{version}.weft.xz").read_bytes()
    (path := folder / f"{version}.weft").write_bytes(lzma.decompress(packed))
    return finish(ProjectFile.open(path))


def version(file):
    with closing(sqlite3.connect(file.path)) as database:
        return version_of(database)


def test_it_opens_whole(tmp_path):
    (file, project), (_, older) = opened(3, tmp_path), opened(2, tmp_path)
    assert version(file) == 3
    assert plain(project) == plain(older)


def test_an_older_file_that_gets_packed_arrays_says_so_by_its_version(tmp_path):
    file, project = opened(2, tmp_path)
    assert version(file) == 2
    finish(file.save(project := trained("ibm1", project)))
    assert version(file) == FORMAT_VERSION
    assert plain(finish(ProjectFile.open(file.path))[1]) == plain(project)
