"""Every outcome of an expression of two dice."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dicegui.dice.expression import (
    Constant,
    Expression,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    pools,
    walk,
    with_each_part,
)
from dicegui.dice.operators import ADD, MAX, MIN
from dicegui.dice.pool import Pool
from dicegui.dice.rolling.throwing import Thrower

MAX_GRID_SIDES = 100


class OutcomeGrid(NamedTuple):
    """The face on each side of two dice, and the total of every pair of sides."""

    down: list[int]
    across: list[int]
    #: None where `given` rules the outcome out.
    totals: list[list[int | None]]


def outcome_grid(expression: Expression) -> OutcomeGrid | None:
    """The totals of two dice. None unless there are just two small ones, each thrown once."""
    found = pools(expression)
    if sum(pool.count for pool in found) != 2 or any(
        isinstance(p, Repeat | Varied) for p in walk(expression)
    ):
        return None
    first, second = found[0].die, found[-1].die
    if any(die.reroll or die.explode or die.sides > MAX_GRID_SIDES for die in (first, second)):
        return None
    down, across = np.meshgrid(first.all_sides, second.all_sides, indexing="ij")
    # No typed name starts with a digit.
    names = {"1": down.ravel(), "2": across.ravel()}
    thrower = Thrower(np.random.default_rng())
    totals = thrower.throw(_on_names(expression, iter(names)), down.size, names).totals.astype(
        object
    )
    if thrower.accepted is not None:
        totals[~thrower.accepted] = None
    return OutcomeGrid(
        first.all_sides.tolist(), second.all_sides.tolist(), totals.reshape(down.shape).tolist()
    )


def _on_names(expression: Expression, names: Iterator[str]) -> Expression:
    """The expression with a name in place of each die."""
    if not isinstance(expression, Pool):
        return with_each_part(expression, lambda part: _on_names(part, names))
    dice: list[Expression] = [Name(next(names)) for _ in range(expression.count)]
    for operator, limit in ((MAX, expression.die.least), (MIN, expression.die.most)):
        if limit is not None:
            dice = [Operation(operator, (die, Constant(limit))) for die in dice]
    if expression.dropped:
        dice = [Operation(MIN if expression.keep_lowest else MAX, tuple(dice))]
    if (success := expression.success) is not None:
        dice = [Member.of_range(die, success) for die in dice]
    return Operation(ADD, (*dice, Constant(0)))
