import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.align.weft.corpora import (
    SOURCE_WORDS,
    TARGET_WORDS,
    agreement,
    as_bytes,
    chosen,
    shuffled_pairs,
    trained,
)
from wordweft.core.align.model import TrainingData
from wordweft.core.align.settings import AlignSettings
from wordweft.core.align.weft import maximisation, schedule, shard
from wordweft.core.align.weft.training import train
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, REVERSE, Links
from wordweft.core.work import finish

PAIRS, RIGHT = shuffled_pairs(300)
CORPUS = Corpus.of(PAIRS)


@pytest.fixture
def as_if_large(monkeypatch):
    for module in shard, schedule:
        monkeypatch.setattr(module, "SHARD_CELLS", 1000)
    monkeypatch.setattr(schedule, "ORDER_SHARDS", 20)
    monkeypatch.setattr(maximisation, "LINKS_AT_ONCE", 500)
    monkeypatch.setattr(schedule, "BUDGET", 120)


def test_it_finds_the_links_of_a_made_up_language():
    assert agreement(chosen(trained(CORPUS).decoded), RIGHT) > 0.97


def test_it_learns_from_pairs_as_long_as_paragraphs():
    pairs, right = shuffled_pairs(60, length=150)
    assert agreement(chosen(trained(Corpus.of(pairs)).decoded), right) > 0.9


def test_early_passes_over_a_sample_are_enough(as_if_large):
    assert agreement(chosen(trained(CORPUS).decoded), RIGHT) > 0.97


def test_the_result_is_the_same_on_any_number_of_threads_whatever_is_watched(as_if_large):
    pins = {"pinned_rows": np.array([3, 200]), "pinned": Links.of([RIGHT[3], RIGHT[200]])}
    first = trained(CORPUS, threads=1, **pins).decoded
    for threads in (2, 5):
        other = trained(CORPUS, threads=threads, watched_rows=np.arange(threads), **pins).decoded
        assert as_bytes(other.candidates) == as_bytes(first.candidates)
        assert np.array_equal(other.pair_scores, first.pair_scores)


def test_each_pass_of_the_schedule_gives_two_points_and_a_snapshot(as_if_large):
    rows, seen = np.array([0, 151]), []
    data = TrainingData(CORPUS, AlignSettings(schedule=(3, 2)), watched_rows=rows)
    result = finish(train(data), seen.append)
    fractions, points = [p.fraction for p in seen], [point for p in seen for point in p.points]
    assert fractions == sorted(fractions) and fractions[-1] == pytest.approx(1)
    stages = ["Diagonal"] * 3 + ["Word order"] * 2
    for curve in ("forward", "reverse"):
        own = [point for point in points if point.curve == curve]
        assert [(point.step, point.stage) for point in own] == list(enumerate(stages, 1))
        assert own[-1].perplexity < own[0].perplexity / 3
    assert [snapshot.label.split(",")[0] for snapshot in result.snapshots] == stages
    assert as_bytes(result.snapshots[-1].candidates) == as_bytes(
        result.decoded.candidates.take(rows)
    )


def test_a_pair_that_is_no_translation_scores_worst():
    spoilt = Corpus.of([*PAIRS, (PAIRS[0][0], PAIRS[1][1])])
    assert trained(spoilt).decoded.pair_scores.argmin() == len(PAIRS)


@pytest.mark.parametrize(
    "pairs",
    [
        [("a", "x")],
        [("the red house is big", "das rote haus ist gross")],
        [("the house", "das haus"), ("the book", "das buch"), ("a book", "ein buch")],
        [(" ".join(f"w{n}" for n in range(1000)),) * 2],
    ],
)
def test_with_little_to_learn_from_it_follows_the_diagonal(pairs):
    diagonals = [{(n, n) for n in range(len(source.split()))} for source, _ in pairs]
    assert chosen(trained(Corpus.of(pairs)).decoded) == diagonals


sentences = st.lists(st.sampled_from(["a", "B", "b", ".", "1984", "国", "\u0301"]), min_size=1)


@given(
    st.lists(st.tuples(sentences.map(" ".join), sentences.map(" ".join)), min_size=1, max_size=5),
    st.tuples(st.integers(0, 2), st.integers(1, 2)),
)
def test_any_corpus_and_schedule_give_well_formed_evidence(pairs, passes):
    corpus = Corpus.of(pairs, keep_case=True)
    decoded = trained(corpus, settings=AlignSettings(schedule=passes)).decoded
    for values in (decoded.pair_scores, decoded.candidates.confidence):
        assert ((values >= 0) & (values <= 1)).all()
    for row in range(len(pairs)):
        links = decoded.candidates[row]
        assert [link[:2] for link in links] == sorted({link[:2] for link in links})
        for side, lengths, flag in (
            (0, corpus.source.lengths, REVERSE),
            (1, corpus.target.lengths, FORWARD),
        ):
            assert all(0 <= link[side] < lengths[row] for link in links)
            best = [link[side] for link in links if link.flags & flag]
            assert len(best) == len(set(best))


