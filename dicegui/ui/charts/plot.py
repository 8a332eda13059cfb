"""Draws a Figure's axes and layers with pyqtgraph, reusing its items from frame to frame."""

from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QPen
from PySide6.QtWidgets import QWidget

from dicegui.reports.figure import Axis, Dash, Figure, Layer, segments
from dicegui.ui.theme import PRINT_SCALE, Colors

_Hatch = Qt.BrushStyle
#: The lengths of each line's dashes and gaps, in its widths, and the hatching of a bar.
_PATTERNS: dict[Dash, tuple[list[float], Qt.BrushStyle]] = {
    "solid": ([], _Hatch.SolidPattern),
    "dashed": ([4, 2], _Hatch.BDiagPattern),
    "dotted": ([1, 2], _Hatch.Dense6Pattern),
    "dash-dot": ([5, 2, 1, 2], _Hatch.HorPattern),
    "long": ([10, 3], _Hatch.DiagCrossPattern),
    "dash-dot-dot": ([5, 2, 1, 2, 1, 2], _Hatch.NoBrush),
    "sparse": ([2, 5], _Hatch.FDiagPattern),
    "long-dot": ([11, 2, 1, 2], _Hatch.Dense4Pattern),
}


def ink(layer: Layer, colors: Colors) -> QColor:
    """The layer's colour in this theme, with its opacity."""
    color = colors.of(layer.color)
    color.setAlphaF(layer.opacity)
    return color


def pen(layer: Layer, colors: Colors, scale: float) -> QPen:
    """The pen for the layer's lines. Its width is in device pixels, hence the scale."""
    made = QPen(ink(layer, colors), layer.width * scale, c=Qt.PenCapStyle.FlatCap)
    made.setDashPattern(_PATTERNS[layer.dash][0])
    made.setCosmetic(True)
    return made


def filling(layer: Layer, colors: Colors) -> QBrush:
    """The brush for the layer's bars, band or symbols."""
    return QBrush(ink(layer, colors), _PATTERNS[layer.dash][1])


