"""Each kernel of the pairing against a naive version."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from tests.core.sentences.made_up import translation
from wordweft.core.sentences import cells, guide, lengths, search, surface, words
from wordweft.core.sentences.anchors import RIVALS, Anchors
from wordweft.core.sentences.lattice import SHAPES, Band, Path
from wordweft.core.sentences.layout import Layout
from wordweft.core.sentences.pairing import _Model
from wordweft.core.work import finish


def whole(rows, columns):
    return Band.of(np.zeros(rows + 1, np.int64), np.full(rows + 1, columns + 1))


def beads_in(band, scores):
    for node, shape in zip(*np.nonzero(np.isfinite(scores)), strict=True):
        (i,), (j,) = band.places(np.array([node]))
        yield (i, j, *SHAPES[shape]), scores[node, shape]


@pytest.fixture(scope="module")
def model():
    made = _Model(Layout.of([translation(1, 30)[0]]), 1)
    made.begin()
    made.learn()
    made.find_path()
    finish(made.score(0))
    made.search()
    made.learn()
    finish(made.score(0))
    return made


def row(stems, start, stop):
    return range(stems.rows.offsets[start], stems.rows.offsets[stop])


@pytest.mark.parametrize("seed", range(3))
def test_forward_backward_and_decoding_agree_with_enumeration(seed):
    random, (n, m) = np.random.default_rng(seed), (3, 3)
    band = whole(n, m)
    scores = random.normal(-5, 3, (band.size, len(SHAPES))).astype(np.float32)
    rows, columns = band.places(np.arange(band.size))
    scores[(rows[:, None] + SHAPES[:, 0] > n) | (columns[:, None] + SHAPES[:, 1] > m)] = -np.inf
    source, target = random.normal(0, 2, (n, 2)), random.normal(0, 2, (m, 2))
    beads, paths = dict(beads_in(band, scores)), Counter()

    def walk(i, j, state, weight, made):
        if (i, j) == (n, m):
            paths[made] += weight * search.MOVES[state, 0]
        steps = [(bead, 0, score) for bead, score in beads.items() if bead[:2] == (i, j)]
        for run in 0, 1:
            steps += [((i, j, 1, 0), 1 + 2 * run, source[i, run])] if i < n else []
            steps += [((i, j, 0, 1), 2 + 2 * run, target[j, run])] if j < m else []
        for bead, new, score in steps:
            odds = search.MOVES[state, new] * math.exp(score)
            walk(i + bead[2], j + bead[3], new, weight * odds, (*made, bead))

    def sentences(bead):
        i, j, a, b = bead
        return tuple(range(i, i + a)), tuple(range(j, j + b))

    walk(0, 0, 0, 1.0, ())
    wanted = Counter()
    for path, weight in paths.items():
        wanted.update(dict.fromkeys(map(sentences, path), weight / paths.total()))
    found = search.forward_backward(search.Lattice(band, scores, source, target), 1)
    for bead, chance in beads_in(band, np.where(found.beads < 0, -np.inf, found.beads)):
        assert chance == pytest.approx(wanted[sentences(bead)], abs=1e-5)
    assert found.source == pytest.approx([wanted[(i,), ()] for i in range(n)], abs=1e-5)
    assert found.target == pytest.approx([wanted[(), (j,)] for j in range(m)], abs=1e-5)
    best = max(sum(wanted[sentences(b)] * (b[2] + b[3]) for b in path) for path in paths)
    path, chances = found.best()
    assert chances @ np.diff(path.rows + path.columns, append=n + m) == pytest.approx(best, 1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_the_rough_path_is_the_best_of_all(seed):
    random, (n, m) = np.random.default_rng(seed), (9 + 8 * (seed % 2), 13)
    anchors = Anchors(
        random.integers(m, size=(n, RIVALS)), random.normal(-1, 3, (n, RIVALS)).clip(0)
    )
    sizes = [random.uniform(10, 200, count) for count in (n, m)]
    own = guide.Scores.of(sizes, [random.integers(4, size=count) for count in (n, m)], anchors, 1.0)

    def bead(i, j, shape):
        a, b = SHAPES[shape]
        x, y = sizes[0][i : i + a].sum(), sizes[1][j : j + b].sum()
        square = (x - y) ** 2 / (guide.SPREAD * (x + y) / 2)
        columns = anchors.columns[i : i + a]
        return (
            own.shapes[shape]
            + own.source.odds[a - 1, i]
            + own.target.odds[b - 1, j]
            - guide.MISFITS[min(int(square * guide.FINE), len(guide.MISFITS) - 1)]
            + anchors.scores[i : i + a][(columns >= j) & (columns < j + b)].sum()
            + own.marks[own.source_marks[i + a - 1], own.target_marks[j + b - 1]]
        )

    def steps(i, j, in_run):
        for shape, (a, b) in enumerate(SHAPES[: guide.OMITTED]):
            if i + a <= n and j + b <= m:
                yield (i + a, j + b, False), bead(i, j, shape)
        for cost, (a, b) in zip(own.omissions, ((1, 0), (0, 1)), strict=True):
            if i + a <= n and j + b <= m:
                yield (i + a, j + b, True), cost + guide.OPENING * (not in_run)

    @cache
    def best(*state):
        return max((score + best(*after) for after, score in steps(*state)), default=0)

    score, path = guide.viterbi(whole(n, m), np.arange(n, 0, -1), own)
    assert score == pytest.approx(best(0, 0, False))
    ends = [*map(tuple, path[:, :2]), (n, m)]
    states = list(zip(ends, [False, *(path[:, 2] == guide.OMITTED)], strict=True))
    taken = [dict(steps(*a, x))[(*b, y)] for (a, x), (b, y) in pairwise(states)]
    assert sum(taken) == pytest.approx(score)


@pytest.mark.parametrize("seed", range(5))
def test_the_chain_of_anchors_is_the_heaviest(seed):
    random = np.random.default_rng(seed)
    columns = np.array([random.permutation(6)[:RIVALS] for _ in range(5)])
    anchors = Anchors(columns, random.normal(0, 1, columns.shape).clip(0))
    points = {(i, columns[i, r]): anchors.scores[i, r] for i, r in np.argwhere(anchors.scores)}
    ordered = (
        chosen
        for size in range(6)
        for chosen in combinations(sorted(points), size)
        if all(a[0] < b[0] and a[1] < b[1] for a, b in combinations(chosen, 2))
    )
    best = max(sum(map(points.get, chosen)) for chosen in ordered)
    assert sum(points[each] for each in zip(*anchors.chain(6), strict=True)) == pytest.approx(best)


def count_without(lexicon, sentence, near):
    """Each entry's count, less what the sentences around that one gave."""
    offsets = lexicon.own.offsets
    given = slice(
        offsets[max(sentence - near, 0)], offsets[min(sentence + near + 1, len(offsets) - 1)]
    )
    own = np.bincount(lexicon.own.values[given], lexicon.own_counts[given], len(lexicon.counts))
    stems = np.repeat(np.arange(len(lexicon.targets.lengths)), lexicon.targets.lengths)
    return dict(
        zip(zip(stems, lexicon.targets.values, strict=True), lexicon.counts - own, strict=True)
    )


