"""Paints on the felt. Sizes are in pixels, so one board serves a shelf and a projector alike."""

import math
import random
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from dicegui.dice.shown import MOST_SHOWN, ShownDie
from dicegui.ui.widgets.die_picture import draw_die, in_the_air

#: The felt is the same in both themes: from top to bottom, and what is drawn on it.
FELT = ("#1f6b4d", "#164f39")
WHITE, PALE, INK, GOLD, ALARM = "#ffffff", "#d3e8dd", "#1d1d24", "#ffd65c", "#ffc2b0"
SHADE, SHEEN = "#38000000", "#24ffffff"
#: Each seat's colour, and the number of corners of its piece. A circle has many.
PIECES = (("#7cc4ff", 36), ("#ffab40", 3), ("#ffffff", 4), ("#ff9ccb", 5))
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def cells(area: QRectF, count: int, even: bool = False, wide: float = 1) -> list[QRectF]:
    """The largest cells that fit, in centred rows. Each is `wide` times as wide as it is tall."""
    size, across = max(
        (min(area.width() / wide / n, area.height() / math.ceil(count / n)), n)
        for n in range(1, count + 1)
        if n % 2 == 0 or n == count or not even
    )
    lines = math.ceil(count / across)
    fewest = math.ceil(count / lines)
    across = fewest + (even and lines > 1 and fewest % 2)
    found = []
    for index in range(count):
        line, place = divmod(index, across)
        x = place - min(across, count - line * across) / 2
        corner = area.center() + QPointF(x * wide, line - lines / 2) * size
        found.append(QRectF(corner.x(), corner.y(), wide * size, size))
    return found


def part(area: QRectF, left: float, right: float, top: float = 0, bottom: float = 1) -> QRectF:
    """A piece of the area, whose edges are given as shares of it."""
    width, height = area.width(), area.height()
    return area.adjusted(left * width, top * height, (right - 1) * width, (bottom - 1) * height)


def inset(area: QRectF, share: float) -> QRectF:
    """The area less a margin all round, which is a share of its shorter side."""
    margin = share * min(area.width(), area.height())
    return area.adjusted(margin, margin, -margin, -margin)


class Felt:
    """One frame. After a throw, first `fallen` and then `moved` go from 0 to 1."""

    def __init__(self, painter: QPainter, throws: int = 0, fallen: float = 1, moved: float = 1):
        self.painter, self.throws, self.fallen, self.moved = painter, throws, fallen, moved
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        #: Where each thing that can be picked was drawn, by the move that picks it.
        self.targets: dict[str, QRectF] = {}

    def between(self, start: float, end: float) -> float:
        """Where something is now, on its way from start to end."""
        return start + (end - start) * (1 - (1 - self.moved) ** 3)

    def cloth(self, area: QRectF, ringed: bool = False) -> None:
        """The felt itself. The ring of the focus lies inside it, where it shows in any theme."""
        cloth = QLinearGradient(area.topLeft(), area.bottomLeft())
        cloth.setStops([(0, QColor(FELT[0])), (1, QColor(FELT[1]))])
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(cloth)
        self.painter.drawRoundedRect(area, 14, 14)
        if ringed:
            self.plate(area.adjusted(4, 4, -4, -4), "", PALE, 10)

    def plate(self, area: QRectF, color: str = SHADE, edge: str = "", radius: float = 0) -> None:
        """A rounded box."""
        self.painter.setPen(QPen(QColor(edge), 2) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(color) if color else Qt.BrushStyle.NoBrush)
        radius = radius or 0.2 * min(area.width(), area.height())
        self.painter.drawRoundedRect(area, radius, radius)

    def text(
        self,
        area: QRectF,
        text: str,
        color: str = WHITE,
        size: float = 0,
        bold: bool = True,
        align: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        """One line, of so many pixels or else as tall as the area, and shrunk to fit it."""
        font, size = QFont(self.painter.font()), size or 0.72 * area.height()
        font.setBold(bold)
        font.setPixelSize(100)
        widest = 97 * area.width() / max(QFontMetricsF(font).horizontalAdvance(text), 1)
        font.setPixelSize(max(int(min(size, widest)), 1))
        self.painter.setFont(font)
        self.painter.setPen(QColor(color))
        self.painter.drawText(area, align | Qt.TextFlag.TextDontClip, text)

    def piece(self, centre: QPointF, radius: float, seat: int) -> None:
        """A player's piece, which has a shape of its own as well as a colour."""
        color, corners = PIECES[seat]
        radius *= 1 + 0.9 / corners
        angles = (2 * math.pi * (n + 0.5) / corners for n in range(corners))
        self.painter.setPen(QPen(QColor(INK), max(radius / 9, 1), j=Qt.PenJoinStyle.RoundJoin))
        self.painter.setBrush(QColor(color))
        self.painter.drawPolygon(
            QPolygonF([centre + QPointF(math.sin(a), math.cos(a)) * radius for a in angles])
        )

    def confetti(self, area: QRectF, time: float) -> None:
        """Scraps that fall through the area as the time goes from 0 to 1."""
        scatter, size = random.Random(self.throws).random, area.width() / 110
        for index in range(90):
            x, speed, start = scatter(), 1.6 + scatter(), scatter() / 2
            spot = part(area, x + 0.01 * math.sin(9 * time + index), 1, speed * time - start)
            spot.setSize(QSizeF(size, size * abs(math.sin(14 * time + index))))
            self.painter.fillRect(spot & area, QColor((*PIECES, (GOLD,))[index % 5][0]))

    def dice(self, area: QRectF, dice: Sequence[ShownDie], group: int = 0) -> None:
        """As large as they fit. Until they have fallen they spin, hop and show other faces."""
        dice, swing = dice[:MOST_SHOWN], (1 - self.fallen) ** 2
        spots = cells(area, len(dice), any(die.side for die in dice)) if dice else []
        for index, (die, spot) in enumerate(zip(dice, spots, strict=True), group * len(dice)):
            # Each die rests at its own slight angle, which changes with every throw.
            lean = math.sin(2.4 * index + 1.7 * self.throws + 4)
            hop = 0.1 * spot.height() * (1 - self.fallen) * abs(math.sin(7 * self.fallen))
            draw_die(
                self.painter,
                in_the_air(die, self.throws + 3 * index + int(6 * self.fallen)) if swing else die,
                inset(spot, 0.07 + 0.1 * swing).translated(0, -hop),
                6 * lean + math.copysign(300 * swing, lean),
            )
