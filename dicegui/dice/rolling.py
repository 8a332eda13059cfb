"""Rolls an expression any number of times, as a series of batches."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dicegui.dice.expression import Expression, as_plain_sum, pools
from dicegui.dice.splitting import split_cost, split_rolls
from dicegui.dice.throwing import LastRoll, Throws
from dicegui.errors import InputError
from dicegui.stats.formatting import whole
from dicegui.stats.parsing import MAX_COUNT
from dicegui.stats.tally import Tally

RECENT = 12
_MAX_THROWN_DICE = 10**10
_MAX_THROWN_ROLLS = 10**9
_BATCH_DICE = 400_000
#: Splitting may cost this much in all before a run is given fewer batches.
_SPLIT_BUDGET = 30_000_000
_FRAMES = 48


@dataclass(frozen=True)
class Batch:
    tally: Tally
    #: The totals of the last few rolls, and the dice of the very last. The tally includes them.
    recent: list[int]
    last: LastRoll
    #: The rolls made so far in this run, and when to show them if it is watched (0 to 1).
    done: int
    due: float


# Generator is named in quotes so that numpy.random loads with the first roll, not at start-up.
def generator(seed: int | None, run: int = 0) -> "np.random.Generator":
    """Each run of a seeded session has its own stream, so stopping one never shifts the next."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(run,)))


def _dice_per_roll(expression: Expression) -> int:
    return math.ceil(sum(pool.count / (1 - pool.die.explode_chance) for pool in pools(expression)))


def max_rolls(expression: Expression) -> int:
    if as_plain_sum(expression):
        return MAX_COUNT
    affordable = _MAX_THROWN_DICE // _dice_per_roll(expression)
    return min(int(10 ** int(math.log10(affordable))), _MAX_THROWN_ROLLS)


def roll(expression: Expression, rolls: int, rng: "np.random.Generator") -> Iterator[Batch]:
    """The batches depend on the count alone, so a seed gives one result at any pace."""
    if rolls > max_rolls(expression):
        raise InputError(
            f"Every die of {expression} is thrown separately, so the limit is "
            f"{whole(max_rolls(expression))} rolls at a time."
        )
    return _batches(expression, rolls, rng)


def _batches(expression: Expression, rolls: int, rng: "np.random.Generator") -> Iterator[Batch]:
    plain, dice = as_plain_sum(expression), _dice_per_roll(expression)
    cost = split_cost(plain[0]) if plain else math.inf
    costly = plain is not None and min(cost * _FRAMES, rolls * dice) > _SPLIT_BUDGET
    most_thrown = max(_BATCH_DICE // dice, 1)
    done = 0
    for stop in _stops(rolls, costly):
        while done < stop:
            size = stop - done
            if plain and size * dice > cost:
                latest = Throws(expression, RECENT, rng)
                tally = split_rolls(*plain, size - RECENT, rng) + Tally.of_rolls(latest.totals)
            else:
                latest = Throws(expression, min(size, most_thrown), rng)
                tally = Tally.of_rolls(latest.totals)
            done += tally.total
            due = math.sqrt((done - 1) / max(rolls, 30))
            yield Batch(tally, latest.totals[-RECENT:].tolist(), latest.last, done, due)


def _stops(rolls: int, costly: bool) -> list[int]:
    """Where batches end: spaced for the running mean's log axis, then for a watching class."""
    if costly:
        return [*(100**power for power in range(6) if 100**power < rolls), rolls]
    frames = [math.ceil(rolls * frame**2 / _FRAMES**2) for frame in range(1, _FRAMES)]
    early = [round(10 ** (step / 4)) for step in range(int(4 * math.log10(frames[2])) + 1)]
    return sorted({*early, *frames, rolls})
