"""The mystery die: roll as few times as you dare, then call it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.features.real.mystery import MysteryModel
from dicegui.features.real.mystery_die import SIDES, Difficulty
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import Segments, button, label, labelled
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import column, flow, row


class Mystery(QWidget):
    """The controls of the game. The tab shows the evidence below them."""

    def __init__(self, model: MysteryModel) -> None:
        super().__init__()
        self.model = model
        self.tray = DiceTray("Roll the mystery die", (14, 7.5))
        self.tray.clicked.connect(lambda: model.roll(1))
        self.difficulty = Segments("Difficulty", (level.name.title() for level in Difficulty))
        self.difficulty.changed.connect(self.deal)
        self.rules = label(role="muted", wrap=True)
        self.rollers = [button(f"Roll {n}", partial(model.roll, n)) for n in (10, 50, 500)]
        self.calls = [
            button("It's fair", partial(self.call, loaded=False), "primary"),
            button("It's loaded", partial(self.call, loaded=True), "primary"),
        ]
        self.next_button = button("Next die", self.deal)
        side = column(
            flow(labelled("Difficulty", self.difficulty), self.next_button),
            flow(*self.rollers, *self.calls),
            self.rules,
        )
        self.setLayout(row(self.tray, (side, 1), gap=2 * GAP))

    def deal(self) -> None:
        """Takes a new die, which is secretly fair or loaded."""
        self.model.deal(Difficulty[self.difficulty.current.upper()])

    def call(self, loaded: bool) -> None:
        """Settles the game with the player's call, and shows the truth."""
        self.model.call(loaded)
        self.next_button.setFocus()

    def redraw(self) -> None:
        """Shows the die, the score and the rules."""
        model = self.model
        self.rules.setText(model.rules)
        caption = "Click to roll" if model.playing else f"{model.right} right out of {model.played}"
        faces = (model.last_face,) if model.last_face else ()
        self.tray.show_dice(
            [ShownDie(Die.with_sides(SIDES), faces)], "", caption, model.die.tally.total
        )
        for each in self.calls:
            each.setEnabled(model.can_call)
