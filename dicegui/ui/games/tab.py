"""A shelf of games, each to play, guess and simulate."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from PySide6.QtWidgets import QWidget

from dicegui.features.games.own import Own
from dicegui.features.games.shelf import SHELF, GamesModel
from dicegui.features.games.who_wins import READY_MADE, WhoWins
from dicegui.features.play.game import Game
from dicegui.settings import Option, Setting, Settings, settings_of
from dicegui.ui.games.editor import Editor
from dicegui.ui.games.looks import LOOKS
from dicegui.ui.games.options import OptionBox
from dicegui.ui.games.shelf import Shelf, under_way
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.play.play_area import PlayArea
from dicegui.ui.play.screen import GameScreen
from dicegui.ui.settings import follow
from dicegui.ui.tab import Stage
from dicegui.ui.widgets.controls import action, button, label, menu_button
from dicegui.ui.widgets.layouts import boxed, column, flow, row


class GamesTab(GameScreen):
    """Shows the shelf, or the game that was taken down from it."""

    model: GamesModel

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(model := GamesModel(link.history, settings), link, LOOKS, "games")
        self.shelf = Shelf(self.take_down, self.mystery_asked.emit)
        self.editor = Editor(model, self._change, self._load)
        self.title = label(role="heading")
        self.options = {
            option: OptionBox(option, self._change, self.message)
            for box in SHELF.values()
            for option in settings_of(box.kind).values()
            if isinstance(option, Option)
        }
        back = button("← Games", partial(self.take_down, ""))
        ready = [
            action(self, name, partial(self._choose, game)) for name, game in READY_MADE.items()
        ]
        self.ready_made = menu_button("Ready-made", "Choose a ready-made game", ready)
        for_run = [box for option, box in self.options.items() if option.is_for_run]
        rules = [box for box in self.options.values() if box not in for_run]
        heading = flow(back, self.title, self.ready_made, *rules, self.editor.buttons, gap=12)
        board = row((self.editor, 1), (self.play, 1))
        self._game = boxed(
            column(heading, self.rules_text, (board, 1), self.run_controls(*for_run), gap=6)
        )
        results = self.results
        self.arrange(row(self._game), row(self.shelf, results), results.table, results.charts)
        self.command("&All games", "Alt+Left", back.click)
        self.start()

    def preparations(self) -> Iterator[object]:
        """The matches on the shelf too."""
        return chain(map(under_way, SHELF), super().preparations())

    def take_down(self, key: str) -> None:
        """Opens a game, or with no key shows the shelf."""
        self.stop()
        self.escape_chart()
        self.message.clear_error()
        for field in (self.guess, self.results.asked):
            field.clear()
        self.model.take_down(key)
        self.take_focus()

    def _change(self, setting: Setting[Any], value: object) -> None:
        if value != self.model.settings.value(setting):
            with self.model.changes:  # or stopping would put the old text back in its field
                self.stop()
                self.model.change(setting, value)

    def _choose(self, game: Game) -> None:
        self.stop()
        self.model.choose(game)

    def _load(self, game: Own) -> None:
        self.stop()
        self.model.load(game)

    def take_rules(self) -> bool:
        """Any option may have been typed and not entered."""
        is_read = all(box.take() for box in self.options.values() if not box.isHidden())
        return is_read and bool(self.model.opened) and not self.model.problem

    def take_focus(self) -> None:
        """On the board, or on the game that was open last."""
        (self.play if self.model.opened else self.shelf.cards[self.model.kind.KEY]).setFocus()

    def stage(self) -> Stage:
        """The shelf can be reached from Present too."""
        stage = super().stage() if self.model.opened else Stage("", [], buttons=[self.run_button])
        return stage._replace(board=self._board_or_shelf)

    def _board_or_shelf(self) -> QWidget:
        shelf, play = Shelf(self.take_down, self.mystery_asked.emit), PlayArea(self.model, LOOKS)
        play.add_button("← Games", partial(self.take_down, ""))

        def show() -> None:
            shelf.setVisible(not self.model.opened)
            play.setVisible(bool(self.model.opened))
            both.setFocusProxy(play if self.model.opened else shelf)

        follow(self.model.changes, both := boxed(row(shelf, play)), show)
        show()
        return both

    def _draw(self) -> None:
        model, is_open = self.model, bool(self.model.opened)
        for widget in (self._game, self.results, self.shelf):
            widget.setVisible(is_open != (widget is self.shelf))
        for command in self.commands:
            command.setEnabled(is_open)
        if not is_open:
            self.results.blank()
            self.show_results(True)
            self.after_drawing()
            return
        super()._draw()
        rules, offered = model.rules, settings_of(model.kind).values()
        for option, box in self.options.items():
            box.setVisible(option in offered)
            box.show_value(model.settings.value(option))
        for widget in (self.editor, self.editor.buttons, self.rules_text):
            widget.setVisible(isinstance(rules, Own) != (widget is self.rules_text))
        self.ready_made.setVisible(isinstance(rules, WhoWins))
        self.results.setMinimumHeight(10 * self.fontMetrics().height())
        self.title.setText(SHELF[model.kind.KEY].title)
        if isinstance(rules, Own):
            self.title.setText(rules.title or self.title.text())
            self.editor.redraw(rules)
