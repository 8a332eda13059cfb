"""The beginner's way to name dice: how many, and how many sides."""

from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from dicegui.dice.limits import MAX_DICE, MAX_SIDES
from dicegui.dice.notation.parsing import parse
from dicegui.dice.pool import Pool
from dicegui.errors import InputError
from dicegui.stats.parsing import parse_sides, parse_whole
from dicegui.ui.widgets.controls import choice, label
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import row

_SIDES = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")


class SimpleDice(QWidget):
    """Two fields that stay in step with the notation, for as long as it is plain dice."""

    #: The notation that the fields spell, or nothing if one cannot be read.
    edited = Signal(str)

    def __init__(self, message: Message) -> None:
        super().__init__()
        self.count = Field(
            "Number of dice", lambda t: parse_whole(t, 1, MAX_DICE), message, hint="dice", digits=4
        )
        self.sides_field = Field(
            "Sides", lambda t: parse_sides(t, 1, MAX_SIDES), message, hint="sides"
        )
        self.sides = choice("Sides", _SIDES)
        self.sides.setLineEdit(self.sides_field)
        self.sides.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.sides.setCompleter(None)  # type: ignore[arg-type]
        self.sides.setMinimumContentsLength(5)
        self._in_use = True
        self.setLayout(
            row(label("or", "muted"), self.count, label("×", "muted"), self.sides, gap=6)
        )
        self.count.textChanged.connect(self._on_edit)
        self.sides.currentTextChanged.connect(self._on_edit)

    def check(self) -> None:
        """Raises InputError, after showing it, if a field is in use and cannot be read."""
        if self._in_use:
            self.count.value(), self.sides_field.value()

    def follow(self, notation: str) -> None:
        """Shows the count and sides of this notation, or blanks if it is not plain dice."""
        count = sides = ""
        with suppress(InputError):
            dice = parse(notation)
            if isinstance(dice, Pool) and dice.plain and dice.die.numbered:
                count, sides = str(dice.count), f"d{dice.die.sides}"
        with QSignalBlocker(self.count), QSignalBlocker(self.sides):
            self.count.setText(count)
            self.sides.setCurrentIndex(self.sides.findText(sides))
            self.sides.setEditText(sides)
        self._in_use = bool(count)

    def _on_edit(self) -> None:
        # After notation that they cannot show, both fields are blank, and one is enough to start.
        for field, usual in ((self.count, "1"), (self.sides_field, "d6")):
            if not self._in_use and not field.text():
                with QSignalBlocker(field), QSignalBlocker(self.sides):
                    field.setText(usual)
        self._in_use = True
        try:
            self.edited.emit(f"{self.count.value()}d{self.sides_field.value()}")
        except InputError:
            self.edited.emit("")
