"""Asks for a new real die's name and notation."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from dicegui.dice.real import RealDice, dice_in_name, parse_real_dice
from dicegui.errors import InputError
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.field import Field, Message


class NewDieDialog(Dialog):
    """Suggests the notation from the name as it is typed, so that “Red d20” is a d20."""

    def __init__(
        self,
        parent: QWidget,
        parse_name: Callable[[str], str],
        on_done: Callable[[str, RealDice], None],
    ) -> None:
        super().__init__(parent, "New die")
        self._on_done = on_done
        self.message = Message("Dice can be d20, dF, d00, d{1,2,2,3,3,4}, or the totals of 2d6.")
        self.name = Field("Name", parse_name, self.message, "", "such as Red d20", 26)
        self.dice = Field("Dice", parse_real_dice, self.message, "d6")
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Dice", self.dice)
        self.body.addLayout(form)
        self.body.addWidget(self.message)
        self.add_buttons("Create", self._finish)
        self.name.textEdited.connect(self._suggest_dice)
        self.open_sized(60)

    def _suggest_dice(self, name: str) -> None:
        if not self.dice.isModified() and (dice := dice_in_name(name)):
            self.dice.setText(dice.name)

    def _finish(self) -> None:
        try:
            name, dice = self.name.value(), self.dice.value()
        except InputError:
            return
        self.accept()
        self._on_done(name, dice)
