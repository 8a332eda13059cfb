"""The one table view: it fits its rows and columns to the space, and copies and saves itself."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from dicegui.reports.table import Table
from dicegui.reports.terms import explained
from dicegui.ui.export.exporter import Exporter
from dicegui.ui.tables.table_model import FEW_ROWS, PADDING, CellPainter, TableModel
from dicegui.ui.theme import colors
from dicegui.ui.widgets.controls import action, plain_tip

_FRAME, _SCROLL_BAR = 8, 12


class DataTable(QTableView):
    """Shows any Table. A `centred` one is a grid of equal cells."""

    def __init__(
        self,
        name: str,
        centred: bool = False,
        wide: bool = False,
        row_lines: float = 3,
        snug: bool = False,
    ) -> None:
        """A wide table claims the room for all of its columns.

        Rows grow up to `row_lines` tall, and a snug table is never taller than its rows.
        """
        super().__init__()
        self._model = TableModel(self, centred)
        self._painter = CellPainter(self._model)
        self._widths: list[int] = []
        self._wide, self._row_lines, self._snug = wide, row_lines, snug
        self._placeholder = ""
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(self._painter)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(4)
            header.setHighlightSections(False)
            header.setSectionsClickable(False)
        self.addActions(
            [
                action(self, "Copy table", self.copy_all),
                action(self, "Save table as CSV…", self.save),
            ]
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def table(self) -> Table:
        """The table that is shown. It has no rows while the placeholder shows."""
        return self._model.table

    def show_table(self, table: Table | None, placeholder: str = "") -> None:
        """Shows the table, or the placeholder if there is none."""
        self._placeholder = placeholder
        if self._model.show(table or Table("", 0, [])):
            self._widths = []
        self._measure()

    def refit(self) -> None:
        """Lets the columns narrow again."""
        self._widths = []
        self._measure()

    def reveal(self, row: int) -> None:
        """Scrolls so that this row is in the middle."""
        self.updateGeometries()
        self.scrollTo(self._model.index(row, 0), QTableView.ScrollHint.PositionAtCenter)

    def selected_rows(self) -> list[int]:
        """The numbers of the selected rows, from the top down."""
        selection = self.selectionModel().selection()
        spans = (selection.at(index) for index in range(selection.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def copy(self) -> None:
        """Copies the selected rows if there are several, or else everything."""
        if len(rows := self.selected_rows()) > 1:
            Exporter.of(self).copy_table(self.table, rows)
        else:
            self.copy_all()

    def copy_all(self) -> None:
        """Puts the whole table on the clipboard."""
        if self.table.rows:
            Exporter.of(self).copy_table(self.table)

    def save(self) -> None:
        """Asks where to save the table as CSV."""
        if (table := self.table.unfolded or self.table).rows:
            Exporter.of(self).save_table(table.title, lambda: table)

    def _measure(self) -> None:
        """Columns only ever widen, so that they hold still while numbers arrive."""
        rows, metrics, header = self.table.rows, self.fontMetrics(), self.horizontalHeader()
        sample = (
            range(rows)
            if rows <= FEW_ROWS
            else [0, 1, rows // 4, rows // 2, 3 * rows // 4, rows - 1]
        )
        widths = []
        for index in range(len(self._model.columns)):
            longest = max((self._model.text(row, index) for row in sample), key=len, default="")
            cell = metrics.horizontalAdvance(longest) + 2 * PADDING + 2
            widths.append(
                max(cell, self._widths[index] if self._widths else header.sectionSizeHint(index))
            )
        if widths != self._widths:
            self._widths = widths
            self.updateGeometry()
            self._fit()
        if self._snug:
            body = max(rows, 3) * round(self._row_lines * metrics.height())
            self.setMaximumHeight(header.sizeHint().height() + body + _FRAME)
        if not rows:
            self.viewport().update()

    def _fit(self) -> None:
        room, line = self.viewport().size(), self.fontMetrics().height()
        tallest = 4 * line if self._model.centred else round(self._row_lines * line)
        height = min(room.height() // max(self.table.rows, 1), tallest)
        self.verticalHeader().setDefaultSectionSize(height if height >= line else round(1.2 * line))
        widths = self._least_widths(self._widths)
        spare = max(room.width() - sum(widths), 0)
        for index, width in enumerate(widths):
            self.setColumnWidth(index, width + (spare + index) // len(widths))

    def _least_widths(self, measured: list[int]) -> list[int]:
        return [max(measured, default=0)] * len(measured) if self._model.centred else measured

    def sizeHint(self) -> QSize:
        least = self.minimumSizeHint()
        return QSize(max(sum(self._widths) + _FRAME + _SCROLL_BAR, least.width()), least.height())

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        wanted = min(sum(self._widths) + _FRAME + _SCROLL_BAR, round(0.55 * self.window().width()))
        return QSize(max(8 * line, wanted if self._wide else 0), 4 * line + 14)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._painter.restyle()
            self.refit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.text().isprintable() and event.text():
            event.ignore()  # Space rolls the dice, and Qt would search every row for other text
        else:
            super().keyPressEvent(event)
            self._explain()

    def _explain(self) -> None:
        """Says for the cell that the keys have reached what the pointer would be told."""
        if (at := self.currentIndex()).isValid():
            lines = self.table.tip(at.row()), explained(self._model.columns[at.column()].title)
            corner = self.viewport().mapToGlobal(self.visualRect(at).bottomRight())
            QToolTip.showText(corner, plain_tip("\n".join(filter(None, lines))), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.table.rows:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setPen(colors().of("muted"))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(
                self.viewport().rect().adjusted(20, 0, -20, 0), flags, self._placeholder
            )
