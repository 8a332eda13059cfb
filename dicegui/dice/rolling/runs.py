"""Rolls an expression any number of times, as a series of batches."""

import math
import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression, condition_of, is_game
from dicegui.dice.limits import size_of
from dicegui.dice.rolling.effort import OverBudgetError
from dicegui.dice.rolling.splitting import Splitter
from dicegui.dice.rolling.throwing import Thrown, throw
from dicegui.dice.rolling.trial import Trial, trial_of
from dicegui.dice.shown import ShownDie
from dicegui.errors import InputError
from dicegui.stats.formatting import whole
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

#: Up to this many rolls are always thrown one by one, so a seed gives them on any install.
ROLLS_IN_ORDER = 10_000
_MAX_THROWN_DICE = 10**10
_MAX_THROWN_ROLLS = 10**9
_MAX_THROWS_IN_A_ROLL = 10**8
#: Past this many possible totals, a tally would grow with every roll.
_MAX_TOTALS = 1_000_000
_MAX_SCATTERED_ROLLS = 100_000
_RAREST_CONDITION = 100_000
_MOST_TRIES = 10**15
_BATCH_DICE = 400_000
_QUICK_THROWS = 50_000
_FRAMES = 48
#: A run of games is watched in half the time.
_GAME_FRAMES = 64
#: A short run that throws more dice than this gets few batches. Seeded rolls depend on it.
_MANY_DICE = 30_000_000
#: Budgets of work, in the splitter's rows.
_TRIAL_BUDGET = 150_000
_FRAMES_BUDGET = 500_000
_SPLIT_BUDGET = 150_000_000
#: Splitting may fail, so it gets about half the time that throwing every die would take.
_DICE_PER_ROW = 40


class TooManyRollsError(InputError):
    """The dice can be rolled, but not so many times in one run."""


@dataclass(frozen=True)
class Batch:
    """One part of a run of rolls."""

    tally: Tally
    #: The rolls that were thrown one by one, in order. The tally includes them.
    totals: Ints
    #: Gives the dice of the last of those.
    last_dice: Callable[[], list[ShownDie]]
    #: The rolls made so far in this run, and when to show them if it is watched (0 to 1).
    done: int
    show_at: float


def generator(seed: int | None, run: int = 0) -> np.random.Generator:
    """The random numbers for one run. With no seed they are fresh.

    Each run of a seeded session has its own stream, so stopping one never shifts the next.
    """
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(run,)))


def new_seed() -> int:
    """A random seed of six digits, short enough to copy into a report."""
    return 100_000 + secrets.randbelow(900_000)


def roll(
    expression: Expression,
    rolls: int,
    rng: np.random.Generator,
    *,
    singly: bool = False,
    traced: bool = True,
    dealt: bool = True,
) -> Iterator[Batch]:
    """Rolls the dice so many times, and yields the rolls in batches.

    The batches depend on the dice and the count alone, so a seed gives one result at any pace.

    Past a limit it raises InputError, always before the first batch. `singly` hands over the same
    rolls one at a time, and without `traced` no batch has dice to show. Without `dealt`, games that
    are played in bulk come in fewer batches, with the same sum.
    """
    if singly and rolls > ROLLS_IN_ORDER:
        raise InputError(f"The Slow pace takes up to {ROLLS_IN_ORDER:,} at a time.")
    if is_game(expression):
        # Trying it out can take a second, so that waits for the thread that draws the batches.
        rollers = map(partial(_Roller, expression, rolls, rng, dealt=dealt), [traced])
        return (batch for roller in rollers for batch in roller.batches(singly))
    return _Roller(expression, rolls, rng, traced).batches(singly)


def throw_rolls(expression: Expression, rolls: int, rng: np.random.Generator) -> Thrown:
    """Just so many rolls, each thrown until it meets any condition."""
    tries_per_roll, cost = _tries_per_roll(expression), _cost_of(expression)
    throw_so_many = partial(throw, expression, most_turns=cost.most_turns)
    if tries_per_roll == 1:
        return throw_so_many(rolls, rng)
    most = 1 + int(_BATCH_DICE / max(cost.widest, 1))
    # Keeping every die of every try could take gigabytes, so each part keeps only its random
    # state, and is thrown again if one of its rolls is to be shown.
    parts: list[tuple[Mapping[str, Any], int]] = []
    passed, starts = list[Ints](), [0]
    while starts[-1] < rolls:
        checkpoint()
        tries = min(math.ceil(1.2 * tries_per_roll * (rolls - starts[-1])), most)
        state, last = rng.bit_generator.state, throw_so_many(tries, rng)
        if len(last.totals):
            parts.append((state, tries))
            passed.append(last.totals)
            starts.append(starts[-1] + len(last.totals))

    @lru_cache(maxsize=1)
    def thrown_again(part: int) -> Thrown:
        if part == len(parts) - 1:
            return last
        again = generator(0)
        again.bit_generator.state, tries = parts[part]
        return throw_so_many(tries, again)

    def dice_at(index: int) -> Iterable[ShownDie]:
        part = bisect_right(starts, index) - 1
        return thrown_again(part).dice_at(index - starts[part])

    return Thrown(np.concatenate(passed)[:rolls], dice_at)


