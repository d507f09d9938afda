"""Results as plain values. A table is a list of dicts, which `pandas.DataFrame` takes as it is."""

import re
from typing import Any, NamedTuple

from wordweft.app.api.calling import warn
from wordweft.app.exports.classes import members_table
from wordweft.app.exports.corpus import pairs_table
from wordweft.app.exports.preparing import only_in_view
from wordweft.app.project.project import Project
from wordweft.app.views.classes.view import staleness, unscored_view
from wordweft.app.views.lexicon.templates import TemplateFinder, TemplateQuery
from wordweft.app.views.lexicon.translations import EntryFinder, EntryQuery, Findings, search
from wordweft.app.workflows import flags, joins
from wordweft.app.workflows.narrowing import Where, narrowed
from wordweft.core.corpus.corpus import SideName, require_side
from wordweft.core.formats.classes import FIRST_CLASS
from wordweft.core.lexicon.tables import concordance_table, lexicon_table, translations_table
from wordweft.core.tables.table import Table
from wordweft.core.work import finish

Rows = list[dict[str, Any]]


class LinkedWords(NamedTuple):
    source: str
    target: str
    confidence: float


def linked_words(project: Project, row: int) -> list[LinkedWords]:
    """The links of one pair, counted from 0, with the user's corrections."""
    project.require_run()
    row = project.text.require_row(row + len(project.text) if row < 0 else row)
    source, target = (side.tokens(0) for side in project.text.pair(row).sides)
    return [LinkedWords(source[i], target[j], p) for i, j, p, _ in project.links_in(row)]


def word_classes(project: Project, side: SideName = "source") -> dict[int, list[str]]:
    """Each class's words, commonest first, under its number in class files."""
    classes = finish(unscored_view(project)).side(require_side(side))
    warn_of_classes(project)
    return {number + FIRST_CLASS: classes.words(number) for number in classes.numbers}


def pairs(project: Project, *, where: Where = None) -> Rows:
    """The corpus itself, with its checks, notes and metadata."""
    table = pairs_table(only_in_view(narrowed(project, where)))
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def lookup(
    project: Project,
    query: str,
    side: SideName | None = None,
    *,
    where: Where = None,
    by: str | None = None,
    group_forms: bool = False,
) -> Rows:
    """The translations of a query, commonest first.

    With `by`, each row also has a count and a share for every value of that field.
    """
    found = _found(narrowed(project, where), query, side, by, group_forms)
    rows = rows_of(translations_table(found.lookup))
    if rows and (parts := found.breakdown):
        for name, counts, shares in zip(parts.names, parts.counts.T, parts.shares.T, strict=True):
            key = f"{parts.field}={name}" if {name, f"{name} share"} & rows[0].keys() else name
            for row, count, share in zip(rows, counts.tolist(), shares.tolist(), strict=True):
                row |= {key: count, f"{key} share": share}
    return rows


def concordance(
    project: Project,
    query: str,
    side: SideName | None = None,
    *,
    where: Where = None,
    group_forms: bool = False,
) -> Rows:
    """Its occurrences, each in context."""
    found = _found(narrowed(project, where), query, side, None, group_forms)
    return rows_of(concordance_table(found.lookup.everywhere))


def lexicon(
    project: Project,
    min_count: int = 1,
    min_confidence: float = 0,
    word: str = "",
    *,
    where: Where = None,
    group_forms: bool = False,
    punctuation: bool = False,
) -> Rows:
    """Every pair of linked words, commonest first."""
    project = narrowed(project, where)
    query = EntryQuery(
        min_count, min_confidence, word, group_forms=group_forms, punctuation=punctuation
    )
    found = finish(EntryFinder().find(project, query))
    warn([project.left_out])
    return rows_of(lexicon_table(found))


def class_words(project: Project, *, where: Where = None) -> Rows:
    """Every word with its class, count, firmness and next-best class."""
    project = narrowed(project, where)
    table = finish(members_table(project))
    warn_of_classes(project)
    return rows_of(table)


def templates(
    project: Project,
    min_count: int = 2,
    min_words: int = 1,
    max_words: int = 4,
    word: str = "",
    *,
    where: Where = None,
) -> Rows:
    project = narrowed(project, where)
    query = TemplateQuery(min_count, min_words, max_words, word)
    found = finish(TemplateFinder().find(project, query))
    warn_of_classes(project)
    return rows_of(found.table())


def flagged(project: Project) -> Rows:
    """The user's work that no longer fits the text. `row` is None where its pair is gone."""
    return [dict(zip(item._fields[:5], item, strict=False)) for item in flags.flagged(project)]


def suggested_joins(project: Project, side: SideName | None = None) -> Rows:
    """Neighbouring tokens that nearly always go to one word of the other side, the surest first."""
    found = finish(joins.suggested(project, side and require_side(side)))
    return rows_of(joins.joins_table(project, found))


def _found(
    project: Project, query: str, side: SideName | None, by: str | None, group_forms: bool
) -> Findings:
    found = finish(search(project, query, side and require_side(side), None, by, group_forms))
    notable = found.is_loose or found.is_literal or found.left_out or found.is_ambiguous
    warn([found.summary] if notable else [], depth=1)
    return found


def warn_of_classes(project: Project) -> None:
    """Which pairs they leave out, and that they are out of date."""
    warn([project.left_out, finish(staleness(project))], depth=1)


def rows_of(table: Table) -> Rows:
    keys = [name if name.islower() else _key(name) for name in table.header]
    return [
        {
            key: cell.item() if hasattr(cell, "item") else cell
            for key, cell in zip(keys, row, strict=True)
        }
        for row in table.rows
    ]


def _key(heading: str) -> str:
    return "_".join(re.findall(r"\w+", heading.lower()))
