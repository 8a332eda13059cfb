"""Exact odds for one pool of dice, or for repeated rolls that are scored like one."""

import math
from dataclasses import replace
from itertools import groupby, pairwise
from operator import mul

import numpy as np
from flint import fmpz_poly

from dicegui.dice.die import within
from dicegui.dice.exact.budget import TooLargeError, check_table, pair_seconds, spend
from dicegui.dice.exact.combining import gathered, mapped, summed
from dicegui.dice.exact.polynomials import (
    check_fits,
    stride_of,
    times,
    to_distribution,
    to_polynomial,
)
from dicegui.dice.pool import Pool, Scoring
from dicegui.stats.distribution import Distribution

#: Keeping dice makes one uninterruptible call on a table, so its tables must be smaller.
_MAX_KEEP_BITS = 8_000_000


def pool_odds(pool: Pool) -> Distribution:
    """The exact odds of a pool's score."""
    if not pool.dropped:
        return summed([(score_of_one_die(pool), pool.count)])
    return scored(_value_of_one_die(pool), pool.scoring)


def score_of_one_die(pool: Pool) -> Distribution:
    """What one die adds to a pool that drops none."""
    value = _value_of_one_die(pool)
    return value if pool.extra_dice else score_of_one(value, pool.success)


def score_of_one(value: Distribution, success: range | None) -> Distribution:
    """What one value adds: itself, or 1 or 0 where successes are counted."""
    return value if success is None else mapped(value, lambda values: within(values, success))


def scored(each: Distribution, scoring: Scoring) -> Distribution:
    """The score of `scoring.count` independent values."""
    if not scoring.kept:
        return Distribution([0], [1])
    if not scoring.dropped:
        return summed([(score_of_one(each, scoring.success), scoring.count)])
    bits = scoring.count * math.log2(each.total)
    check_table(0, bits)
    if scoring.kept == 1:
        return score_of_one(_keep_one(each, scoring, bits), scoring.success)
    if scoring.success is not None:
        return _keep(scoring, _ranks(each, scoring), bits)
    if scoring.keep_lowest:
        mirrored = scored(mapped(each, np.negative), replace(scoring, keep_lowest=False))
        return mapped(mirrored, np.negative)
    stride = stride_of(each) or 1
    steps = mapped(each, lambda values: (values - each.lowest) // stride)
    kept = _keep(scoring, _ranks(steps, scoring), bits)
    return Distribution(kept.outcomes * stride + scoring.kept * each.lowest, kept.weights)


def _value_of_one_die(pool: Pool) -> Distribution:
    die = pool.die
    spend(pair_seconds(len(die.faces), 0))
    if die.plain:
        return Distribution(die.faces, die.weights.tolist())
    faces, ways = die.faces[die.ways > 0], die.ways[die.ways > 0]
    gains = np.asarray(pool.gains(faces), dtype=np.int64)
    if die.explode:
        again = within(faces, die.explode)
        stops, goes_on = (gathered(gains[some], ways[some]) for some in (~again, again))
        value = _exploding(stops, goes_on, die.depth)
    else:
        value = Distribution(gains, ways.tolist())
    return mapped(value, die.clamp_all) if die.clamped and not pool.extra_dice else value


def _exploding(stops: Distribution, goes_on: Distribution, depth: int) -> Distribution:
    """The last throw that is allowed stands, whatever it shows."""
    outcomes = stops.total + goes_on.total
    gains = np.concatenate([stops.outcomes, goes_on.outcomes])
    # Gains are counted from `base`, so that a Fudge die needs no negative powers.
    base, stride = min(int(gains.min()), 0), int(np.gcd.reduce(gains)) or 1
    bits = (depth + 1) * math.log2(outcomes)
    check_table(0, bits)
    check_fits((depth + 1) * (max(int(gains.max()), 0) - base) // stride + 1, bits)
    stop, go_on = (to_polynomial(odds, stride, base) for odds in (stops, goes_on))
    chain = stop + go_on
    for extra in range(1, depth + 1):
        chain = (stop * outcomes**extra).left_shift(-base // stride * extra) + times(go_on, chain)
    return to_distribution(chain, base * (depth + 1), stride)


def _keep_one(each: Distribution, scoring: Scoring, bits: float) -> Distribution:
    """The highest is at most n just when all are; likewise the lowest, from the other end."""
    check_table(len(each), bits)
    spend(2 * pair_seconds(len(each), max(bits, 62)))
    ways = [each.total - w for w in each.cumulative] if scoring.keep_lowest else each.cumulative
    powers = [within_reach**scoring.count for within_reach in ways]
    return Distribution(each.outcomes, [abs(a - b) for a, b in pairwise(powers)])


def _ranks(each: Distribution, scoring: Scoring) -> list[tuple[int, int]]:
    """(score, ways) for one die, from the result kept first to the one dropped first."""
    values = list(each.items())[:: 1 if scoring.keep_lowest else -1]
    success = scoring.success
    if success is None:
        return values
    alike = groupby(values, key=lambda value: value[0] in success)
    return [(int(hit), sum(ways for _, ways in group)) for hit, group in alike]


def _keep(scoring: Scoring, ranks: list[tuple[int, int]], bits: float) -> Distribution:
    """Conditions on the rank of the last kept die, and on how many dice outrank it."""
    kept = scoring.kept
    lowest = min(score for score, _ in ranks)
    length = kept * (max(score for score, _ in ranks) - lowest) + 1
    check_fits(length, bits)
    if length * bits > _MAX_KEEP_BITS:
        raise TooLargeError
    table = length * (2e-8 + bits * 1e-9 * min(1 + kept / 12, 3.6))
    spend(len(ranks) * (0.7 * pair_seconds(4 * kept + 8, max(bits, 62)) + table))
    arrangements = [1]
    for ahead in range(1, kept):
        arrangements.append(arrangements[-1] * (scoring.count - ahead + 1) // ahead)
    behind = sum(ways for _, ways in ranks)
    # Every score ahead of the last kept die lies on one side of it, so their distances from it
    # make a polynomial. Where they lie below it, that polynomial is read backwards.
    better, least = fmpz_poly(), ranks[0][0]
    total = fmpz_poly()
    for score, ways in ranks:
        spend(0)
        behind -= ways
        by_ahead = fmpz_poly(list(map(mul, arrangements, _fills(scoring, ways, behind))))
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


def _fills(scoring: Scoring, level: int, behind: int) -> list[int]:
    """For each number of dice ahead: the ways for the rest to be level, bar at most the dropped."""
    dropped = scoring.dropped
    ways: int = (level + behind) ** dropped
    overflow: int = behind ** (dropped + 1)
    fills = []
    for rest in range(dropped, scoring.count):
        # One more die can be anything, unless that leaves one too many behind.
        ways = ways * (level + behind) - overflow
        overflow = overflow * level * (rest + 1) // (rest + 1 - dropped)
        fills.append(ways)
    return fills[::-1]
