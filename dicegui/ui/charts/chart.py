"""The one chart widget: a legend over a plot, with a read-out, export and enlarging."""

from dataclasses import replace
from datetime import date
from itertools import takewhile

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFont,
    QHelpEvent,
    QHideEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from dicegui.reports.figure import Figure
from dicegui.reports.terms import explained
from dicegui.stats.formatting import day
from dicegui.ui.charts.plot_loader import plots_are_loaded
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.theme import GAP, PAPER, PRINT_SCALE, Colors, colors, scaled
from dicegui.ui.widgets.controls import action, announce, label, menu_button, tool_button
from dicegui.ui.widgets.notices import Overlay
from dicegui.ui.widgets.turns import Turns
lazy from dicegui.ui.charts.legend import Legend
lazy from dicegui.ui.charts.plot import Plot

_PRINT_SIZE = QSize(800, 500)
_PRINT_MARGIN = 14
_KEYS = "The left and right arrows read the values."
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_PLACES = 400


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
        self._export.menu().aboutToHide.connect(self._offer_buttons_soon)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if self._bare else Qt.FocusPolicy.TabFocus)
        #: The x that the arrow keys have reached.
        self._reached: float | None = None
        self._is_pointed_at = False
        for each in (self._resizer, self._export):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.installEventFilter(self)
            each.hide()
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

    def mirror_to(self, other: Chart | None) -> None:
        """Shows every figure in the other chart too, until this is called with None."""
        self._mirror = other
        self.show_figure(self.figure, self._placeholder)

    def prepare(self) -> bool:
        """Builds the plot, which is slow, ahead of need. Returns whether there was work to do."""
        if self._plot:
            return False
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
            each.resize(each.sizeHint())
            right -= 0 if self._bare else each.width()
            each.move(right, GAP // 2)
        self._offer_buttons()
        area = self.rect().adjusted(3, 3, -3, -3)
        if figure and self.prepare():
            return
        state = figure and (
            figure.title,
            [(x.named(self._is_large), x.color, x.shape, x.dash) for x in figure.layers],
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

    def _offer_buttons(self) -> None:
        """Only under the pointer or the focus, so that they do not crowd the screen."""
        buttons = self._resizer, self._export
        is_wanted = self._is_pointed_at or any(each.hasFocus() for each in (self, *buttons))
        is_wanted = bool(self.figure) and (is_wanted or self._export.menu().isVisible())
        for each in buttons:
            each.setVisible(not self._bare and (is_wanted or self._enlarged))

    def _offer_buttons_soon(self) -> None:
        QTimer.singleShot(0, self, self._offer_buttons)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._offer_buttons_soon()
        return False

    def event(self, event: QEvent) -> bool:
        kind, figure = event.type(), getattr(self, "figure", None)
        if isinstance(event, QHelpEvent) and self._legend and figure:
            is_over_words = event.pos().y() < self._legend.height or not self._is_read_out
            QToolTip.showText(event.globalPos(), self._terms(figure) * is_over_words, self)
            return True
        if kind in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._reached = None
            self._read_out(None)
            self.setToolTip(f"{_KEYS}\n{self._terms(figure)}".strip() if figure else "")
            self._offer_buttons()
            self.update()
        return super().event(event)

    @property
    def _is_read_out(self) -> bool:
        return bool(self.readout and self.readout.isVisible())

    @staticmethod
    def _terms(figure: Figure) -> str:
        return explained(figure.title, figure.x.title, *(each.label for each in figure.layers))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._step(step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._reached is not None:
            self.clicked_at.emit(self._reached)
        else:
            super().keyPressEvent(event)

    def _step(self, step: int) -> None:
        """Moves the read-out along the axis, to the next place where it says something else."""
        if not (self._plot and (figure := self.figure) and (words := figure.readout)):
            return
        low, high, now = figure.x.low, figure.x.high, self._reached
        places = [low + (high - low) * (n + 0.5) / _PLACES for n in range(_PLACES)][::step]
        said = "" if now is None else words(now)
        ahead = (x for x in places if now is None or (x - now) * step > 0)
        if (x := next((x for x in ahead if words(x) not in ("", said)), now)) is not None:
            # The middle of the stretch that says the same, such as that of a bar.
            same = [x, *takewhile(lambda at: words(at) == words(x), ahead)]
            self._reached = same[len(same) // 2]
            QToolTip.hideText()
            self._read_out(self._plot.point_at(self._reached))
            announce(self, words(x))

    def _new_legend(self, figure: Figure, reserved: QSize) -> Legend:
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
                ring = 5 * self.hasFocus()
                painter.setPen(QPen(self._colors().of("session" if ring else "line"), ring or 1))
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
        self._is_pointed_at = True
        self._offer_buttons()
        self._read_out(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._is_pointed_at = False
        self._read_out(None)
        self._offer_buttons()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_pointed_at = False
        self._read_out(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = self._plot.x_at(event.position()) if self._plot and self.figure else None
        if x is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked_at.emit(x)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.resize_asked.emit()
