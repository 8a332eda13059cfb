"""Copies and saves tables and charts, off the window's thread, and says how it went."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QObject, QSaveFile, QStandardPaths, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QWidget

from dicegui.errors import InputError
from dicegui.reports.table import Table, as_clipboard_text, as_csv
from dicegui.ui.widgets.notices import Toast
from dicegui.ui.worker import Worker


class Exporter(QObject):
    def __init__(self, window: QMainWindow, on_failure: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._on_failure = window, on_failure
        self._workers: list[Worker] = []
        self.toast = Toast(window)
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        self._folder = Path(QStandardPaths.writableLocation(documents))

    @staticmethod
    def of(widget: QWidget) -> "Exporter":
        while parent := widget.parentWidget():
            widget = parent
        exporter = widget.findChild(Exporter)
        assert exporter is not None
        return exporter

    def copy_text(self, text: str, what: str) -> None:
        QApplication.clipboard().setText(text)
        self.toast.say(f"{what} copied")

    def copy_table(self, table: Table, rows: Sequence[int] | None = None) -> None:
        what = "Rows" if rows else "Table"
        self._worker().compute(
            lambda: as_clipboard_text(table, rows), lambda t: self.copy_text(t, what)
        )

    def copy_image(self, image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        self.toast.say("Chart copied")

    def save_table(self, title: str, make: Callable[[], Table]) -> None:
        if path := self._ask_path(title, "CSV"):
            self._save(path, lambda: as_csv(make()), f"Saved {path.name}")

    def save_image(self, title: str, image: QImage) -> None:
        if path := self._ask_path(title, "PNG"):
            self._save(path, lambda: _png(image), f"Saved {path.name}")

    def save_images(self, images: Mapping[str, Callable[[], QImage]]) -> None:
        """Into one folder, under names that are free."""
        if not images:
            self.toast.say("There are no charts to save yet")
        elif folder := QFileDialog.getExistingDirectory(
            self._window, "Save charts in", str(self._folder)
        ):
            self._folder = Path(folder)
            self._save_each(iter(images.items()), self._folder)

    def _save_each(self, images: Iterator[tuple[str, Callable[[], QImage]]], folder: Path) -> None:
        """Draws one chart between events, to keep the window alive."""
        if entry := next(images, None):
            title, image = entry[0], entry[1]()
            paths = (folder / f"{_file_name(title)}{f' {n}' * (n > 1)}.png" for n in count(1))
            path = next(path for path in paths if not path.exists())
            self._save(path, lambda: _png(image), f"Saved the charts in {folder.name}")
            QTimer.singleShot(15, self, lambda: self._save_each(images, folder))

    def finish(self) -> None:
        for worker in self._workers:
            worker.finish()

    def _worker(self) -> Worker:
        """An idle one, so that a second export never cancels the first."""
        if all(worker.running for worker in self._workers):
            self._workers.append(Worker(self))
        return next(worker for worker in self._workers if not worker.running)

    def _ask_path(self, title: str, kind: str) -> Path | None:
        suffix = f".{kind.lower()}"
        start = str(self._folder / (_file_name(title) + suffix))
        chosen, _ = QFileDialog.getSaveFileName(
            self._window, f"Save as {kind}", start, f"{kind} (*{suffix})"
        )
        if not chosen:
            return None
        path = Path(chosen)
        self._folder = path.parent
        # The dialog confirmed only the name as typed, so never add a suffix over another file.
        full = path.with_name(path.name + suffix)
        return path if path.suffix.lower() == suffix or full.exists() else full

    def _save(self, path: Path, content: Callable[[], bytes], done: str) -> None:
        self._worker().compute(
            lambda: _write(path, content()),
            lambda _: self.toast.say(done),
            lambda error: self._on_failure(str(error)),
        )


def _file_name(title: str) -> str:
    return re.sub(r"[^\w +!(),'-]+", "_", title)[:80].strip()


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _write(path: Path, data: bytes) -> None:
    # QSaveFile replaces an old file only once the new one is whole.
    file = QSaveFile(str(path))
    if not (
        file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(data) >= 0 and file.commit()
    ):
        raise InputError(f"{path} could not be saved: {file.errorString()}.")
