"""The window's link to the history file."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QUndoCommand

from dicegui.store.keeper import Keeper
from dicegui.store.records import Edit, Key


class Archive(QObject):
    #: Records, or the state of saving, have changed by any means but a plain `keeper.edit`.
    changed = Signal()
    _news = Signal()

    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._news.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        self.keeper = Keeper(folder, self._news.emit)


class Step(QUndoCommand):
    """An edit that can be undone."""

    def __init__(self, text: str, archive: Archive, key: Key, do: Edit, undo: Edit) -> None:
        super().__init__(text)
        self.key = key
        self._archive, self._do, self._undo = archive, do, undo

    def redo(self) -> None:
        self._apply(self._do)

    def undo(self) -> None:
        self._apply(self._undo)

    def _apply(self, edit: Edit) -> None:
        self._archive.keeper.edit(self.key, edit)
        self._archive.changed.emit()
