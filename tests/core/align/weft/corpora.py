"""Made-up languages whose right links are known, and short ways to train on them."""

import numpy as np

from wordweft.core.align.model import TrainingData
from wordweft.core.align.weft.grid import CellLayout
from wordweft.core.align.weft.simd import WIDTH
from wordweft.core.align.weft.training import train
from wordweft.core.links.links import Links
from wordweft.core.links.symmetrise import symmetrise
from wordweft.core.ragged import Ragged, offsets_of
from wordweft.core.work import finish


def words(letters, count, seed=0):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice(list(letters), 6)) for _ in range(count)]


# No letter in common, so that no two words look alike.
SOURCE_WORDS, TARGET_WORDS = words("abdefg", 60), words("lmnopr", 60, seed=1)


def shuffled_pairs(count, length=6, seed=0):
    """Word-for-word translations in which some neighbours change places; and their links."""
    rng, pairs, links = np.random.default_rng(seed), [], []
    for _ in range(count):
        meanings, order = rng.integers(len(SOURCE_WORDS), size=length), np.arange(length)
        for at in rng.choice(length - 1, length // 4, replace=False):
            order[[at, at + 1]] = order[[at + 1, at]]
        source = " ".join(SOURCE_WORDS[meaning] for meaning in meanings)
        pairs.append((source, " ".join(TARGET_WORDS[meaning] for meaning in meanings[order])))
        links.append({(int(i), j) for j, i in enumerate(order)})
    return pairs, links


def trained(corpus, **data):
    return finish(train(TrainingData(corpus, **data)))


def chosen(decoded):
    links = decoded.candidates.where(finish(symmetrise(decoded.candidates, "posterior")))
    return [{link[:2] for link in links[row]} for row in range(len(links))]


def agreement(found, right):
    both = sum(len(ours & theirs) for ours, theirs in zip(found, right, strict=True))
    return 2 * both / sum(map(len, found + right))


def as_bytes(links: Links):
    return [column.tobytes() for column in vars(links).values()]


def laid_out(matrices):
    """Matrices as the flat cells and layout that the kernels take."""
    down, across = (
        Ragged(np.zeros(0, np.int32), offsets_of([m.shape[axis] for m in matrices]))
        for axis in (0, 1)
    )
    layout = CellLayout.of(down, across)
    cells = np.zeros(layout.size + WIDTH * layout.longest, np.float32)
    for pair, matrix in enumerate(matrices):
        layout.matrix(cells, pair)[:] = matrix
    return cells, layout