def test_anchors_are_the_sentences_with_most_votes(model):
    source, target, lexicon = model.source, model.target, model.lexicon
    count = len(target.lengths)
    level = Path(np.array([0]), np.array([0]))
    found = Anchors.found(lexicon, source, target, model.layout.limits, level, 1)
    holds = [set(target.rows.values[row(target, j, j + 1)]) for j in range(count)]
    for i in range(len(source.lengths) - 1):
        counts, votes = count_without(lexicon, i, 4), {}
        for token, ((s, t), amount) in product(row(source, i, i + 1), counts.items()):
            chance = amount * lexicon.source.scales[token]
            if s == source.rows.values[token] and chance >= 0.1:
                votes.setdefault(t, math.log(1 + chance * count / sum(t in h for h in holds)))
        scores = [sum(votes.get(t, 0) for t in holds[j]) - 3 - j / count for j in range(count)]
        assert sorted(found.scores[i]) == pytest.approx(np.sort(scores)[-RIVALS:].clip(0), abs=1e-3)
    assert found.scores.any()


def test_em_agrees_with_a_naive_version(model):
    source, target = model.source, model.target
    made = cells.Cells.of(source, target, model.cognates, model.beads)
    links, counts = cells.expected_links(
        made, source, target, np.zeros(len(made.targets.values), np.float32), 1
    )
    table = np.zeros((len(source.shares), len(target.shares)))
    last = [0] * len(made.bounds)
    for smoothing in cells.SMOOTHING:
        new = np.zeros_like(table)
        for bead, (s0, s1, t0, t1) in enumerate(made.bounds):
            s, t = source.rows.values[s0:s1], target.rows.values[t0:t1]
            x, y = ((np.arange(len(own)) + 0.5) / len(own) for own in (s, t))
            prior = np.exp(-cells.TENSION * abs(x[:, None] - y))
            others = np.maximum(table[np.ix_(s, t)] - last[bead], 0)
            ours, theirs = source.shares[s, None], target.shares[t]
            forward = prior * (others + smoothing * theirs) / (table.sum(1)[s, None] + smoothing)
            reverse = prior * (others + smoothing * ours) / (table.sum(0)[t] + smoothing)
            forward /= forward.sum(0) + cells.NULL * len(s) * theirs
            reverse /= reverse.sum(1, keepdims=True) + cells.NULL * len(t) * ours
            last[bead] = made.weights[bead] * forward * reverse
            np.add.at(new, np.ix_(s, t), last[bead])
        table = new
    assert links == pytest.approx(np.concatenate([each.ravel() for each in last]), abs=1e-3)
    stems = np.repeat(np.arange(len(table)), made.targets.lengths)
    assert counts == pytest.approx(table[stems, made.targets.values], abs=1e-2)


