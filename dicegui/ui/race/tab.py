"""How many rolls does it take to reach 100?"""

from functools import partial

from PySide6.QtWidgets import QLayout

from dicegui.errors import InputError
from dicegui.features.race.model import DEFAULT_GAMES, RaceModel, parse_guess
from dicegui.features.race.simulation import RaceSample
from dicegui.features.race.words import explained
from dicegui.settings import Settings
from dicegui.stats.parsing import parse_count
from dicegui.ui.history_link import HistoryLink
from dicegui.ui.race.results import RaceResults
from dicegui.ui.race.rules_menu import RulesMenu
from dicegui.ui.settings import remember
from dicegui.ui.tab import Stage, Tab, go_to
from dicegui.ui.widgets.controls import button, checkbox, label, labelled, menu_button
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import column, flow, row
from dicegui.ui.widgets.run_controls import KEEP_TIP, Pace, RunControls
from dicegui.ui.widgets.seed import SeedBox
from dicegui.ui.widgets.turns import Turns


class RaceTab(Tab):
    """Runs the race many times, and sets the games' lengths beside the exact answer."""

    HELP = """
Run plays many games and sets their lengths beside the exact answer, which is solved from the
rules. Stop leaves a smaller sample that is just as valid. To ask “what if?”, press Keep this run,
change the Rules and run again: up to three kept runs stand beside the new one.

Every run shows its seed, and Seed… takes one to repeat. Up to 10,000 games, the same seed, rules
and number of games give the same result on every computer, at any pace and with “dicegui race”.
Larger runs also depend on the versions of dicegui and numpy, which their stamp names.

Tick Guess first to hide the answers until you have run. Click a chart, or type a number under the
table, to shade the chance of finishing in at most or at least that many rolls. Point at a row of
the table for what it means. Export saves a whole report, or any table or chart.
"""

    def __init__(self, settings: Settings, link: HistoryLink) -> None:
        super().__init__(model := RaceModel(link.history, settings))
        self.runs = RunControls(self, Pace.WATCH, watch_seconds=2)
        self.model = model
        self.results = results = RaceResults(self.model)
        self.arrange(self._controls(settings), row(results), results.table, results.charts)
        self.setFocusProxy(self.games)
        self.command("Roll &once, in your own game", "Ctrl+R", model.throw_by_hand)
        self.command("&Run", "Ctrl+Return", self.run)
        self.command("&Pause or resume", "Ctrl+P", self.runs.pause_button.click)
        self.command("&Keep this run", "Ctrl+K", self.keep_button.click)
        self.command("Type the number of &games", "Ctrl+L", partial(go_to, self.games))
        self.command("Guess &first", "Ctrl+G", self.guess_first.click)
        self.command("&New game of your own", "Ctrl+N", model.new_hand_game)
        self.runs.toggled.connect(model.set_running)
        link.changed.connect(model.solve_kept)
        self.start()

    def _controls(self, settings: Settings) -> QLayout:
        self.rules_text, self.message = label(wrap=True), Message()
        self.rules_menu = RulesMenu(self, self.model, self.message)
        rules_button = menu_button("Rules", "Change the rules", [])
        rules_button.setMenu(self.rules_menu)
        self.games = Field("Games", parse_count, self.message, f"{DEFAULT_GAMES:,}", digits=9)
        self.games.setObjectName("raceGames")
        seed_box = SeedBox(self.message)
        self.seed = seed_box.field
        self.guess_first = checkbox(RaceModel.guess_first.label, "Hide the answers until the run")
        self.guess = Field("Your guess", parse_guess, self.message, hint="average", digits=7)
        self.run_button = button("Run", self.run, "primary")
        self.run_button.setObjectName("raceRun")
        self.keep_button = button("Keep this run", self.model.keep, tip=KEEP_TIP)
        self.forget_button = button("Clear kept", self.model.kept_runs.clear)
        remember(settings, "race/games", self.games)
        remember(settings, "race/pace", self.runs.pace)
        for field in (self.games, self.seed, self.guess):
            field.returnPressed.connect(self.run)
        self.guess.textEdited.connect(lambda text: self.model.hide_answers() if text else None)
        self.guess_first.clicked.connect(self._on_guess_first)
        fields = flow(
            labelled("Games", self.games),
            self.run_button,
            self.runs.buttons,
            self.keep_button,
            self.forget_button,
            self.guess_first,
            self.guess,
            seed_box,
            self.export_button(*self.results.exports),
            gap=6,
        )
        status = column(self.message, self.runs.progress, gap=0)
        return column(row(rules_button, (self.rules_text, 1)), fields, status, gap=5)

    def _on_guess_first(self, on: bool) -> None:
        if on:
            self.model.hide_answers()
            go_to(self.guess)
        else:
            self.model.change(RaceModel.guess_first, False)
            self.guess.clear()

    def run(self) -> None:
        """Starts a run with the rules, games, seed and guess that are in the fields."""
        if not self.rules_menu.take_target():
            return
        try:
            games, seed, guess = self.games.value(), self.seed.value(), self.guess.value()
        except InputError:
            return
        try:
            samples = self.model.run(self.model.chosen, games, seed, guess)
        except InputError as error:
            self.guess.show_error(error)
            go_to(self.guess)
            return
        self.message.clear_error()
        with self.model.changes:
            self.runs.start(samples, games, self._on_samples, self.games.show_error)

    def _on_samples(self, samples: list[RaceSample]) -> None:
        self.model.take(samples[-1])

    def notes(self) -> list[str]:
        """The rules, the run's stamp and its result."""
        return self.model.notes()

    def stage(self) -> Stage:
        """The Run button and the headline, over the charts."""
        guess = self.guess if self.model.hidden else None
        return Stage(
            self.model.headline(), self.charts, None, [self.run_button], self.run, self.run, guess
        )

    def redraw(self) -> None:
        """Shows the rules, the results, and the buttons that now apply. A run takes turns."""
        if self.model.running:
            Turns.ask(self, self._draw)
        else:
            self._draw()

    def _draw(self) -> None:
        model = self.model
        self.rules_text.setText(explained(model.chosen if model.job else model.rules))
        self.results.redraw()
        self.guess_first.setChecked(model.guess_first)
        self.keep_button.setEnabled(model.can_keep)
        self.forget_button.setVisible(bool(model.kept))
        self.guess.setVisible(model.guess_first)
        self.message.say(model.status(), "strong" if model.guess_result() else "muted")
