"""Several charts in a grid, or one at a time with a selector where they do not all fit."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicegui.ui.charts.chart import Chart
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import choice
from dicegui.ui.widgets.layouts import column, flow

#: The least room in which a chart is worth showing, in lines of text.
_WIDTH, _HEIGHT = 15, 7.5


class ChartGroup(QWidget):
    """Chooses between its plans and the selector whenever its size or the text size changes."""

    def __init__(
        self,
        charts: Sequence[Chart],
        plans: Sequence[str],
        first: int = 0,
        beside: Sequence[QWidget] = (),
    ) -> None:
        """A plan is a map: "01 22" sets two charts over a third. `beside` are their controls."""
        super().__init__()
        self.charts, self._plans, self._beside = charts, ["0", *plans], beside
        self._names = [chart.accessibleName() for chart in charts]
        self._offered: object = None
        for chart in charts:
            chart.setParent(self)
        self.selector = choice("Chart", self._names)
        self.selector.setCurrentIndex(first)
        self.selector.currentIndexChanged.connect(lambda: self._arrange())
        self._bar = flow(self.selector, *beside, gap=4)
        self.setLayout(column(None, self._bar))

    def offer(self, names: list[str]) -> None:
        """Shows only the first charts, under these names."""
        if names != self._names:
            self._names = names
            with QSignalBlocker(self.selector):
                self.selector.clear()
                self.selector.addItems(names)
            for chart, name in zip(self.charts, names, strict=False):
                chart.setAccessibleName(name)
        if (state := (names, [each.isHidden() for each in self._beside])) != self._offered:
            self._offered = state
            self._arrange()

    def _places(self, plan: str, has_bar: bool) -> dict[int, QRect]:
        rows, places = plan.split(), dict[int, QRect]()
        bar = self._bar.heightForWidth(self.width()) or self.selector.sizeHint().height()
        width = (self.width() + GAP) // len(rows[0])
        height = (self.height() + GAP - has_bar * (bar + GAP // 2)) // len(rows)
        for y, line in enumerate(rows):
            for x, index in enumerate(map(int, line)):
                cell = QRect(x * width, y * height, width - GAP, height - GAP)
                places[index] = places.get(index, cell) | cell
        return places

    def _roominess(self, places: dict[int, QRect]) -> float:
        least = min(min(p.width() / _WIDTH, p.height() / _HEIGHT) for p in places.values())
        return least / self.fontMetrics().height()

    def _arrange(self) -> None:
        size = self.size()
        has_bar, last = any(not each.isHidden() for each in self._beside), len(self._names) - 1
        plans = [self._places(plan, has_bar) for plan in self._plans if int(max(plan)) == last]
        places = max(plans, key=self._roominess)
        fits = not last or self._roominess(places) >= 1
        if not fits:
            places = {self.selector.currentIndex(): self._places("0", True)[0]}
        self.selector.setVisible(not fits)
        self._bar.setVisible(has_bar or not fits)
        for index, chart in enumerate(self.charts):
            chart.setGeometry(places.get(index, chart.geometry()))
            chart.setVisible(index in places)
        if self.size() != size:  # showing a widget can lay the whole tab out again
            self._arrange()

    def minimumSizeHint(self) -> QSize:
        return self.charts[0].minimumSizeHint() + QSize(0, self.selector.sizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
