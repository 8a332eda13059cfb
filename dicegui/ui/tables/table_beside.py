"""A table on the left, as wide as its columns need, with charts in the rest."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLayout, QSplitter

from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.layouts import boxed

#: The table's share of the width. A wider one scrolls, so that the charts never become thumbnails.
_LEAST, _MOST = 0.4, 0.6


class TableBeside(QSplitter):
    """Follows what the table's columns need, until the user drags the divider."""

    def __init__(self, table: DataTable, others: QLayout) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=GAP)
        self._table, self._dragged = table, False
        self.addWidget(table)
        self.addWidget(boxed(others))
        self.splitterMoved.connect(self._on_drag)

    def _on_drag(self) -> None:
        self._dragged = True

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and not self._dragged:
            room = self.width()
            width = round(min(max(self._table.sizeHint().width(), _LEAST * room), _MOST * room))
            self.setSizes([width, room - GAP - width])
        return handled
