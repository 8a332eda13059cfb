"""Shows a Table to Qt, and paints its cells."""

from html import escape

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QAbstractItemDelegate, QStyle, QStyleOptionViewItem

from dicegui.reports.table import Table
from dicegui.reports.terms import explained
from dicegui.ui.theme import colors

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
PADDING = 5
#: Up to this many rows, every cell is worked out. Beyond, only those that are seen.
FEW_ROWS = 20
_ROOT = QModelIndex()
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
# Looking an enum member up is slow, and Qt asks for each role of each cell.
_DISPLAY, _TIP, _ALIGNMENT = (
    _Role.DisplayRole.value,
    _Role.ToolTipRole.value,
    _Role.TextAlignmentRole.value,
)
_FOREGROUND, _DESCRIPTION = _Role.ForegroundRole.value, _Role.AccessibleDescriptionRole.value
_ELIDE = Qt.TextElideMode.ElideRight
_HORIZONTAL = Qt.Orientation.Horizontal


class TableModel(QAbstractTableModel):
    """Hands a Table's cells to a view, formatting only those that are asked for."""

    def __init__(self, parent: QObject, centred: bool) -> None:
        super().__init__(parent)
        self.table = Table("", 0, [])
        self.columns = self.table.shown
        self.centred = centred
        self._texts: dict[tuple[int, int], str] = {}
        self._looks: list[object] = []

    def show(self, table: Table) -> bool:
        """Takes a new table. Returns whether the shape changed, which resets the view."""
        columns = table.shown
        same = (table.title, table.rows) == (self.table.title, self.table.rows) and [
            (column.title, column.series) for column in columns
        ] == [(column.title, column.series) for column in self.columns]
        if not same:
            self.beginResetModel()
        before, self._looks = self._looks, []
        self.table, self.columns, self._texts = table, columns, {}
        if table.rows <= FEW_ROWS:
            self._looks = [self._look(place) for place in range(len(columns))]
        if not same:
            self.endResetModel()
        elif table.rows:
            # Painting is the slow part, so a short table's columns are compared first.
            for place in range(len(columns)):
                if not before or before[place] != self._looks[place]:
                    self.dataChanged.emit(self.index(0, place), self.index(table.rows - 1, place))
        return not same

    def _look(self, column: int) -> object:
        table = self.table
        return [
            (self.text(row, column), table.highlighted(row, column), table.ink(row))
            for row in range(table.rows)
        ]

    def text(self, row: int, column: int) -> str:
        """The text of a cell, worked out once for measuring and painting alike."""
        if (text := self._texts.get((row, column))) is None:
            text = self._texts[row, column] = self.columns[column].text(row)
        return text

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.table.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        """Words go to the left and numbers to the right, except in a centred grid."""
        return _CENTRE if self.centred else _LEFT if self.columns[column].is_words else _RIGHT

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role == _DISPLAY:
            return self.text(index.row(), index.column())
        if role == _TIP and (tip := self.table.tip(index.row())):
            return f'<p style="white-space:pre">{escape(tip)}</p>'
        if role == _DESCRIPTION and self.table.highlighted(index.row(), index.column()):
            return "highlighted"
        return self.alignment(index.column()) if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation is not _HORIZONTAL or section >= len(self.columns):
            return None
        if role == _DISPLAY:
            return self.columns[section].heading or self.columns[section].title
        if role == _TIP:
            return explained(self.columns[section].title)
        if role == _FOREGROUND:
            return colors().of(self.columns[section].series or "muted")
        return self.alignment(section) if role == _ALIGNMENT else None


class CellPainter(QAbstractItemDelegate):
    """Paints a cell with one call into Python, where Qt's own delegate makes eight."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model = model
        self.restyle()

    def restyle(self) -> None:
        """Takes up the colours of the theme in use."""
        self._ink = {
            name: colors().of(name)
            for name in ("text", "muted", "tint", "stripe", "chosen", "session", "error", "caution")
        }

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, ink = self._model, self._ink
        row, column, area, state = index.row(), index.column(), option.rect, option.state
        is_label = model.centred and not column
        lit = model.table.highlighted(row, column)
        if state & _SELECTED:
            painter.fillRect(area, ink["chosen"])
        elif lit:
            painter.fillRect(area.adjusted(1, 1, 0, 0) if model.centred else area, ink["tint"])
        elif row % 2 and not model.centred:
            painter.fillRect(area, ink["stripe"])
        if state & _FOCUSED:
            painter.setPen(QPen(ink["text"], 2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))
        # Weight backs up the colour of a highlighted cell.
        font = option.font
        font.setBold(lit and (model.centred or not column))
        painter.setFont(font)
        own_ink = "" if state & _SELECTED else model.table.ink(row)
        painter.setPen(ink[own_ink or ("muted" if is_label else "text")])
        inner = area if model.centred else area.adjusted(0, 0, -PADDING, 0)
        text = model.text(row, column)
        if model.columns[column].is_words:
            inner = area.adjusted(PADDING, 0, -2, 0)
            text = painter.fontMetrics().elidedText(text, _ELIDE, inner.width())
        painter.drawText(inner, model.alignment(column), text)
