"""Ways to put widgets together."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | None  # None is a gap that takes the spare room
Margins = tuple[int, int, int, int]  # left, top, right, bottom
Box = TypeVar("Box", bound=QBoxLayout)
NONE: Margins = 0, 0, 0, 0


def across(*parts: Part, grow: Part = None, gap: int = -1, margins: Margins = NONE) -> QHBoxLayout:
    """From left to right. `grow` takes the spare room. Unless given, the gap is the parent's."""
    return _fill(QHBoxLayout(), parts, grow, gap, margins)


def stacked(
    *parts: Part, grow: Part = None, gap: int = -1, margins: Margins = NONE, top: int = 0
) -> QVBoxLayout:
    """The same from top to bottom. `top` is short for a margin above alone."""
    return _fill(QVBoxLayout(), parts, grow, gap, (0, top, 0, 0) if top else margins)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def side_by_side(left: QWidget, right: QWidget, left_percent: int) -> QSplitter:
    """With a bar between them that can be dragged."""
    splitter = QSplitter(childrenCollapsible=False)
    splitter.addWidget(left)
    splitter.addWidget(right)
    splitter.setSizes([100 * left_percent, 100 * (100 - left_percent)])
    return splitter


def one_above_another(upper: QWidget, lower: QWidget, upper_percent: int) -> QSplitter:
    splitter = side_by_side(upper, lower, upper_percent)
    splitter.setOrientation(Qt.Orientation.Vertical)
    splitter.setSizes([100 * upper_percent, 100 * (100 - upper_percent)])
    return splitter


def tabbed(name: str, tabs: Mapping[str, QWidget]) -> QTabWidget:
    """`name` is what a screen reader calls the row of tabs."""
    made = QTabWidget()
    made.tabBar().setAccessibleName(name)
    for title, tab in tabs.items():
        made.addTab(tab, title)
    return made


def scrolling(panel: QWidget) -> QScrollArea:
    """In a small window the panel scrolls, so that nothing is squeezed."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel)
    return area


def sidebar(form: QWidget) -> QScrollArea:
    """A column of settings beside what they change."""
    area = scrolling(form)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFixedWidth(area.fontMetrics().averageCharWidth() * 44)
    return area


def _fill(layout: Box, parts: tuple[Part, ...], grow: Part, gap: int, margins: Margins) -> Box:
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
