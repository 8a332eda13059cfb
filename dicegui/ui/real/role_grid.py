"""The first cells of a log, under a choice of role for each column."""

from collections.abc import Mapping
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QTableWidget, QTableWidgetItem

from dicegui.logs.reading import END, Reading, Role
from dicegui.ui.theme import colors
from dicegui.ui.widgets.controls import choice

_ROLES = list(Role)
_ROWS, _COLUMNS = 100, 24


class RoleGrid(QTableWidget):
    """A preview in which unused cells are faint, and unreadable ones are marked."""

    role_chosen = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.roles: list[QComboBox] = []
        self.setAccessibleName("Cells of the log")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.horizontalHeader().hide()

    def show_cells(
        self,
        head: list[list[str]],
        reading: Reading | None,
        problems: Mapping[tuple[int, int], str],
    ) -> None:
        """Shows the log's first rows. `problems` gives the fault at each (row, column)."""
        rows, roles = head[:_ROWS], reading.roles[:_COLUMNS] if reading else ()
        self.setRowCount(len(rows) + 1 if roles else 0)
        self.setColumnCount(len(roles))
        del self.roles[len(roles) :]
        if not reading or not roles:
            return
        labels = [f"▸ {n + 1}" if n == reading.start else str(n + 1) for n in range(len(rows))]
        self.setVerticalHeaderLabels(["", *labels])
        for column, role in enumerate(roles):
            if column == len(self.roles):
                self.roles.append(
                    box := choice(f"Role of column {column + 1}", (r.value for r in Role))
                )
                box.activated.connect(partial(self._choose, column))
                self.setCellWidget(0, column, box)
            self.roles[column].setCurrentIndex(_ROLES.index(role))
        size = self.roles[0].sizeHint()
        self.horizontalHeader().setDefaultSectionSize(size.width() + 2)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setRowHeight(0, size.height() + 2)
        faint, notice = colors().of("faint"), colors().of("notice")
        for row, cells in enumerate(rows):
            for column, (cell, role) in enumerate(zip(cells, roles, strict=False)):
                item = QTableWidgetItem(cell)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if (row, column) in problems:
                    item.setBackground(notice)
                    item.setToolTip(f"<p>{escape(problems[row, column])}</p>")
                elif not reading.start <= row < (reading.stop or END) or role is Role.IGNORED:
                    item.setForeground(faint)
                self.setItem(row + 1, column, item)

    def _choose(self, column: int, index: int) -> None:
        self.role_chosen.emit(column, _ROLES[index])
