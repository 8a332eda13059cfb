"""One game: its rules, the latest run, runs kept beside it, the guess, and a match by hand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from dicegui.dice.conditions import MAX_VALUE
from dicegui.dice.rolling.runs import new_seed
from dicegui.errors import InputError
from dicegui.features.kept_runs import KeptRuns
from dicegui.features.model import Job, Model, announced
from dicegui.features.play.game import Game, Measure, Run
from dicegui.features.play.playing import Playing
from dicegui.settings import Setting, Settings, settings_of, switch
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import trimmed
from dicegui.stats.parsing import parse_decimal
from dicegui.stats.tally import Tally
from dicegui.store.history import History

KEPT_COLORS = ("history", "violet", "green")


def _revived(kind: type[Game], tally: Tally, settings: dict[str, Any]) -> Run:
    seed, planned, versions = (settings[key] for key in ("seed", "planned", "versions"))
    return Run(kind.revived(settings["rules"]), seed, planned, tally, versions=versions)


def _solved(rules: Game, others: list[Game]) -> dict[Game, Distribution | None]:
    solved = {rules: rules.solve()}
    for each in others:
        with suppress(InputError):
            solved[each] = solved.get(each) or each.solve()
    return {each: odds.warmed() if odds else None for each, odds in solved.items()}


class PlayModel(Model):
    """What a game's screen knows. `Shown` turns that into tables, charts and sentences."""

    #: Whether the answers stay hidden until a run.
    guess_first = switch("race/guess-first", "&Guess first")
    shows_all = switch("race/show-all", "&All charts and statistics")

    def __init__(
        self, kind: type[Game], history: History | None = None, settings: Settings | None = None
    ) -> None:
        super().__init__(settings)
        self.history = history or History()
        self.playing = Playing(f"{type(self).__name__}/playing", self.settings, self.undo_stack)
        self.running = False
        self.rules: Game
        self.sample: Run | None
        #: None lets the size of the run choose.
        self.bar_width: int | None = None
        #: What was guessed for the latest run.
        self.guess: Fraction | None = None
        self.solved: dict[Game, Distribution | None] = {}
        self._awaits_first_batch = False
        self.open(kind)

    @announced
    def open(self, kind: type[Game]) -> None:
        """Turns to another kind of game. No run may be under way."""
        self.kind, revive = kind, partial(_revived, kind)
        self.kept_runs = KeptRuns(
            self.history, self.undo_stack, f"{kind.KEY} run", len(KEPT_COLORS), revive
        )
        #: A result that the user has asked about.
        self.marked: int | None = None
        self.set_rules(self.chosen)

    @property
    def chosen(self) -> Game:
        """The rules for the next run. During a run, `rules` stays as it was."""
        return self.settings.record(self.kind).tidied()

    @property
    def exact(self) -> Distribution | None:
        """None until the rules have been solved, or if they are too much work."""
        return self.solved.get(self.rules)

    @property
    def kept(self) -> list[Run]:
        """The runs that stand beside this one, oldest first. Their results must be of its kind."""
        return [run for run in self.kept_runs.runs if run.rules.measure.goes_with(self.measure)]

    def change[Value](self, setting: Setting[Value], value: Value) -> None:
        """Gives a setting a value, and takes up any new rules."""
        with self.changes:
            super().change(setting, value)
            if setting in settings_of(self.kind).values():
                self._take_up_rules()

    @announced
    def _take_up_rules(self) -> None:
        if (chosen := self.chosen) == self.rules:  # though perhaps under another name
            self.rules = chosen
            self.sample = self.sample and replace(self.sample, rules=chosen)
        elif not self.running:
            self.set_rules(chosen)

    @announced
    def new_game(self) -> None:
        """Starts afresh on the board, under any rules that were chosen during a run."""
        self._take_up_rules()
        self.playing.new_game()

    @announced
    def choose(self, rules: Game) -> None:
        """Changes every rule at once."""
        for name, setting in settings_of(self.kind).items():
            self.settings.set_value(setting, getattr(rules, name))
        self._take_up_rules()

    def pick(self, move: str) -> None:
        """Takes a click on something on the board."""
        if (rules := self.rules.picked(move)) == self.rules:
            self.playing.play(move)
        elif not self.running:
            self.choose(rules)

    @announced
    def set_rules(self, rules: Game) -> None:
        """Clears the last run away, and asks for these rules to be solved."""
        self.rules, self._revealed = rules, False
        self.sample = None
        #: Why the rules make no game, if they do not.
        self.problem: InputError | None = None
        try:
            self.measure = rules.measure
            self.playing.set_rules(rules)
        except InputError as error:
            self._refuse(error)
        else:
            self.solve()

    @announced
    def _refuse(self, error: InputError) -> None:
        self.problem, self.measure, self.job = error, Measure(""), None
        self.playing.set_rules(None)

    @announced
    def solve(self) -> None:
        """Asks to solve the rules, and those of the kept runs. Another window may have kept one."""
        wanted = [run.rules for run in self.kept]
        if not self.problem and not all(each in self.solved for each in (self.rules, *wanted)):
            self.job = Job(partial(_solved, self.rules, wanted), self._take_solved, self._refuse)
        else:
            self.job = None

    @announced
    def _take_solved(self, solved: dict[Game, Distribution | None]) -> None:
        self.solved = solved

    @announced
    def set_running(self, running: bool) -> None:
        """Notes that a run has started, or ended."""
        self.running = running
        if self._awaits_first_batch:
            self._take_up_rules()

    @announced
    def mark(self, result: int | None) -> None:
        """Asks about the chances of at most, and at least, this result."""
        self.marked = result

    @announced
    def set_bar_width(self, width: int | None) -> None:
        """Sets how many results share a bar."""
        self.bar_width = width

    @property
    def needs_guess(self) -> bool:
        """Whether the next run waits for a guess."""
        return self.guess_first and not self._revealed

    @property
    def hidden(self) -> bool:
        """Whether the answers are being held back."""
        match = self.playing.match
        is_earned = self._revealed or bool(match and match.reveals)
        return self.needs_guess or (self.kind.IS_PUZZLE and not is_earned)

    @announced
    def hide_answers(self) -> None:
        """Turns Guess first on. A run that is under way stays in view."""
        self.guess_first = True
        if not self.running:
            self._revealed = False

    def parse_guess(self, text: str) -> Fraction | None:
        """Reads a guess at the mean, or at a share in percent. Blank text gives None."""
        low, high, what = -MAX_VALUE, MAX_VALUE, "a smaller number"
        if self.measure.labels:
            low, high, what = 0, 100, "a percentage from 0 to 100"
        elif self.measure.unit:
            low, high, what = 1, 10**6, f"a number of {self.measure.unit}s from 1 to 1,000,000"
        number = text.strip().removesuffix("%" if self.measure.labels else "")
        guess = parse_decimal(number, low, high) if text.strip() else None
        if guess is not None and not low <= guess <= high:
            raise InputError(f"Guess {what}.")
        if guess and self.measure.labels and guess < 1 and "%" not in text:
            raise InputError(
                f"That can mean {trimmed(100 * guess)}% or {number}%. Type one of those."
            )
        return guess

    def run(
        self,
        rules: Game,
        games: int,
        seed: int | None,
        guess: Fraction | None = None,
        watched: bool = False,
    ) -> Iterator[Run]:
        """Ever larger runs, which any thread may draw. Hand them to `take` to show them."""
        self.guess, self._awaits_first_batch = guess, True
        return rules.simulate(games, new_seed() if seed is None else seed, watched)

    @announced
    def take(self, run: Run) -> None:
        """Shows the games so far. The first of them also set the rules and reveal the answers."""
        if self._awaits_first_batch:
            if run.rules != self.rules:
                self.set_rules(run.rules)
            self._awaits_first_batch, self._revealed = False, True
        self.sample = run

    @property
    def can_keep(self) -> bool:
        """Whether there is a run that has ended, and room to keep it."""
        return bool(self.sample) and not (self.hidden or self.running) and self.kept_runs.has_room

    @announced
    def keep(self) -> None:
        """Sets the run aside, to stand beside the next."""
        if self.can_keep and (run := self.sample):
            self.kept_runs.keep(
                run.tally,
                rules=run.rules.stored(),
                seed=run.seed,
                planned=run.planned,
                versions=run.versions,
            )
            self.sample = None
            self._take_up_rules()
