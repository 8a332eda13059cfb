"""A race between results: each roll moves one lane a step, and the first at the finish wins."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.dice.chains import as_distribution
from dicegui.dice.expression import Expression
from dicegui.dice.rolling.runs import throw_rolls
from dicegui.dice.shown import faces_text, unrolled_dice
from dicegui.dice.words import Labels, result_text
from dicegui.errors import InputError
from dicegui.features.play.game import Game, Run, played_out, singly_and_in_bulk
from dicegui.features.play.match import Match, Player, with_one
from dicegui.reports.table import Table, labels
from dicegui.stats.distribution import Distribution
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats, Ints

LONGEST_TRACK = 50
MOST_RACES = 10**8
_DRAWS_IN_A_BATCH = 200_000


class OnLanes(Game):
    """Its results are the numbers of its lanes."""

    IS_PUZZLE = True
    finish: int

    @property
    @abstractmethod
    def rolled(self) -> tuple[Expression, Distribution]:
        """The dice, and their odds."""

    @property
    @abstractmethod
    def lanes(self) -> Labels:
        """The name of each lane."""

    @property
    @abstractmethod
    def lane_of(self) -> dict[int, int]:
        """The lane that each result of the dice moves. One that is missing moves none."""

    @property
    def per_roll(self) -> Distribution:
        """Each lane's share of the rolls that move one."""
        ways, lane_of = Counter[int](), self.lane_of
        for result, count in self.rolled[1].items():
            if result in lane_of:
                ways[lane_of[result]] += count
        return Distribution.of_ways(ways)

    def wins_by_finish(self) -> Floats:
        """The chance of each lane that can move, for a finish of 1, 2, 3, … steps."""
        return _wins_by_finish(tuple(self.per_roll.shares.tolist()))

    def solve(self) -> Distribution:
        """See `_wins_by_finish`."""
        return as_distribution(self.per_roll.outcomes, self.wins_by_finish()[self.finish - 1])

    def simulate(self, games: int, seed: int, watched: bool = True) -> Iterator[Run]:
        """If rolls come at random moments, each lane's waits are its own, and can be drawn apart.

        A lane's time to the finish is then a sum of exponential waits, which is one gamma draw.
        """
        if games > MOST_RACES:
            raise InputError(f"Each race is run on its own, so use at most {MOST_RACES:,}.")
        rng, lanes = np.random.default_rng(seed), self.per_roll

        def winners(times: Floats) -> Ints:
            times /= lanes.shares
            won: Ints = lanes.outcomes[times.argmin(axis=1)]
            return won

        def one_by_one(races: int) -> Ints:
            """Plain uniform draws are the same in every version of numpy."""
            times = np.zeros((races, len(lanes)))
            for _ in range(self.finish):
                checkpoint()
                times -= np.log(1 - rng.random(times.shape))
            return winners(times)

        def in_bulk(done: int) -> Tally:
            # Each batch has its own random numbers, so the threads may finish in any order.
            own = np.random.default_rng([seed, 2, done])
            shape = min(most, rest - done), len(lanes)
            return Tally.of_rolls(winners(own.standard_gamma(self.finish, shape)))

        (first, rest), most = singly_and_in_bulk(games), _DRAWS_IN_A_BATCH // len(lanes)
        with ThreadPoolExecutor(2) as threads:  # numpy draws without the interpreter lock
            batches = threads.map(in_bulk, range(0, rest, most), buffersize=4)
            yield from played_out(Run(self, seed, games), [one_by_one(first)], batches)


@lru_cache(maxsize=8)
def _wins_by_finish(chances: tuple[float, ...]) -> Floats:
    """With rolls at random moments, each lane's steps by a time t are Poisson, and independent.

    A lane wins at t if it takes its last step then, and no lane has finished. That is summed over
    even steps of log t, where the error of such a sum is far below that of a float.
    """
    step = 0.02
    times = np.exp(np.arange(-37, math.log(8 * LONGEST_TRACK * len(chances)), step))
    means = np.outer(chances, times)
    one_short, racing, wins = np.exp(-means), np.zeros_like(means), []
    for finish in range(1, LONGEST_TRACK + 1):
        checkpoint()
        racing += one_short
        wins.append(step * (means * one_short / racing.clip(1e-300)) @ racing.prod(axis=0))
        one_short *= means / finish
    return np.array(wins).clip(1e-250)


class LaneMatch(Match):
    """The pieces on their lanes."""

    HAS_TOTAL = True

    def __init__(self, rules: OnLanes, seed: int, players: Sequence[Player]) -> None:
        super().__init__(seed, players)
        self.finish, self.lanes, self.lane_of = rules.finish, rules.lanes, rules.lane_of
        self._rolled = rules.rolled[0]
        self.dice, self.steps = unrolled_dice(self._rolled), (0,) * len(self.lanes)
        #: The lane that the latest roll moved, and that roll.
        self.moved: int | None = None
        self.total: int | None = None
        self._log: tuple[tuple[str, str, str], ...] = ()

    def _roll(self) -> None:
        thrown = throw_rolls(self._rolled, 1, self._rng)
        self.dice, self.total = list(thrown.dice_at(0)), int(thrown.totals[0])
        self.headline, self.moved = (
            result_text(self._rolled, self.total),
            self.lane_of.get(self.total),
        )
        name = "" if self.moved is None else self.lanes[self.moved]
        self._log += ((faces_text(self.dice), self.headline, name),)
        if self.moved is not None:
            self.steps = with_one(self.steps, self.moved, self.steps[self.moved] + 1)
            if self.steps[self.moved] == self.finish:
                self.result = self.moved

    def described(self) -> str:
        """The leaders."""
        ahead = [name for lane, name in self.lanes.items() if self.steps[lane] == max(self.steps)]
        return f"Ahead with {max(self.steps)}: {', '.join(ahead)}" if max(self.steps) else ""

    def table(self, title: str) -> Table:
        """A row for each roll."""
        log = self._log
        columns = [
            labels("Roll", lambda row: row + 1),
            labels("Dice", lambda row: log[row][0], is_words=True),
            labels("Result", lambda row: log[row][1]),
            labels("Moves", lambda row: log[row][2], is_words=True),
        ]
        return Table(title, len(log), columns)
