import pytest

import wordweft
from tests.app.projects import with_links
from wordweft.app.project.project import Project
from wordweft.app.workflows import pipeline, transfer
from wordweft.app.workflows.fitting import mismatches
from wordweft.core.align.alignment import Alignment
from wordweft.core.cluster.settings import ClusterSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.messages import InputError
from wordweft.core.work import finish

HOUSES = Project.of(Corpus.of([("das haus", "the house"), ("das buch", "the book")]))


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (wordweft.retokenise(HOUSES, keep_case=True), "capitals"),
        (Project.of(Corpus.of([("la maison", "the house")])), "only 0%"),
    ],
)
def test_each_mismatch_is_named(other, reason):
    assert mismatches(HOUSES, HOUSES) == []
    (found,) = mismatches(HOUSES, other)
    assert reason in found


def test_a_test_corpus_is_turned_the_way_of_the_project(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    paths[0].write_text("The book\n", encoding="utf-8")
    paths[1].write_text("Das Buch\n", encoding="utf-8")
    test = finish(transfer.read_test_corpus(HOUSES, paths))
    assert set(test.corpus.source.words) == {"das", "buch"}


def test_imported_links_cannot_align_a_test_corpus(sample_project):
    imported = with_links(sample_project, Alignment.given(sample_project.links))
    test = Project.of(sample_project.corpus.single(0))
    with pytest.raises(InputError, match="no model"):
        finish(pipeline.group(imported, ClusterSettings("hierarchical"), test=test))
    settings = ClusterSettings("hierarchical", monolingual=True)
    alone = HOUSES.with_run(pipeline.without_links(HOUSES))
    assert finish(pipeline.group(alone, settings, test=HOUSES)).test == (HOUSES.corpus, None)
