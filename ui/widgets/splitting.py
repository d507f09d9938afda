"""Two parts of a page, with a bar between them that can be dragged."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget


def one_above_another(upper: QWidget, lower: QWidget, upper_percent: int) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
    splitter.addWidget(upper)
    splitter.addWidget(lower)
    splitter.setSizes([100 * upper_percent, 100 * (100 - upper_percent)])
    return splitter
