"""A project that is read only as far as it is used."""

import lzma
from pathlib import Path

import pytest

import wordweft
from tests.app.projects import PAIRS, clustered, plain, trained, with_every_kind_of_work
from wordweft.app.storage import chunks
from wordweft.app.storage.contents import peek
from wordweft.app.storage.deferring import whole
from wordweft.app.storage.project_file import ProjectFile
from wordweft.core.corpus.corpus import Corpus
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
    fetched, fetch = set(), chunks.fetch
    monkeypatch.setattr(chunks, "fetch", lambda db, key: fetched.add(key) or fetch(db, key))
    with peek(path) as seen:
        model, before = whole(seen.run.model), len(fetched)
        whole(seen.run.trained.candidates)
        assert len(fetched) == before + 5
        assert seen.corpus.source.words == project.corpus.source.words
        assert len(fetched) < before + 8
    path.unlink()
    new = Corpus.of([("the big book reads", "das große Buch liest"), PAIRS[0]])
    assert plain(finish(model.align(new))) == plain(finish(project.run.model.align(new)))
