"""Distributions as polynomials: x ** n counts the ways to reach lowest + n × stride."""

import numpy as np
from flint import fmpz_poly

from dicegui.dice.exact.budget import MAX_TABLE_BITS, TooLargeError, spend, table_seconds
from dicegui.stats.distribution import Distribution

#: flint holds the interpreter lock, so larger products are made in pieces.
_PIECE_BITS = 8_000_000
_SECONDS_PER_BIT = 3e-9
_MAX_LENGTH = 1_000_000


def stride_of(odds: Distribution) -> int:
    """The gap between its outcomes, or 0 if it has only one."""
    if odds.highest - odds.lowest + 1 == len(odds):
        return min(len(odds) - 1, 1)
    return int(np.gcd.reduce(odds.outcomes - odds.lowest))


def fits(length: int, bits: float) -> bool:
    """Whether so many coefficients of so many bits are within the limits. Products need room."""
    return length <= _MAX_LENGTH and length * bits <= MAX_TABLE_BITS // 2


def check_fits(length: int, bits: float) -> None:
    """Raises TooLargeError unless a polynomial of this size `fits`."""
    if not fits(length, bits):
        raise TooLargeError


def to_polynomial(odds: Distribution, stride: int = 1, lowest: int | None = None) -> fmpz_poly:
    """The ways as coefficients, with the constant term standing for `lowest`."""
    lowest = odds.lowest if lowest is None else lowest
    length = (odds.highest - lowest) // stride + 1
    spend(table_seconds(length, odds.total.bit_length()))
    if length == len(odds):
        return fmpz_poly(list(odds.weights))
    coefficients = [0] * length
    for outcome, ways in odds.items():
        coefficients[(outcome - lowest) // stride] = ways
    return fmpz_poly(coefficients)


def to_distribution(polynomial: fmpz_poly, lowest: int, stride: int = 1) -> Distribution:
    """The coefficients as ways, with the constant term standing for `lowest`."""
    spend(2 * table_seconds(len(polynomial), polynomial.height_bits()))
    ways = list(map(int, polynomial.coeffs()))
    spend(0)
    outcomes = lowest + stride * np.arange(len(ways))
    if all(ways):
        return Distribution(outcomes, ways)
    return Distribution(outcomes[list(map(bool, ways))], list(filter(None, ways)))


def times(a: fmpz_poly, b: fmpz_poly) -> fmpz_poly:
    """The product, charged to the budget, and made in pieces if it is large."""
    if len(a) < len(b):
        a, b = b, a
    bits = (len(a) + len(b)) * (a.height_bits() + b.height_bits() + 16)
    if bits <= _PIECE_BITS:
        spend(3e-6 + bits * _SECONDS_PER_BIT * min(len(b) / 12, 1))
        return a * b
    half = len(a) // 2
    return times(a.truncate(half), b) + times(a.right_shift(half), b).left_shift(half)


def power(base: fmpz_poly, exponent: int) -> fmpz_poly:
    """The polynomial raised to a power, charged to the budget, and in pieces if it is large."""
    bits = exponent**2 * len(base) * (base.height_bits() + len(base).bit_length())
    # flint raises a short polynomial by a recurrence that is quick at any admitted size.
    if exponent == 1 or bits <= _PIECE_BITS or len(base) <= 12:
        spend(bits * _SECONDS_PER_BIT / (10 if len(base) <= 12 else 1))
        return base**exponent
    half = power(base, exponent // 2)
    square = times(half, half)
    return times(square, base) if exponent % 2 else square
