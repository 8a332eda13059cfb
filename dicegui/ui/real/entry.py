"""Takes down real rolls as fast as a hand can throw them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QListView, QPushButton, QSizePolicy, QWidget

from dicegui.dice.real import real_dice
from dicegui.errors import InputError
from dicegui.features.real.model import RealDiceModel, TypedRoll
from dicegui.ui.real.import_dialog import dropped
from dicegui.ui.widgets.controls import button, label, named
from dicegui.ui.widgets.dialog import ask
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import add_to, column, flow, row
from dicegui.ui.widgets.turns import Turns

_PROMPT = "Type each roll and press Enter, or click it. Tab goes to earlier entries."
_MOST_BUTTONS = 100
_BUTTONS_A_TURN = 24
_FUDGE_SIGNS = {-1: "−", 0: "0", 1: "+"}


class _FaceButton(QPushButton):
    #: In lines of text. Fewer faces get larger buttons.
    side = 2.0

    def sizeHint(self) -> QSize:
        side = round(self.side * self.fontMetrics().height())
        return QSize(max(side, self.fontMetrics().horizontalAdvance(f"0{self.text()}") + 6), side)


class _Entries(QListView):
    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 18)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Entry(QWidget):
    """A field, a button for each face, and the list of rolls entered so far."""

    #: A log was pasted: its text, or its file.
    pasted = Signal(object)

    def __init__(self, model: RealDiceModel) -> None:
        super().__init__()
        self._model, self._dice = model, real_dice("d6")
        self._entries: list[TypedRoll] = []
        self.message = Message(_PROMPT)
        self.field = Field("Roll", self._parse, self.message, digits=6)
        self.field.returnPressed.connect(self._enter)
        self.faces: list[_FaceButton] = []
        self._pad = flow(gap=4)
        self._texts = QStringListModel(self)
        self.recent = named(_Entries(flow=QListView.Flow.LeftToRight), "Entries, newest first")
        self.recent.setObjectName("entries")
        self.recent.setModel(self._texts)
        self.recent.setLayoutMode(QListView.LayoutMode.Batched)
        self.recent.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.recent.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.recent.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.activated.connect(lambda: self.change())
        self.recent.selectionModel().selectionChanged.connect(self._name_buttons)
        tip = "Select an older entry to act on that one"
        self.change_button = button("Change…", self.change, tip=tip)
        self.remove_button = button("Remove newest", self.remove, tip=tip)
        top = row(label("Roll", "muted"), self.field, (self.message, 1))
        latest = row(
            label("Newest first", "muted"), self.recent, self.change_button, self.remove_button
        )
        self.setLayout(column(top, self._pad, latest, gap=6))
        self.field.installEventFilter(self)
        self.recent.installEventFilter(self)

    def redraw(self, note: str = "") -> None:
        """Shows the chosen die's faces and entries, with the note in place of the usual prompt."""
        if (die := self._model.die) and (die.dice != self._dice.name or not self.faces):
            self._dice = real_dice(die.dice)
            self._show_buttons()
        if (entries := self._model.entries()) != self._entries:
            self._entries = entries
            self._texts.setStringList([self._text(entry.outcome) for entry in entries])
        self._name_buttons()
        if not note and (undone := self._model.undo_stack.next_redo):
            note = f"Undid {undone}."
        self.message.say(note or _PROMPT, "strong" if note else "muted")

    def _text(self, outcome: int) -> str:
        return (
            _FUDGE_SIGNS[outcome]
            if self._dice.name == "dF" and abs(outcome) < 2
            else str(self._dice.odds.label(outcome))
        )

    def _show_buttons(self) -> None:
        dice = self._dice
        count = len(dice.odds) if len(dice.odds) <= _MOST_BUTTONS else 0
        # Hidden, the pad is laid out once instead of once for each button.
        self._pad.hide()
        missing = range(len(self.faces), count)
        for index in missing[:_BUTTONS_A_TURN]:
            self.faces.append(made := _FaceButton(autoDefault=False))
            made.setProperty("role", "face")
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.clicked.connect(partial(self._click, index))
            add_to(self._pad, made)
            made.ensurePolished()
        if len(missing) > _BUTTONS_A_TURN:
            Turns.ask(self, self._show_buttons)
            return
        for index, each in enumerate(self.faces):
            each.side = 2.8 if count <= 12 else 2.4 if count <= 20 else 1.8
            each.setText(self._text(int(dice.odds.outcomes[index])) if index < count else "")
            each.updateGeometry()
            each.setVisible(index < count)
        self._pad.show()

    def _do(self, edit: Callable[..., object], *arguments: object) -> None:
        try:
            edit(*arguments)
        except InputError as error:
            self.field.show_error(error)

    def _click(self, index: int, checked: bool = False) -> None:
        self._do(self._model.enter, int(self._dice.odds.outcomes[index]))

    def _parse(self, text: str) -> list[int]:
        if self._dice.index_of(text) is not None:  # a word may hold a space
            return [self._dice.read(text)]
        return list(map(self._dice.read, text.replace(", ", " ").split()))

    def _enter(self) -> None:
        try:
            outcomes = self.field.value()
        except InputError:
            # The next roll then types over the slip.
            self.field.selectAll()
            return
        self.field.setText("")  # unlike clear(), this leaves nothing for Ctrl+Z to bring back
        for outcome in outcomes:
            self._do(self._model.enter, outcome)

    def _chosen(self) -> TypedRoll:
        selected = self.recent.selectedIndexes()
        return self._entries[selected[0].row() if selected else 0]

    def _name_buttons(self) -> None:
        which = (
            f"this {self._text(self._chosen().outcome)}"
            if self.recent.selectedIndexes()
            else "newest"
        )
        self.remove_button.setText(f"Remove {which}")
        for each in (self.change_button, self.remove_button):
            each.setEnabled(bool(self._entries))

    def remove(self) -> None:
        """Removes the selected entry, or else the newest."""
        if self._entries:
            self._do(self._model.remove_entry, self._chosen())
            self.field.setFocus()

    def change(self) -> None:
        """Asks for the right value of the selected entry, or else of the newest."""
        if self._entries:
            entry = self._chosen()
            change = partial(self._do, self._model.change_entry, entry)
            ask(
                self,
                f"Change this {self._text(entry.outcome)}",
                "Roll",
                self._dice.read,
                "Change",
                change,
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.recent and event.type() == QEvent.Type.FocusIn:
            self.recent.setCurrentIndex(self._texts.index(max(self.recent.currentIndex().row(), 0)))
            self.message.say(
                "Pick an entry with the arrow keys. Enter changes it, and Delete removes it."
            )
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
