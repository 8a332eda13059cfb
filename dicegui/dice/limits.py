"""What can be said of an expression's size without working it out, and the limits on that."""

import math
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple, assert_never

from dicegui.dice.conditions import MAX_VALUE
from dicegui.dice.expression import (
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Listed,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    Wins,
    pools,
)
from dicegui.dice.operators import Span
from dicegui.dice.pool import Pool
from dicegui.dice.scores import TOTAL, Scoring
from dicegui.errors import InputError
from dicegui.stats.formatting import power_of_ten

MAX_TEXT = 200
MAX_DICE = 10_000
MAX_SIDES = 100_000
MAX_DEPTH = 1_000
#: Stands in for infinity, where a die may explode for ever.
_ENDLESS = 10**40


class Size(NamedTuple):
    """Upper bounds: no roll goes outside them, though it may not reach them."""

    low: int
    high: int
    #: How many different totals there can be.
    totals: int
    #: How many dice one roll can throw, before any explode, and how many throws that takes.
    dice: int = 0
    throws: float = 0
    #: Whether a number of dice in it could be negative.
    doubtful: bool = False


def size_of(expression: Expression) -> Size:
    """Bounds on its totals and its dice. Raises InputError if a total could be too large."""
    return _Sizer(None).size(expression, {})


def check_dice(dice: int) -> None:
    """Raises InputError if that is too many dice for one roll."""
    if dice > MAX_DICE:
        raise InputError(f"That is too many dice. Use at most {MAX_DICE:,}.")


def check_count(count: int) -> None:
    """Raises InputError if a rolled number of dice can come to this."""
    if count < 0:
        raise InputError(f"The number of dice can be {count:,}, and must not be negative.")


def beyond_cut_off(expression: Expression) -> list[tuple[int, int]]:
    """Ranges that hold every total of a roll in which some die explodes past its cut-off."""
    exploding = {pool for pool in pools(expression) if pool.die.explode}
    return [_Sizer(pool).size(expression, {})[:2] for pool in exploding]


class _Sizer:
    def __init__(self, runaway: Pool | None) -> None:
        """`runaway` has a die that is taken to explode past its cut-off; then any other may."""
        self._runaway = runaway
        self._seen = False

    def size(self, expression: Expression, names: Mapping[str, Size]) -> Size:
        size = self._size(expression, names)
        self._checked(size.low, size.high)
        return size._replace(totals=min(size.totals, size.high - size.low + 1))

    def _checked(self, low: int, high: int) -> tuple[int, int]:
        if not self._runaway and max(-low, high) > MAX_VALUE:
            raise InputError(f"Totals may not pass {power_of_ten(15)}. Use smaller numbers.")
        return low, high

    def _size(self, expression: Expression, names: Mapping[str, Size]) -> Size:
        match expression:
            case Constant(value):
                return Size(value, value, 1)
            case Name():
                return Size(*names[str(expression)][:3])
            case Wins(worked=worked):
                return self.size(worked, names)
            case Listed(values, keep, score):
                sizes = [self.size(value, names) for value in values]
                span = min(size.low for size in sizes), max(size.high for size in sizes)
                ends = score.bounds(span, Scoring(len(values), keep).kept)
                return _of_parts(*ends, math.prod(size.totals for size in sizes), *sizes)
            case Pool():
                return self._pool(expression)
            case Operation(_, parts):
                return self._operation(expression, [self.size(part, names) for part in parts])
            case Member(value):
                return _of_parts(0, 1, 2, self.size(value, names))
            case If(condition, then, otherwise):
                test, a, b = (self.size(part, names) for part in (condition, then, otherwise))
                low, high = min(a.low, b.low), max(a.high, b.high)
                return _of_parts(low, high, a.totals + b.totals, test, a, b)
            case Varied(number, _, cases):
                sizes = [self.size(case, names) for case in cases]
                lows, highs, totals, *most = zip(*sizes, strict=True)
                one = Size(min(lows), max(highs), sum(totals), *map(max, most))
                return _of_parts(*one[:3], one, self.size(number, names))
            case Definition(name, value, body):
                named = self.size(value, names)
                looks = {key: self.size(hand, names) for key, hand in expression.looks.items()}
                size = self.size(body, {**names, name: named, **looks})
                return _of_parts(*size[:3], size, named)
            case Given(body, condition):
                size = self.size(body, names)
                return _of_parts(*size[:3], size, self.size(condition, names))
            case Repeat(count, body):
                return self._repeat(expression, self.size(count, names), self.size(body, names))
            case _:
                assert_never(expression)

    def _pool(self, pool: Pool) -> Size:
        die, kept = pool.die, pool.scoring.kept
        depth = _ENDLESS if self._runaway else die.depth
        values = die.reach(depth)
        self._checked(0, max(-die.span[0], die.span[-1]) * (depth + 1))
        low = values[0]
        least, most = pool.score.bounds((low, values[-1]), kept * (1 + depth * pool.extra_dice))
        is_kept = kept and not pool.scoring.keeps_lowest
        if pool == self._runaway and pool.score == TOTAL and is_kept and low >= 0:
            # An equal pool elsewhere need not run away too.
            if not self._seen and die.span[0] >= 0:
                least += die.clamp((die.depth + 1) * die.explode[0]) - low
            self._seen = True
        faces = sum(run.high - run.low + 1 for run in die.runs)
        totals = _ENDLESS if die.explode else _sums(faces, kept)
        throws = pool.count / (1 - die.explode_chance)
        return Size(least, most, totals, pool.count, float(throws))

    def _operation(self, operation: Operation, parts: list[Size]) -> Size:
        operator = operation.operator

        def bounds(*spans: Span) -> Span:
            return self._checked(*operator.bounds(operator.apply, *spans))

        spans = [(part.low, part.high) for part in parts]
        low, high = bounds(*spans) if operator.is_unary else reduce(bounds, spans)
        totals = [part.totals for part in parts]
        return _of_parts(low, high, (sum if operator.picks_one else math.prod)(totals), *parts)

    def _repeat(self, repeat: Repeat, count: Size, body: Size) -> Size:
        fewest, most = (repeat.scoring(max(end, 0)).kept for end in count[:2])
        corners = [end for kept in (fewest, most) for end in repeat.score.bounds(body[:2], kept)]
        times = min(max(count.high, 0), 10**9)
        return Size(
            min(corners),
            max(corners),
            (most - fewest + 1) * _sums(body.totals, most),
            count.dice + times * max(body.dice, 1),
            count.throws + times * max(body.throws, 1),
            count.doubtful or body.doubtful or count.low < 0,
        )


def _sums(values: int, count: int) -> int:
    """At most how many different sums so many values have."""
    return math.comb(values + count - 1, count) if min(values, count) < 12 else _ENDLESS


def _of_parts(low: int, high: int, totals: int, *parts: Size) -> Size:
    dice, throws = sum(part.dice for part in parts), sum(part.throws for part in parts)
    return Size(low, high, totals, dice, throws, any(part.doubtful for part in parts))
