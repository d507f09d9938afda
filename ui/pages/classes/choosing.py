"""Lists of clusterings and of classes, to choose from."""

from PySide6.QtWidgets import QComboBox

from wordweft.app.runs import Grouping


def narrow_combo(name: str) -> QComboBox:
    """One whose long entries do not widen the window."""
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(6)
    combo.setMaxVisibleItems(20)
    return combo


def described(number: int, grouping: Grouping) -> str:
    held_out = grouping.clustering.perplexity.held_out
    return f"{number}. {grouping.title}" + (f" · perplexity {held_out:.1f}" if held_out else "")
