"""One game, played by hand."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dicegui.dice.die import Die
from dicegui.dice.throwing import ShownDie
from dicegui.race.hand_game import HandGame
from dicegui.race.rules import Move, Rules
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, percent
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import column, row

_MOVES = {
    Move.GAIN: "add {}",
    Move.TOP: "{}! The next roll is subtracted",
    Move.LOSS: "subtract {}",
}


class PlayOne(QWidget):
    #: A game has ended, or a finished one was cleared away.
    result_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rng = np.random.default_rng()
        self.game = HandGame(Rules(), self._rng)
        self._exact: Distribution | None = None
        self.tray = DiceTray("Roll the die for your own game", (20, 5.6))
        self.tray.clicked.connect(self.throw)
        heading = row(
            label("Play one yourself", "strong"), None, button("New game", self.restart, "link")
        )
        self.setLayout(column(heading, self.tray, gap=2))
        self._show()

    def set_rules(self, rules: Rules, exact: Distribution) -> None:
        self._exact = exact
        if rules != self.game.rules:
            self.restart(rules)

    def restart(self, rules: Rules | None = None) -> None:
        self.game = HandGame(rules or self.game.rules, self._rng)
        self._show()
        self.result_changed.emit()

    def throw(self) -> None:
        # Only New game clears a result, so that one fast click too many cannot.
        if not self.game.length:
            self.game.throw()
            self._show(tumble=True)
            if self.game.length:
                self.result_changed.emit()

    def _show(self, tumble: bool = False) -> None:
        game, rules = self.game, self.game.rules
        face, caption = rules.sides, "Click the die to play"
        if game.steps:
            face = game.steps[-1].face
            caption = f"Roll {len(game.steps)}: " + _MOVES[game.steps[-1].move].format(face)
        if game.length and self._exact:
            slower = percent(self._exact.between(low=game.length + 1), self._exact.total, 0)
            caption = f"{counted(game.length, 'roll')}: faster than {slower} of games"
        die = ShownDie(Die.with_sides(rules.sides), (face,))
        self.tray.show_dice([die], f"{game.score:,} / {rules.target:,}", caption, tumble)
