"""EM by hand, on a corpus small enough to list every alignment. Each state is immutable."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from wordweft.core.align.ibm.enumeration import (
    Origins,
    Pair,
    Parameter,
    Variant,
    alignments,
    number_of_alignments,
    terms,
    uniform_parameters,
)
from wordweft.core.messages import InputError, counted

BUILT_IN = (("B C", "X Y"), ("B", "Y"))
VARIANTS: dict[Variant, str] = {
    "one-to-one": "Each word links to exactly one word of the other side. There is no NULL.",
    "Model 1": "Each target word picks any source word, or NULL, by its translation alone.",
    "Model 2": "Model 1, and the position that a target word tends to come from.",
    "Model 3": "Each source word picks how many words to make, which, and where they go.",
}
TITLES = {
    "t": "Translation t(target | source)",
    "a": "Alignment a(i | j, l, m)",
    "n": "Fertility n(φ | source)",
    "d": "Distortion d(j | i, l, m)",
    "p": "Words that NULL inserts after a word, p0 and p1",
}
MOST_PAIRS = 20
MOST_WORDS = 8  # a side
MOST_ALIGNMENTS = 2000  # of all the pairs
ROUNDING = 0.025  # by which a typed row may miss 1, as 0.33, 0.33, 0.33 does


class StepTable(NamedTuple):
    """A table, or its counts: a row for each condition and a column for each outcome."""

    name: str  # a key of TITLES
    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: tuple[tuple[float | None, ...], ...]  # None beyond a sentence's end


class WeighedAlignment(NamedTuple):
    origins: Origins
    joint: float  # P(f, a | e)
    probability: float  # P(a | e, f): a pair's sum to 1


@dataclass(frozen=True, eq=False)
class Steps:
    """Before an E-step there are only tables. After it there are alignments and counts too."""

    pairs: tuple[Pair, ...]
    variant: Variant
    parameters: Mapping[Parameter, float]
    iterations: int = 0  # M-steps so far
    alignments: tuple[tuple[WeighedAlignment, ...], ...] = ()  # of each pair
    previous: "Steps | None" = None  # where Back leads

    @classmethod
    def start(
        cls, typed: Iterable[tuple[str, str]] = BUILT_IN, variant: Variant = "one-to-one"
    ) -> Self:
        """Uniform tables for (source, target) sentences, split at spaces. Blank rows go."""
        pairs = _checked_pairs(typed, variant)
        return cls(pairs, variant, uniform_parameters(variant, pairs))

    @property
    def next_step(self) -> str:
        return "M" if self.alignments else "E"

    def step(self) -> "Steps":
        return self._m_step() if self.alignments else self._e_step()

    def reset(self) -> "Steps":
        """The start, with its edited table."""
        state = self
        while state.previous:
            state = state.previous
        return state

    def starting_from(self, t: Sequence[Sequence[str | float]]) -> "Steps":
        """Start again from this t, laid out as `tables[0]`. Cells may be typed: 0.25, 0,25, 1/4."""
        start = self.reset()
        grid = start.tables[0]
        if [len(row) for row in t] != [len(grid.columns)] * len(grid.rows):
            shape = f"{counted(len(grid.rows), 'row')} of {counted(len(grid.columns), 'number')}"
            raise InputError(f"The starting table needs {shape}.")
        values = [
            p for word, row in zip(grid.rows, t, strict=True) for p in _checked_row(word, row)
        ]
        names = [parameter for parameter in start.parameters if parameter.table == "t"]
        edited = replace(
            start, parameters={**start.parameters, **dict(zip(names, values, strict=True))}
        )
        edited.step()  # refuses a table under which some pair cannot arise
        return edited

    @cached_property
    def tables(self) -> tuple[StepTable, ...]:
        """t first."""
        return _grids(self.parameters)

    @cached_property
    def counts(self) -> tuple[StepTable, ...]:
        """The expected counts, laid out as the tables; none before the E-step."""
        return _grids(self._counts) if self.alignments else ()

    @property
    def perplexity(self) -> float | None:
        """Per target word, once the E-step has weighed the alignments."""
        if not self.alignments:
            return None
        log_likelihood = sum(math.log(sum(a.joint for a in pair)) for pair in self.alignments)
        return math.exp(-log_likelihood / sum(len(pair.target) for pair in self.pairs))

    def formula(self, pair: int, alignment: WeighedAlignment) -> str:
        """How the alignment's `joint` comes about: 't(X | B) 0.5 × t(Y | C) 0.5'."""
        constant, used = terms(self.variant, self.pairs[pair], alignment.origins)
        factors = [f"{parameter.label} {self.parameters[parameter]:.4g}" for parameter in used]
        return " × ".join(factors if constant == 1 else [f"{constant:.4g}", *factors])

    def _e_step(self) -> "Steps":
        return replace(self, alignments=tuple(map(self._weighed, self.pairs)), previous=self)

    def _weighed(self, pair: Pair) -> tuple[WeighedAlignment, ...]:
        joints = {}
        for origins in alignments(self.variant, pair):
            constant, used = terms(self.variant, pair, origins)
            joints[origins] = constant * math.prod(self.parameters[name] for name in used)
        total = sum(joints.values())
        if total == 0:
            raise InputError(
                f"Under this table no alignment can turn “{' '.join(pair.source)}” into "
                f"“{' '.join(pair.target)}”. Raise some of its zeros."
            )
        return tuple(WeighedAlignment(a, joint, joint / total) for a, joint in joints.items())

    @cached_property
    def _counts(self) -> dict[Parameter, float]:
        counts = dict.fromkeys(self.parameters, 0.0)
        for pair, weighed in zip(self.pairs, self.alignments, strict=True):
            for alignment in weighed:
                for parameter in terms(self.variant, pair, alignment.origins)[1]:
                    counts[parameter] += alignment.probability
        return counts

    def _m_step(self) -> "Steps":
        """Each count over its row's total. A row with no counts stays as it was."""
        totals: dict[object, float] = defaultdict(float)
        for name, count in self._counts.items():
            totals[name.table, name.given] += count
        parameters = {
            name: count / total
            if (total := totals[name.table, name.given])
            else self.parameters[name]
            for name, count in self._counts.items()
        }
        return Steps(self.pairs, self.variant, parameters, self.iterations + 1, (), self)


