import os
import sys
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core import memory
from wordweft.core.messages import InputError, counted, listed
from wordweft.core.ragged import shards
from wordweft.core.work import Progress, finish, in_order, portion, shared_out, usable_cores


def two_steps(log):
    try:
        yield Progress("first", 0)
        yield Progress("second", 0.5)
        return "result"
    finally:
        log.append("closed")


def test_a_portion_rescales_progress_and_keeps_the_result():
    seen = []
    assert finish(portion(two_steps([]), 0.5, 0.9), seen.append) == "result"
    assert [progress.fraction for progress in seen] == pytest.approx([0.5, 0.7])


def test_stopping_the_outer_work_closes_the_inner():
    log = []
    work = portion(two_steps(log), 0, 1)
    next(work)
    work.close()
    assert log == ["closed"]


def test_results_keep_their_order_when_a_later_item_finishes_first():
    second_is_done = threading.Event()

    def square(number):
        if number == 0:
            assert second_is_done.wait(30)
        second_is_done.set()
        return number**2

    assert list(in_order(square, range(20), threads=3)) == [n**2 for n in range(20)]


def test_stopping_early_leaves_the_rest_undone_and_no_thread():
    started, threads = [], threading.active_count()
    results = in_order(started.append, range(1000), threads=2)
    next(results)
    results.close()
    assert len(started) < 10
    assert threading.active_count() <= threads


@given(st.lists(st.integers(0, 20)), st.integers(1, 30))
def test_shards_cover_every_row_once_and_stay_small(costs, size):
    runs = shards(costs, size)
    assert [row for start, stop in runs for row in range(start, stop)] == list(range(len(costs)))
    assert all(sum(costs[start : stop - 1]) < size for start, stop in runs)


def test_a_job_that_cannot_fit_is_refused_with_its_estimate():
    memory.require_memory(1000, "Aligning", "Use less.")
    with pytest.raises(InputError, match=r"Aligning needs about 5,000,000\.0 GB.*Use less"):
        memory.require_memory(5 * 10**15, "Aligning", "Use less.")


def test_numbers_in_messages():
    assert [counted(1, "pair"), counted(1200, "pair")] == ["1 pair", "1,200 pairs"]
    assert counted(2, "class") == "2 classes"
    assert listed((0, 4, 7)) == "1, 5, 8" and listed(range(12)).endswith("9, 10 and 2 more")


@pytest.mark.skipif(sys.platform != "linux", reason="sets the CPU affinity")
def test_threads_follow_the_cpu_affinity(monkeypatch):
    def thread_of(_):
        time.sleep(0.002)
        return threading.get_ident()

    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    cores = os.sched_getaffinity(0)
    assert usable_cores() == len(cores)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert len(set(in_order(thread_of, range(20)))) == 1
    finally:
        os.sched_setaffinity(0, cores)


def test_shared_out_work_collects_in_order_and_ends_at_one():
    collected, seen = [], []
    finish(shared_out("Squaring", lambda n: n * n, range(20), collected.append, 3), seen.append)
    assert collected == [n * n for n in range(20)]
    assert seen[-1] == Progress("Squaring", 1)


def test_shared_out_work_is_cancelled_without_waiting_for_a_long_item():
    may_end, collected = threading.Event(), []
    work = shared_out("Waiting", lambda _: may_end.wait(60), range(9), collected.append, 2)
    assert next(work) == Progress("Waiting", 0)
    work.close()
    may_end.set()
    assert not collected
