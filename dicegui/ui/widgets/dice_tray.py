"""The felt tray: a button that shows the dice of the last roll."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from dicegui.dice.shown import MOST_SHOWN, ShownDie, dice_text
from dicegui.ui.theme import GAP, is_still
from dicegui.ui.widgets.controls import announce, plain_tip
from dicegui.ui.widgets.felt import PALE, Felt, part

TUMBLE_MS = 330


class DiceTray(QAbstractButton):
    """Draws dice on felt, with their total beside them and a caption below."""

    def __init__(self, name: str, lines: tuple[float, float] = (22, 9.5)) -> None:
        """`lines` is its width and height, in lines of text."""
        super().__init__()
        self.dice: Sequence[ShownDie] = ()
        self.headline = self.caption = ""
        self._lines = lines
        self.throws = 0
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.motion = QVariantAnimation(self, duration=TUMBLE_MS, startValue=0.0, endValue=1.0)
        self.motion.valueChanged.connect(lambda: self.update())

    def show_dice(
        self, dice: Sequence[ShownDie], headline: str, caption: str, throws: int = 0
    ) -> None:
        """Shows these dice, with the headline beside them. They tumble if `throws` has gone up."""
        self.dice, self.headline, self.caption = dice, headline, caption
        faces = dice_text(dice) if any(die.faces for die in dice) else ""
        words = ": ".join(filter(None, [headline, faces]))
        self.setAccessibleDescription(". ".join(filter(None, [words, caption])))
        self.setToolTip(plain_tip(faces))
        has_risen, self.throws = throws > self.throws, throws
        if has_risen:
            announce(self, words)
            self.animate()
        self.update()

    def animate(self) -> None:
        """Starts the motion from its beginning, unless motion is off."""
        self.motion.stop()
        if self.isVisible() and not is_still():
            self.motion.start()

    @property
    def is_moving(self) -> bool:
        """Whether what is drawn has yet to catch up with the roll."""
        return self.motion.state() == QVariantAnimation.State.Running

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A button would take the arrows to move the focus, and Present needs them.
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def sizeHint(self) -> QSize:
        # The felt grows with the window, but hardly with the text: the results need that room.
        line = 16 * (self.fontMetrics().height() / 16) ** 0.1
        line *= min(max(min(self.window().height() / 780, self.window().width() / 1100), 1), 1.5)
        beside_controls = self.window().width() - 24 * self.fontMetrics().height()
        width = self._lines[0] * line
        return QSize(
            round(max(min(width, beside_controls), 0.6 * width)), round(self._lines[1] * line)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(220, 1000))

    def paintEvent(self, event: QPaintEvent) -> None:
        time = self.motion.currentTime() if self.is_moving else 10 * TUMBLE_MS
        fallen, moved = (min(max(time / TUMBLE_MS - start, 0), 1) for start in (0, 1))
        with QPainter(self) as painter:
            felt = Felt(painter, self.throws, fallen, moved)
            felt.cloth(QRectF(self.rect()), self.hasFocus())
            self.draw(felt, QRectF(self.rect()).adjusted(GAP + 6, GAP + 2, -GAP - 6, -GAP))

    def draw(self, felt: Felt, area: QRectF) -> None:
        """Fills the felt."""
        caption, line = self.caption, max(self.fontMetrics().height(), 0.045 * area.height())
        if len(self.dice) > MOST_SHOWN:
            caption = f"{MOST_SHOWN} dice are shown; the total counts them all"
        if caption:
            felt.text(area.adjusted(0, area.height() - line, 0, 0), caption, PALE, bold=False)
            area = area.adjusted(0, 0, 0, -line - 2)
        share = 0 if not self.headline else 0.27 if len(self.headline) < 4 else 0.42
        felt.dice(part(area, 0, 1 - share), self.dice)
        if felt.fallen == 1:
            size = min(0.42 * area.height(), 0.15 * area.width())
            felt.text(part(area, 1 - share, 1), self.headline, size=size)
