import json
import random
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace

import pytest

import wordweft
from tests.app.projects import PAIRS, clustered, plain, texts, trained, with_every_kind_of_work
from wordweft.app.project.reviews import Review
from wordweft.app.storage.database import FORMAT_VERSION, is_project
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import writing
from wordweft.core.align.registry import MODELS
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.messages import InputError
from wordweft.core.work import finish


@pytest.fixture(scope="module")
def project():
    return clustered(trained())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë 语料 #1?%20" / "p.weft"


def reopened(path):
    return finish(ProjectFile.open(path))[1]


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


@pytest.mark.parametrize("model", MODELS)
def test_everything_comes_back_and_the_model_still_aligns(model, path):
    project = with_every_kind_of_work(clustered(trained(model)))
    finish(writing.save(project, path))
    again = reopened(path)
    assert plain(again) == plain(project)
    new = Corpus.of([("the big book reads", "das große Buch liest"), PAIRS[0]])
    evidence = [finish(each.run.model.align(new)) for each in (again, project)]
    assert plain(evidence[0]) == plain(evidence[1])


def test_a_save_writes_only_what_changed_and_drops_what_is_gone(project, path):
    file = finish(writing.save(project, path))
    chunks = execute(path, "SELECT array, start FROM chunks")

    edited = project.with_review(1, Review(note="odd"))
    edited = edited.with_run(replace(edited.run, name="first"))
    assert file.lacks(edited) == {"review", "run"}
    finish(file.save(edited))
    assert not file.lacks(edited)
    assert execute(path, "SELECT array, start FROM chunks") == chunks

    two_runs = trained("ibm1", edited)
    finish(file.save(two_runs))
    assert plain(reopened(path)) == plain(two_runs)

    finish(file.save(project))
    assert plain(reopened(path)) == plain(project)
    assert execute(path, "SELECT array, start FROM chunks") == chunks


def test_many_edits_are_stored_as_one_batch_after_the_next_opening(project, path, monkeypatch):
    monkeypatch.setattr("wordweft.core.text.text.MANY_BATCHES", 3)
    for row in 0, 1, 4, 9:
        project = wordweft.set_text(project, row, "source", f"a book {row}")
    finish(writing.save(project, path))
    file, again = finish(ProjectFile.open(path))
    assert texts(again) == texts(project) and plain(again.links) == plain(project.links)
    assert not file.lacks(again)
    finish(file.save(again := wordweft.delete_pair(again, 7)))
    assert execute(path, "SELECT count(*) FROM parts WHERE name LIKE 'batch/%'") == [(2,)]
    assert texts(reopened(path)) == texts(again)


def test_a_cancelled_save_leaves_the_last_one(project, path):
    file = finish(writing.save(project, path))
    larger = trained("ibm1", project)
    for work in file.save(larger), writing.save(larger, path):
        next(work)
        work.close()
        assert plain(reopened(path)) == plain(project)
        assert list(path.parent.iterdir()) == [path]


def test_a_second_writer_cannot_overwrite_the_first(project, path):
    first = finish(writing.save(project, path))
    second, _ = finish(ProjectFile.open(path))
    finish(first.save(project.with_review(0, Review(note="first"))))
    with pytest.raises(InputError, match="another window"):
        finish(second.save(project.with_review(0, Review(note="second"))))
    assert reopened(path).review(0).note == "first"


def test_only_a_project_without_work_is_replaced(project, path):
    finish(writing.save(project, path))
    finish(writing.save(project.with_review(0, Review(note="mine")), path))
    with pytest.raises(InputError, match="not replaced"):
        finish(writing.save(project, path))
    assert reopened(path).review(0).note == "mine"

    path.write_bytes(b"a thesis")
    with pytest.raises(InputError, match="not replaced"):
        finish(writing.save(project, path))
    assert path.read_bytes() == b"a thesis"


def test_a_newer_project_is_refused_untouched(project, path):
    finish(writing.save(project, path))
    execute(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer version"):
        reopened(path)
    assert path.read_bytes() == before


def test_damage_is_refused_or_harmless_and_the_file_untouched(project, path):
    finish(writing.save(project, path))
    whole, chance, refusals = path.read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for attempt in range(120):
        damaged = bytearray(whole[: chance.choice(used)] if attempt % 6 == 0 else whole)
        if damaged:
            damaged[min(chance.choice(used), len(damaged) - 1)] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        try:
            assert plain(reopened(path)) == plain(project)
        except InputError as error:
            assert path.name in str(error)
            refusals += 1
        assert path.read_bytes() == damaged
    assert refusals > 60


@pytest.mark.parametrize(
    ("ours", "forged"),
    [('"<i4"', '"O"'), ('"shape":[', '"shape":[99999999999,'), ('"name"', '"x"')],
)
def test_a_forged_part_makes_no_objects_and_takes_no_memory(project, path, ours, forged):
    finish(writing.save(project, path))
    [(name, text)] = execute(path, "SELECT name, json FROM parts WHERE name LIKE 'batch/%'")
    text = text.replace(ours.encode(), forged.encode())
    assert json.loads(text)
    crc = zlib.crc32(text, zlib.crc32(name.encode()))
    execute(path, "UPDATE parts SET json = ?, crc = ? WHERE name = ?", text, crc, name)
    with pytest.raises(InputError, match="damaged") as refusal:
        reopened(path)
    assert "checksum" not in str(refusal.value)


def test_a_renamed_project_is_still_known(project, path):
    finish(writing.save(project, path))
    assert is_project(path.rename(path.with_suffix(".bak")))
    path.with_suffix(".txt").write_bytes(b"SQLite format 3 is a phrase\n" * 5)
    assert not is_project(path.with_suffix(".txt"))
