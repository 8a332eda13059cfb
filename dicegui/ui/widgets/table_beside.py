"""A table on the left, as wide as its columns need, with charts in the rest."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from dicegui.ui.theme import GAP
from dicegui.ui.widgets.data_table import DataTable
from dicegui.ui.widgets.layouts import boxed

#: A wider table scrolls, so that the charts never become thumbnails.
_MOST = 0.6


class TableBeside(QWidget):
    """Gives the table 40% to 60% of the width, by what its columns need."""

    def __init__(self, table: DataTable, others: QLayout) -> None:
        super().__init__()
        self._table, self._others = table, boxed(others)
        table.setParent(self)
        self._others.setParent(self)

    def minimumSizeHint(self) -> QSize:
        left, right = self._table.minimumSizeHint(), self._others.minimumSizeHint()
        return QSize(left.width() + GAP + right.width(), max(left.height(), right.height()))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
            self._place()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        most = min(
            self.width() - GAP - self._others.minimumSizeHint().width(), round(_MOST * self.width())
        )
        width = min(max(self._table.sizeHint().width(), round(0.4 * self.width())), most)
        self._table.setGeometry(0, 0, width, self.height())
        self._others.setGeometry(width + GAP, 0, self.width() - width - GAP, self.height())
