"""The latest single rolls, beside the tray."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from dicegui.ui.tables.data_table import DataTable


class LatestRolls(DataTable):
    """A narrow table of totals, dice and faces, which cuts the words short to fit."""

    def __init__(self) -> None:
        super().__init__("Latest rolls, newest first", row_lines=1.2)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _least_widths(self, measured: list[int]) -> list[int]:
        """The total is whole; the dice and their faces share the rest."""
        if not measured:
            return []
        rest = self.viewport().width() - measured[0]
        dice = min(measured[1], max(rest // 2, rest - measured[2]))
        return [measured[0], dice, rest - dice]

    def sizeHint(self) -> QSize:
        return QSize(round(0.23 * self.window().width()), 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 0)
