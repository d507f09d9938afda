"""A form whose fields are those of one frozen settings value."""

from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import Signal

from wordweft.ui.pages.training.fields import Field
from wordweft.ui.widgets.form import Form

F = TypeVar("F", bound=Field)


class SettingsForm(Form):
    """It keeps no state of its own: the page answers `edited` with `show_settings`."""

    edited = Signal(object)  # the new settings

    def __init__(self) -> None:
        super().__init__()
        self.settings: Any = None
        self._names: dict[Field, str] = {}

    def add_setting(self, name: str, title: str, field: F, help_text: str) -> F:
        self.add_row(title, field, help_text)
        self._names[field] = name
        field.chosen.connect(self._take)
        return field

    def show_settings(self, settings: Any) -> None:
        self.settings = settings
        for field, name in self._names.items():
            field.show_value(getattr(settings, name))

    def change(self, **changes: Any) -> None:
        self.edited.emit(replace(self.settings, **changes))

    def _take(self, value: Any) -> None:
        name = next(name for field, name in self._names.items() if field is self.sender())
        self.change(**{name: value})
