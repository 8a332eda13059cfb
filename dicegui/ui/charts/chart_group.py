"""Several charts in a grid, or one at a time with a selector where they do not all fit."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicegui.ui.charts.chart import Chart
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import choice
from dicegui.ui.widgets.layouts import boxed, column, flow, row

#: The least room in which a chart is worth showing, in lines of text.
_WIDTH, _HEIGHT = 16, 8.5


class ChartGroup(QWidget):
    """Chooses between the grid and the selector whenever its size or the text size changes."""

    def __init__(
        self, rows: Mapping[tuple[Chart, ...], int], first: int = 0, beside: Sequence[QWidget] = ()
    ) -> None:
        """`rows` gives each row's share of the height. `beside` are controls for the charts."""
        super().__init__()
        self.charts = [chart for charts in rows for chart in charts]
        self._rows = {boxed(row(*((c, 1) for c in charts))): charts for charts in rows}
        self.selector = choice("Chart", (chart.accessibleName() for chart in self.charts))
        self.selector.setCurrentIndex(first)
        self.selector.currentIndexChanged.connect(lambda: self._arrange())
        self._bar, self._has_controls = flow(self.selector, *beside, gap=4), bool(beside)
        self._shares = list(rows.values())
        self.setLayout(column(*zip(self._rows, self._shares, strict=True), self._bar, gap=GAP - 2))

    def _arrange(self) -> None:
        line = self.fontMetrics().height()
        smallest = self.height() * min(self._shares) / sum(self._shares)
        narrowest = self.width() / max(map(len, self._rows.values()))
        fits = smallest >= _HEIGHT * line and narrowest >= _WIDTH * line
        chosen = self.charts[self.selector.currentIndex()]
        self.selector.setVisible(not fits)
        self._bar.setVisible(not fits or self._has_controls)
        for holder, charts in self._rows.items():
            holder.setVisible(fits or chosen in charts)
            for chart in charts:
                chart.setVisible(fits or chart is chosen)

    def minimumSizeHint(self) -> QSize:
        return self.charts[0].minimumSizeHint() + QSize(0, self.selector.sizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
