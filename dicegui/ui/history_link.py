"""Brings news from the autosave thread to the window's thread."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from dicegui.store.autosave import Autosave


class HistoryLink(QObject):
    """Owns the window's History and the thread that saves it."""

    #: Records have been read from the file, or the state of saving has changed.
    changed = Signal()
    _news = Signal()

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._news.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        self.autosave = Autosave(folder, self._news.emit)
        self.history = self.autosave.history
