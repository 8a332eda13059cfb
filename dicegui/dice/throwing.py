"""Throws every die of an expression, many rolls side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.die import Die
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
from dicegui.stats.weighted import Ints

Faces = NDArray[np.signedinteger[Any]]


@dataclass(frozen=True)
class ShownDie:
    die: Die
    #: The face that stood, then any extra faces from exploding. Empty before the first roll.
    faces: tuple[int, ...]
    #: The first face, if it was thrown away by a reroll.
    rerolled_from: int | None = None
    dropped: bool = False
    #: Set where the pool counts matches instead of adding.
    success: bool | None = None

    @property
    def value(self) -> int:
        return sum(self.faces)


@dataclass(frozen=True)
class _PoolTrace:
    """One pool in the last roll."""

    pool: Pool
    first_faces: Faces
    faces: Faces
    #: For each round of explosions: which dice, and their extra faces.
    extras: list[tuple[Faces, Faces]]

    def dice(self) -> list[ShownDie]:
        pool = self.pool
        chains = [[face] for face in self.faces.tolist()]
        for places, faces in self.extras:
            for place, face in zip(places.tolist(), faces.tolist(), strict=True):
                chains[place].append(face)
        worst_first = sorted(
            range(pool.count), key=lambda place: sum(chains[place]), reverse=pool.keep_lowest
        )
        dropped = set(worst_first[: pool.dropped])
        return [
            ShownDie(
                pool.die,
                tuple(chain),
                first if first in pool.die.reroll else None,
                place in dropped,
                None
                if pool.success is None
                else place not in dropped and sum(chain) in pool.success,
            )
            for place, (chain, first) in enumerate(
                zip(chains, self.first_faces.tolist(), strict=True)
            )
        ]


@dataclass(frozen=True)
class LastRoll:
    traces: list[_PoolTrace]

    def dice(self) -> list[ShownDie]:
        return [die for trace in self.traces for die in trace.dice()]


class Throws:
    """A number of rolls: the total of each, and the dice of the last."""

    def __init__(self, expression: Expression, rolls: int, rng: "np.random.Generator") -> None:
        self._rolls, self._rng = rolls, rng
        self.last = LastRoll([])
        self.totals = self._totals(expression)

    def _totals(self, expression: Expression) -> Ints:
        match expression:
            case Constant(value):
                return np.full(self._rolls, value, dtype=np.int64)
            case Pool():
                return self._pool(expression)
            case Sum(terms, modifier):
                return (
                    reduce(np.add, (sign * self._totals(term) for sign, term in terms)) + modifier
                )
            case Product(factors, scale):
                return reduce(np.multiply, map(self._totals, factors)) * scale
            case Quotient(dividend, divisor):
                return self._totals(dividend) // divisor
            case Function("abs", (argument,)):
                return np.abs(self._totals(argument))
            case Function(name, arguments):
                pick = np.minimum if name == "min" else np.maximum
                return reduce(pick, map(self._totals, arguments))

    def _pool(self, pool: Pool) -> Ints:
        die, rolls = pool.die, self._rolls
        # One row for each die, so that work across dice runs along contiguous memory.
        last = slice(rolls - 1, None, rolls)
        first = self._draw(die, pool.count * rolls)
        values = self._settle(die, first)
        trace = _PoolTrace(pool, first[last].copy(), values[last].copy(), [])
        self.last.traces.append(trace)
        if die.explode:
            live = np.flatnonzero(_within(values, die.explode))
            for _ in range(die.depth):
                if not live.size:
                    break
                extra = self._settle(die, self._draw(die, live.size))
                values[live] += extra
                shown = live % rolls == rolls - 1
                trace.extras.append((live[shown] // rolls, extra[shown]))
                live = live[_within(extra, die.explode)]
        return _score(pool, values.reshape(pool.count, rolls))

    def _draw(self, die: Die, size: int) -> Faces:
        # Narrow integers are drawn and added faster.
        kind = np.int16 if max(-die.values[0], die.values[-1]) < 2**15 - 1 else np.int32
        return self._rng.integers(die.faces.start, die.faces.stop, size, dtype=kind)

    def _settle(self, die: Die, faces: Faces) -> Faces:
        """The faces that stand after rerolls."""
        if not die.reroll:
            return faces
        matches, standing = _reroll_tables(die)
        again = np.flatnonzero(matches[faces - die.faces.start])
        settled = faces.copy()
        if die.reroll_once:
            settled[again] = self._draw(die, again.size)
        else:
            # Rerolling until it stands ends on each standing face equally often.
            settled[again] = standing[self._rng.integers(len(standing), size=again.size)]
        return settled


@lru_cache(maxsize=32)
def _reroll_tables(die: Die) -> tuple[NDArray[np.bool_], Ints]:
    matches = np.array([face in die.reroll for face in die.faces])
    return matches, np.flatnonzero(~matches) + die.faces.start


def _within(values: Faces, wanted: range) -> NDArray[np.bool_]:
    return (values >= wanted.start) & (values < wanted.stop)


def _score(pool: Pool, values: Faces) -> Ints:
    def total(rows: Faces) -> Ints:
        scores = rows if pool.success is None else _within(rows, pool.success)
        summed: Ints = scores.sum(axis=0, dtype=np.int64)
        return summed

    if not pool.dropped:
        return total(values)
    if pool.kept <= pool.dropped:
        return total(_extremes(values, pool.kept, lowest=pool.keep_lowest))
    return total(values) - total(_extremes(values, pool.dropped, lowest=not pool.keep_lowest))


def _extremes(values: Faces, count: int, lowest: bool) -> Faces:
    """The `count` lowest or highest dice of each roll."""
    better, worse = (np.minimum, np.maximum) if lowest else (np.maximum, np.minimum)
    if count == 1:
        return np.asarray(better.reduce(values, keepdims=True))
    if len(values) * count > 200:
        ordered = np.sort(values.T.astype(np.int32, order="C")).T
        return ordered[:count] if lowest else ordered[-count:]
    # For a few dice, passing each down a row of leaders is far quicker than sorting every roll.
    leaders: list[Faces] = []
    for die in values:
        for place, leader in enumerate(leaders):
            leaders[place], die = better(leader, die), worse(leader, die)
        if len(leaders) < count:
            leaders.append(die)
    return np.stack(leaders)


def unrolled_dice(expression: Expression) -> list[ShownDie]:
    return [die for pool in pools(expression) for die in [ShownDie(pool.die, ())] * pool.count]


def dice_text(dice: Sequence[ShownDie], most: int = 30) -> str:
    """The dice of one roll in words, for a terminal or a screen reader."""

    def one(die: ShownDie) -> str:
        text = "+".join(map(str, die.faces)) or "not rolled yet"
        if die.rerolled_from is not None:
            text += f" rerolled from {die.rerolled_from}"
        return text + " dropped" * die.dropped + " counted" * bool(die.success)

    return ", ".join(map(one, dice[:most])) + f" and {len(dice) - most:,} more" * (len(dice) > most)
