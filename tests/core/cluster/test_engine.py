from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.cluster import naive
from wordweft.core.cluster import events, partition
from wordweft.core.cluster.clustering import ClusterTask
from wordweft.core.cluster.engine import STOPPED, cluster, imported
from wordweft.core.cluster.settings import METHODS, MOST_CLASSES, ClusterSettings
from wordweft.core.corpus.corpus import SIDES, Corpus
from wordweft.core.messages import InputError
from wordweft.core.work import finish

ROWS = naive.random_pairs(0, 200, words=70)
every_method = pytest.mark.parametrize("method", METHODS)


def task_of(rows=ROWS, **settings):
    usual = {"source_classes": 6, "target_classes": 6, "effort": 0.1}
    return naive.task_of(rows, **usual | settings)


def classes_of(task, work=cluster):
    return naive.partition_in(finish(work(task)), task.corpus)


def labels_of(classes):
    return {side: {w: k for (s, w), k in classes.items() if s == side} for side in SIDES}


def split(rows):
    return [row for number, row in enumerate(rows, 1) if number % 10], rows[9::10]


@given(
    st.builds(naive.random_pairs, st.integers(0, 999), st.integers(1, 35), st.integers(1, 25)),
    st.sampled_from(list(METHODS)),
    st.fixed_dictionaries(
        {
            "source_classes": st.none() | st.integers(1, 12),
            "target_classes": st.none() | st.integers(1, 12),
            "min_count": st.integers(1, 4),
            "target_bigrams": st.booleans(),
            "monolingual": st.booleans(),
            "pure": st.booleans(),
        }
    ),
)
def test_any_settings_fill_every_class_and_score_as_defined(rows, method, settings):
    task = task_of(rows, method=method, **settings)
    made = finish(cluster(task))
    assert set(made.source) == set(range(made.settings.source_classes))
    assert set(made.target) == set(range(made.settings.target_classes))
    kinds = ("source", "target" if settings["monolingual"] else "links")
    expected = naive.perplexities(*split(rows), naive.partition_in(made, task.corpus), kinds)
    assert made.perplexity == pytest.approx(expected)


@every_method
def test_held_out_pairs_never_shape_the_training_words(method):
    other = list(ROWS)
    other[9::10] = [("e69 e69 e68 new e69", "f50 f50 neu", [(0, 0), (3, 2)])] * 20
    first, second = (classes_of(task_of(rows, method=method)) for rows in (ROWS, other))
    assert all(first[word] == second[word] for word in naive.in_turn(split(ROWS)[0]))


def test_a_word_met_only_in_a_held_out_pair_joins_its_like():
    pairs = [(f"the {noun} {verb}",) * 2 for noun in ("cat", "dog") for verb in ("runs", "eats")]
    rows = [(*pair, [(0, 0), (1, 1), (2, 2)]) for pair in pairs * 5]
    rows[9] = ("the fox runs", "the dog naps", rows[9][2])
    found = classes_of(task_of(rows, source_classes=3, target_classes=3))
    assert found["source", "fox"] == found["source", "cat"] != found["source", "runs"]
    assert found["target", "naps"] == found["target", "runs"] != found["target", "cat"]


@pytest.mark.parametrize(("share", "rows"), [(0.1, [9, 19]), (0, []), (0.15, [6, 13, 19])])
def test_held_out_rows_are_evenly_spaced(share, rows):
    assert np.flatnonzero(events.held_out_rows(20, share)).tolist() == rows


def test_a_test_corpus_is_scored_in_place_of_held_out_pairs():
    test_rows = naive.random_pairs(5, 30, words=90)
    test = task_of(test_rows)
    task = replace(task_of(method="hybrid"), test=(test.corpus, test.links))
    made = finish(cluster(task))
    expected = naive.perplexities(ROWS, test_rows, naive.partition_in(made, task.corpus))
    assert made.perplexity == pytest.approx(expected)


