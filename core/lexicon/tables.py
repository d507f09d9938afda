"""Look-ups, the lexicon and templates as tables, the same for window and command line."""

import math
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from wordweft.core.corpus.corpus import OTHER_SIDE, SIDES, SideName
from wordweft.core.corpus.vocabulary import Speller
from wordweft.core.lexicon.breakdown import Breakdown
from wordweft.core.lexicon.concordance import Occurrences
from wordweft.core.lexicon.entries import Lexicon
from wordweft.core.lexicon.excerpts import Excerpts, spelled
from wordweft.core.lexicon.lookup import Lookup
from wordweft.core.lexicon.phrases import ROW, bounds
from wordweft.core.lexicon.templates import Templates
from wordweft.core.tables.table import Cell, Column, PackedRows, Table, cell_text

ALL_OCCURRENCES = "(all occurrences)"
TEMPLATES_AT_ONCE, LINES_AT_ONCE = 4000, 250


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
    header = "Pair", "Left", "Match", "Right", "Translation", "Other side", "Expected place"
    return Table(title, header, chain.from_iterable(_concordance_rows(occurrences)))


def _concordance_rows(occurrences: Occurrences) -> Iterator[Iterator[tuple[Cell, ...]]]:
    corpus = occurrences.index.corpus
    other = corpus.side(OTHER_SIDE[occurrences.side])
    ours, theirs = Excerpts(corpus.side(occurrences.side)), Excerpts(other)
    for start in range(0, len(occurrences), LINES_AT_ONCE):
        part = occurrences.take(slice(start, start + LINES_AT_ONCE))
        lines = list(map(part.line, range(len(part))))
        places = [(line.row, line.expected.start, len(line.expected)) for line in lines]
        runs = np.array([place for place in places if place[2]], np.int32).reshape(-1, 3)
        expected = iter(theirs.of(*runs.T))
        yield zip(
            (corpus.label(line.row) for line in lines),
            *zip(*ours.around(part.rows, part.starts, part.stops - part.starts), strict=True),
            (line.translation for line in lines),
            (other.text(line.row) for line in lines),
            [next(expected) if line.expected else "" for line in lines],
            strict=True,
        )


def lexicon_table(lexicon: Lexicon) -> Table:
    header = "Source", "Target", "Count", "Share of source", "Share of target", "Confidence"
    return Table("Lexicon", header, lexicon.entries())


def templates_table(templates: Templates, class_name: Callable[[SideName, int], str]) -> Table:
    header = "Source classes", "Target classes", "Links", "Count"
    rows = PackedRows(_template_columns(templates, class_name))
    return Table("Alignment templates", (*header, "Source example", "Target example"), rows)


def _template_columns(
    templates: Templates, class_name: Callable[[SideName, int], str]
) -> Iterator[list[Column | bytes]]:
    phrases, longest = templates.phrases, templates.phrases.max_length
    links = Speller([f"{i}-{j}" for i in range(longest) for j in range(longest)])
    names = {
        name: Speller([f"[{cell_text(class_name(name, n))}]" for n in range(own.max() + 1)])
        for name, own in zip(SIDES, (phrases.source_labels, phrases.target_labels), strict=True)
        if len(templates)
    }
    texts = {name: Excerpts(phrases.corpus.side(name)) for name in SIDES}
    for start in range(0, len(templates), TEMPLATES_AT_ONCE):
        part = slice(start, start + TEMPLATES_AT_ONCE)
        table = templates.commonest[part]
        yield [
            *(spelled(names[name], *phrases.labels_of(table, name)) for name in SIDES),
            spelled(links, *phrases.links_of(table)),
            templates.counts[part].tolist(),
            *(texts[name].column(table[:, ROW], *bounds(table, name)) for name in SIDES),
        ]
