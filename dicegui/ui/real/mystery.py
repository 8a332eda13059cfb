"""The mystery die: roll as few times as you dare, then call it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dicegui.dice.die import Die
from dicegui.dice.mystery import SIDES, Difficulty, MysteryDie
from dicegui.dice.throwing import ShownDie
from dicegui.stats.fairness import Fairness
from dicegui.stats.formatting import counted, percent, trimmed
from dicegui.ui.real.evidence import Evidence
from dicegui.ui.theme import GAP
from dicegui.ui.widgets.controls import Segments, button, label, labelled
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import column, flow, row


class Mystery(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rng = np.random.default_rng()
        self._right = self._played = 0
        self.tray = DiceTray("Roll the mystery die", (14, 7.5))
        self.tray.clicked.connect(partial(self.roll, 1))
        self.difficulty = Segments("Difficulty", (level.name.title() for level in Difficulty))
        self.difficulty.changed.connect(self.deal)
        self.rules = label(role="muted", wrap=True)
        self.rollers = [button(f"Roll {n}", partial(self.roll, n)) for n in (10, 50)]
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
        self.deal()

    def deal(self) -> None:
        level = Difficulty[self.difficulty.current.upper()]
        self.die = MysteryDie(level, self._rng)
        self._called_loaded: bool | None = None
        self.rules.setText(
            f"Half of these dice are fair. On the others, one face is {trimmed(level.value)} times "
            "as likely as each of the rest. These rolls enter no history."
        )
        self._show(SIDES, tumble=False)

    def roll(self, times: int, checked: bool = False) -> None:
        if self._called_loaded is None:
            self._show(self.die.roll(times), tumble=True)

    def call(self, loaded: bool) -> None:
        self._called_loaded = loaded
        self._played += 1
        self._right += loaded == (self.die.loaded_face is not None)
        self.next_button.setFocus()
        self._show(self.tray.dice[0].value, tumble=False)

    def _show(self, face: int, tumble: bool) -> None:
        playing = self._called_loaded is None
        caption = "Click to roll" if playing else f"{self._right} right out of {self._played}"
        self.tray.show_dice([ShownDie(Die.with_sides(SIDES), (face,))], "", caption, tumble)
        for each in self.rollers:
            each.setEnabled(playing)
        for each in self.calls:
            each.setEnabled(playing and bool(self.die.tally))
        self.changed.emit()

    def report(self, evidence: Evidence) -> None:
        die, rolls = self.die, counted(self.die.tally.total, "roll")
        if self._called_loaded is None:
            evidence.say(
                "Fair or loaded?", "Roll as few times as you dare, then call it.", f"{rolls} so far"
            )
            evidence.show_rolls("the mystery die", SIDES, die.tally)
            return
        truth = "it was fair"
        if face := die.loaded_face:
            heavy, light = (
                percent(ways, die.odds.total, 1)
                for ways in (max(die.odds.weights), min(die.odds.weights))
            )
            truth = f"it was loaded, with {heavy} on face {face} and {light} on each of the rest"
        right = self._called_loaded == (face is not None)
        fairness = Fairness(die.tally, SIDES)
        said = f"The evidence said: {fairness.headline}. {fairness.reason}"
        evidence.say(f"{'Right' if right else 'Wrong'}: {truth}", said, fairness.figures)
        evidence.show_rolls("the mystery die", SIDES, die.tally, die.odds)