def test_excluded_and_one_sided_rows_are_as_if_absent_but_keep_their_numbers():
    junk = [("odd e1 e1", "f2 impair", [(0, 0)])] * 5 + [("alone e5", "", [])] * 5
    longer = replace(task_of(junk + ROWS), counted=np.arange(len(junk + ROWS)) >= 5)
    found = classes_of(longer)
    assert classes_of(task_of()).items() <= found.items()
    assert 0 <= found["source", "odd"] < 6


@pytest.mark.parametrize("monolingual", [False, True])
def test_neither_threads_nor_shards_change_the_result(monolingual, monkeypatch):
    task = task_of(monolingual=monolingual)
    whole = classes_of(replace(task, threads=1))
    monkeypatch.setattr(events, "SHARD_TOKENS", 100)
    monkeypatch.setattr(partition, "SHARD_CELLS", 5000)
    assert all(classes_of(replace(task, threads=threads)) == whole for threads in (1, 2, 5))


def test_the_seed_matters():
    assert classes_of(task_of(method="flat")) != classes_of(task_of(method="flat", seed=1))


@every_method
@pytest.mark.parametrize("target_classes", [4, 6])
def test_pinned_words_end_in_the_very_class(method, target_classes):
    pins = {"source": {"e0": 5, "e40": 5, "e1": 17, "stranger": 1}, "target": {"f3": 0, "f0": 0}}
    found = classes_of(replace(task_of(method=method, target_classes=target_classes), pins=pins))
    assert [found["source", word] for word in ("e0", "e40", "e1")] == [5, 5, 17]
    assert found["target", "f3"] == found["target", "f0"] == 0
    assert len(naive.groups(found)) == 6 + target_classes


@given(
    st.sampled_from(list(METHODS)),
    st.integers(1, 8),
    st.integers(1, 3),
    *[st.dictionaries(st.integers(0, 14).map("e{}".format), st.integers(0, 5))] * 2,
)
def test_any_pins_and_company_hold(method, classes, min_count, pins, company):
    rows = naive.random_pairs(0, 20, words=14)
    task = task_of(rows, method=method, source_classes=classes, min_count=min_count)
    task = replace(task, pins={"source": pins}, company={"source": company})
    made = finish(cluster(task))
    found = naive.partition_in(made, task.corpus)
    assert all(found.get(("source", word), number) == number for word, number in pins.items())
    assert made.perplexity == pytest.approx(naive.perplexities(*split(rows), found))


def test_pins_that_need_more_classes_get_them():
    pins = {"source": {f"e{number}": number for number in range(8)}}
    made = finish(cluster(replace(task_of(), pins=pins)))
    assert made.class_count("source") == 8
    assert "gets 8 classes, not 6" in made.notices[0].text


def test_rare_words_do_not_shape_the_classes():
    rows = [(f"{e} rare{n}", f, links) for n, (e, f, links) in enumerate(ROWS)]
    made = finish(cluster(task_of(rows, method="hybrid", min_count=2, source_classes=500)))
    counts = naive.Counter(word for source, *_ in split(rows)[0] for word in source.split())
    assert made.class_count("source") == sum(count >= 2 for count in counts.values())


def test_imported_classes_stand_and_missing_words_are_placed():
    task = task_of(held_out=0, method="hybrid")
    classes = {word: number % 4 for number, word in enumerate(naive.in_turn(ROWS))}
    classes = {word: (number * 3 + len(word[1])) % 4 for word, number in classes.items()}
    missing = ("source", "e7")
    del classes[missing]
    found = classes_of(replace(task, start=labels_of(classes)), imported)
    assert classes.items() <= found.items()
    values = {k: naive.objective(naive.events(ROWS), found | {missing: k}) for k in range(4)}
    assert found[missing] == max(values, key=values.get)


def test_labels_may_be_any_names():
    start = {"source": {"e0": "0110", "e1": "0110", "e2": "1"}}
    found = classes_of(replace(task_of(), start=start), imported)
    assert found["source", "e0"] == found["source", "e1"] != found["source", "e2"]


@pytest.mark.parametrize("method", ["hierarchical", "flat", "hybrid"])
def test_a_start_is_never_made_worse(method):
    task = task_of(method="hybrid", held_out=0)
    start = labels_of(classes_of(task_of(method="hierarchical", held_out=0)))
    before = finish(imported(replace(task, start=start)))
    after = finish(cluster(replace(task_of(method=method, held_out=0), start=start)))
    assert after.perplexity.training <= before.perplexity.training + 1e-9


