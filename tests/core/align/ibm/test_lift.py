import numpy as np
import pytest

from tests.core.align.ibm.naive import invented_corpus, t_of, trained
from wordweft.core.align.ibm import lift
from wordweft.core.align.ibm.smoothing import SMOOTHED
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

CORPUS = invented_corpus(40)


def naive_lift(tables, source, target, row, leave_out):
    """Model 1's, with each cell's count found by search and not by formula."""
    e, logs = [0, *(source.words_in(row) + 1).tolist()], []
    base, totals, discount = tables.translation.base, tables.translation.totals, SMOOTHED.discount
    grid = np.linspace(0, 60, 60_001)
    for f in target.words_in(row).tolist():
        share = target.counts[f] / target.counts.sum()
        t = np.array([t_of(tables, word, f) for word in e])
        for i, posterior in enumerate(t / t.sum()):
            if leave_out and posterior > lift.SLIGHT:
                curve = base[e[i]] + grid * grid / (grid + discount) / totals[e[i]]
                count = np.interp(t[i], curve, grid)
                t[i] = max(np.interp(count - posterior, grid, curve), lift.NOISE * share)
        logs.append(np.log(t.mean() / share))
    return np.mean(logs)


@pytest.mark.parametrize("leave_out", [True, False])
def test_lifts_are_those_of_the_formula(leave_out):
    result = trained(CORPUS, "ibm1")
    model, (source, target) = result.model, CORPUS.sides
    lifts = (result.decoded if leave_out else finish(model.align(CORPUS))).log_lifts
    for row in range(4):
        forward = naive_lift(model.forward, source, target, row, leave_out)
        reverse = naive_lift(model.reverse, target, source, row, leave_out)
        assert lifts[row].tolist() == pytest.approx([forward, reverse], abs=2e-3)


def test_an_unknown_word_counts_neither_way():
    model = trained(CORPUS, "ibm1").model
    pairs = [("s1 s2", "t1 t2 new"), ("s1 s2", "strange words alone")]
    lifts = finish(model.align(Corpus.of(pairs))).log_lifts[:, 0]
    e = [0, *(model.source.id_of(word) + 1 for word in ("s1", "s2"))]
    t = [[t_of(model.forward, row, model.target.id_of(f)) for row in e] for f in ("t1", "t2")]
    assert lifts.tolist() == pytest.approx([np.log(6 * np.mean(t, axis=1)).sum() / 3, 0], abs=2e-3)
