"""Random text and its word-for-word translation into a script that shares nothing with it."""

import numpy as np

from wordweft.core.sentences.bitext import Bead, Bitext, Sentence

WORDS = 600
_LATIN = [
    "".join(each) for each in np.random.default_rng(0).choice(list("abdeiklmnorstu"), (WORDS, 5))
]
_HAN = [chr(0x5000 + 7 * n) for n in range(WORDS)]
_SHARES = 1 / np.arange(5, WORDS + 5)
_SHAPES = [(1, 1)] * 12 + [(1, 2), (2, 1), (1, 2), (2, 1), (1, 3)]


def translation(seed, count, without=(range(0), range(0))):
    """The bitext and its beads. Each side lacks those beads."""
    random, sides, beads = np.random.default_rng(seed), ([], []), []
    for number in range(count):
        shape = _SHAPES[random.integers(len(_SHAPES))]
        words = random.choice(WORDS, random.integers(5, 18) * max(shape), p=_SHARES / _SHARES.sum())
        starts = [len(side) for side in sides]
        for n, (spelt, gap, stop) in enumerate(((_LATIN, " ", "."), (_HAN, "", "。"))):
            said = words[random.random(len(words)) < 0.9]
            for part in np.array_split(said, shape[n]) * (number not in without[n]):
                sides[n].append(Sentence(gap.join(spelt[word] for word in part) + stop))
        bead = Bead(*(range(start, len(side)) for start, side in zip(starts, sides, strict=True)))
        beads += [bead] * all(bead)
    return Bitext(*sides), beads
