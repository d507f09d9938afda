"""A project as version 2 of the format saved it. Never write the fixture again: migrate it."""

import lzma
from pathlib import Path

import pytest

import wordweft
from tests.app.projects import flags, linked, texts
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.text.segments import editions_of
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")


@pytest.fixture
def project(tmp_path):
    packed = Path(__file__).with_name("version-2.weft.xz").read_bytes()
    (tmp_path / "p.weft").write_bytes(lzma.decompress(packed))
    return wordweft.open_project(tmp_path / "p.weft")


def test_it_opens_whole(project):
    assert [each.name for each in project.documents] == [
        "first.tsv",
        "more.en.conllu + more.de.conllu",
    ]
    assert texts(project)[4:6] == [("a book", "ein"), ("", "Buch")]
    assert project.text[1].metadata == {"speaker": "A"}
    assert project.text[11].layers["source", "lemma"] == ["child", "read"]
    assert project.corpus.source.tokens(7)[-1] == "a\xa0book"
    made = [len(run.links.on(project.text).links.source) for run in project.runs]
    assert made == [31, 33, 32, 33, 33]
    assert linked(project, 0) == "the-Haus houses-Haus is-ist small-klein"
    assert (project.review(0).note, project.excluded_rows().tolist()) == ("=1+1 <b>", [6])
    assert flags(project)[:2] == [
        (0, "link", "house", "Haus"),
        (None, "checked: a–ein", "a child reads", "ein Kind liest"),
    ]
    assert project.gold.rows.tolist() == [4, 5]
    assert wordweft.word_classes(project)[3] == ["the", "book", "a"]
    assert project.class_edits(project.grouping).name_of("source", 1) == "nouns"
    assert project.dictionary == (("child", "kind"),)


def test_its_classes_were_made_without_word_shapes(project):
    assert project.grouping.clustering.settings.pure
    assert project.grouping.title.startswith("Annealed, pure")


def test_its_editions_are_those_that_its_text_gets_today(project):
    text = project.text
    assert editions_of(project.corpus, text.ids).tolist() == text.editions.tolist()


def test_each_of_its_models_still_aligns_new_text(project):
    project = wordweft.insert_pair(project, 0, "the child is big", "das Kind ist groß")
    for run in project.runs:
        assert linked(project.with_run(run), 0) == "the-das child-Kind is-ist big-groß"


def test_its_weft_model_gives_the_confidences_that_it_gave(project):
    model = next(run.model for run in project.runs if run.settings.model == "weft")
    pair = Corpus.of([("the small children read a book", "Kinder lesen das Buch")])
    cells = finish(model.align(pair)).candidates[0]
    gave = {
        (0, 0): 0.5659,
        (1, 1): 0.5013,
        (2, 0): 0.4764,
        (3, 1): 0.5468,
        (4, 2): 0.6071,
        (5, 3): 0.8956,
    }
    found = {cell[:2]: cell.confidence for cell in cells if cell.confidence > 0.2}
    assert found == pytest.approx(gave, abs=1e-3)
