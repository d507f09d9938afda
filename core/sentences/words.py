"""The evidence of a bead's words: how much likelier each side's are, given the other's."""

import math
from typing import NamedTuple

import numpy as np

from wordweft.core.arrays import Doubles, Floats, Ids, Longs
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged
from wordweft.core.sentences.features import Features
from wordweft.core.sentences.lattice import LARGEST, SHAPES, Band
from wordweft.core.sentences.lexicon import Lexicon
from wordweft.core.sentences.weights import W

_DECAY = np.exp(-np.arange(4096) / 64).astype(np.float32)


def score_words(lexicon: Lexicon, source: Features, target: Features, band: Band, start: int, stop: int, scores: Floats) -> None:
    last = min(stop + LARGEST, len(source.lengths))
    offsets = np.zeros((band.high[start + 1 : last + 1] - band.low[start:last]).sum() + 1, np.int64)
    firsts = np.append(0, (band.high[start + 1 : last + 1] - band.low[start:last]).cumsum())
    size = 40 * len(offsets)
    while True:
        tokens, ratios = np.empty((size, 2), np.int32), np.empty((size, 2), np.float32)
        if _link(lexicon, source.stems, target.stems, source.shares, target.shares, band, start, last, W.near, W.keep, offsets, tokens, ratios):
            break
        size *= 4
    _score(lexicon, source.stems.offsets, target.stems.offsets, band, start, stop, firsts, offsets, tokens, ratios, np.array([W.words, W.trust, W.tension, W.growth, W.prune, W.inner]), scores)


@kernel
def _link(lexicon, source, target, source_shares, target_shares, band, start, stop, near, least, offsets, tokens, ratios) -> bool:
    own = np.zeros(len(lexicon.counts), np.float32)
    heads = np.full(len(target_shares), -1, np.int32)
    size = 1000
    nexts, places, counts = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.float32)
    count = pair = 0
    entries = lexicon.targets
    for i in range(start, stop):
        a, b = lexicon.own.offsets[max(i - near, 0)], lexicon.own.offsets[min(i + near + 1, len(source.offsets) - 1)]
        for n in range(a, b):
            own[lexicon.own.values[n]] += lexicon.own_counts[n]
        window = target.values[target.offsets[band.low[i]] : target.offsets[min(band.high[i + 1], len(target.offsets) - 1)]]
        for t in window:
            heads[t] = 0
        used = 1
        for token in range(source.offsets[i], source.offsets[i + 1]):
            s = source.values[token]
            for entry in range(entries.offsets[s], entries.offsets[s + 1]):
                t = entries.values[entry]
                amount = lexicon.counts[entry] - own[entry]
                if heads[t] >= 0 and amount > least:
                    if used == len(nexts):
                        nexts, places, counts = np.append(nexts, nexts), np.append(places, places), np.append(counts, counts)
                    nexts[used], places[used], counts[used] = heads[t], token, amount
                    heads[t] = used
                    used += 1
        for j in range(band.low[i], band.high[i + 1]):
            if j < len(target.offsets) - 1:
                for token in range(target.offsets[j], target.offsets[j + 1]):
                    t = target.values[token]
                    at = heads[t]
                    while at:
                        if count == len(tokens):
                            return False
                        tokens[count, 0], tokens[count, 1] = places[at], token
                        ratios[count, 0] = counts[at] * lexicon.target.scales[token] / source_shares[source.values[places[at]]]
                        ratios[count, 1] = counts[at] * lexicon.source.scales[places[at]] / target_shares[t]
                        count += 1
                        at = nexts[at]
            pair += 1
            offsets[pair] = count
        for t in window:
            heads[t] = -1
        for n in range(a, b):
            own[lexicon.own.values[n]] = 0
    return True


@kernel
def _score(lexicon, source, target, band, start, stop, firsts, offsets, tokens, ratios, k, scores) -> None:
    weight, trust, tension0, growth, prune = k[0], k[1], k[2], k[3], k[4]
    xs, ys = np.zeros(2000, np.float32), np.zeros(2000, np.float32)
    for i in range(start, stop):
        for j in range(band.low[i], band.high[i]):
            node = band.offsets[i] + j - band.low[i]
            for shape in range(len(SHAPES)):
                if scores[node, shape] == 0:
                    continue
                if scores[node, shape] < prune:
                    scores[node, shape] = -np.inf
                    continue
                a, b = SHAPES[shape]
                s0, t0 = source[i], target[j]
                height, width = source[i + a] - s0, target[j + b] - t0
                if not (height and width):
                    continue
                tension = tension0 * ((height + width) / 50) ** growth
                dx, dy = np.float32(64 * tension / height), np.float32(64 * tension / width)
                shift = (dx - dy) / np.float32(2)
                for row in range(i, i + a):
                    low, high = max(j, band.low[row]), min(j + b, band.high[row + 1])
                    if low >= high:
                        continue
                    first = firsts[row - start] - band.low[row]
                    for link in range(offsets[first + low], offsets[first + high]):
                        x, y = np.uint32(tokens[link, 0] - s0), np.uint32(tokens[link, 1] - t0)
                        prior = _DECAY[np.uint32(abs(np.float32(x) * dx - np.float32(y) * dy + shift))]
                        xs[x] += prior * ratios[link, 0]
                        ys[y] += prior * ratios[link, 1]
                source_mass = (lexicon.source.masses[s0 + height] - lexicon.source.masses[s0]) / height
                target_mass = (lexicon.target.masses[t0 + width] - lexicon.target.masses[t0]) / width
                total = _explained(xs, height, dx, tension * trust / width, 1 - trust * target_mass)
                total += _explained(ys, width, dy, tension * trust / height, 1 - trust * source_mass)
                scores[node, shape] += weight * total / 2


@kernel
def _explained(sums, count, step, scale, rest) -> float:
    total, product = 0.0, 1.0
    for n in range(count):
        reach = 2 - _DECAY[np.uint32((n + 0.5) * step)] - _DECAY[np.uint32((count - n - 0.5) * step)]
        product *= rest + scale * sums[n] / reach
        sums[n] = 0
        if n & 31 == 31:
            total, product = total + math.log(product), 1.0
    return total + math.log(product)
