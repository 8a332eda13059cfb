"""Dialogs that never block the event loop."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget

from dicegui.errors import InputError
from dicegui.ui.theme import GAP, MARGIN, current_sheet
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.focus import move_focus
from dicegui.ui.widgets.layouts import row


class Dialog(QDialog):
    """A dialog in the window's look, which deletes itself on closing. Fill its `body`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setStyleSheet(current_sheet())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(*[MARGIN + 4] * 4)
        self.body.setSpacing(GAP)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def add_buttons(self, text: str, slot: Callable[[], object], safe: bool = True) -> QPushButton:
        """Adds Cancel and a button that acts. Enter presses that one only if it is safe."""
        go, cancel = button(text, slot, "primary" if safe else ""), button("Cancel", self.reject)
        # The box puts them in the order that is usual on this system.
        box = QDialogButtonBox()
        box.addButton(go, QDialogButtonBox.ButtonRole.AcceptRole)
        box.addButton(cancel, QDialogButtonBox.ButtonRole.RejectRole)
        self.body.addWidget(box)
        for each in (go, cancel):
            each.setAutoDefault(True)
        (go if safe else cancel).setDefault(True)
        return go

    def open_sized(self, characters: int, lines: int = 0) -> None:
        """Opens it so many characters wide, and as tall as it needs unless `lines` is given."""
        self.ensurePolished()
        metrics = self.fontMetrics()
        width = characters * metrics.averageCharWidth()
        height = lines * metrics.height() or max(self.body.totalHeightForWidth(width), 0)
        self.resize(QSize(width, height).boundedTo(self.screen().availableSize() * 0.92))
        self.open()


def ask[Value](
    parent: QWidget,
    title: str,
    name: str,
    parse: Callable[[str], Value],
    verb: str,
    on_done: Callable[[Value], object],
    text: str = "",
    hint: str = "",
    note: str = "",
) -> None:
    """Asks for one value, and stays open until it can be read."""
    dialog, message = Dialog(parent, title), Message(note)
    field = Field(name, parse, message, text, hint)
    field.selectAll()

    def finish() -> None:
        try:
            value = field.value()
        except InputError:
            return
        dialog.accept()
        on_done(value)

    dialog.body.addWidget(label(title, "heading", wrap=True))
    dialog.body.addLayout(row(label(name), (field, 1)))
    dialog.body.addWidget(message)
    dialog.add_buttons(verb, finish)
    dialog.open_sized(56)
    field.setFocus()


def confirm(
    parent: QWidget, title: str, text: str, verb: str, on_yes: Callable[[], object]
) -> None:
    """Asks before something drastic. Enter and Esc both cancel."""
    dialog = Dialog(parent, title)
    dialog.body.addWidget(label(title, "heading", wrap=True))
    dialog.body.addWidget(label(text, wrap=True))
    dialog.add_buttons(verb, dialog.accept, safe=False)
    dialog.accepted.connect(on_yes)
    dialog.open_sized(60)
