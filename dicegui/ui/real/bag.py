"""Every real die at a glance."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from dicegui.features.real.evidence import Judged, bag_table
from dicegui.features.real.model import RealDiceModel
from dicegui.features.real.verdict import flagged_by_chance
from dicegui.reports.table import sorted_rows
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.widgets.controls import action, button, label, menu_button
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
        starters: QWidget,
        export: QWidget,
    ) -> None:
        super().__init__()
        self._model = model
        self._ids: list[str] = []
        #: The dice, as the table has them from the top down.
        self.in_order: list[Judged] = []
        self.table, self.note = DataTable("My dice", row_lines=2), label(role="muted", wrap=True)
        self.new_button = button("New die…", new_die, "primary")
        titles = enumerate(each.title for each in bag_table([]).shown)
        orders = [action(self, f"By {title}", partial(self._sort, at)) for at, title in titles]
        self.sort_button = menu_button("Sort", "Sort the dice; again for the reverse", orders)
        self._starters, self._with_dice = starters, (self.table, self.sort_button, export)
        buttons = flow(self.new_button, button("Import…", import_log), self.sort_button, export)
        self.setLayout(column(buttons, (starters, 1), (self.table, 1), self.note))
        header = self.table.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda: self.redraw())
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(lambda index: self.opened.emit(self._ids[index.row()]))

    def _sort(self, column: int) -> None:
        header, orders = self.table.horizontalHeader(), Qt.SortOrder
        now = header.sortIndicatorSection(), header.sortIndicatorOrder()
        is_again = now == (column, orders.AscendingOrder)
        header.setSortIndicator(
            column, orders.DescendingOrder if is_again else orders.AscendingOrder
        )

    def redraw(self) -> None:
        """Judges every die again, and shows them in the chosen order."""
        dice, header = self._model.dice, self.table.horizontalHeader()
        bag = list(map(self._model.judged, dice))
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = sorted_rows(bag_table(bag), max(header.sortIndicatorSection(), 0), descending)
        self._ids = [dice[row].id for row in order]
        self.in_order = [bag[row] for row in order]
        self.table.show_table(bag_table(self.in_order) if bag else None)
        tested = sum(bool(each.test and not each.test.too_few) for each in bag)
        self.flagged = flagged_by_chance(tested)
        self.note.setText(f"Click a die to open it. {self.flagged}" if bag else " ")
        self._starters.setVisible(not bag)
        for each in self._with_dice:
            each.setVisible(bool(bag))
