"""A grid for a class's tallies: a row for each group, a box for each result, and the totals."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from dicegui.errors import InputError
from dicegui.features.real.tally_sheet import TallySheet
from dicegui.stats.formatting import whole
from dicegui.ui.real.known_rolls import KnownRolls
from dicegui.ui.tables.table_model import Index
from dicegui.ui.theme import colors
from dicegui.ui.widgets.controls import label, named
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.field import Message

_CENTRE = Qt.AlignmentFlag.AlignCenter


class _Boxes(QStyledItemDelegate):
    """Hands over each key as it is typed, so that the totals keep up."""

    pasted = Signal(str)
    moved_on = Signal()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, alignment=_CENTRE)
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(index.data(Qt.ItemDataRole.UserRole))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            text = (
                QApplication.clipboard().text()
                if event.matches(QKeySequence.StandardKey.Paste)
                else ""
            )
            if len(text.replace(",", " ").split()) > 2 or "\t" in text or "\n" in text.strip():
                self.pasted.emit(text)
                return True
            # Enter goes on to the next box, as it does between typed rolls.
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(
                watched, QLineEdit
            ):
                self.closeEditor.emit(watched, self.EndEditHint.EditNextItem)
                self.moved_on.emit()
                return True
        return isinstance(watched, QLineEdit) and super().eventFilter(watched, event)


class TallyDialog(Dialog):
    """Nothing is stored until Add. Then each group's row becomes a session of its name."""

    def __init__(self, parent: QWidget, sheet: TallySheet) -> None:
        super().__init__(parent, "Add tallies")
        self.sheet, noun = sheet, sheet.dice.noun
        self.grid = grid = named(QTableWidget(0, len(sheet.outcomes) + 2), "Tallies")
        grid.setObjectName("tallies")
        grid.setHorizontalHeaderLabels(
            ["Group", *(str(sheet.dice.odds.label(n)) for n in sheet.outcomes), "Rolls"]
        )
        grid.verticalHeader().hide()
        grid.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        grid.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        grid.setItemDelegate(boxes := _Boxes(grid))
        grid.installEventFilter(boxes)
        self.message = Message()
        self.only_new = KnownRolls()
        self.body.addWidget(label(f"How many times did each {noun} come up?", "heading", wrap=True))
        for each, stretch in ((grid, 1), (self.message, 0), (self.only_new, 0)):
            self.body.addWidget(each, stretch)
        self.add_button = self.add_buttons("Add", self._finish)
        boxes.pasted.connect(self.paste)
        # After a row's last count, the next number typed is a count too, and not a name.
        boxes.moved_on.connect(
            lambda: grid.setCurrentCell(grid.currentRow(), grid.currentColumn() or 1)
        )
        grid.itemChanged.connect(self._on_typed)
        self.only_new.chosen.connect(self._leave_out)
        self._show()
        self.open_sized(min(max(34 + 8 * len(sheet.outcomes), 80), 130), 26)
        line, header = self.fontMetrics().height(), grid.horizontalHeader()
        grid.verticalHeader().setDefaultSectionSize(round(2.2 * line))
        header.setMinimumSectionSize(round(2.6 * line))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, 8 * line)
        grid.setFocus()
        grid.setCurrentCell(0, 1)

    def paste(self, text: str) -> None:
        """Fills rows from the box that is in use."""
        row = min(max(self.grid.currentRow(), 0), len(self.sheet.rows) - 1)
        column = self.grid.currentColumn()
        self.grid.setCurrentCell(-1, -1)
        try:
            self.sheet.paste(row, column, text)
        except InputError as error:
            self.message.say(str(error), "error")
        else:
            self._show()

    def _on_typed(self, item: QTableWidgetItem) -> None:
        self.sheet.set(item.row(), item.column(), item.text())
        self._show()

    def _leave_out(self, on: bool) -> None:
        self.sheet.offers.leave_out(on)
        self._show()

    def _show(self) -> None:
        sheet, total = self.sheet, self.sheet.total
        last, right = len(sheet.rows), len(sheet.outcomes) + 1
        with QSignalBlocker(self.grid):
            self.grid.setRowCount(last + 1)
            for row, texts in enumerate(sheet.rows):
                self._put(row, 0, texts[0], hint=sheet.usual_name(row))
                for column, text in enumerate(texts[1:], 1):
                    self._put(row, column, text, is_wrong=sheet.count(row, column) is None)
                self._put(row, right, whole(sheet.tally(row).total), is_sum=True)
            sums = ["Class total", *map(whole, [*map(total.weight, sheet.outcomes), total.total])]
            for column, text in enumerate(sums):
                self._put(last, column, text, is_sum=True)
        usual = "Fill in a row for each group, or paste rows. An empty box means none."
        self.message.say(
            sheet.problem or sheet.matches or usual, "error" if sheet.problem else "muted"
        )
        self.only_new.show_offers(sheet.offers)
        self.add_button.setText(sheet.offers.action or "Add")
        self.add_button.setShortcut("Ctrl+Return")  # setting the text clears it
        self.add_button.setEnabled(bool(sheet.offers.action))

    def _put(
        self,
        row: int,
        column: int,
        text: str,
        hint: str = "",
        is_sum: bool = False,
        is_wrong: bool = False,
    ) -> None:
        item = self.grid.item(row, column)
        if item is None:
            self.grid.setItem(row, column, item := QTableWidgetItem())
        look = f"{text or hint} {bool(text)} {is_sum} {is_wrong}"
        if item.data(Qt.ItemDataRole.UserRole + 1) == look and item.text() == (text or hint):
            return
        font, flag = self.font(), Qt.ItemFlag
        font.setBold(is_sum)
        item.setData(Qt.ItemDataRole.UserRole, text)
        item.setData(Qt.ItemDataRole.UserRole + 1, look)
        item.setText(text or hint)
        item.setFont(font)
        item.setTextAlignment(_CENTRE)
        # Tab passes over the totals.
        item.setFlags(flag.NoItemFlags if is_sum else flag.ItemIsEnabled | flag.ItemIsEditable)
        item.setForeground(colors().of("error" if is_wrong else "text" if text else "muted"))
        item.setBackground(colors().of("notice" if is_wrong else "tint" if is_sum else "surface"))

    def _finish(self) -> None:
        try:
            self.sheet.bag.add(self.sheet.offers.additions())
        except InputError as error:
            self.message.say(str(error), "error")
        else:
            self.accept()
