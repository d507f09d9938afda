"""A project as version 1 of the format saved it. Never write the fixture again: migrate it."""

import lzma
from pathlib import Path

import pytest

import wordweft
from tests.app.projects import PAIRS, plain
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.storage.project_file import ProjectFile
from wordweft.app.workflows import pipeline
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

FIXTURE = Path(__file__).with_name("version-1.weft.xz")


@pytest.fixture
def opened(tmp_path):
    (tmp_path / "old.weft").write_bytes(lzma.decompress(FIXTURE.read_bytes()))
    return finish(ProjectFile.open(tmp_path / "old.weft"))


def cells(links):
    return " ".join(f"{link.source}-{link.target}" for link in links)


def test_it_opens_whole(opened):
    _, project = opened
    corpus, edits = project.corpus, project.class_edits(project.grouping)
    assert [(corpus.source.text(row), corpus.target.text(row)) for row in range(11)] == PAIRS
    assert corpus.label(10) == "s11"
    models = [run.settings.model for run in project.runs]
    assert models == ["weft", "ibm1", "ibm2", "hmm", "ibm3", "weft"]
    assert [len(run.trained.links.source) for run in project.runs] == [35, 33, 33, 33, 33, 33]
    assert project.run.name == "Zoë's 语料"
    assert cells(project.links[0]) == "0-1 1-1 2-2 3-3"
    assert (project.review(0).note, project.review(0).checked) == ("=1+1 <b>", True)
    assert project.excluded_rows().tolist() == [5]
    assert project.grouping.clustering.source.tolist() == [1, 1, 2, 0, 0, 0, 0, 0, 2]
    assert project.grouping.clustering.perplexity.held_out == pytest.approx(4.006677)
    assert edits.name_of("source", 1) == "nouns"
    assert [pin.word for pin in edits.pins] == ["book"]
    assert cells(project.gold.links[0]) == "0-0 1-1"
    assert project.dictionary == (("child", "kind"),)


def test_each_of_its_models_still_aligns_new_text(opened):
    _, project = opened
    new = Project.of(Corpus.of([("a book is small", "ein Buch ist klein")]))
    for run in project.runs:
        made = finish(pipeline.align_using(new, project.with_run(run), run.settings))
        assert cells(made.trained.links[0]) == "0-0 1-1 2-2 3-3"


def test_it_can_be_worked_on(opened):
    file, project = opened
    finish(file.save(project.with_review(2, Review(note="new"))))
    assert finish(ProjectFile.open(file.path))[1].reviews.keys() == {0, 2, 5}


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
def test_opening_leaves_the_file_and_the_first_save_keeps_all_of_it(opened):
    file, project = opened
    assert file.path.read_bytes() == lzma.decompress(FIXTURE.read_bytes())
    assert not file.lacks(project)
    changed = wordweft.set_text(project, 4, "source", "here a book")
    finish(file.save(changed))
    again = wordweft.open_project(file.path)
    assert plain(again) == plain(changed)
    assert cells(again.gold.links[0]) == "1-0 2-1"
