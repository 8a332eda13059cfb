"""Chooses the dice: one, two or three, any notation, or any that have history."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from dicegui.dice.expression import Expression
from dicegui.dice.limits import MAX_DICE
from dicegui.dice.notation.parsing import parse, parse_stored
from dicegui.dice.pool import Pool
from dicegui.errors import InputError
from dicegui.features.roll.game_night import PRESETS
from dicegui.features.saved_dice import parse_or_recall
from dicegui.stats.formatting import counted, shortened
from dicegui.store.history import History
from dicegui.ui.theme import resource
from dicegui.ui.widgets.controls import Segments, action, button, named
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import row


class DicePicker(QWidget):
    """Buttons for the usual dice, and a field for any others. It signals each choice."""

    chosen = Signal(object)

    def __init__(self, history: History, message: Message) -> None:
        super().__init__()
        self._history = history
        self.presets = Segments("Number of dice", PRESETS)
        self._dice = parse("2d6")
        self.more_button = named(
            button("More", self._add_a_die, tip="Four dice, then one more with each click"),
            "More dice",
        )
        self.field = Field(
            "Other dice", partial(parse_or_recall, history), message, hint="or d20+5", digits=8
        )
        self.field.setObjectName("notation")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_history)
        opener = action(self, "Dice that have history (Down)", self.open_menu)
        opener.setIcon(QIcon(resource("chevron.svg")))
        self.field.addAction(opener, QLineEdit.ActionPosition.TrailingPosition)
        self.field.down_pressed.connect(self.open_menu)
        self.setLayout(row(self.presets, self.more_button, (self.field, 1), gap=4))
        self.presets.changed.connect(lambda name: self.chosen.emit(parse(PRESETS[name])))
        self.field.editingFinished.connect(self.take_typed)

    def show_dice(self, dice: Expression) -> None:
        """Lights the button for these dice, or else writes them in the field."""
        self._dice = dice
        preset = next((name for name, text in PRESETS.items() if text == str(dice)), "")
        with QSignalBlocker(self.presets):
            self.presets.clear()
            self.presets.select(preset)
        self.field.setText("" if preset else str(dice))
        self.field.setCursorPosition(0)

    def _add_a_die(self) -> None:
        """It stands after Three, so from any of those it gives four."""
        dice = self._dice
        if isinstance(dice, Pool) and dice.plain and str(dice) not in PRESETS.values():
            self.chosen.emit(replace(dice, count=min(dice.count + 1, MAX_DICE)))
        else:
            self.chosen.emit(parse("4d6"))

    def take_typed(self) -> bool:
        """Chooses what was typed, if anything was. False means that it cannot be read."""
        if self.field.isModified() and self.field.text().strip():
            try:
                self.chosen.emit(self.field.value())
            except InputError:
                return False
        return True

    def open_menu(self) -> None:
        """Drops down the list of dice that have history."""
        self.menu.popup(self.field.mapToGlobal(QPoint(0, self.field.height())))

    def _list_history(self) -> None:
        self.menu.clear()
        for dice, rolls in self._history.rolled_dice().items():
            shown = shortened(dice, 50)
            text = f"{shown}\t{counted(rolls, 'roll')}"
            self.menu.addAction(action(self.menu, text, partial(self.pick, dice)))
        if self.menu.isEmpty():
            self.menu.addAction("Dice that you have rolled are listed here").setEnabled(False)

    def pick(self, dice: str) -> None:
        """Chooses dice by the name that they are stored under."""
        self.field.setText(dice)
        try:
            self.chosen.emit(parse_stored(dice))
        except InputError as error:
            self.field.setModified(True)
            self.field.show_error(error)
