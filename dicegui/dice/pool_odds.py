"""Exact odds for one pool of dice."""

from functools import reduce
from itertools import groupby, pairwise
from math import comb
from operator import mul

import numpy as np
from flint import fmpz_poly

from dicegui.checkpoints import checkpoint
from dicegui.dice.die import Die
from dicegui.dice.expression import Pool
from dicegui.dice.polynomials import power, times, to_distribution, to_polynomial
from dicegui.stats.distribution import Distribution


def pool_odds(pool: Pool) -> Distribution:
    if not pool.dropped:
        return added_pools([pool])
    die = die_odds(pool.die)
    if pool.kept == 1 and pool.success is None:
        return _keep_one(die, pool)
    return _keep(pool, _ranks(die, pool))


def added_pools(pools: list[Pool]) -> Distribution:
    """The sum of pools that drop no dice. It stays a polynomial until the end."""
    dice = [(_scores(pool), pool.count) for pool in pools]
    if len(dice) == 1 and dice[0][1] == 1:
        return dice[0][0]
    product = reduce(times, (power(to_polynomial(die), count) for die, count in dice))
    return to_distribution(product, sum(count * die.lowest for die, count in dice))


def _scores(pool: Pool) -> Distribution:
    """What one die adds to its pool."""
    die, success = die_odds(pool.die), pool.success
    if success is None:
        return die
    hits = die.between(success.start, success.stop - 1)
    return Distribution.of_ways({0: die.total - hits, 1: hits})


def die_odds(die: Die) -> Distribution:
    if die.plain:
        return Distribution(np.arange(die.faces.start, die.faces.stop), [1] * die.sides)
    ways = {face: die.ways(face) for face in die.faces}
    if not die.explode:
        return Distribution.of_ways(ways)
    # Faces are counted from `base`, so that a Fudge die needs no negative powers.
    base = min(die.faces[0], 0)
    pad = [0] * (die.faces[0] - base)
    stops = fmpz_poly(pad + [0 if face in die.explode else ways[face] for face in die.faces])
    goes_on = fmpz_poly(pad + [ways[face] if face in die.explode else 0 for face in die.faces])
    chain = stops + goes_on
    for depth in range(1, die.depth + 1):
        chain = (stops * die.outcomes**depth).left_shift(-base * depth) + times(goes_on, chain)
    return to_distribution(chain, base * (die.depth + 1))


def _keep_one(die: Distribution, pool: Pool) -> Distribution:
    """The highest die is at most n just when all are; likewise the lowest, from the other end."""
    within = [die.total - ways for ways in die.cumulative] if pool.keep_lowest else die.cumulative
    powers = [ways**pool.count for ways in within]
    return Distribution(die.outcomes, [abs(a - b) for a, b in pairwise(powers)])


def _ranks(die: Distribution, pool: Pool) -> list[tuple[int, int]]:
    """(score, ways) for one die, from the result kept first to the one dropped first."""
    values = list(die.items())[:: 1 if pool.keep_lowest else -1]
    success = pool.success
    if success is None:
        return values
    alike = groupby(values, key=lambda value: value[0] in success)
    return [(int(hit), sum(ways for _, ways in group)) for hit, group in alike]


def _keep(pool: Pool, ranks: list[tuple[int, int]]) -> Distribution:
    """Conditions on the rank of the last kept die, and on how many dice outrank it."""
    kept = pool.kept
    lowest = min(score for score, _ in ranks)
    arrangements = [comb(pool.count, ahead) for ahead in range(kept)]
    behind = sum(ways for _, ways in ranks)
    # Every score ahead of the last kept die lies on one side of it, so their distances from it
    # make a polynomial. Where they lie below it, that polynomial is read backwards.
    better, least = fmpz_poly(), ranks[0][0]
    total = fmpz_poly()
    for score, ways in ranks:
        checkpoint()
        behind -= ways
        by_ahead = fmpz_poly(list(map(mul, arrangements, _fills(pool, ways, behind))))
        place = kept * (score - lowest)
        if score <= least:
            total += by_ahead(better.right_shift(score - lowest)).left_shift(place)
        else:
            total += _reversed(by_ahead(_reversed(better, score - lowest)), place)
        better[score - lowest] += ways
        least = min(least, score)
    return to_distribution(total, kept * lowest)


def _reversed(polynomial: fmpz_poly, degree: int) -> fmpz_poly:
    """Swaps the coefficients of x ** n and x ** (degree - n)."""
    return fmpz_poly(polynomial.coeffs()[::-1]).left_shift(degree - polynomial.degree())


def _fills(pool: Pool, level: int, behind: int) -> list[int]:
    """For each number of dice ahead: the ways for the rest to be level, bar at most the dropped."""
    dropped = pool.dropped
    ways: int = (level + behind) ** dropped
    overflow: int = behind ** (dropped + 1)
    fills = []
    for rest in range(dropped, pool.count):
        # One more die can be anything, unless that leaves one too many behind.
        ways = ways * (level + behind) - overflow
        overflow = overflow * level * (rest + 1) // (rest + 1 - dropped)
        fills.append(ways)
    return fills[::-1]
