"""Every outcome of an expression of two dice."""

from typing import NamedTuple

import numpy as np

from dicegui.dice.branching import Names
from dicegui.dice.die import Die
from dicegui.dice.expression import (
    Expression,
    Repeat,
    Varied,
    pools,
    walk,
)
from dicegui.dice.rolling.throwing import Thrower, Thrown
from dicegui.dice.scores import Faces
from dicegui.stats.weighted import Ints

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
    thrower = _Placer([down.ravel(), across.ravel()])
    totals = thrower.throw(expression, down.size, {}).totals.astype(object)
    if thrower.accepted is not None:
        totals[~thrower.accepted] = None
    return OutcomeGrid(
        first.all_sides.tolist(), second.all_sides.tolist(), totals.reshape(down.shape).tolist()
    )


class _Placer(Thrower):
    """Sets the dice down, from left to right, on given faces."""

    def __init__(self, faces: list[Ints]) -> None:
        super().__init__(np.random.default_rng())
        self._faces = faces

    def _draw(self, die: Die, size: int) -> Faces:
        return np.concatenate([self._faces.pop(0) for _ in range(size // len(self._faces[0]))])

    def _branch(self, test: Thrown, cases: dict[int, Expression], names: Names) -> Thrown:
        """Every roll takes every branch, since each die has a face in every cell."""
        totals = [self.throw(case, len(test.totals), names).totals for case in cases.values()]
        return Thrown(np.select([test.totals == value for value in cases], totals))
