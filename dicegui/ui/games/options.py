"""The few rules that a ready-made game lets one change."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from dicegui.errors import InputError
from dicegui.settings import Option, Setting
from dicegui.ui.widgets.controls import choice, label
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import row


class OptionBox(QWidget):
    """One rule: a list where it has choices, and else a field."""

    def __init__(
        self, option: Option[Any], change: Callable[[Setting[Any], Any], None], message: Message
    ) -> None:
        super().__init__()
        self.option, self._change, self._shown = option, change, ""
        self.control: QComboBox | Field[Any]
        if option.choices:
            self.control = choice(option.label, map(option.text, option.choices))
            self.control.activated.connect(lambda index: change(option, option.choices[index]))
        else:
            self.control = Field(option.label, option.parse, message, digits=7)
            self.control.editingFinished.connect(self.take)
        self.setLayout(row(label(option.label, "muted"), self.control, gap=6))

    def take(self) -> bool:
        """Hands on what was typed. False if it cannot be read, which is shown."""
        with suppress(InputError):
            if isinstance(self.control, Field):
                self._change(self.option, self.control.value())
            return True
        return False

    def show_value(self, value: object) -> None:
        """Leaves half-typed text alone, unless the value has changed."""
        if (text := self.option.text(value)) != self._shown:
            self._shown = text
            if isinstance(self.control, Field):
                self.control.setText(text)
            else:
                self.control.setCurrentText(text)
