"""Takes down real rolls as fast as a hand can throw them."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QListWidget, QPushButton, QSizePolicy, QWidget

from dicegui.errors import InputError
from dicegui.logs.line_reader import read_face
from dicegui.models.real_dice import TypedRoll
from dicegui.ui.real.import_dialog import dropped
from dicegui.ui.widgets.controls import button, label, named
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import add_to, column, flow, row

PROMPT = "Type each roll and press Enter, or click its face. Tab goes to earlier entries."


class _FaceButton(QPushButton):
    #: In lines of text. Fewer faces get larger buttons.
    side = 2.0

    def sizeHint(self) -> QSize:
        side = round(self.side * self.fontMetrics().height())
        return QSize(max(side, self.fontMetrics().horizontalAdvance("100") + 6), side)


class _Recent(QListWidget):
    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 6)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Entry(QWidget):
    entered = Signal(int)
    removed = Signal(object)
    #: A log was pasted: its text, or its file.
    pasted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._sides = 0
        self._entries: list[TypedRoll] = []
        self.message = Message(PROMPT)
        self.field = Field("Roll", self._parse, self.message, digits=6)
        self.field.returnPressed.connect(self._enter)
        self.faces: list[_FaceButton] = []
        self._pad = flow(gap=4)
        self.recent = named(_Recent(), "Latest entries, newest first")
        self.recent.setFlow(QListWidget.Flow.LeftToRight)
        self.recent.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for bar in (
            self.recent.setHorizontalScrollBarPolicy,
            self.recent.setVerticalScrollBarPolicy,
        ):
            bar(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tip = "Select an older entry to remove that one"
        self.remove_button = button("Remove newest", self.remove, tip=tip)
        self.recent.itemSelectionChanged.connect(self._name_removal)
        top = row(label("Roll", "muted"), self.field, (self.message, 1))
        latest = row(label("Newest first", "muted"), self.recent, self.remove_button)
        self.setLayout(column(top, self._pad, latest, gap=6))
        self.field.installEventFilter(self)
        self.recent.installEventFilter(self)

    def show_die(self, sides: int, entries: list[TypedRoll]) -> None:
        if sides != self._sides:
            self._sides = sides
            # Hidden, the pad is laid out once instead of once for each button.
            self._pad.hide()
            for face in range(len(self.faces) + 1, sides + 1):
                made = named(_FaceButton(str(face)), f"Face {face}")
                made.setProperty("role", "face")
                made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                made.clicked.connect(partial(self._click, face))
                self.faces.append(made)
                add_to(self._pad, made)
            for face, each in enumerate(self.faces, 1):
                each.side = 3.2 if sides <= 12 else 2.6 if sides <= 20 else 1.8
                each.updateGeometry()
                each.setVisible(face <= sides)
            self._pad.show()
        if entries != self._entries:
            self._entries = entries
            self.recent.clear()
            self.recent.addItems([str(entry.outcome) for entry in entries])
        self.remove_button.setEnabled(bool(entries))

    def _click(self, face: int, checked: bool = False) -> None:
        self.entered.emit(face)

    def _parse(self, text: str) -> list[int]:
        return [read_face(word, self._sides) for word in text.replace(", ", " ").split()]

    def _enter(self) -> None:
        try:
            faces = self.field.value()
        except InputError:
            # The next roll then types over the slip.
            self.field.selectAll()
            return
        self.field.setText("")  # unlike clear(), this leaves nothing for Ctrl+Z to bring back
        for face in faces:
            self.entered.emit(face)

    def _name_removal(self) -> None:
        chosen = self.recent.selectedItems()
        self.remove_button.setText(f"Remove this {chosen[0].text()}" if chosen else "Remove newest")

    def remove(self) -> None:
        if self._entries:
            later = self.recent.currentRow() if self.recent.selectedItems() else 0
            self.removed.emit(self._entries[later])
            self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.recent and event.type() == QEvent.Type.FocusIn:
            self.recent.setCurrentRow(max(self.recent.currentRow(), 0))
            self.message.say("Pick an entry with the arrow keys, and press Delete to remove it.")
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.matches(QKeySequence.StandardKey.Paste):
                content = dropped(QApplication.clipboard().mimeData())
                if not (isinstance(content, str) and len(content.strip()) <= 3):
                    self.pasted.emit(content)
                    return True
            elif watched is self.recent and event.key() in (
                Qt.Key.Key_Delete,
                Qt.Key.Key_Backspace,
            ):
                self.remove()
                return True
        return False