def _cost_of(expression: Expression) -> Trial:
    if is_game(expression):
        return trial_of(expression)
    size = size_of(expression)
    return Trial(size.throws, size.throws, size.totals, 0)


def throws_per_roll(expression: Expression) -> float:
    """How many dice are thrown for one roll, on average, with every try that a `given` rejects."""
    return _cost_of(expression).throws * _tries_per_roll(expression)


def rolls_at_once(expression: Expression) -> bool:
    """Whether one roll is so quick that the window can wait for it."""
    if is_game(expression):
        return _is_short(expression)
    return throws_per_roll(expression) <= _QUICK_THROWS


@lru_cache(maxsize=32)
def _is_short(game: Expression) -> bool:
    """A game that is solved in a moment has few turns, and needs no long trial."""
    with suppress(InputError):
        return bool(exact_odds(game, 0.03))
    return False


@lru_cache(maxsize=32)
def _tries_per_roll(expression: Expression) -> float:
    """A roll starts over until its condition holds. This sizes the work, and shapes no result."""
    condition = condition_of(expression)
    if condition is None:
        return 1
    odds = exact_odds(condition)
    holds = odds.total - odds.weight(0)
    if holds * _RAREST_CONDITION < odds.total:
        raise InputError(
            f"The condition holds less than 1 time in {_RAREST_CONDITION:,}, "
            "which is too rare to roll."
        )
    return odds.total / holds


