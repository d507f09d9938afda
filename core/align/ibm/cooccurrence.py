"""Which words meet in some pair: the only entries of t that can gather a count."""

from functools import partial

import numpy as np

from wordweft.core.arrays import Ids, Longs
from wordweft.core.corpus.corpus import Corpus
from wordweft.core.kernel import kernel
from wordweft.core.ragged import Ragged, offsets_of, shards
from wordweft.core.work import Progress, Work, in_order

SHARD_TOKENS = 200_000


def cooccurring(corpus: Corpus, threads: int | None) -> Work[tuple[Longs, Ids]]:
    """The offsets and ascending targets of t's rows: NULL, each word, then the unknown word."""
    source, target = corpus.source.sentences, corpus.target.sentences
    counts, vocabulary = corpus.source.counts, len(corpus.target.words)
    index = Ragged(np.empty(len(source.values), np.int32), offsets_of(counts))
    free = index.offsets.copy()
    for start, stop in shards(np.diff(source.offsets), SHARD_TOKENS):
        _post(source, start, stop, free, index.values)
        yield Progress("Pairing words", 0.0)

    lengths, targets = [np.array([vocabulary])], [np.arange(vocabulary, dtype=np.int32)]
    runs = shards(counts, SHARD_TOKENS // 10)
    for met, words in in_order(partial(_met_by, index, target, vocabulary), runs, threads):
        lengths.append(met)
        targets.append(words)
        yield Progress("Pairing words", (len(targets) - 1) / len(runs))
    return offsets_of(np.concatenate([*lengths, [0]])), np.concatenate(targets)


def _met_by(
    index: Ragged, target: Ragged, vocabulary: int, run: tuple[int, int]
) -> tuple[Longs, Ids]:
    """How many target words each source word of the run meets, and which."""
    start, stop = run
    rows = index.values[index.offsets[start] : index.offsets[stop]]
    most = min(int(target.lengths_of(rows).sum()), (stop - start) * vocabulary)
    keys, lengths = np.empty(most, np.int64), np.zeros(stop - start, np.int64)
    _meet(index, target, start, np.full(vocabulary, -1, np.int32), lengths, keys)
    return lengths, (np.sort(keys[: lengths.sum()]) & 0xFFFFFFFF).astype(np.int32)


@kernel
def _post(source: Ragged, start: int, stop: int, free: Longs, rows: Ids) -> None:
    """List each pair under each of its source tokens."""
    for row in range(start, stop):
        for word in source.values[source.offsets[row] : source.offsets[row + 1]]:
            rows[free[word]] = row
            free[word] += 1


@kernel
def _meet(
    index: Ragged, target: Ragged, start: int, last_met: Ids, lengths: Longs, keys: Longs
) -> None:
    found = 0
    for word in range(start, start + len(lengths)):
        for row in index.values[index.offsets[word] : index.offsets[word + 1]]:
            for other in target.values[target.offsets[row] : target.offsets[row + 1]]:
                if last_met[other] != word:
                    last_met[other] = word
                    keys[found] = word << 32 | other
                    found += 1
                    lengths[word - start] += 1
