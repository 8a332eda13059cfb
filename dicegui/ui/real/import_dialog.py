"""Shows how a log or tally was read, before anything is stored."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Signal
from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QTextEdit, QWidget

from dicegui.errors import InputError
from dicegui.logs.lines import read_text
from dicegui.logs.reader import RollLog, read_counts, read_log
from dicegui.logs.shape import ChoiceNeededError
from dicegui.reports.series import Series
from dicegui.reports.tally import tally_table
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.ui.theme import colors
from dicegui.ui.widgets.controls import button, choice, label, labelled, named, restyle
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.layouts import row
from dicegui.ui.worker import Worker

#: A longer text would be slow to lay out, so only its start is shown.
_EDITABLE = 20_000


def dropped(data: QMimeData) -> Path | str:
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
    return Path(files[0]) if files else data.text()


class _Editor(QPlainTextEdit):
    received = Signal(object)

    def insertFromMimeData(self, source: QMimeData) -> None:
        content = dropped(source)
        if isinstance(content, Path) or len(content) > _EDITABLE:
            self.received.emit(content)
        else:
            self.insertPlainText(content)

    def mark(self, lines: Iterable[int]) -> None:
        marks = []
        for line in lines:
            block = self.document().findBlockByNumber(line - 1)
            if block.isValid():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(block)
                mark.format.setBackground(colors().of("notice"))
                mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                marks.append(mark)
        self.setExtraSelections(marks)


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, name: str, sides: int, on_done: Callable[[Tally], None], tally: bool
    ) -> None:
        super().__init__(parent, "Add a tally" if tally else "Import rolls")
        self._sides, self._on_done = sides, on_done
        self._read = read_counts if tally else read_log
        self._worker = Worker(self)
        self._text = ""
        self.log: RollLog | None = None
        prompt = (
            f"Type or paste the count of each face, from 1 to {sides}."
            if tally
            else "Paste or type the rolls, or open a text or CSV file."
        )
        self.editor = named(_Editor(tabChangesFocus=True), prompt)
        self.editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.editor.setPlaceholderText("23 12 18 …" if tally else "4 1 2 2 …")
        self.preview = DataTable("Preview")
        self.reading = label(wrap=True)
        self.columns = choice("Read as", ())
        self.columns.setPlaceholderText("Choose…")
        self.columns.setMinimumContentsLength(9)
        self._chooser = labelled("Use", self.columns)
        self.problems = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Lines that cannot be used"
        )
        self.body.addWidget(label(f"Add to {name}", "heading", wrap=True))
        self.body.addLayout(
            row((label(prompt, wrap=True), 1), button("Open a file…", self._open_file))
        )
        self.body.addLayout(row((self.editor, 1), (self.preview, 1)), 3)
        self.body.addLayout(row((self.reading, 1), self._chooser))
        self.body.addWidget(self.problems, 1)
        self.add_button = self.add_buttons("Add", self._finish)
        self.editor.textChanged.connect(lambda: self._take(self.editor.toPlainText()))
        self.editor.received.connect(self.load)
        self.columns.activated.connect(lambda: self._preview(self.columns.currentText()))
        self.finished.connect(self._worker.close)
        self._take("")
        self.open_sized(100, 34)
        self.editor.setFocus()

    def load(self, source: Path | str) -> None:
        if isinstance(source, Path):
            self._show(None, f"Reading {source.name}…")
            self._worker.compute(partial(read_text, source), self.load, self._on_refusal)
            return
        long = len(source) > _EDITABLE
        with QSignalBlocker(self.editor):
            self.editor.setPlainText(source[: _EDITABLE // 10] + "\n…" if long else source)
        self.editor.setReadOnly(long)
        self._take(source)

    def _open_file(self) -> None:
        kinds = "Text and CSV (*.txt *.csv *.tsv *.log);;All files (*)"
        path, _ = QFileDialog.getOpenFileName(self, "Open a roll log", "", kinds)
        if path:
            self.load(Path(path))

    def _take(self, text: str) -> None:
        self._text = text
        self._offer(())
        self._preview(None)

    def _preview(self, chosen: str | None) -> None:
        self._worker.cancel()
        self._show(
            None,
            "Reading…" if self._text else "Nothing is stored until you press Add (Ctrl+Enter).",
        )
        if self._text:
            self._worker.compute(
                partial(self._read, self._text, self._sides, chosen), self._on_log, self._on_refusal
            )

    def _offer(self, choices: tuple[str, ...]) -> None:
        self.columns.clear()
        self.columns.addItems(choices)
        self.columns.setCurrentIndex(-1)
        self._chooser.setVisible(bool(choices))

    def _on_refusal(self, error: InputError) -> None:
        if isinstance(error, ChoiceNeededError):
            self._offer(tuple(error.choices))
        self._show(None, str(error), "strong" if isinstance(error, ChoiceNeededError) else "error")

    def _on_log(self, log: RollLog) -> None:
        if not self.columns.count() and len(log.choices) > 1:
            self._offer(log.choices)
        self._show(log, log.description)

    def _show(self, log: RollLog | None, words: str, role: str = "") -> None:
        self.log = log
        fair = Distribution.fair_die(self._sides)
        table = (
            tally_table(
                "Preview", fair, [Series("Rolled", log.tally)], outcome="Face", expected=False
            )
            if log
            else None
        )
        self.preview.show_table(table, "A preview appears here.")
        text, skipped = "Add", log.problem_count if log else 0
        if log and log.tally:
            text += f" {counted(log.tally.total, 'roll')}" + ", skip the rest" * bool(skipped)
        if log and skipped:
            words, role = (
                f"{words} {counted(skipped, 'line has', 'lines have')} a problem:",
                "error",
            )
            self.problems.setPlainText(
                "\n".join(log.problems) + "\n…" * (skipped > len(log.problems))
            )
        self.editor.mark(log.faults if log else ())
        self.reading.setText(words)
        restyle(self.reading, "role", role)
        self.problems.setVisible(bool(skipped))
        self.add_button.setText(text)
        self.add_button.setShortcut("Ctrl+Return")  # setting the text clears it
        self.add_button.setEnabled(bool(log and log.tally))

    def _finish(self) -> None:
        if self.log:
            self.accept()
            self._on_done(self.log.tally)
