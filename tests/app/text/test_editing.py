from dataclasses import replace
from pathlib import Path

import pytest

import wordweft
from tests.app.projects import clustered, flags, linked, texts
from wordweft import InputError, NoticeWarning
from wordweft.app.project.edits import ClassEdits, Placement
from wordweft.app.project.history import Step
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import imports
from wordweft.core.align.registry import MODELS
from wordweft.core.work import finish

quietly = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
CHECKED = "the-das house-Haus is-ist small-klein"


def with_gold(project, lines):
    Path("gold.txt").write_text(lines + "\n" * (10 - lines.count("\n")), encoding="utf-8")
    return project.with_gold(finish(imports.gold(project, Path("gold.txt"), 0, False))[0])


def gold_in(project):
    gold, words = project.gold, []
    for place, row in enumerate(gold.rows.tolist()):
        source, target = (side.tokens for side in project.text.wording(row))
        words += [f"{source[i]}-{target[j]}" for i, j, *_ in gold.links[place]]
    return " ".join(words)


@pytest.mark.parametrize("model", MODELS)
def test_a_retyped_pair_gets_links_at_once_and_its_old_ones_when_typed_back(project, model):
    project = wordweft.align(project, model=model)
    changed = wordweft.set_text(project, 3, "source", "a small book")
    changed = wordweft.set_text(changed, 3, "target", "ein klein Buch")
    assert linked(changed, 3) == "a-ein small-klein book-Buch"
    assert "1 pair changed" in changed.behind(changed.run)
    back = wordweft.set_text(
        wordweft.set_text(changed, 3, "source", "a book"), 3, "target", "ein Buch"
    )
    assert back.links[3] == project.links[3] and not back.behind(back.run)


def test_a_mended_letter_gives_the_pair_new_links(project):
    changed = wordweft.set_text(project, 3, "source", "a boot")
    assert changed.links[3] != project.links[3]


def test_new_words_in_a_checked_pair_are_flagged_and_the_others_keep_their_links(project):
    with pytest.warns(NoticeWarning, match="flagged"):
        changed = wordweft.set_text(project, 0, "source", "well the house is small")
    assert linked(changed, 0).endswith(CHECKED)
    assert flags(changed) == [(0, "check", "well", "")]
    accepted = wordweft.dismiss_flags(changed)
    assert not flags(accepted) and linked(accepted, 0) == linked(changed, 0)


@quietly
def test_a_link_never_passes_to_another_word(project):
    changed = wordweft.set_text(project, 0, "source", "the zebra is small")
    assert (0, "link", "house", "Haus") in flags(changed)
    assert (1, 1) not in changed.review(0).approved
    assert not flags(wordweft.set_text(changed, 0, "source", "the house is small"))


@quietly
def test_a_mended_typo_keeps_its_link_and_says_so(project):
    changed = wordweft.set_text(project, 0, "source", "the houses is small")
    assert "houses-Haus" in linked(changed, 0)
    assert flags(changed) == [(0, "link", "house", "Haus")]


@quietly
def test_tokens_are_joined_and_cut_here_or_everywhere(project, write):
    here = wordweft.join_tokens(project, 0, "source", 0, 2)
    assert linked(here, 0).startswith("the\xa0house-das the\xa0house-Haus")
    assert here.corpus.source.tokens(1)[0] == "the" and texts(here) == texts(project)
    retyped = wordweft.set_text(here, 0, "source", "so the house is small")
    assert retyped.corpus.source.tokens(0)[1] == "the\xa0house"
    assert not flags(wordweft.split_token(here, 0, "source", 0, ["the", "house"]))

    everywhere = wordweft.join_tokens(project, 0, "source", 0, 2, everywhere=True)
    everywhere = wordweft.add(
        everywhere, write("more.txt", [("The house reads", "das Haus liest")])
    )
    assert [everywhere.corpus.source.tokens(n)[0] for n in (1, 10)] == [
        "the\xa0house",
        "The\xa0house",
    ]
    assert wordweft.lookup(everywhere, "the house")[0]["translation"] == "das haus"
    cut = wordweft.split_token(project, 0, "target", 1, ["Ha", "us"], everywhere=True)
    assert cut.corpus.target.tokens(4) == ["ein", "Ha", "us"]


def test_pairs_are_split_and_merged_with_their_work(project):
    project = with_gold(project, "0-0 3-3\n1-1\n")
    project = project.with_review(0, replace(project.review(0), note="mine"))
    parts = wordweft.split_pair(project, 0, 2, 2)
    assert texts(parts)[:2] == [("the house", "das Haus"), ("is small", "ist klein")]
    assert f"{linked(parts, 0)} {linked(parts, 1)}" == CHECKED
    assert [review.checked for review in parts.reviews.values()] == [True, True]
    whole = wordweft.merge_pairs(parts, 0)
    assert texts(whole) == texts(project) and linked(whole, 0) == CHECKED
    assert whole.review(0).note == "mine" and not flags(whole)
    assert gold_in(project) == gold_in(parts) == gold_in(whole)
    with pytest.warns(NoticeWarning, match="flagged"):
        assert (0, "link", "house", "Haus") in flags(wordweft.split_pair(project, 0, 2, 1))


