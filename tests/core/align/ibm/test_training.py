import math
from dataclasses import astuple

import numpy as np
import pytest
from pytest import approx

from tests.core.align.ibm.naive import MODELS, invented_corpus, trained
from wordweft.core.align.aligner import align
from wordweft.core.align.ibm import batches, cooccurrence, translation
from wordweft.core.align.ibm.inspection import inspect
from wordweft.core.align.ibm.preparation import held_out_rows, prepare
from wordweft.core.align.model import TrainingData
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import FORWARD, POSSIBLE, REVERSE, Link, Links
from wordweft.core.work import finish

CORPUS = invented_corpus(600)
every_model = pytest.mark.parametrize("name", MODELS)
smoothed_or_not = pytest.mark.parametrize("smoothing", [True, False])


def as_bytes(decoded):
    return [array.tobytes() for array in (*astuple(decoded.candidates), decoded.pair_scores)]


def curves(corpus, name, **options):
    points = []
    trained(corpus, name, report=lambda progress: points.extend(progress.points), **options)
    return {
        curve: [point for point in points if point.curve == curve]
        for curve in dict.fromkeys(point.curve for point in points)
    }


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CELLS", 2000)
    monkeypatch.setattr(cooccurrence, "SHARD_TOKENS", 500)
    monkeypatch.setattr(translation, "SHARD_ENTRIES", 300)


@every_model
@smoothed_or_not
def test_every_pair_gets_its_true_links(name, smoothing):
    links = finish(align(TrainingData(CORPUS, AlignSettings(name, smoothing=smoothing)))).links
    found, true = set(), set()
    for row in range(len(CORPUS)):
        source, target = CORPUS.source.tokens(row), CORPUS.target.tokens(row)
        found |= {(row, link.source, link.target) for link in links[row]}
        true |= {(row, i, target.index("t" + word[1:])) for i, word in enumerate(source)}
        true |= {(row, source.index("s0"), target.index("extra"))} if "s0" in source else set()
    assert len(found ^ true) < 0.02 * len(true)
    assert links.lengths.min() > 0


def test_t_has_a_slot_for_exactly_the_words_that_meet(small_shards):
    corpus = invented_corpus(150, words=300)
    _, t = finish(prepare(TrainingData(corpus), reverse=False))
    met = [set() for _ in corpus.source.words]
    for row in range(len(corpus)):
        for word in corpus.source.words_in(row):
            met[word].update(corpus.target.words_in(row).tolist())
    assert [t.row(word + 1)[0].tolist() for word in range(len(met))] == list(map(sorted, met))


@every_model
def test_the_thread_count_changes_nothing(name, small_shards):
    one, many = (trained(CORPUS, name, threads=threads) for threads in (1, 5))
    assert as_bytes(one.decoded) == as_bytes(many.decoded)
    assert as_bytes(finish(one.model.align(CORPUS))) == as_bytes(one.decoded)


@every_model
@smoothed_or_not
@pytest.mark.parametrize("reverse", [False, True])
def test_every_table_sums_to_one(name, smoothing, reverse):
    model = inspect(trained(CORPUS, name, smoothing=smoothing).model, reverse)
    t = model.tables.translation
    sums = [(t.row(row)[1] - base).sum() + base * t.vocabulary for row, base in enumerate(t.base)]
    if "fertility" in model.names:
        sums += [model.fertility(word).values.sum() for word in (*model.given.words, "unheard")]
    if "jumps" in model.names:
        sums.append(model.jumps().values.sum())
    for l, m, _ in [*model.lengths(), (40, 3, 0)]:
        if "alignment" in model.names:
            sums += model.alignment(l, m).values.sum(axis=0).tolist()
        if "distortion" in model.names:
            sums += model.distortion(l, m).values.sum(axis=1).tolist()
    assert sums == approx([1] * len(sums))


def test_each_iteration_has_its_readings_and_its_snapshot():
    watched, fractions = np.array([3, 49]), []
    result = trained(
        CORPUS,
        "ibm3",
        (3, 1, 2),
        watched_rows=watched,
        report=lambda p: fractions.append(p.fraction),
    )
    stages = ["Model 1"] * 3 + ["Model 2"] + ["Model 3"] * 2
    found = curves(CORPUS, "ibm3", schedule=(3, 1, 2))
    assert list(found) == ["forward", "forward held-out", "reverse", "reverse held-out"]
    for points in found.values():
        assert [(point.step, point.stage) for point in points] == list(enumerate(stages, 1))
    assert fractions == sorted(fractions) and fractions[-1] == approx(1)
    assert [snapshot.label[:7] for snapshot in result.snapshots] == stages
    first, last = result.snapshots[0].candidates, result.snapshots[-1].candidates
    assert len(first) == 2 and first.confidence.mean() < last.confidence.mean()
    assert as_bytes(result.decoded) == as_bytes(trained(CORPUS, "ibm3", (3, 1, 2)).decoded)


