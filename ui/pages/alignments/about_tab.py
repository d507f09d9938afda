"""What the files say of a pair beside its text: its document, metadata and layers."""

from collections.abc import Sequence

from wordweft.app.project.project import Project
from wordweft.core.corpus.annotations import HIDDEN
from wordweft.core.corpus.corpus import SIDES
from wordweft.core.text.segments import Segment
from wordweft.ui.pages.alignments.details import Detail
from wordweft.ui.widgets.layouts import one_above_another
from wordweft.ui.widgets.table import TableView
from wordweft.ui.widgets.table_model import Column


class AboutTab(Detail):
    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self.fields, self.layers = TableView("Metadata"), TableView("Layers")
        self.fields.horizontalHeader().hide()
        self.column.addWidget(one_above_another(self.fields, self.layers, 25))

    def show_pair(self, project: Project, row: int) -> None:
        segment = project.text[row]
        document = next(each for each in project.documents if each.number == segment.document)
        fields = [("Document", document.name), ("Pair", project.text.label(row))]
        fields += [(name, value) for name, value in segment.metadata.items() if value]
        if (fields, segment) != self._shown:
            self._shown = fields, segment
            _fill(self.fields, ["Field", "Value"], fields)
            self._show_layers(segment)

    def _show_layers(self, segment: Segment) -> None:
        layers = {n: values for n, values in segment.layers.items() if n[1] not in HIDDEN}
        names = list(dict.fromkeys(name for _, name in layers))
        rows = [
            (side, token, *(layers[side, n][at] if (side, n) in layers else "" for n in names))
            for side in SIDES
            if any(own == side for own, _ in layers)
            for at, token in enumerate(segment.side(side).tokens)
        ]
        _fill(self.layers, ["Side", "Token", *names], rows)
        self.layers.setVisible(bool(rows))


def _fill(table: TableView, titles: list[str], rows: Sequence[Sequence[str]]) -> None:
    cells = ([row[place] for row in rows] for place in range(len(titles)))
    columns = [Column(title, own.__getitem__) for title, own in zip(titles, cells, strict=True)]
    table.set_table(columns, len(rows))
