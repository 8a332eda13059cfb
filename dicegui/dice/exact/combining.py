"""Arithmetic on the distributions of independent rolls."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
from flint import fmpz_poly
from numpy.typing import NDArray

from dicegui.dice.exact.budget import check_table, pair_seconds, spend, table_seconds
from dicegui.dice.exact.polynomials import (
    check_fits,
    fits,
    power,
    stride_of,
    times,
    to_distribution,
    to_polynomial,
)
from dicegui.stats.distribution import Distribution, contest
from dicegui.stats.weighted import Ints

_PAIRS_AT_ONCE = 5_000


def ways_type(total: int) -> type:
    """Machine integers where they are wide enough, or else Python's."""
    return np.int64 if total < 2**63 else object


def _bits(*all_odds: Distribution) -> int:
    return sum(odds.total.bit_length() for odds in all_odds)


def gathered(values: Ints, ways: NDArray[Any]) -> Distribution:
    """Adds up the ways of equal values."""
    totals, places = np.unique(values, return_inverse=True)
    summed = np.zeros(len(totals), dtype=ways.dtype)
    np.add.at(summed, places, ways)
    return Distribution(totals, summed.tolist())


def mapped(odds: Distribution, function: Callable[[Ints], Any]) -> Distribution:
    """The odds of a function of the outcome. Outcomes that it makes equal share their ways."""
    values = np.asarray(function(odds.outcomes), dtype=np.int64)
    spend(pair_seconds(len(odds), 0))
    steps = np.diff(values)
    if (steps > 0).all():
        return Distribution(values, odds.weights)
    if (steps < 0).all():
        return Distribution(values[::-1], odds.weights[::-1])
    spend(table_seconds(len(odds), _bits(odds)))
    return gathered(values, np.array(odds.weights, dtype=ways_type(odds.total)))


def paired(a: Distribution, b: Distribution, join: Callable[[Ints, Ints], Any]) -> Distribution:
    """Joins every outcome of one with every outcome of the other."""
    if len(b) == 1 == b.total:
        return mapped(a, lambda values: join(values, b.outcomes))
    spend(pair_seconds(len(a) * len(b), _bits(a, b)))
    values = np.asarray(join(a.outcomes[:, None], b.outcomes[None, :]), dtype=np.int64)
    totals, places = np.unique(values, return_inverse=True)
    check_table(len(totals), _bits(a, b))
    kind = ways_type(a.total * b.total)
    ways: NDArray[Any] = np.zeros(len(totals), dtype=kind)
    down: NDArray[Any] = np.array(a.weights, dtype=kind)
    across: NDArray[Any] = np.array(b.weights, dtype=kind)
    places, rows = places.reshape(len(down), -1), 1 + _PAIRS_AT_ONCE // len(across)
    for start in range(0, len(down), rows):
        spend(0)
        block = slice(start, start + rows)
        np.add.at(ways, places[block].ravel(), np.outer(down[block], across).ravel())
    return Distribution(totals, ways.tolist())


def summed(terms: Sequence[tuple[Distribution, int]]) -> Distribution:
    """The sum of so many rolls of each. As polynomials, a sum of rolls is a product."""
    if len(terms) == 1 and terms[0][1] == 1:
        return terms[0][0]
    stride = math.gcd(*(stride_of(odds) for odds, _ in terms)) or 1
    length = 1 + sum(count * (odds.highest - odds.lowest) for odds, count in terms) // stride
    bits = sum(count * math.log2(odds.total) for odds, count in terms)
    pairs = sum(count * math.log2(len(odds)) for odds, count in terms)
    check_table(sum(count * (len(odds) - 1) for odds, count in terms), bits)
    (first, many), *others = terms
    if (
        not others
        and length * bits > 1e7
        and set(first.weights) == {1}
        and length == many * (len(first) - 1) + 1
    ):
        return Distribution(
            many * first.lowest + stride * np.arange(length), _fair_sums(many, len(first))
        )
    if fits(length, bits) and math.log2(length) <= pairs + 2:
        product = reduce(times, (power(to_polynomial(odds, stride), n) for odds, n in terms))
        return to_distribution(product, sum(n * odds.lowest for odds, n in terms), stride)
    # Outcomes that lie far apart would make a polynomial of little but zeros.
    if len(terms) > 1:
        parts = [summed([term]) for term in terms]
    else:
        odds, count = terms[0]
        if len(odds) * stride > odds.highest - odds.lowest:
            check_fits(length, bits)
        parts = [odds] * count
    return reduce(lambda a, b: paired(a, b, np.add), parts)


def _fair_sums(dice: int, sides: int) -> list[int]:
    """The ways to each sum. Each follows from three before it, as the polynomial's slope shows."""
    length = dice * (sides - 1) + 1
    spend(2 * table_seconds(length, dice * math.log2(sides)))
    ways = [0] * sides + [1]
    for k in range(1, length):
        terms = (k - 1 + dice) * ways[-1] + (k - sides - dice * sides) * ways[-sides]
        ways.append((terms + (length - k + sides) * ways[-sides - 1]) // k)
        if not k % 500:
            spend(0)
    return ways[sides:]


def summed_a_rolled_number(count: Distribution, each: Distribution) -> Distribution:
    """The sum of a rolled number of rolls, as in (d4)d6.

    It is Horner's rule, on the polynomial whose coefficients are the ways of each count.
    """
    most, low = count.highest, min(each.lowest, 0)
    stride = int(np.gcd.reduce(each.outcomes)) or 1
    bits = _bits(count) + most * math.log2(each.total)
    check_table(0, bits)
    check_fits(most * (max(each.highest, 0) - low) // stride + 1, bits)
    once, ways = to_polynomial(each, stride, low), dict(count.items())
    total = fmpz_poly([ways[most]])
    for unrolled in range(1, most + 1):
        total = times(total, once)
        if most - unrolled in ways:
            total[unrolled * -low // stride] += ways[most - unrolled] * each.total**unrolled
    return to_distribution(total, most * low, stride)


def mixed(choices: Sequence[tuple[int, Distribution]]) -> Distribution:
    """One of the distributions, each chosen in so many ways."""
    common = math.lcm(*(odds.total for _, odds in choices))
    bits = common.bit_length() + sum(ways for ways, _ in choices).bit_length()
    spend(pair_seconds(sum(len(odds) for _, odds in choices), bits))
    scaled = [np.array(o.weights, object) * (ways * (common // o.total)) for ways, o in choices]
    return gathered(np.concatenate([o.outcomes for _, o in choices]), np.concatenate(scaled))


def higher(a: Distribution, b: Distribution) -> Distribution:
    """The odds of the higher of two rolls, which is at most n just when both are."""
    totals = np.unique(np.concatenate([a.outcomes, b.outcomes]), return_counts=True)[0]
    spend(3 * pair_seconds(len(totals), max(_bits(a, b), 62)))
    ends = (odds.outcomes.searchsorted(totals, side="right").tolist() for odds in (a, b))
    at_most = [0] + [a.cumulative[i] * b.cumulative[j] for i, j in zip(*ends, strict=True)]
    ways = (through - below for below, through in pairwise(at_most))
    return Distribution.of_ways(dict(zip(totals.tolist(), ways, strict=True)))


def sign_of_difference(a: Distribution, b: Distribution) -> Distribution:
    """The odds of 1, 0 and -1, for `a` being above, equal to and below `b`."""
    spend(3 * pair_seconds(len(a) + len(b), max(_bits(a, b), 62)))
    wins, ties, losses = (chance.favorable for chance in contest(a, b))
    return Distribution.of_ways({1: wins, 0: ties, -1: losses})