class _Roller:
    def __init__(
        self,
        dice: Expression,
        rolls: int,
        rng: np.random.Generator,
        traced: bool,
        dealt: bool = True,
    ) -> None:
        self._dice, self._rolls, self._rng, self._traced = dice, rolls, rng, traced
        self._dealt = dealt
        self._is_game, size = is_game(dice), _cost_of(dice)
        self._widest = max(math.ceil(size.widest - 1e-9), 1)
        self._tries = _tries_per_roll(dice)
        self._throws = max(math.ceil(size.throws - 1e-9), 1)
        if self._throws * self._tries > _MAX_THROWS_IN_A_ROLL:
            raise InputError(
                f"To meet that condition, one roll would take over {whole(_MAX_THROWS_IN_A_ROLL)} "
                "throws. Use fewer dice, or a likelier condition."
            )
        if size.spread > _MAX_TOTALS and rolls > _MAX_SCATTERED_ROLLS:
            raise TooManyRollsError(
                f"{dice} can have over {_MAX_TOTALS:,} different totals, so the limit is "
                f"{_MAX_SCATTERED_ROLLS:,} rolls at a time."
            )

    def batches(self, singly: bool) -> Iterator[Batch]:
        thrown_dice = self._rolls * self._throws * self._tries
        if self._rolls > ROLLS_IN_ORDER and (split := self._split(thrown_dice)):
            yield from split
            return
        affordable = _MAX_THROWN_DICE / self._throws / self._tries / (10 if self._is_game else 1)
        limit = min(10 ** int(math.log10(affordable)), _MAX_THROWN_ROLLS)
        if self._rolls > limit:
            raise TooManyRollsError(
                f"So many rolls of {self._dice} would have to be thrown die by die, "
                f"and for that the limit is {whole(limit)} rolls at a time."
            )
        most = max(int(_BATCH_DICE / self._widest / self._tries), 1)
        done = 0
        few_batches = self._rolls <= ROLLS_IN_ORDER and thrown_dice > _MANY_DICE
        stops = self._stops(0 if few_batches and not self._is_game else _FRAMES)
        # A turn costs much the same for few games as for many, so games are played ahead.
        for stop in stops[-1:] if self._is_game else stops:
            while done < stop:
                thrown = throw_rolls(self._dice, count := min(stop - done, most), self._rng)
                cuts = (
                    range(1, count) if singly else [s - done for s in stops if 0 < s - done < count]
                )
                for start, end in pairwise([0, *cuts, count]):
                    totals = thrown.totals[start:end]
                    # Tracing now lets go of every other die that was thrown.
                    last = thrown.shown(end - 1) if self._traced else []
                    yield self._batch(Tally.of_rolls(totals), totals, last.copy, done + end)
                done += count

    def _batch(
        self, tally: Tally, totals: Ints, last: Callable[[], list[ShownDie]], done: int
    ) -> Batch:
        in_order = totals if self._rolls <= ROLLS_IN_ORDER else totals[-1:].copy()
        return Batch(tally, in_order, last, done, math.sqrt((done - 1) / max(self._rolls, 30)))

    def _stops(self, frames: int) -> list[int]:
        """Where batches end: spaced for the running mean's log axis, then for a watching class."""
        rolls = self._rolls
        if frames < 12:
            return [*(100**power for power in range(6) if 100**power < rolls), rolls]
        watched = [math.ceil(rolls * frame**2 / frames**2) for frame in range(1, frames)]
        early = [round(10 ** (step / 4)) for step in range(int(4 * math.log10(watched[2])) + 1)]
        return sorted({*early, *watched, rolls})

    def _split(self, thrown_dice: float) -> list[Batch] | None:
        """None where throwing every die is quicker, or splitting is too much work."""
        budget = min(thrown_dice / _DICE_PER_ROW, _SPLIT_BUDGET)
        if self._is_game:
            return self._split_games(min(10 * budget + 4 * _FRAMES_BUDGET, _SPLIT_BUDGET))
        trial = Splitter(np.random.default_rng(0), min(budget, _TRIAL_BUDGET))
        try:
            trial.tallies(self._dice, [self._rolls])
            frames = min(_FRAMES_BUDGET // trial.effort.work, _FRAMES) if self._tries == 1 else 0
            stops, budget = self._stops(frames), max(budget, 4 * _FRAMES_BUDGET)
        except OverBudgetError:
            if budget < 2 * _TRIAL_BUDGET:
                return None
            stops = [1, 100, self._rolls]
        # The last roll of each batch is thrown, so that it has dice to show.
        sizes = [stop - start - 1 for start, stop in pairwise([0, *stops])]
        splitter = Splitter(self._rng, budget)
        try:
            tallies = self._tallies(splitter, sizes)
        except OverBudgetError:
            return None
        return self._with_last_rolls(tallies, stops)

    def _split_games(self, budget: float) -> list[Batch] | None:
        """All the games are played at once, and dealt out to the batches like shuffled cards."""
        stops = self._stops(_GAME_FRAMES if self._rolls < 10**9 else 0)
        sizes = [stop - start - self._traced for start, stop in pairwise([0, *stops])]
        # numpy deals from no pile of 10⁹ or more, so later batches are piles of their own.
        dealt = sizes[: bisect_right(stops, 10**9 - 1)]
        piles = [sum(dealt), *sizes[len(dealt) :]]
        try:
            pile, *rest = self._tallies(Splitter(self._rng, budget), piles)
        except OverBudgetError:
            return None
        tallies, left = [], pile.counts
        if not (self._dealt or self._traced):
            return [self._batch(Tally.sum([pile, *rest]), left[:0], list, self._rolls)]
        for size in dealt:
            hand = self._rng.multivariate_hypergeometric(left, size)
            tallies.append(Tally(pile.outcomes, hand))
            left = left - hand
        if self._traced:
            return self._with_last_rolls(tallies + rest, stops)
        both = zip(tallies + rest, stops, strict=True)
        return [self._batch(tally, left[:0], list, stop) for tally, stop in both]

    def _with_last_rolls(self, tallies: list[Tally], stops: list[int]) -> list[Batch]:
        thrown = throw_rolls(self._dice, len(stops), self._rng)
        batches = []
        for index, (tally, stop) in enumerate(zip(tallies, stops, strict=True)):
            last = thrown.totals[index : index + 1]
            batches.append(
                self._batch(tally.with_one(int(last[0])), last, partial(thrown.shown, index), stop)
            )
        return batches

    def _tallies(self, splitter: Splitter, sizes: list[int]) -> list[Tally]:
        if self._tries == 1:
            return splitter.tallies(self._dice, sizes)
        # Which rolls are kept depends only on how many passed, never on what they show.
        tallies = [Tally() for _ in sizes]
        rounds = splitter.effort.steps(math.ceil(max(sizes) * self._tries / _MOST_TRIES))
        while any(needed := [size - t.total for size, t in zip(sizes, tallies, strict=True)]):
            next(rounds, None)
            aims = [n - 8 * math.sqrt(n) if n > 10**8 else n + 4 * math.sqrt(n) for n in needed]
            tries = [min(math.ceil(aim * self._tries), _MOST_TRIES) for aim in aims]
            for index, passed in enumerate(splitter.tallies(self._dice, tries)):
                if needed[index] < passed.total < 10**9:
                    some = self._rng.multivariate_hypergeometric(passed.counts, needed[index])
                    passed = Tally(passed.outcomes, some)
                if passed.total <= needed[index]:
                    tallies[index] += passed
        return tallies
