"""The exact distribution of an expression."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.dice.expression import Constant, Expression, Function, Pool, Product, Quotient, Sum
from dicegui.dice.limits import adds_pairwise
from dicegui.dice.polynomials import times, to_distribution, to_polynomial
from dicegui.dice.pool_odds import added_pools, pool_odds
from dicegui.stats.distribution import Distribution

_PAIRS_AT_ONCE = 5_000


def exact_odds(expression: Expression) -> Distribution:
    match expression:
        case Constant(value):
            return Distribution([value], [1])
        case Pool():
            return pool_odds(expression)
        case Sum(terms, modifier):
            odds = reduce(_add, _addends(terms))
            return Distribution(odds.outcomes + modifier, odds.weights) if modifier else odds
        case Product(factors, scale):
            return _scale(reduce(_multiply, map(exact_odds, factors)), scale)
        case Quotient(dividend, divisor):
            return _relabel(exact_odds(dividend), lambda total: total // divisor)
        case Function("abs", (argument,)):
            return _relabel(exact_odds(argument), abs)
        case Function(name, arguments):
            sign = 1 if name == "max" else -1
            return _scale(reduce(_higher, (_scale(exact_odds(a), sign) for a in arguments)), sign)


def _addends(terms: tuple[tuple[int, Expression], ...]) -> Iterator[Distribution]:
    whole: list[Pool] = []
    for sign, term in terms:
        if sign > 0 and isinstance(term, Pool) and not term.dropped:
            whole.append(term)
        else:
            yield _scale(exact_odds(term), sign)
    if whole:
        yield added_pools(whole)


def _scale(odds: Distribution, scale: int) -> Distribution:
    if scale == 1:
        return odds
    if scale == 0:
        return Distribution([0], [odds.total])
    order = slice(None, None, 1 if scale > 0 else -1)
    return Distribution(odds.outcomes[order] * scale, odds.weights[order])


def _relabel(odds: Distribution, label: Callable[[int], int]) -> Distribution:
    ways: defaultdict[int, int] = defaultdict(int)
    for total, count in odds.items():
        ways[label(total)] += count
    return Distribution.of_ways(ways)


def _combine(a: Distribution, b: Distribution, join: np.ufunc) -> Distribution:
    shorter, longer = sorted((a, b), key=len)
    totals, places = np.unique(join.outer(shorter.outcomes, longer.outcomes), return_inverse=True)
    kind = np.int64 if a.total * b.total < 2**63 else object
    ways = np.zeros(len(totals), dtype=kind)
    down, across = (np.array(odds.weights, dtype=kind) for odds in (shorter, longer))
    places, rows = places.reshape(len(down), -1), 1 + _PAIRS_AT_ONCE // len(across)
    for start in range(0, len(down), rows):
        checkpoint()
        block = slice(start, start + rows)
        np.add.at(ways, places[block].ravel(), np.outer(down[block], across).ravel())
    return Distribution(totals, ways.tolist())


def _multiply(a: Distribution, b: Distribution) -> Distribution:
    return _combine(a, b, np.multiply)


def _add(a: Distribution, b: Distribution) -> Distribution:
    lowest = a.lowest + b.lowest
    span, bits = a.highest + b.highest - lowest + 1, a.total.bit_length() + b.total.bit_length()
    if adds_pairwise(len(a) * len(b), span, bits):
        return _combine(a, b, np.add)
    return to_distribution(times(to_polynomial(a), to_polynomial(b)), lowest)


def _higher(a: Distribution, b: Distribution) -> Distribution:
    """The higher is at most n just when both are."""
    checkpoint()
    totals = np.unique(np.concatenate([a.outcomes, b.outcomes]), return_counts=True)[0]
    ends = (odds.outcomes.searchsorted(totals, side="right").tolist() for odds in (a, b))
    at_most = [0] + [a.cumulative[i] * b.cumulative[j] for i, j in zip(*ends, strict=True)]
    ways = (through - below for below, through in pairwise(at_most))
    return Distribution.of_ways(dict(zip(totals.tolist(), ways, strict=True)))
