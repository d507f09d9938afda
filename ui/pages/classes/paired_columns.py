"""The columns of the class table, as a list and as a tree."""

from collections.abc import Callable

import numpy as np

from wordweft.app.views.classes.outline import Outline
from wordweft.app.views.classes.rows import Rows
from wordweft.app.views.classes.survey import SideSurvey
from wordweft.ui.pages.classes.cells import TwigDelegate
from wordweft.ui.pages.classes.rows_table import own_column, partners_column
from wordweft.ui.widgets.table_model import Column

LINKED = "The classes that its words are linked to, each with its share of those links"
UNIFORMITY = "How far its words look like one kind of word, by their neighbours and their shapes"


def list_columns(rows: Rows, surveyed: SideSurvey | None, tagged: bool) -> list[Column]:
    """With no survey yet, its columns are blank."""
    order = "The clearest classes come first. Click to order them by number."
    return [
        own_column(rows, _title(rows), order),
        *_linked(rows),
        *_figures(rows, surveyed, lambda number: [number], tagged),
    ]


def tree_columns(outline: Outline, shown: Callable[[], Outline]) -> list[Column]:
    """`shown` gives the outline with the kinds that are open by then."""
    rows, surveyed = outline.rows, outline.surveyed
    keys = "A click or the right and left arrows open and close a kind"
    return [
        Column(_title(rows), lambda node: shown().twig(node), help=keys, delegate=TwigDelegate),
        *_linked(rows, outline),
        *_figures(rows, surveyed, surveyed.tree.leaves, bool(surveyed.tags)),
    ]


def _title(rows: Rows) -> str:
    return rows.own.title[0].upper() + rows.own.title[1:]


def _linked(rows: Rows, outline: Outline | None = None) -> list[Column]:
    column = partners_column(rows, f"Linked to {rows.other.title}", LINKED, outline)
    return [column] if rows.own.ties.any() else []


def _figures(
    rows: Rows, surveyed: SideSurvey | None, classes_in: Callable[[int], list[int]], tagged: bool
) -> list[Column]:
    def total(title: str, values: np.ndarray, meaning: str) -> Column:
        return Column(
            title, lambda row: values[classes_in(row)].sum(), ",", meaning, sort_key=values
        )

    def uniformity(row: int) -> float | str | None:
        if surveyed is None or row >= len(surveyed.uniformity):
            return None
        figure = float(surveyed.uniformity[row])
        return f"catch-all  {figure:.0%}" if surveyed.catch_all[row] else figure

    figures = surveyed.uniformity if surveyed else None
    columns = [
        total("Size", rows.own.sizes, "How many words it has"),
        total("Frequency", rows.own.tokens, "How often its words occur"),
        Column("Uniformity", uniformity, ".0%", UNIFORMITY, sort_key=figures, width=118),
    ]
    if tagged:
        meaning = "The commonest part of speech among its words, with its share of them"
        tag = surveyed.commonest_tag if surveyed else lambda _: ""
        columns.append(Column("Tag", lambda row: tag(classes_in(row)), help=meaning, width=104))
    return columns