def test_surface_scores_agree_with_a_naive_version(model):
    layout, band = model.layout, model.lattice.band
    own = surface.Surface.learned(layout, model.lengths, model.marks, model.beads)
    scores = np.full_like(model.lattice.beads, -np.inf)
    surface.score_surface(own, band, layout.room, layout.fixed, 0, len(layout.room) - 1, scores)
    (ours, theirs), scale = model.marks, math.sqrt(own.ratios[0])
    found = dict(beads_in(band, scores))
    assert len(found) > 1000
    for (i, j, a, b), score in found.items():
        x, y = model.lengths[0][i : i + a].sum() * scale, model.lengths[1][j : j + b].sum() / scale
        variance, nu = own.spreads[i] * ((x + y) / 2) ** lengths.POWER, lengths.FREEDOM
        student = variance**-0.5 * (1 + (x - y) ** 2 / variance / nu) ** (-(nu + 1) / 2)
        places = (i, j), (i, j), (i + a - 1, j + b - 1)
        wanted = sum(
            own.associations[n, ours[n][p], theirs[n][q]] for n, (p, q) in enumerate(places)
        )
        wanted += own.shapes[SHAPES.tolist().index([a, b])] + surface.LENGTH_WEIGHT * math.log(
            student
        )
        wanted += own.source.odds[a - 1, i] + own.target.odds[b - 1, j]
        assert score == pytest.approx(wanted, abs=1e-3)


def test_word_scores_agree_with_a_naive_version(model):
    source, target, lexicon = model.source, model.target, model.lexicon
    band = whole(len(source.lengths), len(target.lengths))
    scores = np.full((band.size, len(SHAPES)), -np.inf, np.float32)
    for i, shape in product(range(0, 20, 4), range(len(SHAPES))):
        scores[band.offsets[i] + i, shape] = 0
    words.score_words(lexicon, source, target, band, 0, 20, scores)
    for (i, j, a, b), score in beads_in(band, scores):
        s, t = row(source, i, i + a), row(target, j, j + b)
        counts = []
        for sentence in range(i, i + a):
            known = count_without(lexicon, sentence, words.NEAR)
            for stem in source.rows.values[row(source, sentence, sentence + 1)]:
                counts.append([known.get((stem, other), 0) for other in target.rows.values[t]])
        tension = cells.TENSION * ((len(s) + len(t)) / 50) ** words.GROWTH
        x, y = ((np.arange(len(own)) + 0.5) / len(own) for own in (s, t))
        counts = np.array(counts)
        near = (counts > words.LEAST_COUNT) * counts * np.exp(-tension * abs(x[:, None] - y))
        wanted = 0
        for table, given, tokens, other, explained, at in (
            (near, lexicon.source, s, target, t, y),
            (near.T, lexicon.target, t, source, s, x),
        ):
            reach = len(tokens) * (2 - np.exp(-tension * at) - np.exp(tension * (at - 1))) / tension
            ratios = (
                given.scales[tokens] @ table / reach / other.shares[other.rows.values[explained]]
            )
            mass = np.diff(given.masses)[tokens].mean()
            wanted += np.log(1 - words.TRUST * mass + words.TRUST * ratios).sum()
        slack = 0.003 * (len(s) + len(t))  # the kernel takes its exponentials from a table
        assert score == pytest.approx(words.WEIGHT * wanted / 2, abs=slack)
