"""Mending the pairing of sentences. Most tests begin from pairs that are wrong on purpose."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import wordweft
from tests.app.projects import plain
from tests.ui.driving import with_links
from wordweft.app.project.gold import Gold
from wordweft.app.project.history import History, Step
from wordweft.app.project.reviews import Review
from wordweft.app.workflows import pairing, pipeline
from wordweft.app.workflows.sentences import marked, sentences
from wordweft.core.corpus.annotations import PAIRING, confidence_of, confidences_of
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.formats.corpora.beads import PairedText
from wordweft.core.formats.corpora.bitexts import RawBitext, as_sentences
from wordweft.core.links.links import Links
from wordweft.core.ragged import Texts
from wordweft.core.sentences import pairing as engine
from wordweft.core.sentences.bitext import Pairing
from wordweft.core.work import finish

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")

SOURCE = "Anna came. Bert left. Carl sang.\n\nDora slept. Emil ran.\n"
TARGET = "Anna kam. Bert ging. Carl sang.\n\nDora schlief. Emil lief.\n"


def one_by_one(bitext, steps=lambda: (1, 1)):
    cuts, end = [(0, 0)], (len(bitext.source), len(bitext.target))
    fixed = [((s.start, t.start), (s.stop, t.stop)) for s, t in bitext.fixed]
    for start, stop in [*fixed, (end, end)]:
        while cuts[-1] != start:
            cut = tuple(min(a + n, b) for a, n, b in zip(cuts[-1], steps(), start, strict=True))
            cuts += [cut] * (cut != cuts[-1])
        cuts += [stop] * (stop != start)
    return Pairing(*np.array(cuts).T, np.full(len(cuts) - 1, 0.9))


@pytest.fixture
def pair_by(monkeypatch):
    """Stands in for the engine, so that each test knows the pairs that it gets."""

    def use(*steps):
        def pair(bitexts, threads=None, encoder=None):
            yield from ()
            return [one_by_one(each, *steps) for each in bitexts]

        monkeypatch.setattr(engine, "pair", pair)
        monkeypatch.setattr(pairing, "pair", pair)

    use()
    return use


def files(source=SOURCE, target=TARGET):
    for name, text in ("a.txt", source), ("b.txt", target):
        Path(name).write_text(text, encoding="utf-8")
    return "a.txt", "b.txt"


@pytest.fixture
def book(pair_by):
    return wordweft.read(*files(), documents=True)


def initials(project):
    """Each pair as the first letters of its sentences, with ! if fixed and ? if doubtful."""
    text, doubtful = project.text, wordweft.doubtful_pairs(project)
    return " ".join(
        "|".join("".join(s[0] for s in wordweft.sentences_of(project, row, side)) for side in SIDES)
        + "!" * (text[row].metadata.get(PAIRING) == "fixed")
        + "?" * (row in doubtful)
        for row in range(len(text))
    )


def stream(project, side):
    rows = range(len(project.text))
    return [each for row in rows for each in sentences(marked(project.text, row), side)]


def test_merging_and_splitting_fix_the_pairs(book):
    merged = wordweft.merge_pairs(book, 0)
    assert initials(merged) == "AB|AB! C|C D|D E|E"
    assert initials(wordweft.split_pair(merged, 0, 3, 6)) == "A|AB! B|! C|C D|D E|E"
    assert initials(wordweft.split_pair(merged, 0, 1, 3)) == "A|A! cB|B! C|C D|D E|E"
    assert initials(wordweft.fix_pair(merged, 0, False)) == "AB|AB? C|C D|D E|E"


@pytest.mark.parametrize(
    ("row", "side", "by", "expected"),
    [
        (0, "source", 1, "AB|A! |B? C|C D|D E|E"),
        (1, "target", -1, "A|A B|! C|BC? D|D E|E"),
        (4, "target", -1, "A|A B|B C|C D|D E|! |E?"),
    ],
)
def test_a_moved_boundary_leaves_the_neighbour_to_be_checked(book, row, side, by, expected):
    assert initials(wordweft.move_boundary(book, row, side, by)) == expected


def test_a_boundary_moves_past_an_omission(book):
    omitted = wordweft.omit_sentence(book, 1, "source", 0)
    assert initials(omitted) == "A|A B|! |B? C|C D|D E|E"
    taken = wordweft.move_boundary(omitted, 0, "target", 1)
    assert initials(taken) == "A|AB! B|! C|C D|D E|E"
    assert initials(wordweft.move_boundary(taken, 0, "target", -1)) == "A|A! B|! C|BC? D|D E|E"


def test_what_cannot_be_done_is_refused(book):
    three = wordweft.merge_pairs(wordweft.merge_pairs(book, 0), 0)
    assert initials(wordweft.omit_sentence(three, 0, "target", 2)) == "ABC|AB! |C! D|D E|E"
    for words, call, *arguments in (
        ("between two others", wordweft.omit_sentence, 0, "source", 1),
        ("has 3 sentences", wordweft.omit_sentence, 0, "source", 3),
        ("No source sentence follows", wordweft.move_boundary, 2, "source", 1),
        ("by 1 or by -1", wordweft.move_boundary, 0, "source", 2),
        ("no row 9", wordweft.fix_pair, 9),
    ):
        with pytest.raises(wordweft.InputError, match=words):
            call(three, *arguments)


def test_the_rest_is_paired_again_around_the_users_work(pair_by):
    project = wordweft.read(*files(target="Xaver log. " + TARGET), documents=True)
    assert initials(project) == "A|X B|A C|B D|C E|D |E"
    project = wordweft.omit_sentence(wordweft.align(project, model="ibm1"), 0, "target", 0)
    again = wordweft.pair_again(project)
    assert initials(again) == "|X! A|A B|B C|C D|D E|E"
    assert again.text.ids[0] == project.text.ids[0] and not len(again.own_links.missing)
    assert (wordweft.pair_again(again).text.editions == again.text.editions).all()
    noted = wordweft.pair_again(project.with_review(4, Review(note="mine")))
    assert initials(noted) == "|X! A|A B|B C| D|C E|D |E" and noted.review(4).note == "mine"


def test_ready_pairs_are_split_into_sentences_with_their_links(pair_by):
    project = wordweft.from_pairs([("Anna came. Bert left.", "Anna kam. Bert ging."), ("", "")])
    project = with_links(project, [[(0, 0), (4, 4)], []])
    assert initials(project) == "AB|AB |"
    again = wordweft.pair_again(project)
    assert initials(again) == "A|A B|B |"
    assert [[link[:2] for link in again.links_in(row)] for row in (0, 1)] == [[(0, 0)], [(1, 1)]]
    gold = project.with_gold(Gold("gold", np.array([0]), Links.of([[(0, 0)]])))
    assert initials(wordweft.pair_again(gold)) == "AB|AB |"


def test_ready_pairs_that_were_merged_stay_so(pair_by):
    project = wordweft.from_pairs([("Anna came.", "Anna kam."), ("Bert left.", "Bert ging.")])
    merged = wordweft.merge_pairs(project, 0)
    assert not merged.text.whole.metadata
    assert initials(wordweft.pair_again(merged)) == "AB|AB"


def test_chinese_sentences_are_joined_without_a_space():
    project = wordweft.from_pairs([("他说：“好。”", "Good, he said."), ("她笑了。", "She smiled.")])
    assert wordweft.merge_pairs(project, 0).text[0].source.text == "他说：“好。”她笑了。"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("So Carl sang. Then Dora slept.", ["So Carl sang.", "Then Dora slept."]),
        ("Otto sang. Vicky slept.", ["Otto sang.", "Vicky slept."]),
        ("Carl sang! Vicky slept.", ["Carl sang!", "Vicky slept."]),
        ("Carl sang.) slept.", ["Carl sang.)", "slept."]),
    ],
)
def test_sentences_and_paragraphs_survive_retyping(book, typed, expected):
    project = wordweft.set_text(wordweft.merge_pairs(book, 2), 2, "source", typed)
    assert stream(project, "source")[2:4] == [(expected[0], "sentence"), (expected[1], "paragraph")]


def test_they_survive_other_tokens(book):
    project = wordweft.merge_pairs(book, 2)
    for changed in (
        wordweft.join_tokens(project, 2, "source", 3, 5),
        wordweft.join_tokens(project, 2, "source", 1, 3, everywhere=True),
        wordweft.split_token(project, 2, "source", 3, ["Do", "ra"]),
        wordweft.retokenise(project, tokenised=True),
        wordweft.retokenise(wordweft.join_tokens(project, 2, "source", 0, 2), tokenised=True),
    ):
        assert changed.text[2].source.tokens != project.text[2].source.tokens
        assert stream(changed, "source") == stream(book, "source")


@pytest.mark.parametrize("steps", [(1, 1), (2, 2), (2, 1), (3, 2)])
def test_a_revised_file_keeps_the_mends_however_it_is_paired(book, pair_by, steps):
    mended = wordweft.fix_pair(wordweft.move_boundary(book, 0, "source", 1), 2)
    mended = mended.with_review(0, Review(note="mine"))
    pair_by(lambda: steps)
    revised = wordweft.replace_document(mended, "1", *files(SOURCE.replace("ran", "walked")))
    assert [pair for pair in initials(revised).split() if "!" in pair] == ["AB|A!", "C|C!"]
    assert revised.review(0).note == "mine" and not wordweft.flagged(revised)
    assert [s.text for s in stream(revised, "source")][3:] == ["Dora slept.", "Emil walked."]


@pytest.mark.parametrize("steps", [(1, 1), (2, 2), (3, 2)])
def test_and_the_typing_in_them(book, pair_by, steps):
    mended = wordweft.set_text(wordweft.merge_pairs(book, 0), 0, "source", "Ann came. Bert left.")
    mended = wordweft.delete_pair(mended, 2)
    pair_by(lambda: steps)
    revised = wordweft.replace_document(mended, "1", *files(SOURCE.replace("ran", "walked")))
    assert initials(revised).startswith("AB|AB! ") and not wordweft.flagged(revised)
    source = " ".join(each.text for each in stream(revised, "source"))
    assert source == "Ann came. Bert left. Carl sang. Emil walked."


def test_a_fixed_pair_that_the_file_changes_is_flagged(book):
    merged = wordweft.merge_pairs(book, 0)
    revised = wordweft.replace_document(merged, "1", *files(SOURCE.replace("left", "went")))
    assert [each["source"] for each in wordweft.flagged(revised)] == ["Anna came. Bert left."]


def test_line_files_that_were_paired_again_can_be_revised(pair_by):
    project = wordweft.pair_again(wordweft.read(*files()))
    assert initials(project) == "A|A B|B C|C | D|D E|E"
    revised = wordweft.replace_document(project, "1", *files(SOURCE.replace("ran", "walked")))
    assert initials(revised) == "A|A B|B C|C | DE|DE" and not wordweft.flagged(revised)


def test_confidences_are_read_as_one_at_a_time():
    values = ["0.93", "", "fixed", "1.00", "unsure", "0.93", "high", "0.123456789", "é", "7"]
    expected = list(map(confidence_of, values))
    np.testing.assert_array_equal(confidences_of(Texts.of(values)), expected)


def words(project):
    return [
        [t for row in range(len(side)) for t in side.tokens(row)] for side in project.corpus.sides
    ]


def as_seen(project):
    rows = range(len(project.text))
    return [project.text[row][:4] for row in rows], initials(project), project.reviews


@pytest.mark.parametrize("seed", range(8))
def test_no_sentence_is_lost_doubled_or_reordered(seed, pair_by):
    chance, numbers = random.Random(seed), count()

    def text():
        ends = (chance.choice([" ", " ", "\n\n"]) for _ in range(chance.randint(6, 12)))
        return "".join(f"Word{next(numbers)} is word{next(numbers)}.{end}" for end in ends)

    pair_by(lambda: chance.choice([(1, 1), (1, 1), (2, 1), (1, 2), (0, 1), (1, 0)]))
    source, target = text(), text()
    project = wordweft.align(wordweft.read(*files(source, target), documents=True), model="ibm1")
    streams, tokens = [stream(project, side) for side in SIDES], words(project)
    history, earlier, notes = History(), [], []

    def split(project, row, side):
        own = (wordweft.sentences_of(project, row, each) for each in SIDES)
        return wordweft.split_pair(project, row, *(4 * chance.randint(0, len(s)) for s in own))

    def note(project, row, side):
        review = project.review(row)
        return project.with_review(row, replace(review, note=f"{review.note}<{next(numbers)}>"))

    def revise(project, row, side):
        revised = wordweft.replace_document(project, "1", "a.txt", "b.txt")
        assert len(wordweft.flagged(revised)) <= len(wordweft.flagged(project))
        assert fixed(revised) == fixed(project)
        return revised

    def fixed(project):
        rows = np.flatnonzero(project.text.confidences > 1).tolist()
        return {project.text[row][:4] for row in rows}

    edits = [
        split,
        note,
        revise,
        lambda p, row, side: wordweft.merge_pairs(p, row),
        lambda p, row, side: wordweft.move_boundary(p, row, side, 1),
        lambda p, row, side: wordweft.move_boundary(p, row, side, -1),
        lambda p, row, side: wordweft.omit_sentence(p, row, side, chance.randrange(2)),
        lambda p, row, side: wordweft.fix_pair(p, row, chance.random() < 0.5),
        lambda p, row, side: wordweft.pair_again(p),
    ]
    for _ in range(50):
        if (lot := chance.random()) < 0.05:
            wordweft.save_project(project, path := f"{next(numbers)}.weft")
            again = wordweft.open_project(path)
            assert plain(again) == plain(project)
            project, history, earlier = again, History(), []
        elif lot < 0.2 and earlier:
            project = finish(pipeline.caught_up(history.undo().undone(project)))
            seen, notes = earlier.pop()
            assert as_seen(project) == seen
        else:
            before, edit = project, chance.choice(edits)
            with suppress(wordweft.InputError):
                project = edit(project, chance.randrange(len(project.text)), chance.choice(SIDES))
            if not (step := Step.between("", before, project)).is_empty:
                history.record(step)
                earlier.append((as_seen(before), notes))
            if edit is note:
                notes = sorted("".join(r.note for r in project.reviews.values()).replace(" ", ""))
        assert [stream(project, side) for side in SIDES] == streams and words(project) == tokens
        assert sorted("".join(r.note for r in project.reviews.values()).replace(" ", "")) == notes
        assert len(set(project.text.ids.tolist())) == len(project.text)
        assert not len(project.own_links.missing) and not np.isnan(project.text.confidences).any()
    assert project.text.is_edited


@pytest.mark.parametrize(
    ("first", "second", "gap"),
    [
        ("他来了。", "她笑了。", ""),
        ("他说：“好……”", "OK。", ""),
        ("他 来 了 。", "她 笑 了 。", " "),
        ("그는 韓國에 왔다.", "좋다.", " "),
        ("He came.", "她笑了。", " "),
    ],
)
def test_sentences_are_joined_alike_on_pairing_and_on_merging(first, second, gap):
    sides = as_sentences([first, second]), as_sentences(["He came and she laughed."])
    one_bead = Pairing(np.array([0, 2]), np.array([0, 1]), np.ones(1))
    ((paired, _),) = PairedText(RawBitext("", ("a", "b"), sides), one_bead).pairs()
    merged = wordweft.merge_pairs(wordweft.from_pairs([(first, "He came"), (second, "so.")]), 0)
    assert paired == merged.text[0].source.text == first + gap + second