@every_model
def test_held_out_pairs_teach_nothing_until_their_last_reading(name):
    rows = [(CORPUS.source.text(row), CORPUS.target.text(row)) for row in range(len(CORPUS))]
    changed = list(rows)
    for row in np.flatnonzero(held_out_rows(TrainingData(CORPUS))):
        changed[row] = rows[row][0], " ".join(reversed(rows[row - 1][1].split()))
    before, after = (curves(Corpus.of(pairs), name) for pairs in (rows, changed))
    for curve in ("forward", "reverse"):
        assert [p.perplexity for p in after[curve]] == approx([p.perplexity for p in before[curve]])
        held_out = f"{curve} held-out"
        assert after[held_out][-1].perplexity > 5 * before[held_out][-1].perplexity


def test_the_final_model_knows_the_held_out_pairs():
    rows = [(CORPUS.source.text(row), CORPUS.target.text(row)) for row in range(len(CORPUS))]
    rows[np.flatnonzero(held_out_rows(TrainingData(CORPUS)))[0]] = "rare", "selten"
    model = inspect(trained(Corpus.of(rows), "ibm3").model)
    assert model.translations("rare").labels == ("selten",)


def test_nothing_is_held_out_of_a_tiny_corpus_or_under_plain_em():
    assert list(curves(invented_corpus(50), "ibm1")) == ["forward", "reverse"]
    assert list(curves(CORPUS, "ibm1", smoothing=False)) == ["forward", "reverse"]


@every_model
def test_a_dictionary_or_a_checked_pair_settles_a_doubt(name):
    corpus = Corpus.of([("a b", "x y"), ("c a b", "z x y"), ("c", "z")])

    def links(**given):
        found = finish(align(TrainingData(corpus, AlignSettings(name), **given))).links
        return [link[:2] for link in found[1]]

    assert links() == [(0, 0), (1, 1), (2, 2)]
    crossed = [(0, 0), (1, 2), (2, 1)]
    assert links(dictionary=(("a", "y"), ("b", "x"), ("absent", "x"))) == crossed
    assert links(pinned_rows=np.array([0]), pinned=Links.of([[(0, 1), (1, 0)]])) == crossed


@every_model
@smoothed_or_not
def test_unknown_words_and_lengths_get_finite_scores(name, smoothing):
    model = trained(CORPUS, name, smoothing=smoothing).model
    new = Corpus.of([("s1 new s2", "t1 neu t2"), ("what", "was " * 40), ("s3 " * 70, "t3")])
    decoded = finish(model.align(new))
    for values in (decoded.candidates.confidence, decoded.pair_scores):
        assert ((values >= 0) & (values <= 1)).all()
    agreed = [link[:2] for link in decoded.candidates[0] if link.flags == FORWARD | REVERSE]
    assert {(0, 0), (2, 2)} <= set(agreed)


@every_model
@smoothed_or_not
@pytest.mark.parametrize("pair", [("a", "x"), ("a", "x " * 50), ("a " * 30, "x " * 30)])
def test_degenerate_corpora_have_finite_perplexities(name, smoothing, pair):
    for points in curves(Corpus.of([pair]), name, smoothing=smoothing).values():
        assert all(0 < point.perplexity < math.inf for point in points)


@every_model
def test_a_pair_of_a_thousand_words_does_not_underflow(name):
    words = np.random.default_rng(0).integers(1, 60, 1000)
    long = Corpus.of([tuple(" ".join(f"{side}{word}" for word in words) for side in "st")])
    decoded = finish(trained(CORPUS, name).model.align(long))
    best = decoded.candidates.where(decoded.candidates.flags & FORWARD > 0)
    assert (words[best.source] == words[best.target]).sum() > 900
    assert np.isfinite(decoded.candidates.confidence).all() and 0 < decoded.pair_scores[0] <= 1


@every_model
def test_a_pair_that_is_no_translation_scores_low(name):
    model = trained(CORPUS, name).model
    good, bad = finish(
        model.align(Corpus.of([("s1 s2 s3 s4", "t1 t2 t3 t4"), ("s1 s2 s3 s4", "t8 t7 t6 t5")]))
    ).pair_scores
    assert good > 0.8 and bad < 0.2


@every_model
def test_cleared_pairs_and_possible_links_change_no_count(name):
    pins = Links.of([[], [Link(0, 1, 1, POSSIBLE)]])
    usual = trained(CORPUS, name).decoded.candidates
    checked = trained(CORPUS, name, pinned_rows=np.array([49, 50]), pinned=pins).decoded.candidates
    assert np.array_equal(checked.confidence, usual.confidence)
