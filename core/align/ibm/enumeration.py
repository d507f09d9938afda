"""The models at their plainest: list every alignment of a tiny pair, and the parameters it uses.

An alignment's probability is a constant times the product of its parameters, so one E-step and
one M-step serve every variant. Nothing here is compiled.
"""

import math
from collections.abc import Iterator
from itertools import permutations, product
from typing import Literal, NamedTuple

Variant = Literal["one-to-one", "Model 1", "Model 2", "Model 3"]
Words = tuple[str, ...]
Origins = tuple[int, ...]  # the source position of each target word, from 1; 0 is NULL

STARTING_P1 = 0.1


class Pair(NamedTuple):
    source: Words
    target: Words


class Parameter(NamedTuple):
    """table(outcome | given). Those with the same table and condition sum to 1."""

    table: str
    outcome: str | int
    given: tuple[str | int | None, ...]  # None is NULL

    @property
    def condition(self) -> str:
        return ", ".join("NULL" if part is None else str(part) for part in self.given)

    @property
    def label(self) -> str:
        if not self.given:
            return f"{self.table}{self.outcome}"
        return f"{self.table}({self.outcome} | {self.condition})"


def number_of_alignments(variant: Variant, pair: Pair) -> int:
    l, m = map(len, pair)
    return math.factorial(m) if variant == "one-to-one" else (l + 1) ** m


def alignments(variant: Variant, pair: Pair) -> Iterator[Origins]:
    l, m = map(len, pair)
    if variant == "one-to-one":
        return permutations(range(1, l + 1))
    return product(range(l + 1), repeat=m)


def terms(variant: Variant, pair: Pair, origins: Origins) -> tuple[float, list[Parameter]]:
    """P(f, a | e) as a constant and a list of parameters to multiply."""
    l, m = map(len, pair)
    given = (None, *pair.source)
    links = list(enumerate(origins, 1))
    t = [Parameter("t", pair.target[j - 1], (given[i],)) for j, i in links]
    if variant == "one-to-one":
        return 1.0, t
    if variant == "Model 1":
        return (l + 1) ** -m, t
    if variant == "Model 2":
        return 1.0, t + [Parameter("a", i, (j, l, m)) for j, i in links]
    inserted, *phis = (origins.count(i) for i in range(l + 1))
    n = [Parameter("n", phi, (word,)) for phi, word in zip(phis, pair.source, strict=True)]
    d = [Parameter("d", j, (i, l, m)) for j, i in links if i]
    p = [Parameter("p", 0, ())] * (m - 2 * inserted) + [Parameter("p", 1, ())] * inserted
    return math.comb(m - inserted, inserted) * math.prod(map(math.factorial, phis)), n + t + d + p


def uniform_parameters(variant: Variant, pairs: tuple[Pair, ...]) -> dict[Parameter, float]:
    """Every parameter of the variant, words in the order in which they were typed."""
    sources = list(dict.fromkeys(word for pair in pairs for word in pair.source))
    targets = list(dict.fromkeys(word for pair in pairs for word in pair.target))
    given = sources if variant == "one-to-one" else [None, *sources]
    values = {Parameter("t", f, (e,)): 1 / len(targets) for e in given for f in targets}
    lengths = sorted({(len(source), len(target)) for source, target in pairs})
    cells = [(i, j, l, m) for l, m in lengths for i in range(l + 1) for j in range(1, m + 1)]
    if variant == "Model 2":
        values |= {Parameter("a", i, (j, l, m)): 1 / (l + 1) for i, j, l, m in cells}
    if variant == "Model 3":
        phis = range(max(m for _, m in lengths) + 1)
        values |= {Parameter("n", phi, (e,)): 1 / len(phis) for e in sources for phi in phis}
        values |= {Parameter("d", j, (i, l, m)): 1 / m for i, j, l, m in cells if i}
        values |= {Parameter("p", 0, ()): 1 - STARTING_P1, Parameter("p", 1, ()): STARTING_P1}
    return values
