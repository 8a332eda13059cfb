"""The one chart widget: a legend over a plot, with a read-out, export and enlarging."""

from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QHideEvent,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from dicegui.reports.figure import Figure
from dicegui.stats.formatting import day
from dicegui.ui.charts.plot_loader import plots_are_loaded
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.theme import GAP, PAPER, PRINT_SCALE, Colors, colors, scaled
from dicegui.ui.widgets.controls import action, label, menu_button, tool_button
from dicegui.ui.widgets.notices import Overlay
from dicegui.ui.widgets.turns import Turns

if TYPE_CHECKING:
    from dicegui.ui.charts.legend import Legend
    from dicegui.ui.charts.plot import Plot

_PRINT_SIZE = QSize(800, 500)
_PRINT_MARGIN = 14


class Chart(QWidget):
    """Draws any Figure, and says what lies under the pointer."""

    resize_asked = Signal()
    #: The x of a click inside the axes.
    clicked_at = Signal(float)

    def __init__(
        self, name: str, enlarged: bool = False, for_print: bool = False, bare: bool = False
    ) -> None:
        """A bare chart has no buttons."""
        super().__init__()
        self._bare = bare or for_print
        self.figure: Figure | None = None
        self._enlarged, self._for_print = enlarged, for_print
        self._is_large = enlarged or for_print
        self._plot: Plot | None = None
        self._legend: Legend | None = None
        self._legend_state: object = None
        self._mirror: Chart | None = None
        self._placeholder = ""
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        verb = "Back" if enlarged else "Enlarge"
        self.addActions(
            [action(self, "Copy chart", self.copy), action(self, "Save chart as PNG…", self.save)]
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._resizer = tool_button(verb, f"{verb}: {name}", "link")
        self._resizer.setParent(self)
        self._resizer.clicked.connect(self.resize_asked)
        self._export = menu_button("Export", f"Export: {name}", self.actions(), "link")
        self._export.setParent(self)
        self.setFocusProxy(self._resizer)
        self._hint = label(role="muted", wrap=True)
        self._hint.setParent(self)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout: Overlay | None = None
        self._pointer: QPointF | None = None

    def show_figure(self, figure: Figure | None, placeholder: str = "") -> None:
        """Shows the figure, or else the placeholder, once the tables have been painted."""
        self.figure, self._placeholder = figure, placeholder
        self.redraw()
        self._read_out(self._pointer)
        if self._mirror:
            self._mirror.show_figure(figure, placeholder)

    def mirror_to(self, other: "Chart | None") -> None:
        """Shows every figure in the other chart too, until this is called with None."""
        self._mirror = other
        self.show_figure(self.figure, self._placeholder)

    def prepare(self) -> bool:
        """Builds the plot, which is slow, ahead of need. Returns whether there was work to do."""
        if self._plot:
            return False
        from dicegui.ui.charts.plot import Plot

        self._plot = Plot(self, self._for_print)
        self._plot.widget.lower()
        self._draw()
        return True

    @staticmethod
    def image(figure: Figure) -> QImage:
        """The figure as a report needs it: on white, with its caption, at twice the resolution."""
        chart = Chart(figure.title, for_print=True)
        chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        chart.resize(_PRINT_SIZE - QSize(2 * _PRINT_MARGIN, 2 * _PRINT_MARGIN))
        layers = [layer for layer in figure.layers if layer.exported]
        chart.show_figure(
            replace(figure, layers=layers, caption=f"{figure.caption} · {day(date.today())}")
        )
        chart.show()
        # pyqtgraph places its axes through posted events.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        image = QImage(_PRINT_SIZE * PRINT_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(PRINT_SCALE)
        image.fill(PAPER.of("surface"))
        chart.render(
            image, QPoint(_PRINT_MARGIN, _PRINT_MARGIN), renderFlags=QWidget.RenderFlag.DrawChildren
        )
        chart.hide()
        chart.deleteLater()
        image.setDevicePixelRatio(1)
        dots_per_metre = round(PRINT_SCALE * 120 / 0.0254)
        image.setDotsPerMeterX(dots_per_metre)
        image.setDotsPerMeterY(dots_per_metre)
        return image

    def copy(self) -> None:
        """Puts the chart on the clipboard, as it would be printed."""
        if self.figure:
            Exporter.of(self).copy_image(self.image(self.figure))

    def save(self) -> None:
        """Asks where to save the chart as a PNG."""
        if self.figure:
            Exporter.of(self).save_image(self.figure.file_name, self.image(self.figure))

    def _colors(self) -> Colors:
        return PAPER if self._for_print else colors()

    def _font(self) -> QFont:
        if self._for_print:
            return QFont(self.font().family(), round(14 * 72 / self.logicalDpiY()))
        # In a small chart, large text would leave no room for the data.
        roomy = min(self.width() / 30, self.height() / 14)
        wanted = self.font().pointSizeF() * (1 if self._enlarged else 0.85)
        return scaled(self.font(), min(wanted, max(round(roomy), 8.5)) / self.font().pointSizeF())

    def redraw(self) -> None:
        """Draws it again in its turn, if it can be seen."""
        if self._for_print:
            self._draw()
        elif self.isVisible():
            Turns.ask(self, self._draw)

    def _draw(self) -> None:
        if not self.isVisible():
            return
        figure = self.figure if self._plot or self._for_print or plots_are_loaded() else None
        right = self.width() - GAP // 2
        line = self.fontMetrics().height()
        narrow = (
            self.window().width() < 56 * line or self.width() < 17 * line
        ) and not self._enlarged
        self._export.setText("⋯" if narrow else "Export ▾")
        self._resizer.setText("⤢" if narrow else "Back" if self._enlarged else "Enlarge")
        for each in (self._export, self._resizer):
            each.setVisible(not self._bare and (bool(figure) or self._enlarged))
            each.resize(each.sizeHint())
            right -= each.width() if each.isVisible() else 0
            each.move(right, GAP // 2)
        area = self.rect().adjusted(3, 3, -3, -3)
        if figure and self.prepare():
            return
        state = figure and (
            figure.title,
            [(x.named(self._is_large), x.color, x.shape) for x in figure.layers],
        )
        if (state, self.size(), self._font()) != self._legend_state:
            self._legend_state = state, self.size(), self._font()
            reserved = QSize(self.width() - right, self._export.height())
            self._legend = self._new_legend(figure, reserved) if figure else None
            self.update()
        if self._plot:
            self._plot.widget.setVisible(bool(figure))
            if figure and self._legend:
                area.setTop(self._legend.height)
                self._plot.draw(figure, area, self._colors(), self._font())
        hint = self.figure.hint if self.figure else self._placeholder
        self._hint.setText(hint)
        self._hint.setVisible(bool(hint) and not self._for_print)
        self._hint.setGeometry(area.adjusted(4 * line, 0, -line, -2 * line) if figure else area)
        self.setAccessibleDescription(f"{figure.title}. {figure.caption}" if figure else hint)

    def _new_legend(self, figure: Figure, reserved: QSize) -> "Legend":
        from dicegui.ui.charts.legend import Legend

        return Legend(figure, self._font(), self.width(), reserved, self._is_large, self._for_print)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(170 + 3 * line, 70 + 2 * line)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._plot and self.figure and self._plot.widget.geometry().contains(event.rect()):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self._for_print:
                painter.setPen(self._colors().of("line"))
                painter.setBrush(self._colors().of("surface"))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self._legend:
                self._legend.paint(painter, self._colors())

    def _read_out(self, pointer: QPointF | None) -> None:
        self._pointer = pointer
        words = self.figure.readout if self.figure else None
        x = self._plot.x_at(pointer) if self._plot and words and pointer else None
        if pointer and words and x is not None and (text := words(x)):
            # It belongs to the window, because a small chart would clip it.
            self.readout = self.readout or Overlay(self.window())
            self.readout.show_beside(text, self.mapTo(self.window(), pointer.toPoint()))
        elif self.readout:
            self.readout.hide()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._read_out(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._read_out(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._read_out(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = self._plot.x_at(event.position()) if self._plot and self.figure else None
        if x is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked_at.emit(x)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.resize_asked.emit()
