"""How many rolls does it take to reach 100?"""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QLayout

from dicegui.errors import InputError
from dicegui.models.racing import DEFAULT_GAMES, RaceModel, parse_guess
from dicegui.race.exact import exact_lengths
from dicegui.race.rules import SIDES, Rules, parse_die, parse_target
from dicegui.race.simulation import Sample
from dicegui.stats.parsing import parse_count, parse_seed
from dicegui.ui.race.results import RaceResults
from dicegui.ui.settings import Settings
from dicegui.ui.tab import Tab, go_to
from dicegui.ui.widgets.controls import (
    button,
    checkbox,
    choice,
    label,
    labelled,
    menu_button,
)
from dicegui.ui.widgets.field import Field, Message
from dicegui.ui.widgets.layouts import boxed, column, flow, row
from dicegui.ui.widgets.run_controls import RunControls
from dicegui.ui.worker import Worker


class RaceTab(Tab):
    HELP = """
Run plays many games and sets their lengths beside the exact answer, which is solved from the
rules. Stop leaves a smaller sample that is just as valid.

Every run shows its seed. The same seed, rules and number of games give the same result again, at
any pace and with “dicegui race”.

Tick Guess first to hide the answers until you have run. Point at a chart, or type a number under
the table, for the chance of finishing in at most or at least that many rolls. Export saves the
tables and all five charts for a report.
"""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.runs, self._solver = RunControls(self, "Watch", watch_seconds=2), Worker(self)
        self.model = RaceModel()
        self.results = RaceResults(self.model)
        self.arrange(
            self._controls(settings), row(self.results), self.results.table, self.results.charts
        )
        self.setFocusProxy(self.games)
        self.command("&Run", "Ctrl+R", self.run)
        self.command("&Pause or resume", "Ctrl+P", self.runs.pause_button.click)
        self.command("Type the number of &games", "Ctrl+L", partial(go_to, self.games))
        self.command("Guess &first", "Ctrl+H", self.guess_first.click)
        self.command("Roll in your &own game", "Ctrl+Return", self.results.play.throw)
        self.command("&New game of your own", "Ctrl+N", self.results.play.restart)
        self.runs.changed.connect(self._show)
        self.model.guess_first = self.guess_first.isChecked()
        self._take_rules()

    def _controls(self, settings: Settings) -> QLayout:
        self.rules_text, self.message = label(wrap=True), Message()
        self.games = Field("Games", parse_count, self.message, f"{DEFAULT_GAMES:,}", digits=11)
        self.games.setObjectName("raceGames")
        self.target = Field("Target", parse_target, self.message, "100", digits=5)
        self.die = choice("Die", (f"d{sides}" for sides in SIDES))
        self.die.setCurrentText("d6")
        self.seed = Field("Seed", parse_seed, self.message, hint="optional", digits=8)
        self.guess_first = checkbox("Guess first", "Hide the answers until the run")
        self.guess = Field("Your guess", parse_guess, self.message, hint="average", digits=7)
        self.run_button = button("Run", self.run, "primary")
        self.run_button.setObjectName("raceRun")
        runs = self.runs
        settings.remember("race/games", self.games)
        settings.remember("race/die", self.die)
        settings.remember("race/pace", runs.pace)
        settings.remember("race/guess-first", self.guess_first)
        with suppress(InputError):
            self.target.setText(str(parse_target(settings.get("race/target"))))
        self.target.textChanged.connect(partial(settings.put, "race/target"))

        for field in (self.games, self.target, self.seed, self.guess):
            field.returnPressed.connect(self.run)
        self.target.editingFinished.connect(self._on_target_done)
        self.target.textChanged.connect(lambda: None if self.model.sample else self._take_rules())
        self.die.currentTextChanged.connect(self._take_rules)
        self.guess.textEdited.connect(lambda text: self._hide_answers() if text else None)
        self.guess_first.clicked.connect(self._on_guess_first)
        export = menu_button("Export", "Export the results", self.results.exports)
        fields = flow(
            labelled("Games", self.games),
            labelled("Target", self.target),
            labelled("Die", self.die),
            labelled("Seed", self.seed),
            boxed(row(self.guess_first, self.guess, gap=4)),
            gap=14,
        )
        buttons = (self.run_button, runs.pause_button, runs.stop_button, runs.pace, export)
        status = column(row(*buttons, (self.message, 1)), runs.progress, gap=2)
        return column(self.rules_text, fields, status, gap=6)

    def _typed_rules(self) -> Rules:
        return Rules(self.target.value(), parse_die(self.die.currentText()))

    def _take_rules(self) -> None:
        """Shows the exact answer for new rules. A run under way keeps its own."""
        with suppress(InputError):
            rules = self._typed_rules()
            if self.model.sample:
                # While any setting is bad, the last result stays.
                self.games.value(), self.seed.value()
            self._solver.cancel()
            if (rules != self.model.rules or not self.model.exact) and not self.runs.running:
                self._solver.compute(
                    partial(exact_lengths, rules), lambda _: self._on_solved(rules)
                )

    def _on_solved(self, rules: Rules) -> None:
        self.model.set_rules(rules)
        self._show()

    def _on_target_done(self) -> None:
        if self.target.isModified():
            self.target.setModified(False)
            self._take_rules()

    def _on_guess_first(self, on: bool) -> None:
        if on:
            self._hide_answers()
            go_to(self.guess)
        else:
            self.model.guess_first = False
            self.guess.clear()
            self._show()

    def _hide_answers(self) -> None:
        self.guess_first.setChecked(True)
        self.model.hide_answers()
        self._show()

    def run(self) -> None:
        try:
            games, rules, seed = self.games.value(), self._typed_rules(), self.seed.value()
            guess = self.guess.value()
        except InputError:
            return
        try:
            samples = self.model.run(rules, games, seed, guess)
        except InputError as error:
            self.guess.show_error(error)
            go_to(self.guess)
            return
        self.message.clear_error()
        self._solver.cancel()
        self.runs.start(samples, self._on_samples, self.games.show_error)

    def _on_samples(self, samples: list[Sample]) -> None:
        self.model.take(samples[-1])
        self._show()

    def stop(self) -> None:
        self.runs.worker.stop()

    def _show(self) -> None:
        model = self.model
        model.running = self.runs.running
        self.rules_text.setText(model.rules.explained())
        self.results.refresh()
        self.message.say(model.status(), "strong" if model.guess_result() else "muted")
