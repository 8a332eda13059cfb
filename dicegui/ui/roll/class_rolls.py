"""Takes down a class's own rolls of the Roll tab's dice."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dicegui.dice.real import RealDice
from dicegui.features.real.model import RealDiceModel
from dicegui.features.roll.class_rolls import ClassRolls
from dicegui.features.roll.model import RollModel
from dicegui.stats.formatting import counted
from dicegui.ui.real.die_controls import DieControls
from dicegui.ui.settings import follow
from dicegui.ui.widgets.controls import action, button, label
from dicegui.ui.widgets.dialog import Dialog
from dicegui.ui.widgets.layouts import row


class ClassRollsDialog(Dialog):
    """Takes rolls and tallies while the Roll tab, behind it, compares them with the computer's."""

    def __init__(
        self, parent: QWidget, rolling: RollModel, dice: RealDice, compare: Callable[..., None]
    ) -> None:
        """`compare` takes the real rolls of two classes, as sessions, to set side by side."""
        super().__init__(parent, "Our rolls")
        self._rolls, self._on_compare = ClassRolls(rolling), compare
        self.model = RealDiceModel(rolling.history, rolling.undo_stack, self._rolls.name)
        self.model.choose_class_dice(dice)
        self.controls, self.summary = DieControls(self.model), label(role="muted", wrap=True)
        whose = f": {rolling.name}" if rolling.name else ""
        self.body.addWidget(label(f"Our rolls of {dice.name}{whose}", "heading", wrap=True))
        self.body.addWidget(self.controls)
        tip = "Set these rolls beside those of the class before"
        self.compare_button = button("Compare classes", self._compare, tip=tip)
        done = button("Done", self.accept, "primary")
        self.body.addLayout(row((self.summary, 1), self.compare_button, done))
        self.addAction(action(self, "Undo", self.controls.undo_button.click, "Ctrl+Z"))
        follow(self.model.changes, self, self._redraw)
        self._redraw()
        self.open_sized(100)
        # Near the top, it leaves the table and the chart in view.
        self.move(self.x(), parent.window().y() + 30)
        self.controls.entry.field.setFocus()

    def _compare(self) -> None:
        self.accept()
        self._on_compare(*self._rolls.this_and_last())

    def _redraw(self) -> None:
        self.compare_button.setVisible(bool(self._rolls.this_and_last()))
        self.controls.redraw()
        rolls = self._rolls.ours().total
        self.summary.setText(
            f"{counted(rolls, 'roll')} so far. They are kept apart from the computer's History, "
            "and Test a Die judges them."
        )
        self.body.activate()  # or else it would measure the text from before
        self.resize(self.width(), max(self.height(), self.body.totalHeightForWidth(self.width())))
