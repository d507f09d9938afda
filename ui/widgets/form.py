"""Settings, each with a sentence of help."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLabel, QToolButton, QVBoxLayout, QWidget

from wordweft.ui.icons import icon
from wordweft.ui.widgets.labels import body, muted, tooltip


def add_labelled(row: QBoxLayout, name: str, field: QWidget, help_text: str) -> None:
    """A name and its field in a row of filters, where the help must be a tooltip."""
    label = body(name, wrap=False)
    label.setBuddy(field)
    field.setAccessibleName(name)
    field.setAccessibleDescription(help_text)
    field.setToolTip(tooltip(help_text))
    row.addSpacing(6 if row.count() else 0)
    row.addWidget(label)
    row.addWidget(field)


class Form(QWidget):
    """Rows of a name and a field, with the help underneath."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[QWidget, tuple[QLabel, QWidget, QLabel]] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)

    def add_row(self, name: str, field: QWidget, help_text: str) -> None:
        label, explanation = body(name, wrap=False), muted(help_text)
        label.setBuddy(field)
        explanation.setContentsMargins(0, 0, 0, 9)
        if not help_text:
            explanation.setFixedHeight(4)
        field.setAccessibleName(name.replace("&", "") or field.accessibleName())
        field.setAccessibleDescription(help_text)
        field.setMinimumWidth(max(field.minimumWidth(), 160))
        row = 2 * len(self._rows)
        self._grid.addWidget(label, row, 0)
        self._grid.addWidget(field, row, 1, Qt.AlignmentFlag.AlignLeft)
        self._grid.addWidget(explanation, row + 1, 1)
        self._rows[field] = label, field, explanation

    def widen_names(self, width: int) -> None:
        """To line up with another form."""
        self._grid.setColumnMinimumWidth(0, width)

    def set_help(self, field: QWidget, help_text: str) -> None:
        explanation = self._rows[field][-1]
        explanation.setText(help_text)
        explanation.setMinimumHeight(0)  # a row that began with no help has only a gap for it
        explanation.setMaximumHeight(self.maximumHeight())
        field.setAccessibleDescription(help_text)

    def set_row_visible(self, field: QWidget, visible: bool) -> None:
        for part in self._rows[field]:
            part.setVisible(visible)


class Advanced(QWidget):
    """A form that stays folded away until it is asked for."""

    def __init__(self, title: str = "Advanced") -> None:
        super().__init__()
        self.form = Form()
        self.form.setContentsMargins(6, 0, 0, 0)
        self.toggle = QToolButton()
        self.toggle.setObjectName("disclosure")
        self.toggle.setText(title)
        self.toggle.setCheckable(True)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.toggled.connect(self._unfold)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.toggle)
        column.addWidget(self.form)
        self._unfold(False)

    def add_row(self, name: str, field: QWidget, help_text: str) -> None:
        self.form.add_row(name, field, help_text)

    def _unfold(self, unfolded: bool) -> None:
        self.toggle.setIcon(icon("down" if unfolded else "next", "muted"))
        self.form.setVisible(unfolded)
