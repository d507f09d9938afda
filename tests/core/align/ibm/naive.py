"""The models straight from their formulas, one alignment at a time, and tables to try them on."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, pairwise, product

import numpy as np
from hypothesis import strategies as st

from wordweft.core.align.ibm import hmm
from wordweft.core.align.ibm.em import STAGES
from wordweft.core.align.ibm.fertility import Fertility
from wordweft.core.align.ibm.positions import Lengths
from wordweft.core.align.ibm.preparation import prepare
from wordweft.core.align.ibm.tables import Tables
from wordweft.core.align.ibm.training import train
from wordweft.core.align.model import TrainingData
from wordweft.core.align.settings import AlignSettings
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.work import finish

MODELS = {"ibm1": "Model 1", "ibm2": "Model 2", "hmm": "HMM", "ibm3": "Model 3"}


def sentences(letters, longest):
    return st.lists(st.sampled_from(letters), min_size=1, max_size=longest).map(" ".join)


def tiny_corpora(longest_source=3, longest_target=4):
    pair = st.tuples(sentences("abcd", longest_source), sentences("wxyz", longest_target))
    return st.lists(pair, min_size=1, max_size=3)


def invented_corpus(pairs, seed=0, words=60, longest=12):
    """Word sN is translated as tN, in nearly the same order. s0 makes two words; NULL makes uN."""
    random = np.random.default_rng(seed)
    rows = []
    for _ in range(pairs):
        source = random.choice(words, random.integers(2, longest + 1), replace=False)
        target = source[np.argsort(np.arange(len(source)) + random.normal(0, 0.5, len(source)))]
        translation = " ".join(f"t{word}" if word else "t0 extra" for word in target)
        rows.append(
            (" ".join(f"s{word}" for word in source), f"{translation} u{random.integers(3)}")
        )
    return Corpus.of(rows)


def trained(corpus, model, schedule=(), smoothing=True, report=lambda _: None, **data):
    settings = AlignSettings(model, schedule, smoothing)
    return finish(train(TrainingData(corpus, settings, **data)), report)


def uniform_tables(corpus, stage):
    """The data of plain EM, and the stage's tables before any training."""
    direction, t = finish(
        prepare(TrainingData(corpus, AlignSettings(smoothing=False)), reverse=False)
    )
    lengths = Lengths.common(corpus.source.lengths, corpus.target.lengths, 1)
    tables = STAGES["Model 2" if stage == "Model 3" else "Model 1"].start(Tables(t), lengths)
    return direction, STAGES[stage].start(tables, lengths)


def random_tables(corpus, stage, seed):
    """The formulas hold for any positive numbers, so these need not sum to 1."""
    direction, tables = uniform_tables(corpus, stage)
    random = np.random.default_rng(seed)

    def like(array):
        return random.uniform(0.1, 1, array.shape) ** 2

    t = replace(tables.translation, entries=like(tables.translation.entries))
    a, d = (
        table and replace(table, matrices=like(table.matrices))
        for table in (tables.alignment, tables.distortion)
    )
    for m, start in zip(d.lengths.m, d.lengths.offsets, strict=False) if d else ():
        d.matrices[start : start + m] = 1
    jumps = None if tables.jumps is None else like(tables.jumps)
    n = tables.fertility and Fertility(like(tables.fertility.n), random.uniform(0.05, 0.5))
    return direction, Tables(t, a, jumps, n, d)


def t_of(tables, row, word):
    targets, t = tables.translation.row(row)
    return dict(zip(targets.tolist(), t, strict=True)).get(word, tables.translation.base[row])


def width_of(start, end):
    return min(max(end - start, -hmm.FAR), hmm.FAR) + hmm.FAR


def jumps_of(a):
    positions = [0, *(i for i in a if i)]
    return list(pairwise(positions))


