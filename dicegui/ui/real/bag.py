"""Every real die at a glance."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from dicegui.features.real.evidence import Judged, bag_table
from dicegui.features.real.model import RealDiceModel
from dicegui.features.real.verdict import flagged_by_chance
from dicegui.reports.table import sorted_rows
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.layouts import column, flow


class Bag(QWidget):
    """A sortable table with one row and one verdict for each real die."""

    #: The id of a die to open.
    opened = Signal(str)

    def __init__(
        self,
        model: RealDiceModel,
        new_die: Callable[[], None],
        import_log: Callable[[], None],
        example: Callable[[], None],
        export: QWidget,
    ) -> None:
        super().__init__()
        self._model = model
        self._ids: list[str] = []
        #: The dice, as the table has them from the top down.
        self.in_order: list[Judged] = []
        self.table, self.note = DataTable("My dice", row_lines=2), label(role="muted", wrap=True)
        self.new_button = button("New die…", new_die, "primary")
        self._example = button("See an example", example)
        self._export = export
        buttons = flow(self.new_button, button("Import…", import_log), self._example, self._export)
        self.setLayout(column(buttons, (self.table, 1), self.note))
        header = self.table.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda: self.redraw())
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(lambda index: self.opened.emit(self._ids[index.row()]))

    def redraw(self) -> None:
        """Judges every die again, and shows them in the chosen order."""
        dice, header = self._model.dice, self.table.horizontalHeader()
        bag = list(map(self._model.judged, dice))
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = sorted_rows(bag_table(bag), max(header.sortIndicatorSection(), 0), descending)
        self._ids = [dice[row].id for row in order]
        self.in_order = [bag[row] for row in order]
        self.table.show_table(
            bag_table(self.in_order) if bag else None,
            "Is your die fair?\n\n"
            "Press New die and enter its rolls, or drop a log or spreadsheet here.",
        )
        tested = sum(bool(each.test and not each.test.too_few) for each in bag)
        self.flagged = flagged_by_chance(tested)
        self.note.setText(f"Click a die to open it. {self.flagged}" if bag else " ")
        self._example.setVisible(not bag)
        self._export.setVisible(bool(bag))
