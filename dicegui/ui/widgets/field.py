"""Text fields whose errors appear beside them."""

from collections.abc import Callable
from functools import cached_property
from html import escape

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QSizePolicy

from dicegui.dice.notation.scanner import NotationError
from dicegui.errors import InputError
from dicegui.ui.theme import resource
from dicegui.ui.widgets.controls import announce, plain_tip, restyle

_BRIEF = 150


class Message(QLabel):
    """A quiet note, which gives way to an error while there is one."""

    def __init__(self, note: str = "") -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setMinimumWidth(100)
        self.error = ""
        self._faulty: QLineEdit | None = None
        self.say(note)

    def say(self, note: str, role: str = "muted") -> None:
        """Sets the note. If an error is showing, the note waits until that is cleared."""
        self._note = note, role
        if not self.error:
            restyle(self, "role", role)
            self.setTextFormat(Qt.TextFormat.PlainText)
            self.setText(note or " ")

    def say_briefly(self, note: str) -> None:
        """Like `say`, but a long note is cut short and given whole in the tooltip."""
        line = " ".join(note.split())
        self.say(line if len(line) <= _BRIEF else f"{line[:_BRIEF].rpartition(' ')[0]} …")
        self.setToolTip(plain_tip(note))

    def show_error(self, field: QLineEdit, error: InputError) -> None:
        """Shows the error and outlines its field. A slip in notation has its place marked."""
        self.clear_error()
        self.error, self._faulty = f"{field.accessibleName()}: {error}", field
        restyle(field, "invalid", True)
        restyle(self, "role", "error")
        field.setAccessibleDescription(str(error))
        announce(self, self.error)
        if isinstance(error, NotationError) and error.text.strip():
            self.setTextFormat(Qt.TextFormat.RichText)
            self.setText(f"{_marked(error)} &nbsp;{escape(str(error))}")
        else:
            self.setText(self.error)

    def clear_error(self, field: QLineEdit | None = None) -> None:
        """Clears the error, if it is this field's or no field is given."""
        if self._faulty and field in (None, self._faulty):
            restyle(self._faulty, "invalid", False)
            self._faulty.setAccessibleDescription("")
            self.error, self._faulty = "", None
            self.say(*self._note)


def _marked(error: NotationError) -> str:
    text, start, end = error.text, error.start, min(error.end, error.start + 30)
    before = ("…" if start > 20 else "") + text[max(start - 20, 0) : start]
    after = text[end : end + 10] + ("…" if len(text) > end + 10 else "")
    index = escape(text[start:end]) or "&nbsp;&nbsp;"
    mark = f'<span style="background:#b8310f; color:white">&#8201;{index}&#8201;</span>'
    return f"<b>{escape(before)}{mark}{escape(after)}</b>"


class Field[Value](QLineEdit):
    """A one-line field that knows how to read its text, and where to show an error."""

    def __init__(
        self,
        name: str,
        parse: Callable[[str], Value],
        message: Message,
        text: str = "",
        hint: str = "",
        digits: int = 8,
    ) -> None:
        super().__init__(text)
        self.parse, self._message, self._digits = parse, message, digits
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(lambda: message.clear_error(self))

    def value(self) -> Value:
        """What the text stands for. Raises InputError, after showing it."""
        try:
            return self.parse(self.text())
        except InputError as error:
            self.show_error(error)
            raise

    def show_error(self, error: InputError) -> None:
        """Outlines this field, and shows the error in its message."""
        self._message.show_error(self, error)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0" * self._digits) + 18
        return QSize(width, super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        # With nothing here to undo or copy, those keys belong to the window's menu.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            undoing = event.matches(keys.Undo) or event.matches(keys.Redo)
            if (
                (undoing and not (self.text() and self.isUndoAvailable()))
                or (event.matches(keys.Copy) and not self.hasSelectedText())
                or (event.matches(keys.MoveToEndOfLine) and event.key() == Qt.Key.Key_E)
            ):
                return False
        return super().event(event)


class ListField[Value](Field[Value]):
    """A field with a list, which its arrow or the Down key opens."""

    @cached_property
    def menu(self) -> QMenu:
        """The list. Fill it as it is about to show."""
        self.setTextMargins(0, 0, self.fontMetrics().height() + 8, 0)
        return QMenu(self)

    def _arrow(self) -> QRect:
        return self.rect().adjusted(self.width() - self.height(), 0, 0, 0)

    def _drop_down(self) -> None:
        self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        margin = self.height() // 4
        with QPainter(self) as painter:
            area = self._arrow().adjusted(margin, margin, -margin, -margin)
            QIcon(resource("chevron.svg")).paint(painter, area)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._arrow().contains(event.position().toPoint()):
            self._drop_down()
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._drop_down()
        else:
            super().keyPressEvent(event)
