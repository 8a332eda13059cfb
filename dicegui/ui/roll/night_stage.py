"""Game night in Present."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dicegui.features.roll.game_night import GameNight
from dicegui.ui.roll.latest import LatestRolls
from dicegui.ui.roll.shortcuts import Shortcuts
from dicegui.ui.settings import follow
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import column, row


class NightStage(QWidget):
    """Large copies of the tab's dice and log, with the buttons of the saved rolls."""

    def __init__(
        self, model: GameNight, tray: DiceTray, latest: LatestRolls, roll: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.tray, self.shortcuts = DiceTray("Roll the dice"), Shortcuts(model)
        self.latest = LatestRolls(self.tray)
        self.tray.throws = tray.throws
        self.tray.clicked.connect(tray.click)
        self.shortcuts.picked.connect(roll)
        self.setLayout(row((column((self.tray, 1), self.shortcuts), 6), (self.latest, 5)))
        self.setFocusProxy(self.tray)

        def redraw() -> None:
            self.tray.show_dice(tray.dice, tray.headline, tray.caption, tray.throws)
            self.shortcuts.redraw("", is_preset=True)
            self.latest.show_table(latest.table, "Your rolls appear here")

        follow(model.changes, self, redraw)
        redraw()
