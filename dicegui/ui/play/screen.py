"""A game's rule, its board, and below them a run beside the exact answer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from dicegui.errors import InputError
from dicegui.features.play.game import DEFAULT_GAMES
from dicegui.features.play.model import PlayModel
from dicegui.features.play.shown import Shown
from dicegui.reports.table import Table
from dicegui.stats.parsing import parse_count
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.play.board import Looks
from dicegui.ui.play.play_area import PlayArea
from dicegui.ui.play.results import GameResults
from dicegui.ui.settings import follow, remember, tick_box
from dicegui.ui.tab import Stage, Tab, go_to
from dicegui.ui.widgets.controls import action, button, label, menu_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import boxed, column, flow, row
from dicegui.ui.widgets.run_controls import KEEP_TIP, Pace, RunControls
from dicegui.ui.widgets.seed import SeedBox
from dicegui.ui.widgets.turns import Turns
from dicegui.ui.worker import Worker


class GameScreen(Tab):
    """The base of the Race and Games tabs, which add their rules and lay it out."""

    def __init__(self, model: PlayModel, link: HistoryLink, looks: Looks, name: str) -> None:
        """`name` starts its keys in the settings, and the names of its widgets."""
        super().__init__(model)
        self.model, self.shown, self._looks = model, Shown(model), looks
        self.runs = RunControls(self, Pace.WATCH, watch_seconds=2)
        self._thinker = Worker(self)
        self.rules_text, self.question = label(wrap=True), label(role="strong")
        self.message = Message()
        self.play, self.results = PlayArea(model, looks), GameResults(model)
        self.games = Field("Games", parse_count, self.message, f"{DEFAULT_GAMES:,}", digits=9)
        self._seed_box = SeedBox(self.message)
        self.seed = self._seed_box.field
        self.guess = Field("Your guess", model.parse_guess, self.message, hint="guess", digits=7)
        self.guess_first = action(self, "&Guess first", self._on_guess_first, checked=False)
        follow(model.changes, self, lambda: self.guess_first.setChecked(model.guess_first))
        self.show_all = tick_box(self, model, type(model).shows_all)
        self.run_button = button("Run", self.run, "primary")
        self.keep_button = button("Keep this run", model.keep, tip=KEEP_TIP)
        self.forget_button = button("Clear kept", lambda: model.kept_runs.clear())
        named = {"Games": self.games, "Run": self.run_button, "Summary": self.results.table}
        for suffix, widget in named.items():
            widget.setObjectName(name + suffix)
        remember(model.settings, f"{name}/games", self.games)
        remember(model.settings, f"{name}/pace", self.runs.pace)
        for field in (self.games, self.seed, self.guess):
            field.returnPressed.connect(self.run)
        self.guess.textEdited.connect(lambda text: model.hide_answers() if text else None)
        self.setFocusProxy(self.play)
        self.command("Roll &once (or Space)", "Ctrl+R", self.play.roll)
        self.command("&New game", "Ctrl+N", model.new_game)
        self.command("&Run", "Ctrl+Return", self.run)
        self.command("&Pause or resume", "Ctrl+P", self.runs.pause_button.click)
        self.command("&Keep this run", "Ctrl+K", self.keep_button.click)
        self.command("Type the number of &games", "Ctrl+L", partial(go_to, self.games))
        self.command("Guess &first", "Ctrl+G", self.guess_first.trigger)
        self.runs.toggled.connect(model.set_running)
        link.changed.connect(model.solve)

    def run_controls(self, *options: QWidget) -> QLayout:
        """The question, the Run button with any options that only a run has, and the status."""
        items = [self.show_all, self.guess_first, self._seed_box.item]
        self.show_button = menu_button("Show", "Choose what to show", items)
        fields = flow(
            self.question,
            *options,
            self.guess,
            boxed(row(self.games, label("games", "muted"), gap=6)),
            self.run_button,
            self.runs.buttons,
            self.keep_button,
            self.forget_button,
            self._seed_box,
            gap=6,
        )
        menus = column(row(self.show_button, self.export_button(*self.results.exports)), None)
        return column(row((fields, 1), menus), self.message, self.runs.progress, gap=2)

    def _on_guess_first(self) -> None:
        if self.guess_first.isChecked():
            self.model.hide_answers()
            self._draw()
            go_to(self.guess)
        else:
            self.model.change(type(self.model).guess_first, False)
            self.guess.clear()

    def start_work(self) -> None:
        """The game on the board has a thread of its own, so that it never waits for the charts."""
        super().start_work()
        self._thinker.follow(self.model.playing.job, self.isVisible())

    def take_rules(self) -> bool:
        """Hands any typed rule to the model. False if one cannot be read, which is shown."""
        return True

    def run(self) -> None:
        """Starts a run with the rules, games, seed and guess that are in the fields."""
        if not self.take_rules():
            return
        try:
            games, seed, guess = self.games.value(), self.seed.value(), self.guess.value()
        except InputError:
            return
        # In Present there may be no keyboard, and a class guesses aloud.
        if guess is None and self.model.needs_guess and self.isVisible():
            self.guess.show_error(InputError("Type it first, or untick Guess first under Show."))
            go_to(self.guess)
            return
        runs = self.model.run(self.model.chosen, games, seed, guess, self.runs.is_watched)
        self.message.clear_error()
        with self.model.changes:
            self.runs.start(
                runs, games, lambda all: self.model.take(all[-1]), self.games.show_error
            )

    def notes(self) -> list[str]:
        """The rules, the run's stamp and its result."""
        return self.shown.notes()

    def news(self) -> str:
        """The board speaks for itself."""
        return self.shown.headline() if self.shown.run else ""

    def tables(self) -> list[Table]:
        """The summary, and the game on the board."""
        own = self.shown.game_tables().get("Your")
        more = [] if self.model.hidden else self.model.rules.tables()
        return [*super().tables(), *more, *([own] if own else [])]

    def stage(self) -> Stage:
        """The board first; then the Run button and the headline, over each chart."""
        return Stage(
            self.shown.headline(),
            self.charts,
            buttons=[self.run_button],
            on_space=self.run,
            on_enter=self.run,
            field=self.guess if self.model.needs_guess else None,
            board=partial(PlayArea, self.model, self._looks),
            over_board=self.model.rules.brief,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.play.isVisible():
            self.play.roll()
        else:
            event.ignore()

    def redraw(self) -> None:
        """Shows the rules, the results, and the buttons that now apply. A run takes turns."""
        if self.model.running:
            Turns.ask(self, self._draw)
        else:
            self._draw()

    def _draw(self) -> None:
        model = self.model
        self.rules_text.setText(model.rules.brief)
        self.question.setText(model.measure.question)
        self.play.board.share = 0.16 if model.shows_all else 0
        self.show_results(not (model.hidden and model.kind.IS_PUZZLE))
        self.play.board.updateGeometry()
        self.results.redraw()
        self.guess.setVisible(model.guess_first)
        self.run_button.setEnabled(not model.problem)
        self.keep_button.setVisible(bool(self.shown.run) and not model.running)
        self.keep_button.setEnabled(model.can_keep)
        self.keep_button.setToolTip(KEEP_TIP if model.can_keep else "Press Clear kept to make room")
        self.forget_button.setVisible(bool(model.kept_runs.runs))
        self.message.say(self.shown.status(), "strong" if self.shown.guess_result() else "muted")
        self.after_drawing()
