"""The race: its rules, the latest run, runs kept beside it, the guess, and a game by hand."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

import numpy as np

from dicegui.errors import InputError
from dicegui.features.kept_runs import KeptRuns
from dicegui.features.model import Job, Model, announced
from dicegui.features.race.exact import exact_lengths
from dicegui.features.race.figures import RaceScene, length_figures
from dicegui.features.race.game_figures import (
    GAME_NAMES,
    game_table,
    games_figure,
    hand_game_caption,
)
from dicegui.features.race.hand_game import HandGame
from dicegui.features.race.rules import Rules
from dicegui.features.race.simulation import RaceSample, new_seed, simulate
from dicegui.features.race.tables import (
    CONVENTIONS,
    Exact,
    finishing_chances,
    frequency_table,
    guess_line,
    mean_differences,
    stamp,
    summary_table,
)
from dicegui.features.race.variant import RULES
from dicegui.features.race.words import explained, rules_name, run_names
from dicegui.reports.figure import Figure
from dicegui.reports.series import Series
from dicegui.reports.table import Table, stamped
from dicegui.settings import Setting, Settings, Value, switch
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, fixed
from dicegui.stats.parsing import parse_decimal
from dicegui.stats.tally import Tally
from dicegui.store.history import History

DEFAULT_GAMES = 10_000
_KEPT_COLORS = ("history", "violet", "green")


def parse_guess(text: str) -> Fraction | None:
    """Reads a guess at the mean number of rolls. Blank text gives None."""
    guess = parse_decimal(text, 1, 10**6) if text.strip() else None
    if guess is not None and not 1 <= guess <= 10**6:
        raise InputError("Guess a number of rolls from 1 to 1,000,000.")
    return guess


def _revived(tally: Tally, settings: dict[str, Any]) -> RaceSample:
    rules = Rules(**{name: type(RULES[name].default)(v) for name, v in settings["rules"].items()})
    seed, planned, versions = (settings[key] for key in ("seed", "planned", "versions"))
    return RaceSample(rules, seed, planned, tally, versions=versions)


class RaceModel(Model):
    """What the Race tab knows, and the tables, charts and sentences that it shows."""

    #: Whether the answers stay hidden until a run.
    guess_first = switch("race/guess-first", "Guess first")

    def __init__(self, history: History | None = None, settings: Settings | None = None) -> None:
        super().__init__(settings)
        #: The rules of what is shown. They follow `chosen` once those are solved.
        self.rules = self.chosen
        #: The exact lengths of a game, once the rules have been solved.
        self.exact: Distribution | None = None
        self.sample: RaceSample | None = None
        self.kept_runs = KeptRuns(
            history or History(), self.undo_stack, "race run", len(_KEPT_COLORS), _revived
        )
        self.running = False
        #: None lets the size of the run choose.
        self.bar_width: int | None = None
        #: A number of rolls that the user has asked about.
        self.marked: int | None = None
        self._revealed = self._awaits_first_sample = False
        self._guess: Fraction | None = None
        self._solved: dict[Rules, Exact] = {}
        self.new_hand_game()
        self.solve()

    @property
    def kept(self) -> list[RaceSample]:
        """The runs that stand beside this one, oldest first."""
        return self.kept_runs.runs

    @property
    def chosen(self) -> Rules:
        """The rules for the next run."""
        return self.settings.record(Rules).tidied()

    def change(self, setting: Setting[Value], value: Value) -> None:
        """Gives a setting a value, and asks for new rules to be solved."""
        with self.changes:
            before = self.chosen
            super().change(setting, value)
            is_rule = setting in RULES.values()
            if self.chosen != before or (is_rule and self.chosen != self.rules):
                self.solve()

    @announced
    def choose_usual_rules(self) -> None:
        """Puts every rule back."""
        for rule in RULES.values():
            self.change(rule, rule.default)

    @announced
    def solve(self, rules: Rules | None = None) -> None:
        """Asks to solve these rules, or the chosen, and the kept runs'. Not during a run."""
        wanted = [rules or self.chosen, *(each.rules for each in self.kept)]
        job = Job(lambda: [Exact(each, exact_lengths(each)) for each in wanted], self._take_solved)
        self.job = None if self.running else job

    @announced
    def set_running(self, running: bool) -> None:
        """Notes that a run has started, or ended."""
        self.running = running
        if self._awaits_first_sample and not running:
            self.solve()

    def solve_kept(self) -> None:
        """Another window may have kept a run. The run that is shown stays."""
        self.solve(self.rules if self.sample else None)

    @announced
    def mark(self, rolls: int | None) -> None:
        """Asks about the chance of finishing in so many rolls."""
        self.marked = rolls

    @announced
    def set_bar_width(self, width: int | None) -> None:
        """Sets how many lengths share a bar."""
        self.bar_width = width

    @announced
    def _take_solved(self, solved: list[Exact]) -> None:
        self._solved = {each.rules: each for each in solved}
        if solved[0].rules != self.rules or not self.exact:
            self.set_rules(solved[0].rules)

    @property
    def hidden(self) -> bool:
        """Whether the answers are being held back until the user has guessed and run."""
        return self.guess_first and not self._revealed

    @property
    def shown_sample(self) -> RaceSample | None:
        """The latest run. None if there is none, or while the answers are hidden."""
        return None if self.hidden else self.sample

    @announced
    def set_rules(self, rules: Rules) -> None:
        """Changes the rules, solves them, and clears the last run away.

        It is quick once `exact_lengths` has solved these rules.
        """
        self.rules, self.exact, self.sample = rules, exact_lengths(rules), None
        self._revealed = False
        if rules != self.hand_game.rules:
            self.new_hand_game()

    @announced
    def hide_answers(self) -> None:
        """Turns Guess first on. A run that is under way stays in view."""
        self.guess_first = True
        if not self.running:
            self._revealed = False

    def run(
        self, rules: Rules, games: int, seed: int | None, guess: Fraction | None = None
    ) -> Iterator[RaceSample]:
        """Ever larger samples, which any thread may draw. Hand them to `take` to show them."""
        if guess is None and self.hidden:
            raise InputError("Type it first, or untick Guess first.")
        self._guess, self._awaits_first_sample, self.job = guess, True, None

        def samples() -> Iterator[RaceSample]:
            exact_lengths(rules)  # fills its cache on the thread that does the work
            yield from simulate(rules, games, new_seed() if seed is None else seed)

        return samples()

    @announced
    def take(self, sample: RaceSample) -> None:
        """Shows a sample from `run`. The first also sets the rules and reveals the answers."""
        if self._awaits_first_sample:
            self.set_rules(sample.rules)
            self._awaits_first_sample, self._revealed = False, True
        self.sample = sample

    @property
    def can_keep(self) -> bool:
        """Whether there is a run that has ended, and room to keep it."""
        return bool(self.shown_sample) and not self.running and self.kept_runs.has_room

    @announced
    def keep(self) -> None:
        """Sets the run aside, to stand beside the next."""
        if self.can_keep and self.sample and self.exact:
            self._solved[self.rules] = Exact(self.rules, self.exact)
            self.kept_runs.keep(
                self.sample.tally,
                rules={name: getattr(v, "value", v) for name, v in asdict(self.rules).items()},
                seed=self.sample.seed,
                planned=self.sample.planned,
                versions=self.sample.versions,
            )
            self.sample = None

    @announced
    def new_hand_game(self) -> None:
        """Starts the game by hand afresh, under the present rules."""
        self.hand_game = HandGame(self.rules, np.random.default_rng())

    @announced
    def throw_by_hand(self) -> None:
        """Only New game clears a result, so that one fast click too many cannot."""
        self.hand_game.throw()

    def hand_game_caption(self) -> str:
        """The words under the game by hand. They give no hidden answer away."""
        return hand_game_caption(self.hand_game, None if self.hidden else self.exact)

    def series(self) -> list[Series]:
        """This run, and then each kept one. None of them shows while the answers are hidden."""
        sample = self.shown_sample
        tally = sample.tally if sample else Tally()
        if not self.kept or self.hidden:
            return [Series("Simulated", tally, title=stamp(sample) if sample else "")]
        # Its name must not change while it runs.
        now = [replace(sample, tally=Tally([0], [sample.planned]))] if sample else []
        names = run_names([*now, *self.kept])
        name = names.pop(0) if sample else "Next run"
        kept = zip(names, self.kept, _KEPT_COLORS, strict=False)
        return [
            Series(name, tally, title=stamp(sample) if sample else ""),
            *(Series(name, each.tally, color, stamp(each)) for name, each, color in kept),
        ]

    def summary(self) -> Table:
        """The table of statistics for this run, the exact answer and the kept runs."""
        series = self.series()
        beside = ", beside " + "; ".join(each.name for each in series[1:]) if series[1:] else ""
        return summary_table(f"Summary of the {self._tag()}{beside}", series, self._exacts())

    def frequencies(self) -> Table | None:
        """How many games had each length, in this run and the kept ones. None before a run."""
        if not (self.sample and self.exact):
            return None
        return frequency_table(self.sample, self.exact, self.series()[1:])

    def _exacts(self) -> list[Exact | None]:
        """One for each of `series`."""
        if self.hidden:
            return [None]
        now = Exact(self.rules, self.exact) if self.exact else None
        return [now, *(self._solved.get(each.rules) for each in self.kept)]

    def figures(self) -> list[Figure]:
        """The five charts, or none while the answers are hidden."""
        if self.hidden or not self.exact:
            return []
        sample, (run, *kept) = self.sample, self.series()
        scene = RaceScene(
            self.exact,
            run,
            kept,
            sample.planned if sample else self.kept[-1].planned if kept else DEFAULT_GAMES,
            self.running,
            self.bar_width,
            self.marked,
            self._guess if sample else None,
            self.hand_game.length,
        )
        caption = run.title or f"Exact, {rules_name(self.rules)}"
        all_runs = "; ".join([caption, *(each.title for each in kept)])
        figures = length_figures(scene, all_runs, lambda x: self.chances(max(round(x), 1)))
        games = sample.longest if sample else ()
        figures.append(
            games_figure(self.rules, games, self.hand_game.faces, scene.span[1], caption)
        )
        return [replace(figure, tag=self._tag()) for figure in figures]

    def game_tables(self) -> dict[str, Table]:
        """Each game that can be opened, by its name."""
        tables = {}
        if sample := self.shown_sample:
            for name, game in zip(GAME_NAMES, sample.longest, strict=False):
                table = game_table(f"{name} game of the {self._tag()}", self.rules, game)
                tables[name] = stamped(table, "Run", stamp(sample))
        if faces := self.hand_game.faces:
            tables["Your"] = game_table(f"Your {rules_name(self.rules)}", self.rules, faces)
        return tables

    def chances(self, rolls: int) -> str:
        """Two lines: the chances of needing at most, and at least, this many rolls."""
        if self.hidden or not self.exact:
            return "Hidden until you press Run.\n"
        tally = self.sample.tally if self.sample else None
        return finishing_chances(rolls, tally, self.exact)

    def guess_result(self) -> str:
        """How close the guess was, once its run is over."""
        if self.running or self._guess is None or not (self.shown_sample and self.exact):
            return ""
        return guess_line(self._guess, self.exact)

    def status(self) -> str:
        """What to do next, or how the guess did and which run is shown."""
        if self.hidden:
            return "How many rolls does a game take on average? Guess, then press Run."
        if not self.sample:
            kept = "Kept. Change the rules, then press Run."
            return kept if self.kept else "Press Run to play the games."
        return " ".join(filter(None, [self.guess_result(), stamp(self.sample)]))

    def headline(self) -> str:
        """One line for an audience: how the guess did, or the mean beside the exact one."""
        sample = self.shown_sample
        if not (sample and self.exact):
            return self.status()
        games, mean = counted(sample.tally.total, "game"), fixed(sample.tally.mean)
        return (
            self.guess_result()
            or f"{games}: {mean} rolls on average (exact {fixed(self.exact.mean)})"
        )

    def notes(self) -> list[str]:
        """For a report: every run with its rules, and what was asked."""
        samples = [self.shown_sample, *self.kept]
        notes = [
            f"{series.name}: {series.title}. {explained(sample.rules)}"
            for series, sample in zip(self.series(), samples, strict=False)
            if sample
        ]
        asked = self.chances(self.marked) if self.marked else ""
        rules = "" if self.shown_sample else explained(self.rules)
        notes += mean_differences(self.series(), self._exacts())
        return [note for note in (rules, *notes, self.guess_result(), asked, CONVENTIONS) if note]

    def _tag(self) -> str:
        sample = self.shown_sample
        return rules_name(self.rules) + (f", seed {sample.seed}" if sample else "")