@quietly
def test_work_follows_its_pair_when_rows_shift(project):
    project = with_gold(project.with_review(5, Review(excluded=True)), "\n\n1-1\n")
    shifted = wordweft.delete_pair(wordweft.insert_pair(project, 0, "a child", "ein Kind"), 2)
    assert (shifted.checked_pairs().rows.tolist(), shifted.excluded_rows().tolist()) == ([1], [5])
    assert gold_in(shifted) == "book-Buch" and linked(shifted, 0) == "a-ein child-Kind"


@quietly
def test_swapping_turns_everything_and_the_model_still_aligns(project):
    project = clustered(with_gold(project, "0-1\n"))
    turned = wordweft.swap_sides(project)
    assert gold_in(turned) == "Haus-the" and linked(turned, 3) == "ein-a Buch-book"
    assert wordweft.word_classes(turned, "source") == wordweft.word_classes(project, "target")
    assert (
        linked(wordweft.insert_pair(turned, 0, "Kind liest", "child reads"), 0)
        == "Kind-child liest-reads"
    )
    again = wordweft.swap_sides(turned)
    assert [again.links[n] for n in range(10)] == [project.links[n] for n in range(10)]
    assert not again.outdates(again.grouping)


@quietly
def test_names_and_pins_stay_with_their_words_when_frequencies_change(project, write):
    project = clustered(project)
    pin = Placement("source", "reads", 2, True)
    said = ClassEdits(placements=(pin,)).named("source", 2, "mine")
    project = replace(project, edits=project.edits.with_classes(project.grouping.key, said))
    before = wordweft.word_classes(project)
    larger = wordweft.add(project, write("more.txt", [("Reads big zebra", "liest groß Zebra")] * 9))
    assert larger.outdates(larger.grouping)
    for each in larger, wordweft.retokenise(larger, keep_case=True):
        classes = wordweft.word_classes(each)
        assert {n: set(words) - {"zebra", "Reads"} for n, words in classes.items()} == {
            n: set(words) for n, words in before.items()
        }
    for row in 7, 5:
        project = wordweft.delete_pair(project, row)
    assert flags(project) == [(None, "pin", "reads", "")]


def test_other_tokenising_keeps_corrections():
    project = wordweft.align(wordweft.from_pairs([("a ka'a#b sings", "ein Vogel singt")] * 3))
    last = len(project.corpus.source.tokens(0)) - 1
    project = project.with_review(0, Review().corrected(last, 2, "possible"))
    anew = wordweft.retokenise(project, word_characters="#")
    assert anew.corpus.source.tokens(0) == ["a", "ka'a#b", "sings"]
    assert anew.review(0).corrections == ((2, 2, "possible"),) and not flags(anew)


def test_imported_links_follow_their_words(project):
    wordweft.export(project, "pharaoh", "out")
    project = project.with_run(finish(imports.links(project, Path("out/links.txt"))))
    changed = wordweft.set_text(project, 3, "source", "here a book")
    assert linked(changed, 3) == "a-ein book-Buch"


@pytest.mark.parametrize(
    "change",
    [
        lambda p: wordweft.set_text(p, 10, "source", "a"),
        lambda p: wordweft.set_text(p, -1, "source", "a"),
        lambda p: wordweft.set_text(p, 0, "left", "a"),
        lambda p: wordweft.set_text(p, 0, "source", None),
        lambda p: wordweft.join_tokens(p, 0, "source", 3, 5),
        lambda p: wordweft.split_token(p, 0, "source", 0, ["x", "y"]),
        lambda p: wordweft.split_pair(p, 0, 0, 0),
        lambda p: wordweft.merge_pairs(p, 9),
        lambda p: wordweft.insert_pair(p, 11, "a", "b"),
        lambda p: wordweft.retokenise(p, keep_cases=True),
        lambda p: wordweft.retokenise(p, "keep_case"),
        lambda p: wordweft.add(p),
        lambda p: wordweft.add(p, "missing.txt"),
        lambda p: wordweft.remove_document(p, "other.txt"),
    ],
)
def test_bad_input_is_refused(project, change):
    with pytest.raises(InputError):
        change(project)


def test_an_undo_step_keeps_only_what_it_changed(project):
    for row in range(10):
        project = project.with_review(row, Review(note="old"))
    step = Step.between("note", project, project.with_review(7, Review(note="new")))
    assert len(step.before.edits.reviews) == len(step.after.edits.reviews) == 1
    step = Step.between("retype", project, wordweft.set_text(project, 4, "source", "one house"))
    assert [piece.size for piece in (*step.before.pieces, *step.after.pieces)] == [1, 1]
