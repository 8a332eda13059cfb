"""Distributions as polynomials: the coefficient of x ** n is the ways to reach lowest + n."""

import numpy as np
from flint import fmpz_poly

from dicegui.checkpoints import checkpoint
from dicegui.stats.distribution import Distribution

#: flint holds the interpreter lock, so larger products are made in pieces.
_PIECE_BITS = 8_000_000


def to_polynomial(odds: Distribution) -> fmpz_poly:
    span = odds.highest - odds.lowest + 1
    if span == len(odds):
        return fmpz_poly(list(odds.weights))
    coefficients, lowest = [0] * span, odds.lowest
    for outcome, ways in odds.items():
        coefficients[outcome - lowest] = ways
    return fmpz_poly(coefficients)


def to_distribution(polynomial: fmpz_poly, lowest: int) -> Distribution:
    checkpoint()
    ways = list(map(int, polynomial.coeffs()))
    checkpoint()
    if all(ways):
        return Distribution(np.arange(lowest, lowest + len(ways)), ways)
    return Distribution.of_ways(dict(enumerate(ways, lowest)))


def times(a: fmpz_poly, b: fmpz_poly) -> fmpz_poly:
    checkpoint()
    if len(a) < len(b):
        a, b = b, a
    if (len(a) + len(b)) * (a.height_bits() + b.height_bits()) <= _PIECE_BITS:
        return a * b
    half = len(a) // 2
    return times(a.truncate(half), b) + times(a.right_shift(half), b).left_shift(half)


def power(base: fmpz_poly, exponent: int) -> fmpz_poly:
    bits = exponent**2 * len(base) * (base.height_bits() + len(base).bit_length())
    # flint raises a short polynomial by a recurrence that is quick at any admitted size.
    if exponent == 1 or bits <= _PIECE_BITS or len(base) <= 12:
        return base**exponent
    half = power(base, exponent // 2)
    square = times(half, half)
    return times(square, base) if exponent % 2 else square
