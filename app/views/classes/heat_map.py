"""The table of source against target classes, ordered so that partners lie on its diagonal."""

from typing import NamedTuple

import numpy as np

from wordweft.app.views.classes.view import ClassView, SideClasses
from wordweft.core.arrays import Doubles
from wordweft.core.cluster.browse import pairing_order

LABEL_WORDS = 2


class ClassHeatMap(NamedTuple):
    rows: list[int]  # source classes
    columns: list[int]  # target classes
    shares: Doubles  # p(column | row)
    row_labels: list[str]
    column_labels: list[str]


def heat_map(view: ClassView) -> ClassHeatMap:
    source, target = view.source, view.target
    rows, columns = np.array(source.numbers), np.array(target.numbers)
    down, across = pairing_order(source.ties[np.ix_(rows, columns)])
    rows, columns = rows[down], columns[across]
    return ClassHeatMap(
        rows.tolist(),
        columns.tolist(),
        source.shares[np.ix_(rows, columns)],
        [_label(source, number) for number in rows.tolist()],
        [_label(target, number) for number in columns.tolist()],
    )


def _label(classes: SideClasses, number: int) -> str:
    return classes.name(number) or " ".join(classes.words(number, LABEL_WORDS))
