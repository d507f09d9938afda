from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.weights import by_term
from tests.core.align.weft.corpora import SOURCE_WORDS, TARGET_WORDS, trained
from wordweft.core.align.model import TrainingData, logistic
from wordweft.core.align.weft.attachment import (
    FARTHEST_HEAD,
    MOST_HEADS,
    STEPS,
    WEAKEST_HEAD,
    BestLinks,
    Offers,
)
from wordweft.core.align.weft.confidence import CALIBRATION, LEAST_CHANCE, LEAST_SHARE, confidences
from wordweft.core.align.weft.evidence import LOOSE, Attachments, Evidence
from wordweft.core.align.weft.expectation import settled_e_step
from wordweft.core.align.weft.state import EmState
from wordweft.core.align.weft.vocabulary import FEW_TOKENS, USUAL, BackoffVocabulary
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.links.links import Link, Links

sentences = st.lists(st.sampled_from("aabbc,"), min_size=1, max_size=9)
corpora = st.lists(st.tuples(sentences, sentences), min_size=1, max_size=4)
seeds = st.integers(0, 1000)


def corpus_of(pairs):
    return Corpus.of((" ".join(e), " ".join(f)) for e, f in pairs)


@given(corpora, seeds)
def test_best_links_and_offers_equal_a_plain_search(pairs, seed):
    rng, corpus = np.random.default_rng(seed), corpus_of(pairs)
    (shard,) = EmState.of(TrainingData(corpus)).shards
    links = Links.of(
        [Link(rng.integers(len(e)), rng.integers(len(f)), rng.random()) for _ in e]
        for e, f in pairs
    )
    side, _ = BestLinks.of(links, shard)
    expected, start = [], 0
    for row, (e, f) in enumerate(pairs):
        for i, word in enumerate(e):
            token = start + i
            assert (side.rows[token], side.positions[token]) == (row, i)
            own = [(link.confidence, link.target) for link in links[row] if link.source == i]
            strength, partner = max(own, default=(0, 0))
            assert (side.strengths[token], side.partners[token]) == (strength, partner)
            assert corpus.target.words[side.words[token]] == f[partner]
            for number, step in enumerate(STEPS if strength <= 0.5 and word != "," else ()):
                near = [i + step * n for n in range(1, FARTHEST_HEAD + 1)]
                near = [
                    k for k in near if 0 <= k < len(e) and "," not in e[min(i, k) : max(i, k) + 1]
                ]
                heads = [start + k for k in near if side.strengths[start + k] > WEAKEST_HEAD]
                expected += [(token, head, number, n) for n, head in enumerate(heads[:MOST_HEADS])]
        start += len(e)
    offers = Offers.of(side, ~side.linked)
    assert list(zip(*offers[:2], offers.sides, offers.passed, strict=True)) == expected


@given(corpora)
def test_the_terms_equal_their_definitions_on_dense_matrices(pairs):
    corpus = corpus_of(pairs)
    model = trained(corpus).model
    languages, row = (model.parameters.source, model.parameters.target), len(pairs) - 1
    (shard,) = model._shards(corpus)
    cells = settled_e_step(model.parameters, shard).cells
    terms = by_term(model.parameters, shard, cells)
    evidence = terms["bias"]
    own = np.flatnonzero(evidence.mean.rows() == row)
    forward, reverse = np.zeros((2, len(pairs[row][0]) + 1, len(pairs[row][1]) + 1), np.float32)
    at = cells.source[own], cells.target[own]
    forward[at], reverse[at] = cells.forward[own], cells.reverse[own]
    mean = ((forward + reverse) / 2).clip(0, 1)

    def traits(side, position):
        vocabulary, word = languages[side].vocabulary, pairs[row][side][position]
        number = vocabulary.words.index(word)
        return SimpleNamespace(
            number=number,
            frequency=np.log(
                vocabulary.counts[number] / (vocabulary.counts.sum() + FEW_TOKENS) / USUAL
            ),
            fertility=np.log(languages[side].fertility[number]),
            edges=vocabulary.edges[number],
            clues=vocabulary.read([word]).clues[:, 0],
        )

    def check(side, n, **expected):
        parts = {k: own if side is None else own.attachments[side] for k, own in terms.items()}
        found = {name: parts[name].logits[n] for name in expected}
        assert found == pytest.approx(expected, abs=1e-4)

    for n, i, j in zip(own, *at, strict=True):
        e, f = traits(0, i), traits(1, j)
        check(
            None,
            n,
            rivals=mean[i].sum() + mean[:, j].sum() - 2 * mean[i, j],
            best_rivals=mean[i].max() + mean[:, j].max() - 2 * mean[i, j],
            swaps=mean[i - 1, j + 1] + mean[i + 1, j - 1],
            word_with_punctuation=float((pairs[row][0][i] == ",") != (pairs[row][1][j] == ",")),
            frequency=e.frequency + f.frequency,
            unlike_frequency=abs(e.frequency - f.frequency),
            fertility=e.fertility + f.fertility,
        )
    views = (mean, reverse), (mean.T, forward.T)
    for side, best in enumerate(BestLinks.of(evidence.mean, shard)):
        (both, leaning), found = views[side], evidence.attachments[side]
        offers = Offers.of(best, best.strengths <= LOOSE)
        for n in range(*found.offsets[row:]):
            i, k = best.positions[offers.tokens[n]], best.positions[offers.heads[n]]
            j, back = both[k].argmax(), int(k < i)
            assert (found.source[n], found.target[n]) == ((j, i) if side else (i, j))
            word, head, host = traits(side, i), traits(side, k), traits(1 - side, j)
            table = languages[side].attachment[:, back, word.number]
            check(
                side,
                n,
                leaning=np.sqrt(leaning[i, j]),
                length_ratio=np.log(len(pairs[row][side]) / len(pairs[row][1 - side])),
                linked_elsewhere=both[i].max() * (both[i].argmax() != j),
                distance=abs(i - k) - 1,
                faces_head=word.edges[1 - back] - word.edges[back],
                head_ends_phrase=head.edges[back],
                frequency=word.frequency,
                mutual_head=float(both[:, j].argmax() == k),
                head_frequency=head.frequency,
                head_fertility=head.fertility,
                host_frequency=host.frequency,
                host_fertility=host.fertility,
                host_short_ending=table[1, host.clues[1]],
                host_beginning=table[2, host.clues[2]],
            )


