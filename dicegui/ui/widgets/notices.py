"""News for the user: a banner that stays, and a toast that goes."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from dicegui.ui.theme import GAP, MARGIN
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.layouts import row


class Banner(QFrame):
    def __init__(self, closable: bool) -> None:
        super().__init__()
        self.label = label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row((self.label, 1), *[button("Dismiss", self.hide)] if closable else [])
        layout.setContentsMargins(MARGIN, GAP - 2, MARGIN, GAP - 2)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str) -> None:
        self.label.setText(text)
        self.setVisible(bool(text))


class Overlay(QLabel):
    """Text that floats over its parent and lets the mouse through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "overlay")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_at(self, text: str, x: float, bottom: float) -> None:
        """Centred on x and kept inside the parent."""
        parent = self.parentWidget()
        assert parent is not None
        self.setText(text)
        self.adjustSize()
        left = min(x - self.width() / 2, parent.width() - self.width())
        self.move(round(max(left, 0)), round(max(bottom - self.height(), 0)))
        self.show()
        self.raise_()


class Toast(Overlay):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True, interval=2500)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str) -> None:
        self.show_at(text, self.window().width() / 2, self.window().height() - 2 * MARGIN)
        self._timer.start()
