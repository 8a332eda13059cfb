"""What every tab has: controls above results, commands, an undo stack and an enlarged chart."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget, QVBoxLayout, QWidget

from dicegui.models.undo import UndoStack
from dicegui.ui.theme import GAP, MARGIN
from dicegui.ui.widgets.chart import Chart
from dicegui.ui.widgets.controls import action
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import boxed


class Tab(QWidget):
    HELP = ""

    def __init__(self, undo_stack: UndoStack | None = None) -> None:
        super().__init__()
        self.undo_stack = undo_stack or UndoStack()
        #: For the Actions menu, and for the list of shortcuts in Help.
        self.commands: list[QAction] = []
        self.charts: list[Chart] = []
        self._enlarged: Chart | None = None

    def arrange(
        self, controls: QLayout, results: QLayout, table: DataTable, charts: list[Chart]
    ) -> None:
        self.table, self.charts = table, charts
        self.large_chart = Chart("Enlarged chart", enlarged=True)
        self.large_chart.resize_asked.connect(self.escape_chart)
        self._pages = QStackedWidget()
        self._pages.addWidget(boxed(results))
        self._pages.addWidget(self.large_chart)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(MARGIN, GAP + 2, MARGIN, GAP + 2)
        layout.setSpacing(GAP - 2)
        layout.addLayout(controls)
        layout.addWidget(self._pages, 1)
        for chart in charts:
            chart.resize_asked.connect(partial(self.enlarge, chart))

    def command(
        self, text: str, keys: str | QKeySequence.StandardKey, slot: Callable[[], object]
    ) -> QAction:
        self.commands.append(action(self, text, slot, keys))
        return self.commands[-1]

    def enlarge(self, chart: Chart) -> None:
        self._enlarged = chart
        chart.mirror_to(self.large_chart)
        self._pages.setCurrentIndex(1)
        self.large_chart.setFocus()

    def escape_chart(self) -> bool:
        chart, self._enlarged = self._enlarged, None
        if chart:
            chart.mirror_to(None)
            self._pages.setCurrentIndex(0)
            chart.setFocus()
        return chart is not None

    def escape(self) -> None:
        """Esc leaves an enlarged chart, or else stops what is running."""
        if not self.escape_chart():
            self.stop()

    def stop(self) -> None:
        """Ends any run that is under way."""

    def refresh(self) -> None:
        """Shows the state of the tab's model."""

    def undo(self) -> None:
        self.stop()
        self.undo_stack.undo()
        self.refresh()

    def redo(self) -> None:
        self.stop()
        self.undo_stack.redo()
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # These take their size from the window's.
        for widget in (*self.findChildren(DiceTray), *self.findChildren(DataTable)):
            widget.updateGeometry()

    def take_focus(self) -> None:
        self.setFocus()
        if isinstance(field := self.focusProxy(), QLineEdit):
            go_to(field)


def go_to(field: QLineEdit) -> None:
    field.setFocus(Qt.FocusReason.ShortcutFocusReason)
    field.selectAll()