@given(corpora, seeds)
def test_a_cell_is_a_link_unless_it_and_all_its_offers_fail(pairs, seed):
    rng, (shard,) = np.random.default_rng(seed), EmState.of(TrainingData(corpus_of(pairs))).shards
    mean, *offered = (
        Links.of(
            [
                (rng.integers(len(e)), rng.integers(len(f)), rng.random(), rng.choice([0, 2]))
                for _ in e
            ]
            for e, f in pairs
        )
        for _ in range(3)
    )
    logits, *theirs = (
        rng.normal(-2, 3, len(own.source)).astype(np.float32) for own in (mean, *offered)
    )
    offers = tuple(
        Attachments(own.source, own.target, own.confidence, odds, own.offsets)
        for own, odds in zip(offered, theirs, strict=True)
    )
    expected = {
        key: (1 - chance, flags)
        for key, chance, flags in zip(mean.keys(), logistic(logits), mean.flags, strict=True)
        if chance > LEAST_CHANCE or flags
    }
    for side in offers:
        for key, share in zip(side.keys(), side.strengths * logistic(side.logits), strict=True):
            if share > LEAST_SHARE:
                doubt, flags = expected.get(key, (1, 0))
                expected[key] = doubt * (1 - share), flags
    found = confidences(Evidence(mean, logits, offers), shard)
    assert found.keys().tolist() == sorted(expected)
    doubts, flags = np.reshape([expected[key] for key in sorted(expected)], (-1, 2)).T
    assert found.confidence == pytest.approx(np.interp(1 - doubts, *CALIBRATION), abs=1e-5)
    assert found.flags.tolist() == flags.tolist()


@given(corpora)
def test_edge_rates_equal_a_count_over_clauses(pairs):
    vocabulary = BackoffVocabulary.of(corpus_of(pairs).source)
    clauses = [list(run) for e, _ in pairs for mark, run in groupby(e, ",".__eq__) if not mark]
    tokens = [word for clause in clauses for word in clause]
    for word in set(tokens):
        expected = tokens.count(word) * len(clauses) / len(tokens)
        met = np.array([sum(clause[end] == word for clause in clauses) for end in (-1, 0)])
        rates = vocabulary.edges[vocabulary.words.index(word)]
        assert rates == pytest.approx(np.log((met + 1) / (expected + 1)), abs=1e-5)


def test_a_prefix_that_stands_for_a_function_word_draws_its_link():
    def confidence(prefix):
        rng, pairs, places = np.random.default_rng(0), [], []
        for _ in range(400):
            meanings, at = rng.integers(60, size=6), int(rng.integers(6))
            source, target = ([own[m] for m in meanings] for own in (SOURCE_WORDS, TARGET_WORDS))
            source[at], target[at] = f"with {source[at]}", prefix + target[at]
            pairs.append((" ".join(source), " ".join(target)))
            places.append(at)
        cells = trained(Corpus.of(pairs)).decoded.candidates
        at = np.array(places)[cells.rows()]
        return cells.confidence[(cells.source == at) & (cells.target == at)].sum() / len(pairs)

    assert confidence("wu") > confidence("") + 0.2
