"""A text and its translation as sentences, and the beads that pair them (Gale and Church 1993)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple, Self

from wordweft.core.arrays import Doubles, Longs
from wordweft.core.corpus.annotations import SENTENCE, Opening

DOUBTFUL: Final = 0.8  # a bead with less confidence is worth a look


class Paragraph(NamedTuple):
    text: str  # on one line, and not empty
    is_heading: bool = False


class Sentence(NamedTuple):
    text: str
    opens: Opening = SENTENCE


class Bead(NamedTuple):
    """Sentences that translate each other, by their numbers. An omission has an empty side."""

    source: range
    target: range


class Bitext(NamedTuple):
    source: Sequence[Sentence]
    target: Sequence[Sentence]
    fixed: Sequence[Bead] = ()  # known to be right, in order; they may be of any size

    @classmethod
    def of_pairs(cls, pairs: Sequence[tuple[str, str]]) -> Self:
        """Text that is paired already, to be learned from."""
        source, target = ([Sentence(pair[side]) for pair in pairs] for side in (0, 1))
        return cls(
            source, target, [Bead(range(n, n + 1), range(n, n + 1)) for n in range(len(pairs))]
        )


class Pairing(NamedTuple):
    """Every sentence of a bitext is in one bead. An omitted sentence is a bead of its own."""

    source: Longs  # where each bead begins, and where the last one ends
    target: Longs
    confidences: Doubles  # the probability that each bead is exactly right
    is_translation: bool = True  # False where the texts show themselves to be unrelated

    def beads(self) -> Iterator[Bead]:
        sides = pairwise(self.source.tolist()), pairwise(self.target.tolist())
        return (Bead(range(*source), range(*target)) for source, target in zip(*sides, strict=True))
