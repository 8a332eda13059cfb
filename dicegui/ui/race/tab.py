"""How many rolls does it take to reach 100?"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QLayout

from dicegui.errors import InputError
from dicegui.race.exact import exact_lengths
from dicegui.race.rules import SIDES, Rules, parse_die, parse_target
from dicegui.race.simulation import Sample, new_seed, simulate
from dicegui.reports.race import guess_line, stamp
from dicegui.stats.distribution import Distribution
from dicegui.stats.parsing import parse_count, parse_number, parse_seed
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

_DEFAULT_GAMES = 10_000


def _parse_guess(text: str) -> Fraction | None:
    guess = parse_number(text) if text.strip() else None
    if guess is not None and not 1 <= guess <= 10**6:
        raise InputError("Guess a number of rolls from 1 to 1,000,000.")
    return guess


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
        self._rules: Rules | None = None
        self._games = _DEFAULT_GAMES
        self._guess: Fraction | None = None
        self._revealed = False
        self.results = RaceResults()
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
        self.runs.changed.connect(lambda: self._show(self.results.sample))
        self._take_rules()

    def _controls(self, settings: Settings) -> QLayout:
        self.rules_text, self.message = label(wrap=True), Message()
        self.games = Field("Games", parse_count, self.message, f"{_DEFAULT_GAMES:,}", digits=11)
        self.games.setObjectName("raceGames")
        self.target = Field("Target", parse_target, self.message, "100", digits=5)
        self.die = choice("Die", (f"d{sides}" for sides in SIDES))
        self.die.setCurrentText("d6")
        self.seed = Field("Seed", parse_seed, self.message, hint="optional", digits=8)
        self.guess_first = checkbox("Guess first", "Hide the answers until the run")
        self.guess = Field("Your guess", _parse_guess, self.message, hint="average", digits=7)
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
        self.target.textChanged.connect(lambda: None if self.results.sample else self._take_rules())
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
            if self.results.sample:
                # While any setting is bad, the last result stays.
                self.games.value(), self.seed.value()
            self._solver.cancel()
            if rules != self._rules and not self.runs.running:
                self._solver.compute(partial(exact_lengths, rules), partial(self._on_solved, rules))

    def _on_solved(self, rules: Rules, exact: Distribution) -> None:
        self._revealed = False
        self._begin(rules, exact)
        self._show(None)

    def _on_target_done(self) -> None:
        if self.target.isModified():
            self.target.setModified(False)
            self._take_rules()

    def _begin(self, rules: Rules, exact: Distribution) -> None:
        self._rules = rules
        self.rules_text.setText(rules.explained())
        self.results.begin(rules, exact, self._games)

    def _on_guess_first(self, on: bool) -> None:
        if on:
            self._hide_answers()
            go_to(self.guess)
        else:
            self.guess.clear()
            self._show(self.results.sample)

    def _hide_answers(self) -> None:
        self.guess_first.setChecked(True)
        if not self.runs.running:
            self._revealed = False
            self._show(self.results.sample)

    def run(self) -> None:
        try:
            games, rules, seed = self.games.value(), self._typed_rules(), self.seed.value()
            guess = self.guess.value()
        except InputError:
            return
        if guess is None and self.guess_first.isChecked() and not self._revealed:
            self.guess.blame(InputError("Type it first, or untick Guess first."))
            go_to(self.guess)
            return
        self.message.forgive()
        self._solver.cancel()
        self._games, self._guess = games, guess
        begun = False

        def samples() -> Iterator[Sample]:
            exact_lengths(rules)  # fills its cache off the window's thread
            yield from simulate(rules, games, new_seed() if seed is None else seed)

        def on_samples(shown: list[Sample]) -> None:
            nonlocal begun
            if not begun:
                begun = self._revealed = True
                self._begin(rules, exact_lengths(rules))
            self._show(shown[-1])

        self.runs.start(samples(), on_samples)

    def stop(self) -> None:
        self.runs.worker.stop()

    def _show(self, sample: Sample | None) -> None:
        hidden, running = self.guess_first.isChecked() and not self._revealed, self.runs.running
        self.results.show_sample(sample, hidden, live=running)
        note, guessed = "Press Run to play the games.", False
        if hidden:
            note = "How many rolls does a game take on average? Guess, then press Run."
        elif sample:
            note = stamp(sample)
            if not running and self._guess is not None and self.results.exact:
                note, guessed = f"{guess_line(self._guess, self.results.exact)}\n{note}", True
        self.message.say(note, "strong" if guessed else "muted")