class NaivePair:
    def __init__(self, tables, corpus, row):
        self.tables = tables
        self.e = [0, *(corpus.source.words_in(row) + 1).tolist()]
        self.f = corpus.target.words_in(row).tolist()
        self.l, self.m = len(self.e) - 1, len(self.f)
        self.t = np.array([[t_of(tables, e, f) for f in self.f] for e in self.e])
        self.a = tables.alignment and tables.alignment.matrix(self.l, self.m)
        self.d = tables.distortion and tables.distortion.matrix(self.l, self.m)

    def every_alignment(self):
        return list(product(range(self.l + 1), repeat=self.m))

    def neighbourhood(self, a):
        found = {(*a[:j], i, *a[j + 1 :]) for j in range(self.m) for i in range(self.l + 1)}
        for j, k in combinations(range(self.m), 2):
            swapped = list(a)
            swapped[j], swapped[k] = a[k], a[j]
            found.add(tuple(swapped))
        return sorted(found)

    def probability(self, a):
        t = math.prod(self.t[i, j] for j, i in enumerate(a))
        if self.tables.fertility:
            return t * self._model3(a)
        if self.tables.alignment:
            return t * math.prod(self.a[i, j] for j, i in enumerate(a))
        if self.tables.jumps is not None:
            jumps = math.prod(self._jump(*jump) for jump in jumps_of(a))
            return t * jumps * hmm.TO_NULL ** a.count(0)
        return t / (self.l + 1) ** self.m

    def _jump(self, start, end):
        widths = [width_of(start, i) for i in range(1, self.l + 1)]
        weights = [self.tables.jumps[width] / widths.count(width) for width in widths]
        return (1 - hmm.TO_NULL) * weights[end - 1] / sum(weights)

    def _model3(self, a):
        n, p1 = self.tables.fertility.n, self.tables.fertility.p1
        phi = [a.count(i) for i in range(self.l + 1)]
        null = math.comb(self.m - phi[0], phi[0]) * (1 - p1) ** (self.m - 2 * phi[0]) * p1 ** phi[0]
        fertile = math.prod(
            math.factorial(phi[i]) * n[self.e[i], phi[i]] for i in range(1, len(phi))
        )
        return null * fertile * math.prod(self.d[i, j] for j, i in enumerate(a) if i)

    def count(self, alignments, counts):
        """Add to counts[table, condition][outcome]; return the likelihood and the posteriors."""
        weights = [self.probability(a) for a in alignments]
        total, posteriors = sum(weights), np.zeros((self.l + 1, self.m))
        for a, weight in zip(alignments, weights, strict=True):
            share = weight / total
            for j, i in enumerate(a):
                posteriors[i, j] += share
                counts["t", self.e[i]][self.f[j]] += share
                counts["a", (j, self.l, self.m)][i] += share
                counts["d", (i, self.l, self.m)][j] += share
            for i in range(1, self.l + 1):
                counts["n", self.e[i]][a.count(i)] += share
            for jump in jumps_of(a):
                counts["jump", None][width_of(*jump)] += share
            counts["p", None][1] += share * a.count(0)
            counts["p", None][0] += share * (self.m - 2 * a.count(0))
        return total, posteriors


def no_counts():
    return defaultdict(lambda: defaultdict(float))


def parameter(tables, name, given, outcome):
    """The engine's value of one of NaivePair's parameters, or None if the model lacks it."""
    if name == "t":
        return t_of(tables, given, outcome)
    if name == "a" and tables.alignment:
        return tables.alignment.matrix(*given[1:])[outcome, given[0]]
    if name == "d" and tables.distortion and given[0]:
        return tables.distortion.matrix(*given[1:])[given[0], outcome]
    if name == "n" and tables.fertility:
        return tables.fertility.n[given, outcome]
    if name == "p" and tables.fertility:
        return tables.fertility.p1 if outcome else 1 - tables.fertility.p1
    if name == "jump" and tables.jumps is not None:
        return tables.jumps[outcome]
    return None
