"""A3's scores and choices, and the files that GIZA++ is run on."""

from dataclasses import replace

import numpy as np
import pytest

import wordweft
from tests.app.projects import with_links
from tests.core.align.weft.corpora import shuffled_pairs
from wordweft import AlignSettings, ClusterSettings, InputError, NoticeWarning
from wordweft.app.project.project import Project
from wordweft.app.project.reviews import Review
from wordweft.app.views.pairs.showing import giza_text
from wordweft.core.align import pair_probability
from wordweft.core.align.alignment import Alignment
from wordweft.core.align.registry import MODELS
from wordweft.core.corpus.corpus import Corpus

pytestmark = pytest.mark.filterwarnings("ignore::wordweft.NoticeWarning")
PAIRS = shuffled_pairs(300, length=8)[0]
BAD = list(range(5, 300, 30))
SPOILT = [(s, PAIRS[row - 3][1] if row in BAD else t) for row, (s, t) in enumerate(PAIRS)]


def aligned(pairs, model="weft", **options):
    return wordweft.align(Project.of(Corpus.of(pairs)), AlignSettings(model), **options)


def a3(project, folder):
    paths = wordweft.export(project, "giza", folder / "a3")
    return [path.read_text(encoding="utf-8").splitlines() for path in paths]


def per_word(lines):
    headings = [line.split() for line in lines[::3]]
    return np.array([float(heading[-1]) ** (1 / max(int(heading[9]), 1)) for heading in headings])


def assert_bad_pairs_sink(project, folder):
    for scores in map(per_word, a3(project, folder)):
        assert sorted(np.argsort(scores)[: len(BAD)]) == BAD
        assert scores.min() > 0 and scores.max() <= 1


@pytest.mark.parametrize("model", MODELS)
def test_mismatched_pairs_score_worst_after_training_and_as_new_text(model, tmp_path):
    project = aligned(SPOILT, model)
    assert_bad_pairs_sink(project, tmp_path)
    assert not np.array_equal(*map(per_word, a3(project, tmp_path)))
    for teacher in aligned(shuffled_pairs(300, length=8, seed=1)[0], model), project:
        assert_bad_pairs_sink(aligned(SPOILT, using=teacher), tmp_path)


@pytest.mark.parametrize("model", ["weft", "hmm"])
def test_so_they_do_with_imported_links_and_in_older_projects(model, tmp_path, monkeypatch):
    monkeypatch.setattr(pair_probability, "BLOCK", 200)
    project = aligned(SPOILT, model)
    alignment = project.run.trained
    for other in Alignment.given(alignment.links), replace(alignment, log_lifts=None):
        project = with_links(project, other)
        assert_bad_pairs_sink(project, tmp_path)
        assert giza_text(project, 250, True)[0].split("\n") == a3(project, tmp_path)[1][750:753]


def test_scores_survive_saving(tmp_path):
    project = aligned(SPOILT, "hmm")
    wordweft.save_project(project, tmp_path / "p.weft")
    assert a3(wordweft.open_project(tmp_path / "p.weft"), tmp_path) == a3(project, tmp_path)


def test_pairs_without_links_score_worst_and_long_pairs_stay_above_zero(tmp_path):
    long = [tuple(map(" ".join, zip(*PAIRS[:rows], strict=True))) for rows in (40, 130)]
    project = wordweft.correct(aligned([("", "x y"), ("a", ""), *PAIRS, *long]), 2, [])
    for scores in map(per_word, a3(project, tmp_path)):
        assert 0 < scores[:3].max() < 0.01
        assert 0.01 < scores[-1] < scores[3:-1].min()  # the last is over the length limit


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("verdict", ["sure", "possible"])
def test_the_users_link_wins_in_both_directions(tmp_path, checked, verdict):
    project = aligned(PAIRS)
    first, *_, last = project.links_in(0)
    review = Review().approving(project.links_in(0)) if checked else Review()
    project = project.with_review(0, review.corrected(last.source, first.target, verdict))
    for project in project, wordweft.align(project):  # noqa: B020
        forward, reverse = (lines[2].split("})") for lines in a3(project, tmp_path))
        assert str(first.target + 1) in forward[last.source + 1].split()
        assert str(last.source + 1) in reverse[first.target + 1].split()
        assert giza_text(project, 0, False)[0].split("\n") == a3(project, tmp_path)[0][:3]


def test_giza_gets_a_class_for_every_word_and_only_pairs_that_it_can_take(tmp_path):
    project = aligned([("", "x"), ("a " * 101, "x " * 101), *PAIRS])
    project = project.with_review(2, Review(excluded=True))
    clustered = wordweft.cluster(project, ClusterSettings(source_classes=5, target_classes=5))
    for exported, classes in (project, 1), (clustered, 5):
        with pytest.warns(NoticeWarning, match=r"would cut 1 pair .*\(Pair 2\.\)"):
            paths = wordweft.export(exported, "giza-tables", tmp_path / str(classes))
        files = {p.name: [line.split() for line in p.read_text().splitlines()] for p in paths}
        assert files["pairs.txt"] == [[str(number)] for number in range(4, 303)]
        assert all(files["forward.snt"]) and len(files["reverse.snt"]) == 3 * 299
        for side in "source", "target":
            words, numbers = zip(*files[f"{side}.vcb.classes"], strict=True)
            assert list(words) == [word for _, word, _ in files[f"{side}.vcb"]]
            assert len(set(numbers)) == classes


def test_an_export_that_giza_could_not_run_on_is_refused(tmp_path):
    with pytest.raises(InputError, match="can take no pair"):
        wordweft.export(aligned([("a " * 101, "x " * 101)]), "giza-tables", tmp_path)
