"""Estimates the size of an exact answer before any of it is worked out."""

import math
from functools import reduce
from typing import NamedTuple

from dicegui.dice.expression import (
    Constant,
    Expression,
    Function,
    Pool,
    Product,
    Quotient,
    Sum,
    pools,
)
from dicegui.errors import InputError
from dicegui.stats.formatting import power_of_ten

MAX_TEXT = 200
MAX_DICE = 10_000
MAX_SIDES = 100_000
MAX_TOTALS = 100_000
#: Totals up to here are exact as floats, which charts need.
MAX_VALUE = 10**15
#: Python refuses to print integers of over 4,300 digits.
_MAX_DIGITS = 4_000
#: The whole table of ways.
MAX_TABLE_BITS = 40_000_000
#: Keeping dice makes one uninterruptible call on a table, so its tables must be smaller.
_MAX_KEEP_BITS = 8_000_000
#: Totals that are combined pair by pair are sorted in one call.
_MAX_PAIRS = 1_000_000
_MAX_SECONDS = 2.0

# Rough costs in seconds, fitted on a two-core machine.
_PER_TOTAL = 1.5e-6
_PER_PAIR = 2.5e-7
_PER_BIT = 1.2e-8
_TOO_BIG = "Use fewer dice, fewer sides or smaller numbers."


class _Size(NamedTuple):
    low: int
    high: int
    #: At most this many different totals.
    totals: int
    #: The length of the number of outcomes.
    bits: float
    seconds: float


def check_limits(expression: Expression) -> None:
    if sum(pool.count for pool in pools(expression)) > MAX_DICE:
        raise InputError(f"That is too many dice. Use at most {MAX_DICE:,}.")
    _size(expression)


def adds_pairwise(pairs: int, span: int, bits: float) -> bool:
    """Whether a sum is better done pair by pair than as one product of polynomials."""
    return span * bits > MAX_TABLE_BITS or _pair_seconds(pairs, bits) < _table_seconds(span, bits)


def _pair_seconds(pairs: int, bits: float) -> float:
    if pairs > _MAX_PAIRS:
        return math.inf
    return pairs * _PER_PAIR * math.pow(1 + bits / 800, 1.6)


def _table_seconds(totals: int, bits: float) -> float:
    return totals * (_PER_TOTAL + bits * _PER_BIT)


def _checked(low: int, high: int, totals: int, bits: float, seconds: float) -> _Size:
    if max(-low, high) > MAX_VALUE:
        raise InputError(f"Totals may not pass {power_of_ten(15)}. Use smaller numbers.")
    totals = min(totals, high - low + 1)
    if totals > MAX_TOTALS:
        raise InputError(f"That could have over {MAX_TOTALS:,} different totals. {_TOO_BIG}")
    if bits * math.log10(2) > _MAX_DIGITS:
        raise InputError(f"Its number of outcomes has over {_MAX_DIGITS:,} digits. {_TOO_BIG}")
    if totals * bits > MAX_TABLE_BITS or seconds > _MAX_SECONDS:
        raise InputError(f"That would take too long to work out exactly. {_TOO_BIG}")
    return _Size(low, high, totals, bits, seconds)


def _size(expression: Expression) -> _Size:
    match expression:
        case Constant(value):
            return _checked(value, value, 1, 0, 0)
        case Pool():
            return _pool(expression)
        case Sum(terms, modifier):
            sizes = [_signed(sign, _size(term)) for sign, term in terms]
            return reduce(_sum, [*sizes, _size(Constant(modifier))])
        case Product(factors, scale):
            return reduce(_product, map(_size, (*factors, Constant(scale))))
        case Quotient(dividend, divisor):
            size = _size(dividend)
            _size(Constant(divisor))
            return _mapped(size, size.low // divisor, size.high // divisor)
        case Function("abs", (argument,)):
            size = _size(argument)
            return _mapped(size, max(size.low, -size.high, 0), max(size.high, -size.low))
        case Function(name, arguments):
            pick = min if name == "min" else max
            sizes = [_size(argument) for argument in arguments]
            totals, bits = sum(size.totals for size in sizes), sum(size.bits for size in sizes)
            low, high = pick(size.low for size in sizes), pick(size.high for size in sizes)
            seconds = sum(size.seconds + _pair_seconds(4 * totals, bits) for size in sizes)
            return _checked(low, high, totals, bits, seconds)


def _signed(sign: int, size: _Size) -> _Size:
    return size if sign > 0 else size._replace(low=-size.high, high=-size.low)


def _mapped(size: _Size, low: int, high: int) -> _Size:
    seconds = size.seconds + _pair_seconds(size.totals, 0)
    return _checked(low, high, size.totals, size.bits, seconds)


def _sum(a: _Size, b: _Size) -> _Size:
    low, high = a.low + b.low, a.high + b.high
    pairs, span, bits = a.totals * b.totals, high - low + 1, a.bits + b.bits
    if min(a.totals, b.totals) == 1:
        seconds = 0.0
    elif adds_pairwise(pairs, span, bits):
        seconds = _pair_seconds(pairs, bits)
    else:
        seconds = _table_seconds(span, bits)
    return _checked(low, high, pairs, bits, a.seconds + b.seconds + seconds)


def _product(a: _Size, b: _Size) -> _Size:
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    pairs, bits = a.totals * b.totals, a.bits + b.bits
    seconds = _pair_seconds(pairs, bits) if min(a.totals, b.totals) > 1 else 0
    return _checked(min(corners), max(corners), pairs, bits, a.seconds + b.seconds + seconds)


def _pool(pool: Pool) -> _Size:
    die, values = pool.die, pool.die.values
    die_bits = (die.depth + 1) * math.log2(die.outcomes)
    die_seconds = (1 + die.depth / 6) * _table_seconds(len(values), die_bits / 2)
    _checked(values[0], values[-1], len(values), die_bits, die_seconds)
    scores = values if pool.success is None else range(2)
    low, high = pool.kept * scores[0], pool.kept * scores[-1]
    totals, bits = high - low + 1, pool.count * die_bits
    if not pool.dropped:
        seconds = _table_seconds(totals, bits) if pool.count > 1 else 0
    elif totals * bits > _MAX_KEEP_BITS:
        seconds = math.inf
    else:
        # One pass for each value that the last kept die can show.
        passes = len(scores) + 1
        table = totals * (3e-8 + bits * 1.5e-9) if pool.kept > 1 else 0
        seconds = passes * (1.5e-5 + _pair_seconds(4 * pool.kept + 8, bits) + table)
    return _checked(low, high, totals, bits, die_seconds + seconds)