def test_annealing_that_is_stopped_while_hot_keeps_a_better_start():
    start, seen = classes_of(task_of(method="hybrid", held_out=0)), []
    task = replace(task_of(held_out=0, effort=100), start=labels_of(start))
    made = finish(cluster(replace(task, enough=lambda: len(seen) > 20)), seen.append)
    assert naive.partition_in(made, task.corpus) == start


def test_a_small_vocabulary_gets_fewer_classes_in_silence_and_as_many_on_each_side():
    rows = [(f"e{n} e{n + 1}", f"f{n % 150}", [(0, 0)]) for n in range(300)]
    made = finish(cluster(naive.task_of(rows, method="hybrid", held_out=0)))
    assert (made.class_count("source"), made.class_count("target"), made.notices) == (15, 15, ())


def test_classes_of_another_language_are_refused():
    with pytest.raises(InputError, match="None of the words"):
        classes_of(replace(task_of(), start={"source": {"f0": 1}}))


@pytest.mark.parametrize("method", ["flat", "hybrid", "annealed"])
@pytest.mark.parametrize("after", [0, 3, 40])
def test_having_enough_gives_whole_classes_at_once(method, after):
    seen = []
    task = replace(task_of(method=method, effort=100), enough=lambda: len(seen) >= after)
    made = finish(cluster(task), seen.append)
    assert len(seen) < after + 40
    assert set(made.source) == set(made.target) == set(range(6))
    assert STOPPED in made.notices or method != "annealed"


@every_method
def test_progress_rises_and_the_curves_end_at_the_result(method):
    seen = []
    made = finish(cluster(task_of(method=method)), seen.append)
    assert all(b.fraction >= a.fraction - 1e-9 for a, b in pairwise(seen))
    last = {point.curve: point.perplexity for progress in seen for point in progress.points}
    assert (last["training"], last["held-out"]) == pytest.approx(made.perplexity[:2])
    assert made.seconds > 0


@every_method
@pytest.mark.parametrize("links", [[], [(0, 0)]])
def test_one_pair_of_one_word(method, links):
    made = finish(cluster(naive.task_of([("a", "x", links)], method=method)))
    assert (made.source.tolist(), made.target.tolist()) == ([0], [0])
    assert made.perplexity == (1, None, None)
    assert "gets 1 class, not 100" in made.notices[0].text


@every_method
def test_one_language_alone(method):
    corpus = Corpus.of((source, "") for source, *_ in ROWS)
    made = finish(
        cluster(ClusterTask(corpus, None, task_of(method=method, monolingual=True).settings))
    )
    assert (made.class_count("source"), made.class_count("target"), made.notices) == (6, 0, ())
    assert made.perplexity.held_out == made.perplexity.source_held_out > 1


def test_a_pin_holds_in_one_language_alone():
    corpus = Corpus.of((source, "") for source, *_ in ROWS)
    task = ClusterTask(corpus, None, task_of(monolingual=True).settings, pins={"source": {"e9": 8}})
    assert classes_of(task)["source", "e9"] == 8


def test_what_cannot_be_clustered_is_refused():
    with pytest.raises(InputError, match="needs links"):
        classes_of(replace(task_of(), links=None))
    with pytest.raises(InputError, match="nothing to cluster"):
        classes_of(replace(task_of(), counted=np.zeros(len(ROWS), bool)))
    rows = [(f"e{number}", "f", []) for number in range(MOST_CLASSES + 1)]
    with pytest.raises(InputError, match="Use fewer classes"):
        classes_of(task_of(rows, source_classes=10**9, held_out=0))


@pytest.mark.parametrize(
    "wrong",
    [{"method": "x"}, {"source_classes": 0}, {"effort": 0}, {"held_out": 1}, {"min_count": 0}],
)
def test_senseless_settings_are_refused(wrong):
    with pytest.raises(InputError):
        ClusterSettings(**wrong)
