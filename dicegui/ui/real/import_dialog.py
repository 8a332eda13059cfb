"""Shows a log's cells and how they are read, before anything is stored."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSignalBlocker, Signal
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QSpinBox, QWidget

from dicegui.errors import InputError
from dicegui.features.real.importing import ImportModel, Part
from dicegui.features.real.log_words import problem_lines, reading_text
from dicegui.logs.cells import HEAD_ROWS
from dicegui.logs.counting import Counted
from dicegui.logs.reading import END, Role
from dicegui.stats.formatting import counted
from dicegui.ui.real.destinations import Destinations
from dicegui.ui.real.known_rolls import KnownRolls
from dicegui.ui.real.role_grid import RoleGrid
from dicegui.ui.widgets.controls import Segments, button, checkbox, choice, label, labelled, named
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.field import Message
from dicegui.ui.widgets.layouts import flow, row
from dicegui.ui.worker import Worker

#: A longer text would be slow to lay out, so it goes straight to the grid.
_EDITABLE = 20_000
_FILES = "Logs (*.txt *.csv *.tsv *.log *.xlsx *.xls *.ods);;All files (*)"


def dropped(data: QMimeData) -> Path | str:
    """What was dropped or pasted: the first file if there is one, or else the text."""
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


class ImportDialog(Dialog):
    """Lets the user check and change how a log is read. Nothing is stored until Add."""

    def __init__(self, parent: QWidget, model: ImportModel) -> None:
        super().__init__(parent, "Import rolls")
        self.model, self._worker = model, Worker(self)
        self._source: Path | str = ""
        #: Why the user's last change was not made.
        self._refused = ""
        self.title = label(self.windowTitle(), "heading", wrap=True)
        prompt = "Paste or type the rolls here, or drop a file."
        self.editor = named(_Editor(tabChangesFocus=True, placeholderText=prompt), prompt)
        self.editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.sheet = choice("Sheet", ())
        self._sheet_box = labelled("Sheet", self.sheet)
        self.direction = Segments("Direction", ("Down", "Across"))
        self.start = named(QSpinBox(minimum=1, maximum=HEAD_ROWS), "First row of data")
        self.stop = named(QSpinBox(maximum=999_999), "Last row of data")
        self.stop.setSpecialValueText("the end")
        self.summed = checkbox("Add up each row", "Each row is several dice, thrown together")
        self.pool = checkbox("All one die", "Add the columns up, and do not make a die of each")
        self.digits = checkbox("A roll for each digit", "For runs such as 421136")
        self._options = flow(
            self._sheet_box,
            labelled("Runs", self.direction),
            labelled("from row", self.start),
            labelled("to", self.stop),
            self.pool,
            self.summed,
            self.digits,
            gap=14,
        )
        self.message = Message()
        self.confirm_button = button("Read it as shown", partial(self._change, model.confirm))
        self.grid, self.destinations = RoleGrid(), Destinations(model, self.message)
        self.problems = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Cells that are not counted"
        )
        self.only_new = KnownRolls()
        self.body.addLayout(row((self.title, 1), button("Open a file…", self._open_file)))
        self.body.addWidget(self.editor)
        self.body.addWidget(self._options)
        self.body.addLayout(row((self.grid, 2), (self.destinations, 1)), 1)
        self.body.addLayout(row((self.message, 1), self.confirm_button))
        for each in (self.problems, self.only_new):
            self.body.addWidget(each)
        self.add_button = self.add_buttons("Add", self._finish)
        self._connect()
        self._show()
        self.open_sized(120, 38)
        for box in (self.editor, self.problems):
            box.setFixedHeight(round(4.5 * self.fontMetrics().height()))
        self.editor.setFocus()

    def _connect(self) -> None:
        model = self.model
        self.editor.textChanged.connect(lambda: self._open(self.editor.toPlainText()))
        self.editor.received.connect(self.load)
        self.sheet.activated.connect(lambda: self._open(self._source, self.sheet.currentText()))
        self.direction.changed.connect(lambda way: self._change(model.propose, way == "Across"))
        self.start.valueChanged.connect(lambda first: self._change(model.set_start, first - 1))
        self.grid.role_chosen.connect(partial(self._change, model.set_role))
        self.stop.valueChanged.connect(lambda last: self._change(model.set_stop, last or None))
        for box in (self.pool, self.digits, self.summed):
            box.clicked.connect(self._set_ways)
        self.only_new.chosen.connect(self._leave_out)
        self.destinations.changed.connect(self._count)
        self.finished.connect(self._worker.close)

    def load(self, source: Path | str) -> None:
        """Starts reading a file, or a text that is the log itself."""
        short = isinstance(source, str) and len(source) <= _EDITABLE
        with QSignalBlocker(self.editor):
            self.editor.setPlainText(str(source) if short else "")
        self.editor.setVisible(short)
        self.title.setText(
            f"Import {source.name}" if isinstance(source, Path) else self.windowTitle()
        )
        self._open(source)

    def _open_file(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Open a roll log", "", _FILES)[0]:
            self.load(Path(path))

    def _open(self, source: Path | str, sheet: str | None = None) -> None:
        self._worker.cancel()
        self._source, work = source, self.model.open(source, sheet)
        self._show("Reading…" if source else "")
        if source:
            self._worker.compute(work, partial(self._change, self.model.take_log), self._refuse)

    def _set_ways(self) -> None:
        ways = (box.isChecked() for box in (self.pool, self.digits, self.summed))
        self._change(self.model.set_ways, *ways)

    def _leave_out(self, on: bool) -> None:
        self.model.offers.leave_out(on)
        self._show()

    def _change(self, edit: Callable[..., object], *arguments: object) -> None:
        self._worker.cancel()
        self._refused = ""
        try:
            edit(*arguments)
        except InputError as error:
            if not self.model.reading:
                self._refuse(error)
                return
            self._refused = str(error)  # the reading stays as it was
        if self.model.reading:
            self._count()

    def _count(self) -> None:
        self.message.clear_error()
        self._worker.compute(self.model.count(), self._on_count, self._refuse)
        if self._worker.running:
            self._show("Counting…")

    def _on_count(self, result: tuple[Counted, list[Part]]) -> None:
        self.model.take_count(result)
        self._show()

    def _refuse(self, error: InputError) -> None:
        self.model.forget_count()
        self._show(str(error), "error")

    def _show(self, note: str = "", role: str = "muted") -> None:
        model = self.model
        log, reading, grid, found = model.log, model.reading, model.grid, model.counted
        self._show_options()
        self.grid.show_cells(grid.head if grid else [], reading, found.problems if found else {})
        self.destinations.refresh()
        doubt = model.question
        words = note or "Nothing is stored until you press Add (Ctrl+Enter)."
        if log and reading and found:
            words, role = reading_text(log, reading, found), ""
        if doubt:
            words, role = doubt, "strong"
        if self._refused and found:
            words, role = f"{self._refused} {words}", "error"
        self.message.say(words, role)
        self.confirm_button.setVisible(bool(doubt))
        self.problems.setVisible(bool(found and found.unusable))
        self.problems.setPlainText(
            "\n".join(problem_lines(grid, found, 100)) if grid and found else ""
        )
        self.only_new.show_offers(model.offers)
        action = model.offers.action
        skipping = f", skip {counted(found.unusable, 'cell')}" if found and found.unusable else ""
        self.add_button.setText(f"{action}{skipping}" if action else "Add")
        self.add_button.setShortcut("Ctrl+Return")  # setting the text clears it
        self.add_button.setEnabled(bool(action) and not doubt)

    def _show_options(self) -> None:
        log, reading = self.model.log, self.model.reading
        self._options.setEnabled(log is not None)
        self._sheet_box.setVisible(bool(log and len(log.sheets) > 1))
        self.pool.setVisible(bool(reading and len(reading.columns(Role.ROLLS, Role.COUNTS)) > 1))
        self.digits.setVisible(bool(reading and Role.ROLLS in reading.roles))
        self.summed.setVisible(bool(reading and len(reading.columns(Role.ROLLS)) > 1))
        if log:
            self.sheet.clear()
            self.sheet.addItems(log.sheets)
            self.sheet.setCurrentText(log.sheet)
        if reading:
            with (
                QSignalBlocker(self.direction),
                QSignalBlocker(self.start),
                QSignalBlocker(self.stop),
            ):
                self.direction.select("Across" if reading.across else "Down")
                self.start.setValue(reading.start + 1)
                self.stop.setValue(0 if reading.stop in (None, END) else reading.stop or 0)
            self.summed.setChecked(reading.summed)
            self.pool.setChecked(reading.pooled)
            self.digits.setChecked(reading.digits)

    def _finish(self) -> None:
        promised = self.add_button.text()
        # Dice that were typed just now may change the count, which the user must see first.
        if not self.destinations.take_typed() or self.add_button.text() != promised:
            return
        try:
            self.model.bag.add(self.model.offers.additions())
        except InputError as error:
            self._refuse(error)
        else:
            self.accept()
