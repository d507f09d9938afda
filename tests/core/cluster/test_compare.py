import threading
from dataclasses import replace
from itertools import pairwise
from statistics import mean, stdev

import pytest

from tests.core.cluster import naive
from wordweft.core.cluster import annealed
from wordweft.core.cluster import compare as comparing
from wordweft.core.cluster.compare import compare
from wordweft.core.cluster.engine import Groundwork, cluster
from wordweft.core.cluster.events import count
from wordweft.core.cluster.settings import METHODS
from wordweft.core.work import finish

TASK = naive.task_of(naive.random_pairs(0, 100, words=40), effort=0.05, seed=3)


def test_each_cell_is_the_clustering_that_a_lone_run_gives():
    comparison = finish(compare(TASK, [4, (6, 3)]))
    assert len(comparison.cells) == 2 * len(METHODS)
    for cell in comparison.cells:
        source, target = cell.classes
        settings = replace(
            TASK.settings, method=cell.method, source_classes=source, target_classes=target
        )
        alone = finish(cluster(replace(TASK, settings=settings)))
        assert cell.clusterings[0].perplexity == alone.perplexity


def test_seeds_give_a_spread_and_the_gain_is_over_flats_mean():
    delivered, seen = [], []
    comparison = finish(compare(TASK, [5], ["flat", "hybrid"], 3, delivered.append), seen.append)
    flat, hybrid = comparison.cells
    assert [len(so_far.cells) for so_far in delivered] == [1, 2, 2, 2]
    assert [made.settings.seed for made in flat.clusterings] == [3, 4, 5]
    values = [made.perplexity.held_out for made in flat.clusterings]
    assert flat.held_out == pytest.approx((mean(values), stdev(values), min(values), max(values)))
    assert comparison.gain(hybrid) == pytest.approx(100 - 100 * hybrid.held_out.mean / mean(values))
    assert sum(stage.seconds for stage in flat.stages) == pytest.approx(flat.seconds.mean)
    assert all(b.fraction >= a.fraction - 1e-9 for a, b in pairwise(seen))


def test_a_run_cut_short_is_not_compared():
    delivered = []
    task = replace(TASK, enough=lambda: bool(delivered))
    comparison = finish(compare(task, [5], deliver=delivered.append))
    assert [cell.method for cell in comparison.cells] == ["hierarchical"]
    assert comparison.gain(comparison.cells[0]) is None


def test_runs_overlap_only_as_far_as_each_has_its_own_cores(monkeypatch):
    def at_once(cores, classes=100, threads=None, **settings):
        monkeypatch.setattr(comparing, "usable_cores", lambda: cores)
        task = replace(TASK, settings=replace(TASK.settings, **settings), threads=threads)
        return comparing._at_once(task, Groundwork.of(task, finish(count(task))), classes)

    assert [at_once(cores, method="flat") for cores in (1, 2, 64)] == [1, 2, 4]
    assert at_once(2, threads=1) == at_once(1, threads=8) == at_once(8, classes=2000) == 1
    assert at_once(2, monolingual=True) == 1
    monkeypatch.setattr(annealed, "SHAPED", annealed.SHAPED._replace(lanes_from=0))
    assert [at_once(cores) for cores in (1, 2, 4)] == [1, 1, 2]


def test_cancelling_ends_every_run():
    before = set(threading.enumerate())
    work = compare(replace(TASK, settings=replace(TASK.settings, effort=100)), [4, 5, 6])
    next(progress for progress in work if progress.stage.startswith("Annealed"))
    assert set(threading.enumerate()) - before
    work.close()
    assert not set(threading.enumerate()) - before
