"""The latest single rolls, beside the tray."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from dicegui.ui.tables.data_table import DataTable
from dicegui.ui.theme import colors
from dicegui.ui.widgets.dice_tray import DiceTray


class LatestRolls(DataTable):
    """A narrow table of totals, dice and faces, which cuts the words short to fit."""

    def __init__(self, tray: DiceTray) -> None:
        super().__init__("Latest rolls, newest first", row_lines=1.2)
        self._tray = tray
        tray.motion.stateChanged.connect(self._on_motion)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _on_motion(self) -> None:
        self.viewport().update()

    def _least_widths(self, measured: list[int]) -> list[int]:
        """The total and any time are whole; the dice and their faces share the rest."""
        if not measured:
            return []
        rest = self.viewport().width() - measured[0] - sum(measured[3:])
        dice = min(measured[1], max(rest // 2, rest - measured[2]))
        return [measured[0], dice, rest - dice, *measured[3:]]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._tray.is_moving:  # the newest roll waits for its dice to land
            with QPainter(self.viewport()) as painter:
                top, height = self.rowViewportPosition(0), self.rowHeight(0)
                painter.fillRect(0, top, self.width(), height, colors().of("tint"))

    def sizeHint(self) -> QSize:
        return QSize(round(0.25 * self.window().width()), 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 0)
