import subprocess
import sys

import pytest

from tests.core.cluster import naive
from wordweft.core.cluster.engine import cluster
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.work import finish


@pytest.fixture(scope="module")
def files(shared):
    return [shared / f"data/corpora/tatoeba/{name}.txt" for name in (*SIDES, "links")]


@pytest.fixture(scope="module")
def rows(files):
    sources, targets, lines = (path.read_text("utf-8").split("\n")[:-1] for path in files)
    links = ([tuple(map(int, link.split("-"))) for link in line.split()] for line in lines)
    return list(zip(sources, targets, links, strict=True))


@pytest.mark.parametrize(
    ("settings", "figure", "most"),
    [
        ({"method": "hybrid"}, "held_out", 44.2),
        ({"method": "hybrid", "source_classes": 400, "target_classes": 400}, "held_out", 27.0),
        ({"pure": True}, "held_out", 39.2),
        ({}, "held_out", 40.4),
        ({"source_classes": 400, "target_classes": 400}, "held_out", 26.2),
        ({"monolingual": True}, "source_held_out", 58.0),
    ],
)
def test_perplexity_stays_low(rows, settings, figure, most):
    made = finish(cluster(naive.task_of(rows, **settings)))
    assert getattr(made.perplexity, figure) <= most


def test_the_independent_scorer_agrees(shared, files, rows, tmp_path):
    task = naive.task_of(rows, method="hybrid")
    made = finish(cluster(task))
    for side in SIDES:
        own, classes = task.corpus.side(side), made.classes(side)
        lines = map("{}\t{}\n".format, map(str.lower, own.forms), classes[own.word_of_form])
        (tmp_path / side).write_text("".join(lines), "utf-8")
    command = [
        sys.executable,
        shared / "tools/score-classes",
        *files,
        *map(tmp_path.joinpath, SIDES),
    ]
    *_, source, _, training, _, held_out = subprocess.check_output(command, text=True).split()
    assert made.perplexity == pytest.approx(list(map(float, (training, held_out, source))), 1e-4)
