"""The few things that can be chosen about an export."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox

from wordweft.app.exports.export import ExportOptions
from wordweft.app.exports.registry import ExportFormat
from wordweft.core.formats.tables.registry import TABLE_FORMATS
from wordweft.ui.widgets.form import Form


class ExportChoices(Form):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.file_type = QComboBox()
        self.file_type.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.confidences = QCheckBox("Write them")
        self.min_count = QSpinBox(minimum=1, maximum=1_000_000)
        self.min_confidence = QDoubleSpinBox(maximum=1, singleStep=0.05)
        self.add_row("File type", self.file_type, "Every word stays text in a spreadsheet.")
        self.add_row("Confidences", self.confidences, "As 0-1:0.97. Not every tool reads these.")
        self.add_row("Least count", self.min_count, "Leave out what occurs less often.")
        self.add_row("Least confidence", self.min_confidence, "Leave out what is less certain.")
        self.file_type.activated.connect(self.changed)
        self.confidences.toggled.connect(self.changed)
        for box in self.min_count, self.min_confidence:
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self.changed)

    def show_for(self, kind: ExportFormat) -> None:
        with QSignalBlocker(self):
            self.file_type.clear()
            for suffix in kind.suffixes:
                table = TABLE_FORMATS.get(suffix)
                self.file_type.addItem(f"{table.title} ({suffix})" if table else suffix, suffix)
        self.set_row_visible(self.file_type, len(kind.suffixes) > 1)
        self.set_row_visible(self.confidences, "confidences" in kind.options)
        self.set_row_visible(self.min_count, "min_count" in kind.options)
        self.set_row_visible(self.min_confidence, "min_confidence" in kind.options)

    def suffix(self) -> str:
        return self.file_type.currentData() or ""

    def options(self) -> ExportOptions:
        least = self.min_count.value(), self.min_confidence.value()
        return ExportOptions(self.confidences.isChecked(), *least)
