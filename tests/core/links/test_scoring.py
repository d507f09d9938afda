import random
import subprocess
import sys

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links import scoring
from wordweft.core.links.links import POSSIBLE, Link, Links
from wordweft.core.work import finish

CORPUS = Corpus.of([("a", "x"), ("a b c", "x y z"), ("b a", "y x")])
LINKS = Links.of([[(0, 0)], [(0, 0), (1, 2), (2, 2)], [(0, 1)]])
GOLD_ROWS = np.array([1, 2])
GOLD = Links.of([[(0, 0), (1, 1), Link(2, 2, 1, POSSIBLE), Link(2, 1, 1, POSSIBLE)], [(1, 1)]])
cells = st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)))


def test_a_worked_example():
    score = scoring.score(LINKS, GOLD_ROWS, GOLD)
    assert (score.pairs, score.wrong, score.missed) == (2, 2, 2)
    measures = score.precision, score.recall, score.f_measure, score.aer
    assert np.allclose(measures, [50, 100 / 3, 40, 400 / 7])
    assert scoring.verdicts(LINKS[1], GOLD[0]) == ({(0, 0), (2, 2)}, {(1, 2)}, {(1, 1)}, {(2, 1)})


def test_errors_are_counted_by_word():
    errors = scoring.errors_by_word(CORPUS, LINKS, GOLD_ROWS, GOLD)
    assert [CORPUS.source.words[word] for word in errors.words] == ["b", "a"]
    counts = errors.right.tolist(), errors.wrong.tolist(), errors.missed.tolist()
    assert counts == ([0, 1], [2, 0], [1, 1])
    assert [errors.rows_of(word).tolist() for word in errors.words] == [[1, 2], [2]]
    errors = scoring.errors_by_word(CORPUS, LINKS, GOLD_ROWS, GOLD, "target")
    assert [CORPUS.target.words[word] for word in errors.words] == ["x", "y", "z"]


def test_rows_that_were_trained_on_can_be_left_out():
    assert scoring.score(LINKS, *scoring.gold_without(GOLD_ROWS, GOLD, np.array([1]))).aer == 100
    nothing = scoring.gold_without(GOLD_ROWS, GOLD, GOLD_ROWS)
    assert scoring.score(LINKS, *nothing) == scoring.Score(0, 0, 0, 0, 0)
    assert not scoring.errors_by_word(CORPUS, LINKS, *nothing)


@given(st.lists(st.tuples(cells, cells), min_size=1))
def test_disagreement_counts_the_links_that_only_one_has(pairs):
    first, second = (Links.of(side) for side in zip(*pairs, strict=True))
    found = finish(scoring.disagreement(first, second))
    assert found.differing.tolist() == [len(a ^ b) for a, b in pairs]
    total = sum(len(a) + len(b) for a, b in pairs)
    assert np.isclose(found.agreement, 100 - 100 * found.differing.sum() / max(total, 1))


def test_the_independent_scorer_agrees(shared, tmp_path):
    draw = random.Random(1).randrange
    files = {}
    for name, rows in (("gold", 200), ("links", 300)):
        files[name] = links = Links.of(
            [Link(draw(4), draw(4), 1, draw(2)) for _ in range(draw(9))] for _ in range(rows)
        )
        lines = (
            " ".join(f"{i}{'-?'[flags]}{j}" for i, j, _, flags in links[row]) + "\n"
            for row in range(rows)
        )
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
    command = [sys.executable, shared / "tools/score-links", tmp_path / "gold", tmp_path / "links"]
    ours = scoring.score(files["links"], np.arange(200), files["gold"])
    assert subprocess.check_output(command, text=True).split()[1::2] == [
        f"{measure:.2f}" for measure in (ours.precision, ours.recall, ours.aer)
    ]
