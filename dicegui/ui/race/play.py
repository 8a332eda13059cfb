"""One game, played by hand."""

from PySide6.QtWidgets import QWidget

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.features.race.model import RaceModel
from dicegui.ui.widgets.controls import button, label
from dicegui.ui.widgets.dice_tray import DiceTray
from dicegui.ui.widgets.layouts import column, row


class PlayOne(QWidget):
    """A die to click and a score, for playing by the rules that are simulated."""

    def __init__(self, model: RaceModel) -> None:
        super().__init__()
        self._model = model
        self.tray = DiceTray("Roll the die for your own game", (20, 4.8))
        self.tray.clicked.connect(model.throw_by_hand)
        heading = row(
            label("Play one yourself", "strong"),
            None,
            button("New game", model.new_hand_game, "link"),
        )
        self.setLayout(column(heading, self.tray, gap=2))

    def redraw(self) -> None:
        """Shows the last throw and the score."""
        game = self._model.hand_game
        faces = game.faces[-1:]
        die = ShownDie(Die.with_sides(game.rules.sides), faces)
        score = f"{game.score:,} / {game.rules.target:,}"
        self.tray.show_dice([die], score, self._model.hand_game_caption(), len(game.faces))
