"""A large button with a picture on felt."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.ui.theme import GAP, colors
from dicegui.ui.widgets.felt import GOLD, Felt, inset, part


class Card(QAbstractButton):
    """A picture over a title and a line."""

    def __init__(
        self,
        title: str,
        line: str,
        draw: Callable[[Felt, QRectF], None],
        slot: Callable[[], object],
    ) -> None:
        super().__init__()
        self._draw, self._drawn = draw, QPixmap()
        self.clicked.connect(lambda: slot())
        self.setText(title)
        self.setAccessibleDescription(line)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(150, 150)

    def _picture(self, size: QSize) -> QPixmap:
        """It is drawn once for each size, since a whole shelf of them takes several frames."""
        ratio = self.devicePixelRatioF()
        if self._drawn.size() != size * ratio:
            self._drawn = QPixmap(size * ratio)
            self._drawn.setDevicePixelRatio(ratio)
            self._drawn.fill(Qt.GlobalColor.transparent)
            with QPainter(self._drawn) as painter:
                (felt := Felt(painter)).cloth(area := QRectF(0, 0, size.width(), size.height()))
                self._draw(felt, inset(area, 0.05))
        return self._drawn

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line = colors(), min(self.fontMetrics().height(), self.height() / 12)
        with QPainter(self) as painter:
            felt, card = Felt(painter), QRectF(self.rect()).adjusted(2, 2, -2, -2)
            is_lit = self.hasFocus() or self.underMouse()
            painter.setPen(QPen(theme.of("session" if is_lit else "line"), 3 if is_lit else 1))
            painter.setBrush(theme.of("surface"))
            painter.drawRoundedRect(card, 18, 18)
            inner = card.adjusted(GAP, GAP, -GAP, -GAP)
            words = inner.adjusted(0, inner.height() - 3.2 * line, 0, 0)
            size = inner.adjusted(0, 0, 0, -words.height()).size().toSize()
            painter.drawPixmap(inner.topLeft(), self._picture(size))
            felt.text(part(words, 0, 1, 0.08, 0.6), self.text(), theme.text, 1.15 * line)
            about = self.accessibleDescription()
            felt.text(part(words, 0, 1, 0.6), about, theme.muted, 0.85 * line, bold=False)


def mystery_card(slot: Callable[[], object]) -> Card:
    """Two tabs lead to the mystery die."""

    def draw(felt: Felt, area: QRectF) -> None:
        felt.dice(part(area, 0.05, 0.65), [ShownDie(Die.with_sides(6), (6,))])
        felt.text(part(area, 0.65, 0.95, 0.1, 0.9), "?", GOLD)

    return Card("Mystery die", "Is it fair, or is it loaded?", draw, slot)
