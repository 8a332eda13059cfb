"""Copies and saves tables, charts and reports, off the window's thread, and says how it went."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import (
    QBuffer,
    QIODevice,
    QLocale,
    QMimeData,
    QObject,
    QSaveFile,
    QStandardPaths,
)
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QWidget

from dicegui.errors import InputError
from dicegui.reports.figure import Figure
from dicegui.reports.html import as_html
from dicegui.reports.table import Table, as_clipboard_text, as_csv, stamped
from dicegui.ui.export.report import Report, report_bytes
from dicegui.ui.widgets.dialog import confirm
from dicegui.ui.widgets.notices import Toast
from dicegui.ui.widgets.turns import Turns
from dicegui.ui.worker import Worker

#: A longer table is copied as plain text only.
_MOST_HTML_ROWS = 2_000
_KINDS = {".csv": "CSV", ".png": "PNG", ".odt": "Text document", ".pdf": "PDF"}
Draw = Callable[[Figure], QImage]


class Exporter(QObject):
    """Every tab's way to the clipboard and to files. A window has one."""

    def __init__(self, window: QMainWindow, on_failure: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._on_failure = window, on_failure
        self._workers: list[Worker] = []
        self.toast = Toast(window)
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        self._folder = Path(QStandardPaths.writableLocation(documents))

    @staticmethod
    def of(widget: QWidget) -> Exporter:
        """The exporter of the window that the widget, or its dialog, belongs to."""
        while parent := widget.parentWidget():
            widget = parent
        exporter = widget.findChild(Exporter)
        assert exporter is not None
        return exporter

    def copy_text(self, text: str, what: str) -> None:
        """Puts the text on the clipboard, and says that `what` was copied."""
        QApplication.clipboard().setText(text)
        self.toast.say(f"{what} copied")

    def copy_table(self, table: Table, rows: Sequence[int] | None = None) -> None:
        """Copies these rows, or else all, for both spreadsheets and word processors."""
        what, comma = "Rows" if rows else "Table", _uses_decimal_comma()
        chosen = rows or range(table.rows)

        def both_forms() -> tuple[str, str]:
            html = as_html(table, chosen, comma) if len(chosen) <= _MOST_HTML_ROWS else ""
            return as_clipboard_text(_dated(table), chosen, comma), html

        def copy(forms: tuple[str, str]) -> None:
            data = QMimeData()
            data.setText(forms[0])
            if forms[1]:
                data.setHtml(f'<meta charset="utf-8">{forms[1]}')
            QApplication.clipboard().setMimeData(data)
            self.toast.say(f"{what} copied")

        self._worker().compute(both_forms, copy)

    def copy_image(self, image: QImage) -> None:
        """Puts the picture of a chart on the clipboard."""
        QApplication.clipboard().setImage(image)
        self.toast.say("Chart copied")

    def save_table(self, title: str, make: Callable[[], Table]) -> None:
        """Asks for a file, and only then makes the table and writes it as CSV."""
        comma = _uses_decimal_comma()
        self._ask_path(
            title, [".csv"], lambda path: self._save(path, lambda: as_csv(_dated(make()), comma))
        )

    def save_image(self, title: str, image: QImage) -> None:
        """Asks for a file, and writes the picture as a PNG."""
        self._ask_path(title, [".png"], lambda path: self._save(path, partial(_png, image)))

    def save_images(self, figures: Sequence[Figure], draw: Draw) -> None:
        """Asks for a folder, and saves each figure there under a name that is free."""

        def save(figure: Figure, folder: Path) -> None:
            name = _file_name(figure.file_name)
            paths = (folder / (f"{name} {n}.png" if n > 1 else f"{name}.png") for n in count(1))
            path = next(path for path in paths if not path.exists())
            self._save(path, partial(_png, draw(figure)), f"Saved the charts in {folder.name}")

        if not figures:
            self.toast.say("There are no charts to save yet")
        elif folder := QFileDialog.getExistingDirectory(
            self._window, "Save charts in", str(self._folder)
        ):
            self._folder = Path(folder)
            self._queue(*(partial(save, figure, self._folder) for figure in figures))

    def save_report(self, report: Report, draw: Draw) -> None:
        """Asks for a file, and writes the report as ODT or PDF."""
        images: list[QImage] = []

        def add_image(figure: Figure) -> None:
            images.append(draw(figure))

        def save(path: Path) -> None:
            write = partial(report_bytes, report, images, path.suffix.lower() == ".pdf")
            self._queue(
                *(partial(add_image, each) for each in report.figures),
                partial(self._save, path, write),
            )

        self._ask_path(report.title, [".odt", ".pdf"], save)

    def finish(self) -> None:
        """Blocks until every export is done, so that quitting drops none."""
        Turns.of(self._window).finish()
        for worker in self._workers:
            worker.finish()

    def _queue(self, *steps: Callable[[], object]) -> None:
        for step in steps:
            Turns.ask(self._window, step)

    def _worker(self) -> Worker:
        """An idle one, so that a second export never cancels the first."""
        if all(worker.running for worker in self._workers):
            self._workers.append(Worker(self))
        return next(worker for worker in self._workers if not worker.running)

    def _ask_path(self, title: str, suffixes: list[str], then: Callable[[Path], None]) -> None:
        filters: Mapping[str, str] = {
            f"{_KINDS[suffix]} (*{suffix})": suffix for suffix in suffixes
        }
        start = str(self._folder / (_file_name(title) + suffixes[0]))
        typed, kind = QFileDialog.getSaveFileName(
            self._window, "Save as", start, ";;".join(filters)
        )
        if not typed:
            return
        path, suffix = Path(typed), filters.get(kind, suffixes[0])
        if path.suffix.lower() not in suffixes:
            path = path.with_name(path.name + suffix)
        elif path.suffix == suffixes[0]:  # the suggested ending, which a chosen kind overrides
            path = path.with_suffix(suffix)
        self._folder = path.parent
        # The dialog confirmed only the name as typed.
        if path != Path(typed) and path.exists():
            text = "A file of that name is already there."
            confirm(self._window, f"Replace {path.name}?", text, "Replace", partial(then, path))
        else:
            then(path)

    def _save(self, path: Path, content: Callable[[], bytes], done: str = "") -> None:
        self._worker().compute(
            lambda: _write(path, content()),
            lambda _: self.toast.say(done or f"Saved {path.name}"),
            lambda error: self._on_failure(str(error)),
            at_once=False,
        )


def _uses_decimal_comma() -> bool:
    return QLocale().decimalPoint() == ","


def _dated(table: Table) -> Table:
    return stamped(table, "Exported", f"{table.title} · {date.today()}")


def _file_name(title: str) -> str:
    name = re.sub(r"[^\w +!(),'-]+", "_", title)[:110].strip()
    return f"{name} {date.today()}"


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
