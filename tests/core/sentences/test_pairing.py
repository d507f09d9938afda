import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.sentences.made_up import translation
from wordweft.core import memory
from wordweft.core.corpus.annotations import PARAGRAPH
from wordweft.core.messages import InputError
from wordweft.core.sentences import cells
from wordweft.core.sentences.bitext import DOUBTFUL, Bead, Bitext, Sentence
from wordweft.core.sentences.marks import Marks
from wordweft.core.sentences.pairing import pair
from wordweft.core.sentences.stems import MOST_TOKENS, Stems
from wordweft.core.work import finish


def recall(pairing, beads):
    return len(set(pairing.beads()) & set(beads)) / len(beads)


def paired(bitext):
    return finish(pair([bitext]))[0]


NONE = range(0)


@pytest.mark.parametrize(
    "without",
    [
        (NONE, NONE),
        (range(200, 380), NONE),
        (NONE, range(180)),
        (range(120), range(480, 600)),
        ({*range(100), *range(250, 600)}, NONE),
    ],
    ids=["whole", "missing chapter", "preface", "preface and appendix", "one chapter of a book"],
)
def test_a_translation_is_paired_whatever_it_lacks(without):
    bitext, beads = translation(0, 600, without)
    found = paired(bitext)
    assert found.is_translation and recall(found, beads) > 0.97
    assert sum(map(all, found.beads())) < len(beads) + 5


def test_prefaces_of_their_own_are_left_out_and_doubtful():
    bitext, beads = translation(0, 500, (range(50), range(50, 100)))
    found = paired(bitext)
    assert recall(found, beads) > 0.97
    wrong = [bead not in beads for bead in found.beads() if all(bead)]
    assert sum(wrong) < 10
    assert (found.confidences[:80] < DOUBTFUL).any()


def test_unrelated_texts_are_told_alone_and_among_others():
    first, second, third = (translation(seed, 150)[0] for seed in range(3))
    unrelated = Bitext(first.source, second.target)
    alone = paired(unrelated)
    assert not alone.is_translation and alone.confidences.max() < DOUBTFUL
    assert [each.is_translation for each in finish(pair([third, unrelated]))] == [True, False]


def test_known_pairs_teach_a_short_text():
    (short, beads), (long, others) = translation(1, 12), translation(2, 500)
    known = [
        (long.source[bead.source[0]].text, long.target[bead.target[0]].text)
        for bead in others
        if len(bead.source) == len(bead.target) == 1
    ]
    taught, _ = finish(pair([short, Bitext.of_pairs(known)]))
    assert recall(taught, beads) == 1
    assert taught.confidences.min() > paired(short).confidences.min()


def test_paragraphs_settle_what_nothing_else_does():
    sizes = np.random.default_rng(0).integers(2, 5, 60)
    source, target = (
        [
            Sentence("Aa aa aa.", PARAGRAPH) if not n else Sentence("Aa aa aa.")
            for number, size in enumerate(sizes)
            for n in range(size + (number == longer))
        ]
        for longer in (20, 40)
    )
    found = paired(Bitext(source, target))
    starts = [(source[a[0]].opens, target[b[0]].opens) for a, b in found.beads() if a and b]
    assert starts.count((PARAGRAPH, PARAGRAPH)) == len(sizes)


def test_the_threads_change_nothing():
    bitexts = [translation(seed, 400)[0] for seed in range(2)]
    for one, many in zip(finish(pair(bitexts, 1)), finish(pair(bitexts, 3)), strict=True):
        assert all(map(np.array_equal, one, many))


def test_a_sample_of_a_long_text_teaches_enough(monkeypatch):
    monkeypatch.setattr(cells, "MOST_CELLS", 60_000)
    bitext, beads = translation(0, 1500, (range(600, 900), NONE))
    assert recall(paired(bitext), beads) > 0.97


def test_a_text_too_long_for_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(memory, "available_memory", lambda: 10_000)
    with pytest.raises(InputError, match="memory"):
        paired(translation(0, 50)[0])


TEXTS = st.text("ab 7.?我é\u0301ก\n\ud800", max_size=12) | st.just("a b " * MOST_TOKENS)


@st.composite
def bitexts(draw):
    sides, fixed = ([], []), []
    for is_fixed, *texts in draw(
        st.lists(st.tuples(st.booleans(), *[st.lists(TEXTS, max_size=9)] * 2), max_size=4)
    ):
        bead = Bead(*(range(len(a), len(a) + len(b)) for a, b in zip(sides, texts, strict=True)))
        fixed += [bead] * (is_fixed and any(bead))
        for side, own in zip(sides, texts, strict=True):
            side.extend(map(Sentence, own))
    return Bitext(*sides, fixed)


@given(st.lists(bitexts(), max_size=3))
def test_every_sentence_is_in_one_bead_and_fixed_beads_stand(given):
    for bitext, found in zip(given, finish(pair(given)), strict=True):
        beads = list(found.beads())
        for side in 0, 1:
            assert [n for bead in beads for n in bead[side]] == list(range(len(bitext[side])))
        assert set(bitext.fixed) <= set(beads)
        assert all(
            all(b) or len(b.source) + len(b.target) == 1 for b in set(beads) - {*bitext.fixed}
        )
        assert len(found.confidences) == len(beads)
        assert ((found.confidences >= 0) & (found.confidences <= 1)).all()


def test_stems_are_beginnings_characters_numbers_and_signs():
    stems, spellings = Stems.of(["Élégant, elegance 1956!", "", "陈的Москва किताबें"])
    rows = [[spellings[n] for n in stems.rows.between(row, row + 1).values] for row in range(3)]
    assert rows == [[b"eleg", b",", b"eleg", b"1956", b"!"], [], [b"khen", b"de", b"mosk", b"kita"]]


def test_closing_marks_are_alike_in_every_script():
    def closings(*texts):
        return Marks.of(list(map(Sentence, texts))).closings.tolist()

    english = closings("Go.", "Go?", "Go!”", "Go...", "Go")
    assert closings("走。", "走？", "走！」", "走……", "走") == english
    assert closings("जाओ।", "اذهب؟", "Va ! »", "Va …", "7") == english
    assert len(set(english)) == 5
