"""Keeps the settings in settings.ini, and ties widgets to them."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit

from dicegui.features.changes import Changes, Listener
from dicegui.features.model import Model
from dicegui.settings import Setting, Settings
from dicegui.ui.widgets.controls import action


class SettingsFile(Settings):
    """Settings that are read at the start, and written on closing."""

    def __init__(self, folder: Path) -> None:
        self._file = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
        stored = {key: self._file.value(key) for key in self._file.allKeys()}
        super().__init__({key: text for key, text in stored.items() if isinstance(text, str)})

    def save(self) -> None:
        """Writing waits until here, because QSettings would do it on the window's thread."""
        for key, value in self.changes().items():
            self._file.setValue(key, value)
        self._file.sync()


def remember(settings: Settings, key: str, widget: QLineEdit | QComboBox) -> None:
    """For text that no model holds, since it may be half typed: it comes back at the next start."""
    if isinstance(widget, QLineEdit):
        widget.setText(settings.get(key, widget.text()))
        widget.textChanged.connect(lambda text: settings.put(key, text))
    else:
        widget.setCurrentText(settings.get(key, widget.currentText()))
        widget.currentTextChanged.connect(lambda text: settings.put(key, text))


def follow(changes: Changes, widget: QObject, redraw: Listener) -> None:
    """Calls `redraw` after each change, for as long as the widget lives."""
    changes.listen(redraw)
    widget.destroyed.connect(lambda: changes.forget(redraw))


def tick_box(parent: QObject, model: Model, setting: Setting[bool]) -> QAction:
    """A menu item that shows a yes-or-no setting of the model, and changes it."""
    value = model.settings.value
    made = action(
        parent,
        setting.label,
        lambda: model.change(setting, not value(setting)),
        checked=value(setting),
    )
    follow(model.changes, made, lambda: made.setChecked(value(setting)))
    return made
