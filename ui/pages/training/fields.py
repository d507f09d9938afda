"""Fields that all speak alike: `show_value` is silent, and `chosen` tells what the user picked."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox

from wordweft.core.cluster.settings import MOST_CLASSES, USUAL_CLASSES
from wordweft.ui.widgets.choice import Choice


class _Spinning:
    """What whole and decimal numbers share."""

    def show_value(self: Any, value: Any) -> None:
        if value != self.value():  # or it would disturb the typing
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page past a field must not change it."""
        event.ignore()


class Number(_Spinning, QSpinBox):
    chosen = Signal(object)

    def __init__(self, least: int, most: int, suffix: str = "") -> None:
        super().__init__(minimum=least, maximum=most, suffix=suffix)
        self.valueChanged.connect(self._tell)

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


class Decimal(_Spinning, QDoubleSpinBox):
    chosen = Signal(object)

    def __init__(self, least: float, most: float, step: float) -> None:
        super().__init__(minimum=least, maximum=most, singleStep=step)
        self.valueChanged.connect(self.chosen.emit)


class Tick(QCheckBox):
    chosen = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.toggled.connect(self.chosen.emit)

    def show_value(self, ticked: bool) -> None:
        with QSignalBlocker(self):
            self.setChecked(ticked)


Field = Choice | Number | Decimal | Tick
