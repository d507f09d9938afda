"""Settings, each with a sentence of help."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLabel, QToolButton, QWidget

from wordweft.ui.icons import icon
from wordweft.ui.widgets.labels import body, muted, tooltip
from wordweft.ui.widgets.layouts import stacked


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
    """Rows of a name and a field, with the help underneath, or `beside` where height is short."""

    def __init__(self, beside: bool = False) -> None:
        super().__init__()
        self._beside = beside
        self._rows: dict[QWidget, tuple[QLabel, QWidget, QLabel]] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(6 if beside else 3)
        self._grid.setColumnStretch(1 + beside, 1)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)

    @property
    def fields(self) -> list[QWidget]:
        return list(self._rows)

    def add_row(self, name: str, field: QWidget, help_text: str) -> None:
        label, explanation = body(name, wrap=False), muted(wrap=not self._beside)
        label.setBuddy(field)
        field.setAccessibleName(name.replace("&", "") or field.accessibleName())
        field.setMinimumWidth(max(field.minimumWidth(), 160))
        row = 2 * len(self._rows)
        self._grid.addWidget(label, row, 0)
        if self._beside:
            self._grid.addWidget(field, row, 1)
            self._grid.addWidget(explanation, row, 2)
        else:
            self._grid.addWidget(field, row, 1, Qt.AlignmentFlag.AlignLeft)
            self._grid.addWidget(explanation, row + 1, 1)
        self._rows[field] = label, field, explanation
        self.set_help(field, help_text)

    def widen_names(self, width: int) -> None:
        """To line up with another form."""
        self._grid.setColumnMinimumWidth(0, width)

    def set_help(self, field: QWidget, help_text: str) -> None:
        explanation = self._rows[field][-1]
        explanation.setText(help_text)
        explanation.setMaximumHeight(self.maximumHeight() if help_text else 4)  # or only a gap
        explanation.setContentsMargins(0, 0, 0, 9 * bool(help_text and not self._beside))
        field.setAccessibleDescription(help_text)

    def set_row_visible(self, field: QWidget, visible: bool) -> None:
        for part in self._rows[field]:
            part.setVisible(visible)


class Advanced(QWidget):
    """A form that stays folded away until it is asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.form = Form()
        self.toggle = QToolButton()
        self.toggle.setObjectName("disclosure")
        self.toggle.setText("Advanced")
        self.toggle.setCheckable(True)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.toggled.connect(self._unfold)

        self.setLayout(stacked(self.toggle, self.form))
        self._unfold(False)

    def _unfold(self, unfolded: bool) -> None:
        self.toggle.setIcon(icon("down" if unfolded else "next", "muted"))
        self.form.setVisible(unfolded)