def _grids(values: Mapping[Parameter, float]) -> tuple[StepTable, ...]:
    grids = []
    for table in dict.fromkeys(name.table for name in values):
        names = [name for name in values if name.table == table]
        rows = {name.given: name.condition for name in names}
        columns = dict.fromkeys(name.outcome for name in names)
        cells = tuple(tuple(values.get(Parameter(table, c, r)) for c in columns) for r in rows)
        grids.append(
            StepTable(table, TITLES[table], tuple(rows.values()), tuple(map(str, columns)), cells)
        )
    return tuple(grids)


def _checked_pairs(typed: Iterable[tuple[str, str]], variant: Variant) -> tuple[Pair, ...]:
    pairs = []
    for number, (source, target) in enumerate(typed, 1):
        pair = Pair(tuple(source.split()), tuple(target.split()))
        if any(pair):
            _check_pair(number, pair, variant)
            pairs.append(pair)
    if not pairs:
        raise InputError("Type at least one pair of sentences.")
    if len(pairs) > MOST_PAIRS:
        raise InputError(f"There are {len(pairs):,} pairs. Keep {MOST_PAIRS} at most.")
    total = sum(number_of_alignments(variant, pair) for pair in pairs)
    if total > MOST_ALIGNMENTS:
        raise InputError(
            f"These pairs have {total:,} alignments, and only {MOST_ALIGNMENTS:,} can be listed. "
            "Shorten the longest pair: four words a side is about the most."
        )
    return tuple(pairs)


def _check_pair(number: int, pair: Pair, variant: Variant) -> None:
    l, m = map(len, pair)
    if not l or not m:
        raise InputError(f"Pair {number} has an empty side. Type both sides, or neither.")
    if max(l, m) > MOST_WORDS:
        raise InputError(
            f"Pair {number} has too many alignments to list. Keep to {MOST_WORDS} words a side."
        )
    if variant == "one-to-one" and l != m:
        raise InputError(
            f"Pair {number} has {counted(l, 'word')} against {m}, so it cannot be linked one to "
            "one. Give both sides as many words, or choose another model."
        )


def _checked_row(word: str, cells: Sequence[str | float]) -> list[float]:
    row = [_probability(word, cell) for cell in cells]
    if abs(sum(row) - 1) > ROUNDING:
        raise InputError(f"The row of “{word}” sums to {sum(row):.4g}. Make it sum to 1.")
    return [value / sum(row) for value in row]


def _probability(word: str, cell: str | float) -> float:
    above, _, below = str(cell).replace(",", ".").partition("/")
    try:
        value = float(above) / float(below or 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not 0 <= value <= 1:
        raise InputError(f"“{cell}” in the row of “{word}” is no probability. Type 0 to 1.")
    return value
