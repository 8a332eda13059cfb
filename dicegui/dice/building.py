"""Builds expressions so that the same dice, written another way, take the same form."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

import numpy as np

from dicegui.dice.expression import (
    Constant,
    Expression,
    Operation,
    Repeat,
    is_operation,
    parts_of,
    signed_terms,
)
from dicegui.dice.operators import (
    ADD,
    COMPARISONS,
    DIVIDE,
    DIVIDE_UP,
    MULTIPLY,
    NEGATE,
    Operator,
)
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL, Keep, Score


def _order(part: Expression) -> tuple[int, int, str]:
    if isinstance(part, Pool):
        return 0, part.die.sides, str(part)
    return (2 if isinstance(part, Constant) else 1), 0, str(part)


def add(parts: Iterable[tuple[int, Expression]]) -> Expression:
    """The sum of parts that each have a sign, 1 or -1. Like dice and numbers are gathered."""
    modifier = 0
    terms: list[tuple[int, Expression]] = []
    alike: Counter[tuple[int, Pool]] = Counter()
    for outer, part in parts:
        for inner, term in signed_terms(part):
            sign = outer * inner
            if isinstance(term, Constant):
                modifier += sign * term.value
            elif isinstance(term, Pool) and term.adds_each:
                alike[sign, replace(term, count=1)] += term.count
            else:
                is_zero = is_operation(term, MULTIPLY) and parts_of(term)[-1] == Constant(0)
                terms.append((1 if is_zero else sign, term))
    terms += [(sign, replace(pool, count=count)) for (sign, pool), count in alike.items()]
    if len(terms) > 1:
        terms.sort(key=lambda term: (-term[0], _order(term[1])))
    summed = [term if sign > 0 else Operation(NEGATE, (term,)) for sign, term in terms]
    if modifier or not summed:
        summed.append(Constant(modifier))
    return summed[0] if len(summed) == 1 else Operation(ADD, tuple(summed))


def multiply(*parts: Expression) -> Expression:
    """The product of the parts, with its numbers gathered into one last factor."""
    scale = 1
    factors: list[Expression] = []
    for part in parts:
        if is_operation(part, NEGATE):
            scale, part = -scale, parts_of(part)[0]
        for factor in parts_of(part) if is_operation(part, MULTIPLY) else (part,):
            if isinstance(factor, Constant):
                scale *= factor.value
            else:
                factors.append(factor)
    factors.sort(key=_order)
    if abs(scale) != 1 or not factors:
        factors.append(Constant(abs(scale)))
    size = factors[0] if len(factors) == 1 else Operation(MULTIPLY, tuple(factors))
    return add([(-1 if scale < 0 else 1, size)])


def divide(rounding: str, dividend: Expression, divisor: int) -> Expression:
    """Division by a positive number, with floor, ceil or round. Dividing by 1 is left out."""
    if divisor == 1:
        return dividend
    if rounding == "round":  # halves go up
        dividend = add([(1, dividend), (1, Constant(divisor // 2))])
    return operate(DIVIDE_UP if rounding == "ceil" else DIVIDE, dividend, Constant(divisor))


def as_test(part: Expression) -> Expression:
    """A part of `and` or `or` in a form that reads back, as a bare number would not."""
    is_number = isinstance(part, Constant)
    return Operation(COMPARISONS["<>"], (part, Constant(0))) if is_number else part


def operate(operator: Operator, *parts: Expression) -> Expression:
    """Applies any operator but a sum or a product. Numbers alone are worked out."""
    numbers = [np.array([part.value], object) for part in parts if isinstance(part, Constant)]
    if len(numbers) == len(parts):
        result = operator.apply(*numbers) if len(parts) == 1 else reduce(operator.apply, numbers)
        return Constant(int(result[0]))
    return Operation(operator, tuple(sorted(parts, key=_order)) if operator.picks_one else parts)


def repeat(
    count: Expression, body: Expression, keep: Keep | None = None, score: Score = TOTAL
) -> Expression:
    """The body rolled `count` times, in its simplest form: `repeat(3, d6)` is `3d6`."""
    if isinstance(count, Constant) and count.value > 0 and not keep and score == TOTAL:
        if isinstance(body, Pool) and body.adds_each:
            return replace(body, count=body.count * count.value)
        if count.value == 1:
            return body
    return Repeat(count, body, keep, score)
