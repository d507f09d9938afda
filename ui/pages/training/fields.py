"""Fields that all speak alike: `show_value` is silent, and `chosen` tells what the user picked."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox

from wordweft.core.cluster.settings import MOST_CLASSES, USUAL_CLASSES
from wordweft.ui.widgets.choice import Choice


class _Steady:
    """Scrolling the page past a field must not change it."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Number(_Steady, QSpinBox):
    chosen = Signal(object)

    def __init__(self, least: int, most: int, suffix: str = "") -> None:
        super().__init__()
        self.setRange(least, most)
        self.setSuffix(suffix)
        self.valueChanged.connect(self._tell)

    def show_value(self, value: Any) -> None:
        if value != self.value():  # or it would disturb the typing
            with QSignalBlocker(self):
                self.setValue(value)

    def _tell(self, value: int) -> None:
        self.chosen.emit(value)


class _OptionalNumber(Number):
    """Its 0 stands for None."""

    def show_value(self, value: int | None) -> None:
        super().show_value(value or 0)

    def _tell(self, value: int) -> None:
        self.chosen.emit(value or None)


class ClassCount(_OptionalNumber):
    """None leaves the number to the size of the vocabulary."""

    def __init__(self) -> None:
        super().__init__(0, MOST_CLASSES)
        self.setSpecialValueText("Automatic")
        self.setSingleStep(10)

    def stepBy(self, steps: int) -> None:
        if self.value():
            super().stepBy(steps)
        else:
            self.setValue(USUAL_CLASSES)


class Budget(_OptionalNumber):
    """None is no limit."""

    def __init__(self) -> None:
        super().__init__(0, 100_000_000, " pairs")
        self.setSpecialValueText("All pairs")
        self.setSingleStep(1000)


class Decimal(_Steady, QDoubleSpinBox):
    chosen = Signal(object)

    def __init__(self, least: float, most: float, step: float) -> None:
        super().__init__()
        self.setRange(least, most)
        self.setSingleStep(step)
        self.valueChanged.connect(self._tell)

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def _tell(self, value: float) -> None:
        self.chosen.emit(value)


class Tick(QCheckBox):
    chosen = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.toggled.connect(self._tell)

    def show_value(self, ticked: bool) -> None:
        with QSignalBlocker(self):
            self.setChecked(ticked)

    def _tell(self, ticked: bool) -> None:
        self.chosen.emit(ticked)


Field = Choice | Number | Decimal | Tick
