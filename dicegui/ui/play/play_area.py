"""A board with its buttons. The tab has one, and Present makes another."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from dicegui.features.play.model import PlayModel
from dicegui.features.play.shown import Shown
from dicegui.ui.play.board import Board, Looks
from dicegui.ui.settings import follow
from dicegui.ui.widgets.controls import button, restyle
from dicegui.ui.widgets.layouts import column, row

#: A click this soon after the last was meant for the game that has just ended.
_PAUSE_SECONDS = 1.5


class PlayArea(QWidget):
    """Follows the model by itself."""

    def __init__(self, model: PlayModel, looks: Looks) -> None:
        super().__init__()
        self._model, self._playing, self._clicked_at = model, model.playing, 0.0
        self.board = Board(looks)
        self.board.clicked.connect(self.roll)
        self.board.motion.finished.connect(self._show_buttons)
        self._buttons = column()
        self.new_button = self.add_button("Play again", self._new_game)
        self.setLayout(row((self.board, 1), column(self._buttons, None)))
        self.setFocusProxy(self.board)
        follow(model.changes, self, self._redraw)
        self._redraw()

    def add_button(self, text: str, slot: Callable[[], object]) -> QPushButton:
        """Puts a button under the others, beside the board."""
        self._buttons.addWidget(made := button(text, slot))
        made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        return made

    def roll(self) -> None:
        """Makes the next throw, or after a pause starts the next game."""
        match, paused = self._playing.match, time.monotonic() - self._clicked_at > _PAUSE_SECONDS
        self._clicked_at = time.monotonic()
        if match and match.result is not None and paused and not self.board.is_moving:
            self._playing.new_game()
        else:
            self._playing.play()

    def _new_game(self) -> None:
        self._playing.new_game()
        self.board.setFocus()

    def _redraw(self) -> None:
        playing = self._playing
        self.board.show_match(playing.match, playing.before, Shown(self._model).caption())
        if not self.board.is_moving:
            self._show_buttons()

    def _show_buttons(self) -> None:
        """They wait for the dice, or they would give the result away."""
        match = self._playing.match
        is_over = bool(match and match.result is not None)
        self.new_button.setText("Play again" if is_over else "New game")
        self.new_button.setEnabled(match is not None)
        restyle(self.new_button, "role", "primary" if is_over else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.roll()
        else:
            super().keyPressEvent(event)
