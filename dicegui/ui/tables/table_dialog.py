"""Shows one table in a window of its own."""

from PySide6.QtWidgets import QWidget

from dicegui.reports.table import Table
from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.widgets.controls import button, label, menu_button
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.layouts import row


def show_table(parent: QWidget, table: Table) -> None:
    """Opens the table in a dialog from which it can be copied or saved."""
    dialog, view = Dialog(parent, table.title), DataTable(table.title, row_lines=1.4)
    view.show_table(table)
    export = menu_button("Export", "Export the table", view.actions())
    dialog.body.addWidget(label(table.title, "strong", wrap=True))
    dialog.body.addWidget(view, 1)
    dialog.body.addLayout(row(export, None, button("Close", dialog.reject, "primary")))
    dialog.open_sized(60, 36)
