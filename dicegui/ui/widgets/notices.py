"""News for the user: a banner that stays, and a toast that goes."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from dicegui.ui.theme import GAP, MARGIN, current_sheet
from dicegui.ui.widgets.controls import announce, button, label
from dicegui.ui.widgets.layouts import row


class Banner(QFrame):
    """A strip of text across the top of the window."""

    def __init__(self, closable: bool) -> None:
        super().__init__()
        self.label = label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.remedy = button("", self._mend, "primary")
        layout = row(
            (self.label, 1), self.remedy, *[button("Dismiss", self.hide)] if closable else []
        )
        layout.setContentsMargins(MARGIN, GAP - 2, MARGIN, GAP - 2)
        self.setLayout(layout)
        self.hide()

    def _mend(self) -> None:
        self.hide()
        self._on_remedy()

    def say(
        self, text: str, remedy: str = "", on_remedy: Callable[[], object] = lambda: None
    ) -> None:
        """Shows the text, with a button if a remedy is named. Empty text hides the banner."""
        self._on_remedy = on_remedy
        self.remedy.setText(remedy)
        self.remedy.setVisible(bool(remedy))
        self.setVisible(bool(text))
        if text != self.label.text():
            announce(self, text)
        self.label.setText(text)


class Overlay(QLabel):
    """Text that floats over the window and lets the mouse through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "overlay")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_text(self, text: str) -> QSize:
        """Shows the text on top of all else. Returns the room left around it in the window."""
        if self.styleSheet() != current_sheet():
            self.setStyleSheet(current_sheet())
        self.setText(text)
        self.adjustSize()
        self.show()
        self.raise_()
        return self.window().size() - self.size()

    def show_beside(self, text: str, point: QPoint) -> None:
        """Shows the text to the right of a point of the window, or else to its left."""
        room = self.show_text(text)
        x = point.x() + 2 * GAP
        x = x if x <= room.width() else point.x() - 2 * GAP - self.width()
        self.move(max(x, 0), min(point.y() + 2 * GAP, room.height()))


class Toast(Overlay):
    """A few words at the foot of the window, which go away by themselves."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True, interval=2500)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str) -> None:
        """Shows the text for a moment."""
        room = self.show_text(text)
        self.move(room.width() // 2, room.height() - 2 * MARGIN)
        announce(self, text)
        self._timer.start()
