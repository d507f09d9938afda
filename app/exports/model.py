"""A model's translation table, as the Model tables page shows it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wordweft.app.exports.export import Export, ExportOptions, table_path
from wordweft.app.project.project import Project
from wordweft.app.views.model_tables import Direction, direction_of, has_table
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.messages import InputError
from wordweft.core.tables.registry import table_chunks
from wordweft.core.tables.table import Cell, Table
from wordweft.core.work import Work, waiting

HEADER = "Given side", "Given word", "Translation", "Probability", "Count of given word"


def translation_table(project: Project, path: Path, options: ExportOptions) -> Work[Export]:
    path = table_path(path, "translation-table.tsv")
    if not has_table(project.require_run(), "translations"):
        raise InputError("These links came with no model, so there is no table. Train one first.")
    both = yield from waiting(
        "Gathering tables", 0, lambda: [direction_of(project, side) for side in SIDES]
    )
    rows = (row for each in both for row in _rows(each, options.min_probability))
    return Export({path: table_chunks(Table("Translation table", HEADER, rows), path.suffix)})


def _rows(direction: Direction, least: float) -> Iterator[tuple[Cell, ...]]:
    for word, count in zip(direction.words, direction.counts.tolist(), strict=True):
        labels, values, _ = direction.tables.translations(word)
        kept = values[: np.count_nonzero(values >= least)].tolist()
        for label, probability in zip(labels, kept, strict=False):
            yield direction.side, "NULL" if word is None else word, label, probability, count
