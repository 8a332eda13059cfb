"""The race: its rules, the latest run, the guess, and a game played by hand."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from dicegui.errors import InputError
from dicegui.race.exact import exact_lengths
from dicegui.race.hand_game import HandGame
from dicegui.race.rules import Rules
from dicegui.race.simulation import Sample, new_seed, simulate
from dicegui.reports.figure import Figure
from dicegui.reports.race import (
    finishing_chances,
    guess_line,
    hand_game_caption,
    stamp,
    summary_table,
)
from dicegui.reports.race_figures import RaceFigures
from dicegui.reports.table import Table
from dicegui.stats.distribution import Distribution
from dicegui.stats.parsing import parse_number

DEFAULT_GAMES = 10_000


def parse_guess(text: str) -> Fraction | None:
    guess = parse_number(text) if text.strip() else None
    if guess is not None and not 1 <= guess <= 10**6:
        raise InputError("Guess a number of rolls from 1 to 1,000,000.")
    return guess


class RaceModel:
    def __init__(self) -> None:
        self.rules = Rules()
        #: The exact lengths of a game, once the rules have been solved.
        self.exact: Distribution | None = None
        self.sample: Sample | None = None
        self.running = False
        #: Whether the answers stay hidden until a run.
        self.guess_first = False
        self._revealed = self._first_sample_due = False
        self._games = DEFAULT_GAMES
        self._guess: Fraction | None = None
        self._figures: RaceFigures | None = None
        self.new_hand_game()

    @property
    def hidden(self) -> bool:
        return self.guess_first and not self._revealed

    @property
    def shown_sample(self) -> Sample | None:
        return None if self.hidden else self.sample

    def set_rules(self, rules: Rules) -> None:
        """Clears the last run away. It is quick once `exact_lengths` has solved these rules."""
        self.rules, self.exact, self.sample = rules, exact_lengths(rules), None
        self._figures = RaceFigures(rules, self.exact, self._games)
        self._revealed = False
        if rules != self.hand_game.rules:
            self.new_hand_game()

    def hide_answers(self) -> None:
        self.guess_first = True
        if not self.running:
            self._revealed = False

    def run(
        self, rules: Rules, games: int, seed: int | None, guess: Fraction | None = None
    ) -> Iterator[Sample]:
        """Ever larger samples, which any thread may draw. Hand them to `take` to show them."""
        if guess is None and self.hidden:
            raise InputError("Type it first, or untick Guess first.")
        self._games, self._guess, self._first_sample_due = games, guess, True

        def samples() -> Iterator[Sample]:
            exact_lengths(rules)  # fills its cache on the thread that does the work
            yield from simulate(rules, games, new_seed() if seed is None else seed)

        return samples()

    def take(self, sample: Sample) -> None:
        if self._first_sample_due:
            self.set_rules(sample.rules)
            self._first_sample_due, self._revealed = False, True
        self.sample = sample

    def new_hand_game(self) -> None:
        self.hand_game = HandGame(self.rules, np.random.default_rng())

    def hand_game_caption(self) -> str:
        return hand_game_caption(self.hand_game, self.exact)

    def summary(self) -> Table:
        return summary_table(self.shown_sample, None if self.hidden else self.exact)

    def figures(self) -> list[Figure]:
        """The five charts, or none while the answers are hidden."""
        if self.hidden or not self._figures:
            return []
        return self._figures.draw(self.sample, self.hand_game.length, self.running)

    def chances(self, rolls: int) -> str:
        if self.hidden or not self.exact:
            return "Hidden until you press Run.\n"
        return finishing_chances(rolls, self.sample.tally if self.sample else None, self.exact)

    def guess_result(self) -> str:
        """How close the guess was, once its run is over."""
        if self.running or self._guess is None or not (self.shown_sample and self.exact):
            return ""
        return guess_line(self._guess, self.exact)

    def status(self) -> str:
        if self.hidden:
            return "How many rolls does a game take on average? Guess, then press Run."
        if not self.sample:
            return "Press Run to play the games."
        return "\n".join(filter(None, [self.guess_result(), stamp(self.sample)]))
