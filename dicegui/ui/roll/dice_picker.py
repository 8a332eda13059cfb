"""Chooses the dice: one, two or three, any from a list, or any notation."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from dicegui.dice.expression import Expression
from dicegui.dice.notation.parsing import parse, parse_stored
from dicegui.errors import InputError
from dicegui.features.roll.game_night import OTHER_DICE, PRESETS
from dicegui.features.saved_dice import parse_or_recall
from dicegui.stats.formatting import counted, shortened
from dicegui.store.history import History
from dicegui.ui.widgets.controls import Segments
from dicegui.ui.widgets.field import ListField, Message
from dicegui.ui.widgets.layouts import row


class DicePicker(QWidget):
    """Buttons for the usual dice, and a field for any others. It signals each choice."""

    chosen = Signal(object)

    def __init__(self, history: History, message: Message) -> None:
        super().__init__()
        self._history = history
        self.presets = Segments("Number of dice", PRESETS)
        self.field = ListField(
            "Other dice", partial(parse_or_recall, history), message, hint="Other dice…", digits=13
        )
        self.field.setObjectName("notation")
        self.field.setToolTip("Choose from the list (Down), or type dice such as d20+5")
        self.menu = self.field.menu
        self.menu.aboutToShow.connect(self._list_dice)
        self.setLayout(row(self.presets, (self.field, 1)))
        self.presets.changed.connect(lambda name: self.chosen.emit(parse(PRESETS[name])))
        self.field.editingFinished.connect(self.take_typed)

    def show_dice(self, dice: Expression) -> None:
        """Lights the button for these dice, or else writes them in the field."""
        preset = next((name for name, text in PRESETS.items() if text == str(dice)), "")
        with QSignalBlocker(self.presets):
            self.presets.clear()
            self.presets.select(preset)
        self.field.setText("" if preset else str(dice))
        self.field.setCursorPosition(0)

    def take_typed(self) -> bool:
        """Chooses what was typed, if anything was. False means that it cannot be read."""
        if self.field.isModified() and self.field.text().strip():
            try:
                self.chosen.emit(self.field.value())
            except InputError:
                return False
        return True

    def _list_dice(self) -> None:
        self.menu.clear()
        for name, dice in OTHER_DICE.items():
            self.menu.addAction(f"{name}\t{dice}", partial(self.pick, dice))
        rolled = self._history.rolled_dice()
        if others := [d for d in rolled if d not in (*OTHER_DICE.values(), *PRESETS.values())]:
            self.menu.addSeparator()
        for dice in others:
            text = f"{shortened(dice, 50)}\t{counted(rolled[dice], 'roll')}"
            self.menu.addAction(text.replace("&", "&&"), partial(self.pick, dice))

    def pick(self, dice: str) -> None:
        """Chooses dice by the name that they are stored under."""
        self.field.setText(dice)
        try:
            self.chosen.emit(parse_stored(dice))
        except InputError as error:
            self.field.setModified(True)
            self.field.show_error(error)
