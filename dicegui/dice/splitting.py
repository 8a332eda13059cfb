"""Rolls plain dice any number of times at once, by splitting groups of rolls over the faces."""

import math

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.dice.expression import Pool
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints


def split_rolls(
    terms: list[tuple[int, Pool]], modifier: int, rolls: int, rng: "np.random.Generator"
) -> Tally:
    """The tally is distributed exactly as that of separate rolls. The odds are never read."""
    groups, lowest = np.array([rolls], dtype=np.int64), modifier
    for sign, pool in terms:
        faces = pool.die.faces
        for _ in range(pool.count):
            checkpoint()
            groups = _add_die(groups, len(faces), rng)
            lowest += faces[0] if sign > 0 else -faces[-1]
            if len(groups) > 100:
                reached = np.flatnonzero(groups)
                groups, lowest = groups[reached[0] : reached[-1] + 1], lowest + int(reached[0])
    return Tally(np.arange(lowest, lowest + len(groups)), groups)


def _add_die(groups: Ints, sides: int, rng: "np.random.Generator") -> Ints:
    """Item n of `groups` is how many rolls stand at partial total n.

    A fair coin sends each roll to the lower or upper half of the faces, again and again, so a
    die costs log(sides) draws for each group. An odd face out is settled first.
    """
    settled = np.zeros(len(groups) + sides - 1, dtype=np.int64)
    while sides > 1:
        if sides % 2:
            on_top = rng.binomial(groups, 1 / sides)
            settled[sides - 1 : sides - 1 + len(groups)] += on_top
            groups = groups - on_top
        sides //= 2
        upper = rng.binomial(groups, 0.5)
        groups = np.concatenate([groups - upper, np.zeros(sides, dtype=np.int64)])
        groups[sides:] += upper
    settled[: len(groups)] += groups
    return settled


def split_cost(terms: list[tuple[int, Pool]]) -> float:
    """About how many single dice could be thrown in the time of one split."""
    cost = span = variance = 0.0
    for _, pool in terms:
        sides = pool.die.sides
        span += pool.count * sides
        variance += pool.count * sides**2 / 12
        groups = min(span / 2, 9 * math.sqrt(variance))
        cost += pool.count * 1.5 * math.log2(sides + 1) * (2_000 + 20 * groups)
    return cost
