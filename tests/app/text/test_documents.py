from dataclasses import replace

import pytest

import wordweft
from tests.app.projects import flags, linked, texts
from wordweft import InputError, NoticeWarning

MORE = [("the child is big", "das Kind ist groß"), ("a zebra reads", "ein Zebra liest")]
CHECKED = "the-das house-Haus is-ist small-klein"


def test_an_added_document_is_aligned_by_the_model_and_nothing_else_changes(project, write):
    larger = wordweft.add(project, write("more.txt", MORE))
    assert [document.name for document in larger.documents] == ["first.txt", "more.txt"]
    assert [larger.links[n] for n in range(10)] == [project.links[n] for n in range(10)]
    assert linked(larger, 10) == "the-das child-Kind is-ist big-groß"
    assert "2 pairs changed or added" in larger.behind(larger.run)
    retrained = wordweft.align(larger)
    assert not retrained.behind(retrained.run) and retrained.review(0).checked


def test_a_document_with_its_sides_the_other_way_is_turned(project, write):
    with pytest.warns(NoticeWarning, match="turned"):
        larger = wordweft.add(project, write("more.txt", [pair[::-1] for pair in MORE]))
    assert texts(larger)[10:] == MORE


def test_so_it_is_where_each_side_has_quoted_the_other(write):
    pairs = [("the house", "das Haus")] * 20 + [("das Haus", "the house")]
    with pytest.warns(NoticeWarning, match="turned"):
        wordweft.add(
            wordweft.read(write("a.txt", pairs)), write("b.txt", [("das Tor", "the gate")])
        )


def test_a_document_is_not_added_twice(project):
    with pytest.raises(InputError, match="already"):
        wordweft.add(project, "first.txt")


def test_the_work_on_a_removed_document_is_kept_and_flagged(project, write):
    with pytest.raises(InputError, match="only document"):
        wordweft.remove_document(project, "first.txt")
    with pytest.warns(NoticeWarning, match="flagged"):
        rest = wordweft.remove_document(wordweft.add(project, write("more.txt", MORE)), "1")
    assert texts(rest) == MORE and not rest.reviews
    [(row, work, *pair)] = flags(rest)
    assert (row, tuple(pair)) == (None, texts(project)[0]) and "house–Haus" in work
    assert not flags(wordweft.dismiss_flags(rest))


def test_a_revised_version_keeps_the_work_wherever_its_pairs_went(project, write):
    project = project.with_review(1, replace(project.review(1), note="mine"))
    first, second, *others = texts(project)
    pairs = [*MORE, (second[0] + " now", second[1]), *others[1:], first]
    with pytest.warns(NoticeWarning, match="flagged"):
        revised = wordweft.replace_document(project, "first.txt", write("first.txt", pairs))
    assert texts(revised) == pairs
    assert {row: (r.checked, r.note) for row, r in revised.reviews.items()} == {
        2: (False, "mine"),
        10: (True, ""),
    }
    assert linked(revised, 10) == CHECKED
    assert flags(revised) == [(2, "note or exclusion", *second)]


def test_of_twins_the_work_stays_with_the_one_between_the_same_neighbours(write):
    yes, a, b, c = ("yes", "ja"), ("a a", "x x"), ("b b", "y y"), ("c c", "z z")
    project = wordweft.correct(wordweft.read(write("d.txt", [a, yes, b, yes, c])), 3, [(0, 0)])
    revised = wordweft.replace_document(project, "d.txt", write("d.txt", [yes, a, yes, b, yes, c]))
    assert list(revised.reviews) == [4]


@pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
@pytest.mark.parametrize("swapped", [False, True])
def test_the_users_changes_stand_where_the_revised_file_is_as_it_was(project, write, swapped):
    read = texts(project)
    project = wordweft.merge_pairs(wordweft.delete_pair(project, 9), 7)
    project = wordweft.insert_pair(wordweft.split_pair(project, 5, 2, 2), 4, "new", "neu")
    project = wordweft.set_text(project, 2, "source", "the book is tiny")
    project = wordweft.insert_pair(project, 0, "title", "Titel")
    project = wordweft.swap_sides(project) if swapped else project
    for _ in range(2):
        revised = wordweft.replace_document(project, "1", write("second.txt", [*read, *MORE]))
        assert texts(revised) == [*texts(project)[:11], *(p[:: 1 - 2 * swapped] for p in MORE)]
        assert revised.text.ids[:11].tolist() == project.text.ids[:11].tolist()
        assert not flags(revised)
        project = revised


def test_where_both_changed_a_pair_the_file_wins_and_the_users_text_is_flagged(project, write):
    pairs = texts(project)
    project = wordweft.set_text(project, 2, "source", "the book is tiny")
    project = wordweft.set_text(project, 3, "source", "one book")
    pairs[2:4] = ("the book is little", pairs[2][1]), ("one book", pairs[3][1])
    with pytest.warns(NoticeWarning, match="flagged"):
        revised = wordweft.replace_document(project, "first.txt", write("first.txt", pairs))
    assert texts(revised) == pairs
    assert flags(revised) == [(2, "text", "the book is tiny", "das Buch ist klein")]
