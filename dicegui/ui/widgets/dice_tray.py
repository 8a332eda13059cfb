"""The felt tray: a button that shows the dice of the last roll."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from dicegui.dice.shown import MOST_SHOWN, ShownDie, dice_text
from dicegui.ui.theme import GAP, colors, scaled
from dicegui.ui.widgets.die_picture import draw_die

_CENTRE = Qt.AlignmentFlag.AlignCenter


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
        self._tumble = QVariantAnimation(self, duration=280, startValue=1.0, endValue=0.0)
        self._tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._tumble.valueChanged.connect(lambda: self.update())

    def show_dice(
        self, dice: Sequence[ShownDie], headline: str, caption: str, throws: int = 0
    ) -> None:
        """Shows these dice, with the headline beside them.

        They tumble if `throws` has gone up. The faces are final from the first frame.
        """
        self.dice, self.headline, self.caption = dice, headline, caption
        words = f"{headline}: {dice_text(dice)}" if headline else ""
        self.setAccessibleDescription(f"{words}. {caption}" if words else caption)
        self.setToolTip(dice_text(dice) if headline else "")
        has_risen, self.throws = throws > self.throws, throws
        if has_risen:
            self._tumble.stop()
            self._tumble.start()
        self.update()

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
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_felt(painter)
            area = QRectF(self.rect()).adjusted(GAP + 4, GAP, -GAP - 4, -GAP + 2)
            small = scaled(self.font(), 0.87)
            strip = QRectF(area)
            strip.setTop(area.bottom() - QFontMetricsF(small).height())
            self._paint_text(painter, strip, self._full_caption(), 0.87, QColor(255, 255, 255, 215))
            if self._full_caption():
                area.setBottom(strip.top() - 2)
            if self.headline:
                side = QRectF(area)
                side.setLeft(
                    area.right() - area.width() * (0.27 if len(self.headline) < 4 else 0.42)
                )
                size = min(side.height() / 2, 0.16 * self.width()) / self.fontMetrics().height()
                self._paint_text(painter, side, self.headline, size, QColor("white"), bold=True)
                area.setRight(side.left() - 2)
            self._paint_dice(painter, area)

    def _full_caption(self) -> str:
        if len(self.dice) <= MOST_SHOWN:
            return self.caption
        return f"{MOST_SHOWN} dice are shown; the total counts them all"

    def _paint_felt(self, painter: QPainter) -> None:
        felt = QLinearGradient(0, 0, 0, self.height())
        felt.setColorAt(0, QColor("#1f6b4d" if self.isDown() else "#277a59"))
        felt.setColorAt(1, QColor("#17543c"))
        painter.setBrush(felt)
        painter.setPen(QPen(colors().of("session") if self.hasFocus() else QColor("#12432f"), 2))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 14, 14)

    def _paint_text(
        self,
        painter: QPainter,
        area: QRectF,
        text: str,
        size: float,
        color: QColor,
        bold: bool = False,
    ) -> None:
        font = scaled(self.font(), size, bold)
        fit = area.width() / max(QFontMetricsF(font).horizontalAdvance(text), 1)
        painter.setFont(scaled(font, min(0.97 * fit, 1), bold))
        painter.setPen(color)
        painter.drawText(area, _CENTRE, text)

    def _paint_dice(self, painter: QPainter, area: QRectF) -> None:
        dice = self.dice[:MOST_SHOWN]
        if not dice:
            return
        cell, across = max(
            (min(area.width() / n, area.height() / math.ceil(len(dice) / n)), n)
            for n in range(1, len(dice) + 1)
            if n % 2 == 0 or n == len(dice) or not any(die.side for die in dice)  # pairs stay whole
        )
        top = area.center().y() - cell * math.ceil(len(dice) / across) / 2
        running = self._tumble.state() == QVariantAnimation.State.Running
        swing = float(self._tumble.currentValue()) if running else 0
        for index, die in enumerate(dice):
            line, place = divmod(index, across)
            left = area.center().x() - cell * min(across, len(dice) - line * across) / 2
            # Each die rests at its own slight angle, which changes with every throw.
            lean = math.sin(2.4 * index + 1.7 * self.throws + 4)
            inset = cell * (0.07 + 0.06 * swing)
            spot = QRectF(left + place * cell, top + line * cell, cell, cell)
            tilt = 6 * lean + math.copysign(110 * swing, lean)
            draw_die(painter, die, spot.adjusted(inset, inset, -inset, -inset), tilt)
