"""Draws one die in its own shape."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from dicegui.dice.die import FUDGE
from dicegui.dice.shown import ShownDie
from dicegui.stats.formatting import shortened
from dicegui.ui.theme import resource

#: By number of sides: the picture, and the height and size of its numeral, out of 100.
_SHAPES = {
    4: ("d4", 62, 34),
    6: ("cube", 47, 46),
    8: ("d8", 50, 34),
    10: ("d10", 51, 29),
    12: ("d12", 49, 31),
    20: ("d20", 52, 25),
}
_ROUND = ("round", 48, 34)
_INK = QColor("#1d1d24")


@cache
def _picture(name: str) -> QSvgRenderer:
    return QSvgRenderer(resource(f"dice/{name}.svg"))


def draw_die(painter: QPainter, shown: ShownDie, area: QRectF, tilt: float = 0) -> None:
    """Draws the die to fill the area, turned by `tilt` degrees, with badges for what befell it."""
    painter.save()
    painter.translate(area.center())
    painter.rotate(tilt)
    painter.scale(area.width() / 100, area.height() / 100)
    painter.translate(-50, -50)
    painter.setOpacity(0.45 if shown.dropped else 1)
    if shown.side:
        _draw_tinted(painter, shown)
    else:
        _draw_face(painter, shown)
    painter.setOpacity(1)
    if shown.dropped:
        painter.setPen(QPen(QColor("white"), 4, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(14, 86, 86, 14)
    if shown.rerolled_from is not None:
        _badge(painter, QPointF(14, 13), "↻", "#bfe0f7")
    if shown.exploded:
        _badge(painter, QPointF(86, 13), "!", "#ffc65c")
    if shown.subtracted:
        _badge(painter, QPointF(14, 84), "−", "#ffb3a0")
    if shown.faces and shown.value != sum(shown.faces):
        _badge(painter, QPointF(50, 9), "↑" if shown.value > sum(shown.faces) else "↓", "#bfe0f7")
    if shown.success:
        _badge(painter, QPointF(86, 84), "✓", "#ffffff")
    painter.restore()


def in_the_air(shown: ShownDie, moment: int) -> ShownDie:
    """The die with some other face up, which says nothing of how it will land."""
    die, pick = shown.die, int(0.618 * moment % 1 * 10**6)
    faces = die.all_sides if die.sides <= 1_000 else die.span
    return ShownDie(die, (int(faces[pick * len(faces) // 10**6]),), side=shown.side)


def _draw_tinted(painter: QPainter, shown: ShownDie) -> None:
    """The second side's dice are dyed, which takes a picture of their own to keep off the felt."""
    picture = QImage(300, 300, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(0)
    with QPainter(picture) as dyer:
        dyer.setRenderHint(QPainter.RenderHint.Antialiasing)
        dyer.scale(3, 3)
        _draw_face(dyer, shown)
        dyer.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        dyer.fillRect(0, 0, 100, 100, QColor(255, 110, 40, 105))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(0, 0, 100, 100), picture)


def _draw_face(painter: QPainter, shown: ShownDie) -> None:
    die, whole = shown.die, QRectF(0, 0, 100, 100)
    pips = die.sides == 6 and die.span.start > 0 and die.span.stop <= 7 and not die.clamped
    if pips and not die.words and len(shown.faces) == 1:
        _picture(f"d6-{shown.value}").render(painter, whole)
        return
    fudge = die.runs == FUDGE
    name, height, size = _SHAPES[6] if fudge else _SHAPES.get(die.sides, _ROUND)
    if die.words:
        name, height, size = ("coin" if die.sides == 2 else "cube"), 48, 40
    _picture(name).render(painter, whole)
    text = shortened(die.face_text(shown.value), 12) if shown.faces else "?"
    if not shown.faces:
        painter.setOpacity(0.4)
    if fudge and len(shown.faces) == 1 and not die.clamped:
        text, size = ("−", "", "+")[shown.value + 1], 64
    _text(painter, QPointF(50, height), text, min(size, round(2.5 * size / max(len(text), 1))))


def _badge(painter: QPainter, centre: QPointF, sign: str, color: str) -> None:
    painter.setPen(QPen(_INK, 1.5))
    painter.setBrush(QColor(color))
    painter.drawEllipse(centre, 14, 14)
    _text(painter, centre, sign, 21)


def _text(painter: QPainter, centre: QPointF, text: str, size: int) -> None:
    font = QFont(painter.font())
    font.setPixelSize(size)
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(_INK)
    painter.drawText(
        QRectF(centre.x() - 50, centre.y() - 50, 100, 100), Qt.AlignmentFlag.AlignCenter, text
    )
