import numpy as np
import pytest

from benchmarks.gold import OTHERS, XLWA, with_gold
from benchmarks.mismatch import stretches_found
from tests.core.align.weft.corpora import words
from wordweft.core.align.aligner import align, align_new_text
from wordweft.core.align.model import TrainingData
from wordweft.core.align.registry import MODELS
from wordweft.core.align.settings import AlignSettings
from wordweft.core.align.similarity import _grams
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

SOURCE, TARGET = words("abcdefghijk", 400), words("lmnopqrstuv", 400, seed=1)
MEANINGS = np.random.default_rng(0).integers(400, size=(600, 8))  # lengths tell nothing


def corpus_of(targets):
    sources = (" ".join(SOURCE[m] for m in row) for row in MEANINGS[: len(targets)])
    texts = (" ".join(TARGET[m] for m in row) for row in MEANINGS[targets])
    return Corpus.of(zip(sources, texts, strict=True))


def shifted(start, stop, shift):
    targets = np.arange(len(MEANINGS))
    targets[start:stop] = np.roll(targets[start:stop], shift)
    return targets


def notices(corpus, model="weft", excluded=None):
    return finish(align(TrainingData(corpus, AlignSettings(model)), excluded)).notices


def ends(found):
    return np.array([(notice.rows[0], notice.rows[-1] + 1) for notice in found])


@pytest.mark.parametrize("model", MODELS)
def test_each_model_tells_a_shuffled_corpus_and_a_drift_from_a_clean_one(model):
    assert notices(corpus_of(np.arange(600)), model) == ()
    (notice,) = notices(corpus_of(np.random.default_rng(1).permutation(600)), model)
    assert "from the first pair to the last" in notice.text
    found = notices(corpus_of(shifted(200, 230, 1)), model)
    assert ends(found) == pytest.approx(np.array([[200, 230]]), abs=5)


@pytest.mark.parametrize(("start", "stop", "shift"), [(0, 40, -2), (100, 400, 90), (250, 600, 1)])
def test_a_stretch_is_placed_whatever_its_shift(start, stop, shift):
    found = notices(corpus_of(shifted(start, stop, shift)))
    assert ends(found) == pytest.approx(np.array([[start, stop]]), abs=8)
    assert f"pair {found[0].rows[0] + 1} to pair {found[0].rows[-1] + 1}" in found[0].text


def test_two_stretches_keep_the_users_rows_and_excluding_one_ends_its_notice():
    corpus = corpus_of(shifted(100, 140, 1)[shifted(400, 450, 3)])
    assert ends(notices(corpus)) == pytest.approx(np.array([[100, 140], [400, 450]]), abs=5)
    found = notices(corpus, excluded=np.arange(100, 140))
    assert ends(found) == pytest.approx(np.array([[400, 450]]), abs=5)


def test_new_text_is_checked_too():
    known = corpus_of(np.arange(600))
    work = align_new_text(
        corpus_of(shifted(50, 90, 1)), None, finish(align(TrainingData(known))), AlignSettings()
    )
    assert ends(finish(work).notices) == pytest.approx(np.array([[50, 90]]), abs=5)


@pytest.mark.parametrize("model", ["weft", "ibm1"])
def test_no_alarm_where_there_is_nothing_to_judge_by(model):
    for corpus in (
        *(corpus_of(np.arange(pairs)) for pairs in (1, 10, 65, 100)),
        Corpus.of(zip(SOURCE, TARGET, strict=True)),
        Corpus.of([("a b c", "x y z")] * 200),
    ):
        assert notices(corpus, model) == ()


def test_words_share_a_gram_just_if_they_share_its_letters():
    texts = ["a", "at", "nation", "station", "nations", "国家", "中国", "a"]
    grams, offsets = _grams(texts)
    found = [set(part.tolist()) for part in np.split(grams, offsets[1:-1])]
    naive = [
        {f" {w} "[i : i + 4] for i in range(max(len(w) - 1, 1))} if w.isascii() else set(w)
        for w in texts
    ]
    assert [len(a & b) for a in found for b in found if a != b] == [
        len(a & b) for a in naive for b in naive if a != b
    ]


@pytest.mark.parametrize("name", [*XLWA, *OTHERS])
def test_real_corpora_raise_no_alarm(shared, name):
    assert notices(with_gold(shared / "data" / "corpora" / name)[0]) == ()


@pytest.mark.parametrize("model", ["weft", "ibm1"])
def test_sixty_spoilt_rows_of_a_real_corpus_are_placed(shared, model):
    assert stretches_found(with_gold(shared / "data" / "corpora" / "xlwa-hu")[0], model, 60) == 3
