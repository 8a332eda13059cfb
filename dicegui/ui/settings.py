"""The choices that the window remembers. A missing or garbled one falls back to its default."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from dicegui.ui.widgets.controls import Segments


class Settings:
    """Texts by key, held in memory and written to settings.ini on closing."""

    def __init__(self, folder: Path) -> None:
        self._file = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        self._changed: dict[str, str] = {}
        self._at_save: dict[str, Callable[[], str]] = {}

    def get(self, key: str, default: str = "") -> str:
        """The text under this key, or the default if there is none."""
        value = self._changed.get(key, self._file.value(key, default))
        return value if isinstance(value, str) else default

    def put(self, key: str, value: object) -> None:
        """Remembers the value, as text."""
        self._changed[key] = str(value)

    def put_at_save(self, key: str, value: Callable[[], str]) -> None:
        """Asks for the value only on saving, for one that changes with every roll."""
        self._at_save[key] = value

    def save(self) -> None:
        """Writes every change to the file.

        Writing waits until here, because QSettings would do it on the window's thread.
        """
        self._changed |= {key: value() for key, value in self._at_save.items()}
        for key, value in self._changed.items():
            self._file.setValue(key, value)
        self._file.sync()

    def remember(
        self, key: str, widget: QLineEdit | QComboBox | QAbstractButton | QAction | Segments
    ) -> None:
        """Gives the widget the value that it last had, and follows its changes."""

        def put(value: object) -> None:
            self.put(key, value)

        if isinstance(widget, QLineEdit):
            widget.setText(self.get(key, widget.text()))
            widget.textChanged.connect(put)
        elif isinstance(widget, QComboBox):
            widget.setCurrentText(self.get(key, widget.currentText()))
            widget.currentTextChanged.connect(put)
        elif isinstance(widget, Segments):
            widget.select(self.get(key, widget.current))
            widget.changed.connect(put)
        else:
            widget.setChecked(self.get(key, str(widget.isChecked())) == "True")
            widget.toggled.connect(put)
