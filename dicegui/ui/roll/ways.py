"""The ways to make the total that is being followed, as small dice."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicegui.dice.shown import ShownDie, faces_text
from dicegui.ui.theme import colors
from dicegui.ui.widgets.die_picture import draw_die

_MOST_DICE = 30


class Ways(QWidget):
    """A strip of small dice, such as 1+6, 2+5 and 3+4."""

    def __init__(self) -> None:
        super().__init__()
        self.ways: Sequence[tuple[list[ShownDie], int]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Ways to make it")

    def show_ways(self, ways: Sequence[tuple[list[ShownDie], int]]) -> None:
        """Shows each set of dice, with the number of orders in which it can fall."""
        self.ways = ways
        self.setAccessibleDescription(", ".join(faces_text(dice) for dice, _ in ways))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(2.1 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.ways:
            return
        each, grouped = len(self.ways[0][0]), any(orders > 1 for _, orders in self.ways)
        shown = self.ways[: _MOST_DICE // each]
        # In dice: the width of one way with its count and the gap after it.
        width = each + (1.3 if grouped else 0.5)
        ellipsis = 1 if len(shown) < len(self.ways) else 0
        side = min(self.height(), self.width() / (width * len(shown) + ellipsis))
        top, centred = (self.height() - side) / 2, Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colors().of("muted"))
            for place, (dice, orders) in enumerate(shown):
                left = place * width * side
                for index, die in enumerate(dice):
                    draw_die(painter, die, QRectF(left + index * side, top, side, side))
                if grouped:
                    painter.drawText(
                        QRectF(left + each * side, top, side, side), centred, f"×{orders}"
                    )
            if ellipsis:
                painter.drawText(QRectF(len(shown) * width * side, top, side, side), centred, "…")
