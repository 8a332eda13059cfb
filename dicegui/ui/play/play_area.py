"""A board with its buttons. The tab has one, and Present makes another."""

import time
from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QSizePolicy, QWidget

from dicegui.features.play.model import PlayModel
from dicegui.features.play.shown import Shown
from dicegui.ui.play.board import Board, Looks
from dicegui.ui.play.players import players_button
from dicegui.ui.settings import follow
from dicegui.ui.widgets.controls import button, restyle
from dicegui.ui.widgets.layouts import column, row

#: A click this soon after the last was meant for the game that has just ended.
_PAUSE_SECONDS = 1.5
_COMPUTER_MS = 800
#: A game that is left to run starts at this pace, and speeds up in case it is long.
_FIRST_MS, _QUICKEST_MS = 620, 40


class PlayArea(QWidget):
    """Follows the model by itself. While it can be seen, it makes the moves that are due."""

    def __init__(self, model: PlayModel, looks: Looks) -> None:
        super().__init__()
        self._model, self._playing, self._clicked_at = model, model.playing, 0.0
        self._pace: float = _FIRST_MS
        self.board = Board(looks)
        self.board.clicked.connect(self.roll)
        self.board.picked.connect(model.pick)
        self.board.motion.finished.connect(self._show_ending)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._on_due)
        self._buttons = column(gap=6)
        self.offers = [self.add_button("", partial(self._offer, index)) for index in range(2)]
        for each in self.offers:
            each.setProperty("role", "primary")
        self.auto_button = self.add_button("Let it run", self._toggle_running)
        self.new_button = self.add_button("Play again", self._model.new_game)
        self.players = self._add(players_button(self, self._playing))
        self.setLayout(row((self.board, 1), column(self._buttons, None)))
        self.setFocusProxy(self.board)
        follow(model.changes, self, self._redraw)
        self._redraw()

    def add_button(self, text: str, slot: Callable[[], object]) -> QPushButton:
        """Puts a button under the others, beside the board."""
        return self._add(button(text, slot))

    def _add[Button: QAbstractButton](self, made: Button) -> Button:
        self._buttons.addWidget(made)
        made.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        made.clicked.connect(lambda: self.board.setFocus())
        return made

    def roll(self) -> None:
        """Makes the next move, whoever's it is, or after a pause starts the next game."""
        paused = time.monotonic() - self._clicked_at > _PAUSE_SECONDS and not self.board.is_moving
        self._clicked_at = time.monotonic()
        self._timer.stop()
        if paused and not self._playing.goes_on:
            self._model.new_game()
        else:
            self._playing.play()

    def _offer(self, index: int) -> None:
        self._playing.play(self.offers[index].text())

    def _toggle_running(self) -> None:
        self._pace = _FIRST_MS
        self._playing.let_run(not self._playing.runs_itself)
        self._on_due()

    def _on_due(self) -> None:
        if self._playing.is_due and self.isVisible():
            self._clicked_at, self._pace = time.monotonic(), max(0.985 * self._pace, _QUICKEST_MS)
            self._playing.play()

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        playing, shown = self._playing, Shown(self._model)
        match, rules = playing.match, self._model.rules
        self.board.show_match(match, playing.before, shown.caption(), shown.standing())
        offers = match.offers() if match else {}
        for each, move in zip_longest(self.offers, offers):
            each.setVisible(bool(move))
            each.setText(move or "")
            each.setEnabled(offers.get(move, False))
        self.auto_button.setVisible(bool(match and match.CAN_RUN))
        self.auto_button.setText("Pause" if playing.runs_itself else "Let it run")
        self.players.setVisible(rules.FEWEST_PLAYERS > 0)
        if playing.is_due and self.isVisible() and not self._timer.isActive():
            self._timer.start(round(self._pace) if playing.runs_itself else _COMPUTER_MS)
        if not self.board.is_moving:
            self._show_ending()

    def _show_ending(self) -> None:
        """This waits for the dice, or it would give the result away."""
        is_over = bool(self._playing.match) and not self._playing.goes_on
        self.auto_button.setEnabled(self._playing.goes_on)
        self.new_button.setText("Play again" if is_over else "New game")
        restyle(self.new_button, "role", "primary" if is_over else "")
        # It keeps its width, so that the board holds still.
        self.new_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("New game") + 34)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().casefold() == "h":
            self._playing.play("Hold")
        else:
            super().keyPressEvent(event)
