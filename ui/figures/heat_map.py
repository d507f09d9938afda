"""A table of numbers as shades."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRect, QRectF, QSizeF, Signal
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from wordweft.ui.figures.grid import HEADING, Frame, Grid, Place, paint_rules
from wordweft.ui.figures.grid_view import GridView
from wordweft.ui.text import SMALL, shortened, width_of, write
from wordweft.ui.theme import Colours

MOST_BOXES: Final = 2_500  # more cells than this are drawn as one image
SCALE_WIDTH: Final = 144


def _shade(level: int, theme: Colours) -> QColor:
    deepest = theme.accent.lighter(115) if theme.dark else theme.accent.darker(135)
    return theme.tint(deepest, level / 255)


class HeatMapFigure(Grid):
    """Shades follow the square root of the value, so that small probabilities still show."""

    roomy_cell = 48
    opening_cell = 0

    def __init__(
        self,
        values: ArrayLike = (),
        row_labels: Sequence[str] = (),
        column_labels: Sequence[str] = (),
        value_name: str = "",
    ) -> None:
        """Values are zero or more. NaN is a blank cell."""
        super().__init__(row_labels, column_labels)
        self._labels, self._name = (row_labels, column_labels), shortened(value_name)
        self._values = np.asarray(values, np.float32).reshape(self.rows, self.columns)
        known = np.nan_to_num(self._values, posinf=0).clip(0)
        self._most = float(known.max(initial=0)) or 1
        self._levels = np.ascontiguousarray(np.sqrt(known / self._most) * 255, np.uint8)

    def describe(self, place: Place) -> str:
        lines = [
            labels[index]
            for labels, index in zip(self._labels, place, strict=True)
            if index != HEADING
        ]
        if HEADING not in place and not np.isnan(value := self._values[place]):
            lines.append(f"{self._name or 'Value'}: {_number(value, 3)}")
        return "\n".join(lines)

    def _printed_cell(self) -> float:
        longest = max(self.rows, self.columns)
        return (
            40 if longest <= 12 else max(12, 480 // longest) if longest <= 120 else 1000 / longest
        )

    def _legend_size(self, width: float) -> QSizeF:
        return QSizeF(width_of(self._name, SMALL) + SCALE_WIDTH + 36, 32)

    def _paint_legend(self, painter: QPainter, room: QRectF, theme: Colours) -> None:
        left = round(room.center().x() - (SCALE_WIDTH - width_of(self._name, SMALL) - 10) / 2)
        top = round(room.top()) + 4
        write(painter, left - 10, top + 4, self._name, SMALL, theme.muted, anchor=1)
        for x in range(0, SCALE_WIDTH, 4):
            shade = _shade(255 * (x + 4) // SCALE_WIDTH, theme)
            painter.fillRect(QRectF(left + x, top, SCALE_WIDTH - x, 9), shade)
        for way in 0, 0.5, 1:
            value = _number(self._most * way**2, 2)
            write(painter, left + way * SCALE_WIDTH, top + 19, value, 11, theme.muted, anchor=0.5)

    def _paint_cells(self, painter: QPainter, frame: Frame, theme: Colours) -> None:
        rows = range(self.rows)[frame.rows().start : frame.rows().stop]
        columns = range(self.columns)[frame.columns().start : frame.columns().stop]
        if len(rows) * len(columns) > MOST_BOXES:
            self._paint_image(painter, frame, rows, columns, theme)
        else:
            for row in rows:
                for column in columns:
                    self._paint_cell(painter, frame.box(row, column), (row, column), theme)
        paint_rules(painter, frame, theme.grid)

    def _paint_cell(self, painter: QPainter, box: QRectF, place: Place, theme: Colours) -> None:
        if not (level := int(self._levels[place])):
            return
        painter.fillRect(box, _shade(level, theme))
        if box.width() >= 34 and self._values[place] >= self._most / 200:
            value = float(self._values[place])
            text = f"{value:.2f}" if 0.5 <= self._most <= 1 else _number(value, 2)
            if width_of(text, 11) < box.width() - 4:
                ink = theme.on_accent if level > 150 else theme.text
                write(painter, box.center().x(), box.center().y(), text, 11, ink, anchor=0.5)

    def _paint_image(
        self, painter: QPainter, frame: Frame, rows: range, columns: range, theme: Colours
    ) -> None:
        indexed = QImage.Format.Format_Indexed8
        whole = QImage(self._levels.data, self.columns, self.rows, self.columns, indexed)
        image = whole.copy(QRect(columns.start, rows.start, len(columns), len(rows)))
        image.setColorTable([_shade(level, theme).rgb() for level in range(256)])
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            # Readers of PDF and SVG blur an image when they enlarge it.
            image = image.scaled(image.size() * max(1, 2000 // max(len(rows), len(columns))))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, frame.cell < 1)
        area = frame.box(rows[0], columns[0]).united(frame.box(rows[-1], columns[-1]))
        painter.drawImage(area, image.convertToFormat(QImage.Format.Format_RGB32))


def _number(value: float, digits: int) -> str:
    return f"{value:,.0f}" if value >= 10 ** (digits - 1) else f"{value:.{digits}g}"


class HeatMapView(GridView):
    cell_activated = Signal(int, int)  # row, column

    def __init__(self, name: str = "Heat map") -> None:
        super().__init__(name, HeatMapFigure())

    def set_values(
        self,
        values: ArrayLike,
        row_labels: Sequence[str],
        column_labels: Sequence[str],
        value_name: str = "",
    ) -> None:
        self._show(HeatMapFigure(values, row_labels, column_labels, value_name), (0, 0))

    def set_current_cell(self, row: int, column: int) -> None:
        self._move_cursor(row, column)

    def _activate(self, place: Place) -> None:
        if HEADING not in place:
            self.cell_activated.emit(*place)
