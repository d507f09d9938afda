"""Look-ups, the lexicon and templates as tables, the same for window and command line."""

import math
from collections.abc import Callable, Iterator

from wordweft.core.corpus.corpus import OTHER_SIDE, SideName
from wordweft.core.lexicon.breakdown import Breakdown
from wordweft.core.lexicon.concordance import Occurrences
from wordweft.core.lexicon.entries import Lexicon
from wordweft.core.lexicon.lookup import Lookup
from wordweft.core.lexicon.templates import Templates
from wordweft.core.tables.table import Cell, Table

ALL_OCCURRENCES = "(all occurrences)"


class _Percentage(float):
    """A number in a workbook, and 18.0 rather than 18 in a column of text."""

    def __format__(self, _: str) -> str:
        return f"{float(self):.1f}"


def translations_table(lookup: Lookup) -> Table:
    numbers = lookup.counts, lookup.shares, lookup.confidences
    rows = zip(map(lookup.translation, range(len(lookup))), *numbers, strict=True)
    header = "Translation", "Count", "Share", "Confidence"
    return Table(f"Translations of {lookup.query}", header, rows)


def breakdown_table(lookup: Lookup, by: Breakdown) -> Table:
    """For a paper: a count and a percentage for each group and for all, and a last row of sums."""
    names = [*by.names, "All"]
    totals = [*by.totals.tolist(), len(lookup.everywhere)]

    def row(name: str, counts: list[int]) -> list[Cell]:
        cells: list[Cell] = [name]
        for count, total in zip(counts, totals, strict=True):
            cells += count, _Percentage(round(100 * count / total, 1)) if total else math.nan
        return cells

    def rows() -> Iterator[list[Cell]]:
        for rank, counts in enumerate(by.counts):
            yield row(lookup.translation(rank), [*counts.tolist(), int(counts.sum())])
        yield row(ALL_OCCURRENCES, totals)

    header = "Translation", *(title for name in names for title in (name, f"{name} %"))
    return Table(f"Translations of {lookup.query} by {by.field}", header, rows())


def concordance_table(occurrences: Occurrences, title: str = "Concordance") -> Table:
    """The text is as it was typed, not as it was split."""
    corpus = occurrences.index.corpus
    own, other = corpus.side(occurrences.side), corpus.side(OTHER_SIDE[occurrences.side])
    rows = (
        (
            corpus.label(line.row),
            *own.around(line.row, line.positions.start, line.positions.stop),
            line.translation,
            other.text(line.row),
            other.around(line.row, line.expected.start, line.expected.stop)[1]
            if line.expected
            else "",
        )
        for line in map(occurrences.line, range(len(occurrences)))
    )
    header = "Pair", "Left", "Match", "Right", "Translation", "Other side", "Expected place"
    return Table(title, header, rows)


def lexicon_table(lexicon: Lexicon) -> Table:
    header = "Source", "Target", "Count", "Share of source", "Share of target", "Confidence"
    return Table("Lexicon", header, map(lexicon.entry, range(len(lexicon))))


def templates_table(templates: Templates, class_name: Callable[[SideName, int], str]) -> Table:
    def rows() -> Iterator[tuple[Cell, ...]]:
        for place, template in enumerate(map(templates.template, range(len(templates)))):
            yield (
                " ".join(f"[{class_name('source', number)}]" for number in template.source_classes),
                " ".join(f"[{class_name('target', number)}]" for number in template.target_classes),
                " ".join(f"{i}-{j}" for i, j in template.links),
                template.frequency,
                *templates.example_as_typed(place),
            )

    header = "Source classes", "Target classes", "Links", "Count"
    return Table("Alignment templates", (*header, "Source example", "Target example"), rows())
