"""A chart's title and key, which wrap above the plot and so never cover data."""

from dataclasses import replace

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTransform

from dicegui.reports.figure import Figure, Layer
from dicegui.ui.charts.plot import filling, ink, pen
from dicegui.ui.theme import GAP, Colors, scaled

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_WRAPPED = _LEFT | Qt.TextFlag.TextWordWrap


class Legend:
    """Lays out the title and key once, for one width. `height` is the room that they take."""

    def __init__(
        self, figure: Figure, font: QFont, width: int, reserved: QSize, large: bool, caption: bool
    ) -> None:
        """`reserved` is the top right corner, which buttons take."""
        self._font, self._bold = font, scaled(font, 1.5 if caption else 1.08, bold=True)
        metrics, bold = QFontMetrics(font), QFontMetrics(self._bold)
        self._line = line = metrics.height()
        right: float = width - GAP - reserved.width()
        self._title = bold.elidedText(
            figure.named(large), Qt.TextElideMode.ElideRight, int(right) - GAP
        )
        self._title_area = QRectF(GAP, GAP / 2, right, max(bold.height() + 2, reserved.height()))
        keyed = [
            replace(layer, label=layer.named(large))
            for layer in figure.layers
            if layer.named(large)
        ]
        # What lies behind the data is drawn first, but is read last.
        keyed.sort(key=lambda layer: layer.opacity < 0.2)
        entries = [(layer, metrics.horizontalAdvance(layer.label) + 1.75 * line) for layer in keyed]
        x, y = (
            3.0 * GAP + bold.horizontalAdvance(self._title),
            self._title_area.center().y() - line / 2,
        )
        bottom = self._title_area.bottom()
        self._caption = figure.caption if caption else ""
        if caption:
            needed = metrics.boundingRect(0, 0, int(right), 0, _WRAPPED, self._caption).height()
            self._caption_area = QRectF(GAP, bottom, right, needed + 2)
            bottom += needed + GAP
        if caption or x + sum(size + GAP for _, size in entries) > right:
            x, y, right = GAP, bottom, width - GAP / 2
        self._entries: list[tuple[Layer, QRectF]] = []
        for layer, size in entries:
            if x > GAP and x + size > right:
                x, y = GAP, y + line
            self._entries.append((layer, QRectF(x, y, size + 2, line)))
            x, bottom = x + size + GAP, max(bottom, y + line)
        self.height = round(bottom)

    def paint(self, painter: QPainter, colors: Colors) -> None:
        """Paints them at the top left of the chart."""
        painter.setFont(self._bold)
        painter.setPen(colors.of("text"))
        painter.drawText(self._title_area, _LEFT, self._title)
        painter.setFont(self._font)
        painter.setPen(colors.of("muted"))
        if self._caption:
            painter.drawText(self._caption_area, _WRAPPED, self._caption)
        for layer, area in self._entries:
            painter.setPen(colors.of("muted"))
            painter.drawText(area.adjusted(1.7 * self._line, 0, 0, 0), _LEFT, layer.label)
            self._swatch(
                painter, layer, QPointF(area.left() + 0.8 * self._line, area.center().y()), colors
            )

    def _swatch(self, painter: QPainter, layer: Layer, centre: QPointF, colors: Colors) -> None:
        size = 0.7 * self._line
        if layer.shape in ("line", "segments"):
            painter.setPen(
                pen(replace(layer, width=1.5), colors, painter.device().devicePixelRatioF())
            )
            reach = QPointF(0.75 * self._line, 0)
            painter.drawLine(centre - reach, centre + reach)
            return
        symbol = Symbols.get(layer.shape, Symbols["s"])
        index = QTransform().translate(centre.x(), centre.y()).scale(size, size)
        painter.fillPath(index.map(symbol), filling(layer, colors))
        if layer.dash != "solid":
            painter.strokePath(index.map(symbol), ink(layer, colors))
