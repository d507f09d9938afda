"""A project that is read only as far as it is used."""

import lzma
import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import pytest

import wordweft
from tests.app.projects import PAIRS, clustered, plain, trained, with_every_kind_of_work
from wordweft.app.storage import chunks
from wordweft.app.storage.contents import peek, read_project
from wordweft.app.storage.deferring import can_defer, whole
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.storage.schema import RECORDS, resolved
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.messages import InputError
from wordweft.core.work import finish


@pytest.fixture(scope="module")
def project():
    return with_every_kind_of_work(clustered(trained()))


@pytest.fixture
def path(project, tmp_path):
    wordweft.save_project(project, tmp_path / "p.weft")
    return tmp_path / "p.weft"


@pytest.mark.parametrize(
    "fixture", sorted(Path(__file__).parent.glob("*.weft.xz")), ids=lambda p: p.name
)
def test_a_peek_finds_what_opening_does(fixture, tmp_path):
    (path := tmp_path / "p.weft").write_bytes(lzma.decompress(fixture.read_bytes()))
    opened = finish(ProjectFile.open(path))[1]
    with peek(path) as seen:
        assert plain(seen) == plain(opened)
        assert not seen.corpus.source.form_ids.flags.writeable


def test_a_model_is_had_without_the_text_or_the_links(project, path, monkeypatch):
    fetched, fetching = set(), chunks.fetching
    monkeypatch.setattr(chunks, "fetching", lambda db: lambda k: fetched.add(k) or fetching(db)(k))
    with peek(path) as seen:
        model, before = whole(seen.run.model), len(fetched)
        whole(seen.run.trained.candidates)
        assert len(fetched) == before + 5
        assert seen.corpus.source.words == project.corpus.source.words
        assert len(fetched) < before + 8
    path.unlink()
    new = Corpus.of([("the big book reads", "das große Buch liest"), PAIRS[0]])
    assert plain(finish(model.align(new))) == plain(finish(project.run.model.align(new)))


def test_a_project_once_read_needs_its_file_no_more(project, path):
    for spoil in path.unlink, lambda: path.write_bytes(b"a thesis"):
        wordweft.save_project(project, path)
        read = finish(read_project(path))
        spoil()
        assert plain(read) == plain(project)


def test_another_program_can_save_meanwhile_and_the_project_read_saves_whole(project, path):
    read, (file, other) = finish(read_project(path)), finish(ProjectFile.open(path))
    finish(file.save(other.without_run(other.run.key)))
    wordweft.save_project(read, path.with_name("copy.weft"))
    assert plain(wordweft.open_project(path.with_name("copy.weft"))) == plain(project)


def test_damage_is_told_whenever_it_is_met(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE chunks SET crc = crc + 1")
    read = finish(read_project(path))
    for _ in range(2):
        with pytest.raises(InputError, match=r"p\.weft is damaged.*checksum"):
            len(read.corpus.source.form_ids)


def test_a_record_that_can_be_deferred_checks_nothing_when_it_is_made():
    """Deferring skips `__post_init__`, and does its freezing."""
    for kind in filter(can_defer, (resolved(record.code) for record in RECORDS.values())):
        if hasattr(kind, "__post_init__"):
            assert set(kind.__post_init__.__code__.co_names) - {f.name for f in fields(kind)} == {
                "freeze"
            }
