"""EM by hand as a teacher shows it: a typed corpus, and one iteration on the board."""

import re
from dataclasses import dataclass

from wordweft.core.align.ibm.enumeration import Pair, Variant, terms
from wordweft.core.align.ibm.steps import BUILT_IN, Steps, StepTable, WeighedAlignment
from wordweft.core.messages import InputError

EXAMPLES = {
    "Letters": BUILT_IN,
    "Houses and books": (
        ("das Haus", "the house"),
        ("das Buch", "the book"),
        ("ein Buch", "a book"),
    ),
    "Word order": (
        ("chat noir", "black cat"),
        ("chien noir", "black dog"),
        ("chat blanc", "white cat"),
    ),
    "One word for two": (("茶", "tea"), ("绿茶", "green tea"), ("喝 绿茶", "drink green tea")),
}
DIVIDERS = r"\|\|\|", r"\t", "→|->", r"\s[/=|]\s", "[/=|／]"  # the first that a line has
LEAST_COUNT = 0.001  # worth showing a sum for
MOST_IN_PLACE = 4  # a pair's alignments keep their order up to here; more go likeliest first


@dataclass(frozen=True, eq=False)
class Board:
    """One iteration, as far as it has gone."""

    steps: Steps
    iteration: int  # from 1
    weighed: Steps  # the tables that the iteration starts from; after E, with their alignments
    alignments: tuple[tuple[WeighedAlignment, ...], ...]  # of each pair, in the order to show
    counts: tuple[StepTable, ...]
    new_tables: tuple[StepTable, ...]
    perplexities: tuple[float, ...]  # of every E-step so far

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self.steps.pairs

    @property
    def favourite(self) -> int:
        """The place of the first pair's likeliest alignment."""
        chances = [a.probability for pair in self.alignments[:1] for a in pair]
        return chances.index(max(chances)) if chances else 0

    def cells_used(self, pair: int, alignment: WeighedAlignment) -> set[tuple[str, str, str]]:
        """The table, row and column of each number that the alignment multiplies."""
        _, used = terms(self.steps.variant, self.pairs[pair], alignment.origins)
        return {(name.table, name.condition, str(name.outcome)) for name in used}

    def weighing(self, pair: int, alignment: WeighedAlignment) -> str:
        total = sum(other.joint for other in self.alignments[pair])
        return _left_to_right(
            f"{self.weighed.formula(pair, alignment)} = {alignment.joint:.4g}. "
            f"All this pair's alignments come to {total:.4g}, "
            f"so this one has {alignment.probability:.1%}."
        )

    def division(self, table: int) -> str:
        """The M-step worked out for a cell of that table with a high count and a high rise."""
        old, counts, new = (g[table] for g in (self.weighed.tables, self.counts, self.new_tables))
        rises = {
            (row, column): (count * (value - (old.values[row][column] or 0)), count)
            for row, values in enumerate(new.values)
            for column, value in enumerate(values)
            if value and (count := counts.values[row][column] or 0) >= LEAST_COUNT
        }
        if not rises:
            return ""
        row, column = max(rises, key=rises.__getitem__)
        total = sum(filter(None, counts.values[row]))
        given, outcome = new.rows[row], new.columns[column]
        label = f"{new.name}({outcome} | {given})" if given else new.name + outcome
        part, share = counts.values[row][column], new.values[row][column]
        return _left_to_right(f"{label} = {part:.4g} ÷ {total:.4g} = {share:.4g}")


def board_of(steps: Steps) -> Board:
    maximised = steps.previous is not None and not steps.alignments
    weighed = steps.previous if maximised and steps.previous else steps
    alignments = tuple(
        pair if len(pair) <= MOST_IN_PLACE else tuple(sorted(pair, key=lambda a: -a.probability))
        for pair in weighed.alignments
    )
    new_tables = steps.tables if maximised else ()
    iteration, readings = weighed.iterations + 1, _perplexities(steps)
    return Board(steps, iteration, weighed, alignments, weighed.counts, new_tables, readings)


def advanced(steps: Steps, iterations: int) -> Steps:
    """After that many more M-steps."""
    last = steps.iterations + iterations
    while steps.iterations < last:
        steps = steps.step()
    return steps


def text_of(example: str) -> str:
    return "\n".join(" / ".join(pair) for pair in EXAMPLES[example])


def start(text: str, variant: Variant) -> Steps:
    """From a pair to a line, its sides divided by a slash or the like."""
    return Steps.start([_sides(*line) for line in enumerate(text.splitlines(), 1)], variant)


def _sides(number: int, line: str) -> tuple[str, str]:
    if not line.strip():
        return "", ""
    for divider in DIVIDERS:
        if len(sides := re.split(divider, line.strip())) == 2:
            return sides[0], sides[1]
    raise InputError(f"Line {number} needs one slash between its two sides, as in “B C / X Y”.")


def _left_to_right(sum_: str) -> str:
    """An Arabic or Hebrew word would otherwise turn round the numbers that follow it."""
    return re.sub("[\u0590-\u08ff]+", "\\g<0>\u200e", sum_)


def _perplexities(steps: Steps | None) -> tuple[float, ...]:
    readings = []
    while steps:
        if (reading := steps.perplexity) is not None:
            readings.append(reading)
        steps = steps.previous
    return tuple(reversed(readings))
