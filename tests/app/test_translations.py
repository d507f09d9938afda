import gc
import weakref
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from tests.app.projects import plain, trained, with_links
from tests.core.lexicon.corpora import linked_corpora
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.lexicon.translations import search
from wordweft.core.align.alignment import Alignment
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.lexicon import counting, entries
from wordweft.core.lexicon.counted import CountedLinks
from wordweft.core.lexicon.lookup import look_up
from wordweft.core.links.links import Links
from wordweft.core.search import index
from wordweft.core.work import finish


def linked(corpus, links):
    return with_links(Project.of(corpus), Alignment.given(links))


@pytest.fixture
def project():
    pairs = [("the gift", "das Geschenk"), ("poison", "Gift"), ("no poison", "kein Gift")]
    links = [[(0, 0), (1, 1)], [(0, 0)], [(0, 0), (1, 1)], []]
    return linked(Corpus.of([*pairs, ("alone", "")]), Links.of(links))


def ranking(lookup):
    return [(lookup.translation(rank), lookup.counts[rank]) for rank in range(len(lookup))]


def test_the_language_with_more_of_the_word_is_shown_unless_one_is_asked_for(project):
    found = finish(search(project, "gift"))
    assert (found.side, ranking(found.lookup)) == ("target", [("poison", 2)])
    assert len(found.other.everywhere) == 1
    assert ranking(finish(search(project, "gift", "source")).lookup) == [("geschenk", 1)]


def test_a_missing_word_brings_words_that_begin_with_it_or_are_spelled_like_it(project):
    assert finish(search(project, "ges")).suggestions == ("geschenk",)
    assert finish(search(project, "posion")).suggestions == ("poison",)
    assert set(finish(search(project, "the poison")).suggestions) == {"the", "poison"}
    assert "empty side" in finish(search(project, "alone")).summary


def test_a_note_does_not_ask_for_a_new_count_but_a_correction_does(project):
    assert project.with_review(0, Review(note="hm")).link_state() == project.link_state()
    assert (
        project.with_review(0, Review().corrected(0, 0, "none")).link_state()
        != project.link_state()
    )


@cache
def by_a_model():
    """Some of its cells are no links, and after the edits they lie in two parts."""
    project = wordweft.insert_pair(trained(), 2, "a small child", "ein Kind ist klein")
    return wordweft.delete_pair(wordweft.set_text(project, 5, "target", "ein Buch"), 0)


@given(linked_corpora(), st.data())
def test_links_read_where_they_lie_count_as_the_gathered_links_do(given_links, data):
    project = by_a_model() if data.draw(st.booleans()) else linked(*given_links)
    project = (
        project.swapped() if data.draw(st.booleans()) and not project.is_one_sided else project
    )
    for row in np.flatnonzero(project.corpus.two_sided).tolist():
        if verdict := data.draw(st.sampled_from(["", "sure", "none"])):
            project = project.with_review(row, Review().corrected(0, 0, verdict))

    def counts(links):
        words = finish(index.build_index(project.corpus))
        lookup = finish(look_up(words, links, "target", "*"))
        lines = [lookup.everywhere.line(n) for n in range(len(lookup.everywhere))]
        return ranking(lookup), lines, plain(finish(entries.build_lexicon(project.corpus, links)))

    whole = counts(CountedLinks.of(project.links, project.counted))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "TOKENS_PER_SHARD", 5)
        patch.setattr(counting, "TOKENS_PER_SHARD", 5)
        patch.setattr("wordweft.core.lexicon.lookup.SPANS_AT_ONCE", 3)
        patch.setattr("wordweft.core.lexicon.unlinked.ROWS_AT_ONCE", 2)
        gc.collect()  # or the index above would be given again
        assert counts(project.counted_links) == whole


def test_an_index_is_shared_while_it_is_held_and_then_keeps_nothing_alive():
    corpus = Corpus.of([("a", "x")])
    held = finish(index.build_index(corpus))
    assert finish(index.build_index(corpus)).source is held.source
    gone = weakref.ref(corpus)
    del corpus, held
    assert gone() is None
