"""One game, played by hand."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dicegui.dice.die import Die
from dicegui.dice.throwing import ShownDie
from dicegui.race.rules import Move, Rules
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, percent
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import column, row


class PlayOne(QWidget):
    #: A game has ended, or a finished one was cleared away.
    result_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.faces: list[int] = []
        #: The length of the finished game.
        self.length: int | None = None
        self._rng = np.random.default_rng()
        self._rules = Rules()
        self._exact: Distribution | None = None
        self.tray = DiceTray("Roll the die for your own game", (20, 5.6))
        self.tray.clicked.connect(self.throw)
        heading = row(
            label("Play one yourself", "strong"), None, button("New game", self.restart, "link")
        )
        self.setLayout(column(heading, self.tray, gap=2))
        self._show()

    def set_rules(self, rules: Rules, exact: Distribution) -> None:
        changed, self._rules, self._exact = rules != self._rules, rules, exact
        if changed:
            self.restart()

    def restart(self) -> None:
        self.faces, self.length = [], None
        self._show()
        self.result_changed.emit()

    def throw(self) -> None:
        # Only New game clears a result, so that one fast click too many cannot.
        if self.length is None:
            self.faces.append(int(self._rng.integers(1, self._rules.sides + 1)))
            if self._rules.replay(self.faces)[-1].score >= self._rules.target:
                self.length = len(self.faces)
                self.result_changed.emit()
            self._show(tumble=True)

    def _show(self, tumble: bool = False) -> None:
        rules, face, score = self._rules, self._rules.sides, 0
        caption = "Click the die to play"
        if self.faces:
            step = rules.replay(self.faces)[-1]
            face, score = step.face, step.score
            caption = (
                f"Roll {len(self.faces)}: "
                + {
                    Move.GAIN: f"add {face}",
                    Move.TOP: f"{face}! The next roll is subtracted",
                    Move.LOSS: f"subtract {face}",
                }[step.move]
            )
        if self.length and self._exact:
            slower = percent(self._exact.between(low=self.length + 1), self._exact.total, 0)
            caption = f"{counted(self.length, 'roll')}: faster than {slower} of games"
        die = ShownDie(Die.with_sides(rules.sides), (face,))
        self.tray.show_dice([die], f"{score} / {rules.target}", caption, tumble)