def with_particles(endings):
    """One word of each source follows "in". Its translation has the second ending."""
    rng, pairs = np.random.default_rng(0), []
    for _ in range(400):
        meanings, marked = rng.integers(60, size=6), np.arange(6) == rng.integers(6)
        words = list(zip(meanings, marked, strict=True))
        source = " ".join("in " * int(mark) + SOURCE_WORDS[m] for m, mark in words)
        target = " ".join(TARGET_WORDS[m] + endings[int(mark)] for m, mark in words)
        pairs.append((source, target))
    return pairs


def share_attached(pairs, links):
    particles = [source.split().index("in") for source, _ in pairs]
    return np.mean([(i, i) in found for i, found in zip(particles, links, strict=True)])


def test_a_function_word_joins_the_word_whose_ending_stands_for_it():
    pairs = with_particles(("", "ssu"))
    result = trained(Corpus.of(pairs))
    assert share_attached(pairs, chosen(result.decoded)) > 0.9
    at, links = pairs[0][0].split().index("in"), result.decoded.candidates[0]
    factors = result.model.explain(Corpus.of(pairs[:1]), links).factors
    assert [f.link for f in factors if f.label.startswith("attachment") and f.value > 0.5] == [
        (at, at)
    ]


@pytest.mark.parametrize("attach", [True, False])
def test_checked_pairs_are_kept_and_teach_their_convention(attach):
    pairs, checked = with_particles(("", "")), []
    for source, _ in pairs[:40]:
        at = source.split().index("in")
        checked.append({(i, i - (i > at)) for i in range(7) if attach or i != at})
    result = trained(Corpus.of(pairs), pinned_rows=np.arange(40), pinned=Links.of(checked))
    links = chosen(result.decoded)
    assert links[:40] == checked
    assert share_attached(pairs[40:], links[40:]) == pytest.approx(float(attach), abs=0.2)
    anew = chosen(finish(result.model.align(Corpus.of(pairs[40:]))))
    assert share_attached(pairs[40:], anew) == pytest.approx(float(attach), abs=0.2)


def test_a_dictionary_links_rare_words_even_through_other_forms_of_them():
    corpus = Corpus.of([*PAIRS, (f"{PAIRS[0][0]} kitten tiger", f"{PAIRS[0][1]} uuuuuu vvvvvv")])
    crossed = {(6, 7), (7, 6)}
    assert not crossed & chosen(trained(corpus).decoded)[-1]
    entries = (("kitten", "vvvvvv"), ("tigers", "uuuuuuw"))
    assert crossed <= chosen(trained(corpus, dictionary=entries).decoded)[-1]


def test_cleared_pairs_change_no_other_pair():
    cleared = trained(CORPUS, pinned_rows=np.arange(30), pinned=Links.none(30)).decoded.candidates
    assert not cleared.lengths[:30].any()
    usual = trained(CORPUS).decoded.candidates
    assert as_bytes(cleared.between(30, 300)) == as_bytes(usual.between(30, 300))


@pytest.mark.parametrize("share", [0.2, 0.5, 0.75])
def test_half_done_pairs_do_not_teach_it_to_link_less(share):
    links = Links.of(RIGHT[:100])
    made = links.where(np.random.default_rng(0).random(len(links.source)) < share)
    result = trained(CORPUS, pinned_rows=np.arange(100), pinned=made)
    assert result.model.parameters.rescoring is None
    assert agreement(chosen(result.decoded)[100:], RIGHT[100:]) > 0.97


def test_links_at_random_teach_no_convention():
    rng = np.random.default_rng(0)
    extra = [links | {tuple(rng.integers(6, size=2).tolist())} for links in RIGHT[:60]]
    result = trained(CORPUS, pinned_rows=np.arange(60), pinned=Links.of(extra))
    assert result.model.parameters.rescoring is None


def test_links_left_out_by_a_rule_are_a_convention_even_among_cleared_pairs():
    corpus = Corpus.of((f"{source} .", f"{target} .") for source, target in PAIRS)
    assert all((6, 6) in links for links in chosen(trained(corpus).decoded))
    checked = Links.of(RIGHT[:50] + [[]] * 10)
    links = chosen(trained(corpus, pinned_rows=np.arange(60), pinned=checked).decoded)
    assert agreement(links[60:], RIGHT[60:]) > 0.97