class Plot:
    """The axes and marks of one chart. `widget` is a child of the chart, which places it."""

    def __init__(self, parent: QWidget, for_print: bool) -> None:
        self._view = pg.PlotWidget(parent, background=None, enableMenu=False)
        self.widget: QWidget = self._view
        self.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setObjectName("plot")
        self._for_print = for_print
        self._plot = self._view.getPlotItem()
        self._plot.hideButtons()
        self._plot.disableAutoRange()
        self._plot.layout.setContentsMargins(0, 7, 12, 2)
        self._axes = {side: self._plot.getAxis(side) for side in ("bottom", "left")}
        for axis in self._axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setZValue(-1000)
        self._grid_heights: list[float] = []
        self._axis_states: dict[str, object] = {}
        self._titles: dict[str, str] = {}
        self._items: dict[tuple[str, int], tuple[Any, Layer | None]] = {}
        self._look: tuple[Colors, QFont] | None = None

    def draw(self, figure: Figure, area: QRect, colors: Colors, font: QFont) -> None:
        """Fills the area of the parent with the figure, changing only the layers that differ."""
        self.widget.setGeometry(area)
        if (colors, font) != self._look:
            self._look = colors, font
            self._view.setBackground(colors.surface)
            self._axis_states.clear()
            self._items = {key: (item, None) for key, (item, _) in self._items.items()}
        metrics = QFontMetrics(font)
        line = metrics.height()
        self._set_axis("left", figure.y, area.height() - 3 * line, colors, font)
        self._set_axis("bottom", figure.x, area.width() - 5 * line, colors, font)
        used: set[tuple[str, int]] = set()
        # The axis's own grid would hide its end labels, and repaint them with every frame.
        lines = segments(figure.x.low, figure.x.high, self._grid_heights, self._grid_heights)
        for depth, layer in enumerate([Layer("segments", "line", *lines, width=1), *figure.layers]):
            kind = _kind(layer)
            key = kind, sum(other == kind for other, _ in used)
            used.add(key)
            item, drawn = self._items.get(key) or (self._new_item(kind), None)
            if drawn is None or not layer.same_as(drawn):
                self._fill(item, layer, colors)
            item.setZValue(depth)
            self._items[key] = item, layer
        for key, (item, _) in self._items.items():
            item.setVisible(key in used)
        # Left until painting, these would move the items and have them painted twice.
        self._plot.layout.activate()
        self._view.scene().prepareForPaint()

    def x_at(self, position: QPointF) -> float | None:
        """The data under a point of the parent, if it is inside the axes."""
        point = self._view.mapToScene(position.toPoint() - self.widget.pos())
        box = self._plot.getViewBox()
        return (
            float(box.mapSceneToView(point).x())
            if box.sceneBoundingRect().contains(point)
            else None
        )

    def point_at(self, x: float) -> QPointF:
        """The opposite of `x_at`, near the top of the axes."""
        box = self._plot.getViewBox()
        top = box.sceneBoundingRect().top() + 2
        scene = QPointF(box.mapViewToScene(QPointF(x, 0)).x(), top)
        return QPointF(self._view.mapFromScene(scene) + self.widget.pos())

    def _set_axis(self, side: str, axis: Axis, length: int, colors: Colors, font: QFont) -> None:
        before = self._axis_states.get(side)
        if (axis, length) == before:
            return
        self._axis_states[side] = axis, length
        item, metrics = self._axes[side], QFontMetrics(font)
        line, upright = metrics.height(), side == "left"

        def most(label: str) -> float:
            if upright:
                return min(length / (1.3 * line), 8)
            return length / (metrics.horizontalAdvance(label) + 0.8 * line)

        ticks = axis.ticks(most)
        title = metrics.elidedText(axis.title, Qt.TextElideMode.ElideRight, length + 2 * line)
        if before is None or title != self._titles[side]:
            self._titles[side] = title
            item.setStyle(
                tickFont=font,
                tickLength=0 if upright else 4,
                maxTextLevel=0,
                hideOverlappingLabels=False,
                tickAlpha=255,
                textFillLimits=[(0, 2)],
            )
            item.setPen(colors.surface if upright else colors.edge)
            item.setTickPen(colors.edge)
            item.setTextPen(colors.muted)
            item.label.setFont(font)
            item.setLabel(escape(title), color=colors.muted)
        item.setTicks([ticks])
        if upright:
            # A floor on the width lines up charts that stand one above the other.
            labels = ["100%", *(text for _, text in ticks)]
            room = line if title else 0
            item.setWidth(max(map(metrics.horizontalAdvance, labels)) + room + 12)
            self._grid_heights = [height for height, _ in ticks]
            self._plot.setYRange(axis.low, axis.high, padding=0)
        else:
            item.setHeight(2 * line + 6)
            self._plot.setXRange(axis.low, axis.high, padding=0)

    def _new_item(self, kind: str) -> Any:
        if kind == "bars":
            item = pg.BarGraphItem(x=[], height=[], width=1)
        elif kind == "curve":
            item = pg.PlotCurveItem()
            item.setSegmentedLineMode("on")
        else:
            # Cached symbols are pixmaps at screen resolution, which blur in print.
            item = pg.ScatterPlotItem(useCache=not self._for_print, antialias=True)
        self._plot.getViewBox().addItem(item, ignoreBounds=True)
        return item

    def _fill(self, item: Any, layer: Layer, colors: Colors) -> None:
        x, y, base = (np.asarray(values, dtype=float) for values in (layer.x, layer.y, layer.base))
        scale = PRINT_SCALE if self._for_print else self.widget.devicePixelRatioF()
        brush, no_pen = filling(layer, colors), QPen(Qt.PenStyle.NoPen)
        if layer.shape in ("bars", "boxes"):
            outline = (
                pg.mkPen(colors.of(layer.color), width=1.5 * scale)
                if layer.shape == "boxes" or layer.dash != "solid"
                else no_pen
            )
            item.setOpts(x=x, y0=base, height=y - base, width=layer.width, brush=brush, pen=outline)
        elif layer.shape == "band":
            around = np.concatenate([x, x[::-1]]), np.concatenate([y, base[::-1]])
            item.setData(*around, pen=None, brush=brush, fillLevel="enclosed", connect="all")
        elif layer.shape in ("line", "segments"):
            item.setSegmentedLineMode(
                "on" if layer.dash == "solid" and not self._for_print else "off"
            )
            connect = "all" if layer.shape == "line" else "pairs"
            smooth = layer.shape == "line"
            item.setData(
                x,
                y,
                pen=pen(layer, colors, scale),
                fillLevel=None,
                connect=connect,
                antialias=smooth,
            )
        else:
            item.setData(x, y, symbol=layer.shape, size=layer.width, brush=brush, pen=no_pen)


def _kind(layer: Layer) -> str:
    if layer.shape in ("bars", "boxes"):
        return "bars"
    return "curve" if layer.shape in ("line", "segments", "band") else "points"
