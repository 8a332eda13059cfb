"""What can be said of an expression's size without working it out, and the limits on that."""

import math
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple, assert_never

from dicegui.dice.conditions import check_values
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Listed,
    Loop,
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

MAX_TEXT = 2_000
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


def size_of(expression: Expression, ending: Mapping[str, Span] | None = None) -> Size:
    """Bounds on its totals and its dice. Raises InputError if a total could be too large.

    A game counts the dice of one turn, and is checked as it is played. `ending` bounds the names
    that it leaves.
    """
    return _Sizer(None, ending).size(expression, {})


def can_end(loop: Loop, state: Mapping[str, int]) -> bool:
    """False if bounds alone show that from this state its condition never holds."""
    sizer, names = _Sizer(None), {key: Size(value, value, 1) for key, value in state.items()}
    return sizer.size(loop.until, sizer.after_any_turn(loop, names))[:2] != (0, 0)


def check_dice(dice: int) -> None:
    """Raises InputError if that is too many dice for one roll."""
    if dice > MAX_DICE:
        raise InputError(f"That is too many dice. Use at most {MAX_DICE:,}.")


def check_count(count: int) -> None:
    """Raises InputError if a rolled number of dice can come to this."""
    if count < 0:
        raise InputError(f"The number of dice can be {count:,}, and must not be negative.")
    check_dice(count)


def beyond_cut_off(expression: Expression) -> list[tuple[int, int]]:
    """Ranges that hold every total of a roll in which some die explodes past its cut-off."""
    exploding = {pool for pool in pools(expression) if pool.die.explode}
    return [_Sizer(pool).size(expression, {})[:2] for pool in exploding]


class _Sizer:
    def __init__(self, runaway: Pool | None, ending: Mapping[str, Span] | None = None) -> None:
        """`runaway` has a die that is taken to explode past its cut-off; then any other may."""
        self._runaway = runaway
        self._ending = {
            key: Size(low, min(high, _ENDLESS), _ENDLESS)
            for key, (low, high) in (ending or {}).items()
        }
        self._seen = self._in_game = False

    def size(self, expression: Expression, names: Mapping[str, Size]) -> Size:
        size = self._size(expression, names)
        low, high = self._checked(size.low, size.high)
        return Size(low, high, min(size.totals, high - low + 1), *size[3:])

    def _checked(self, low: int, high: int) -> tuple[int, int]:
        if self._in_game:
            return min(max(low, -_ENDLESS), _ENDLESS), max(min(high, _ENDLESS), -_ENDLESS)
        if not self._runaway:
            check_values(max(-low, high))
        return low, high

    def _size(self, expression: Expression, names: Mapping[str, Size]) -> Size:
        match expression:
            case Constant(value):
                return Size(value, value, 1)
            case Name():
                # While a game is being read, what its steps will do to a name is not known yet.
                self._in_game |= str(expression) not in names
                return Size(*names.get(str(expression), (-_ENDLESS, _ENDLESS, _ENDLESS))[:3])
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
            case Member(value, runs):
                size = self.size(value, names)
                can_hold = any(run.low <= size.high and size.low <= run.high for run in runs)
                return _of_parts(0, int(can_hold), 2, size)
            case If(condition, then, otherwise):
                test, a, b = (self.size(part, names) for part in (condition, then, otherwise))
                low, high = min(a.low, b.low), max(a.high, b.high)
                return _of_parts(low, high, a.totals + b.totals, test, a, b)
            case Varied(number, _, cases):
                sizes = [self.size(case, names) for case in cases]
                lows, highs, totals, *most = zip(*sizes, strict=True)
                one = Size(min(lows), max(highs), sum(totals), *map(max, most))
                return _of_parts(*one[:3], one, self.size(number, names))
            case Definition(name, _, body):
                size = self.size(body, inner := self._with(expression, names))
                return _of_parts(*size[:3], size, inner[name])
            case Loop(starts, _, until, body):
                begun = {name: self.size(start, names) for name, start in starts}
                last = self.after_any_turn(expression, {**names, **begun})
                turn, size = self._steps, self.size(body, last | self._ending)
                return _of_parts(*size[:3], size, self.size(until, last), *turn)
            case Given(body, condition):
                size = self.size(body, names)
                return _of_parts(*size[:3], size, self.size(condition, names))
            case Repeat(count, body):
                return self._repeat(expression, self.size(count, names), self.size(body, names))
            case _:
                assert_never(expression)

    def _with(self, definition: Definition, names: Mapping[str, Size]) -> dict[str, Size]:
        named = {definition.name: definition.value, **definition.looks}
        return {**names, **{key: self.size(value, names) for key, value in named.items()}}

    def after_any_turn(self, loop: Loop, names: Mapping[str, Size]) -> dict[str, Size]:
        """Bounds on each name. One that a turn can push past its bounds has none on that side."""
        self._in_game = True
        before = {**names, TURNS: Size(1, _ENDLESS, _ENDLESS)}
        while True:
            after, self._steps = before, []
            for step in loop.turn:
                self._steps.append((after := self._with(step, after))[step.name])
            wider = {
                name: Size(
                    -_ENDLESS if after[name].low < before[name].low else before[name].low,
                    _ENDLESS if after[name].high > before[name].high else before[name].high,
                    _ENDLESS,
                )
                for name, _ in loop.starts
                if name in before
            }
            if before | wider == before:
                return after
            before |= wider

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
        ends = [min(end, MAX_DICE) for end in count[:2]] if self._in_game else count[:2]
        fewest, most = (repeat.scoring(max(end, 0)).kept for end in ends)
        corners = [end for kept in (fewest, most) for end in repeat.score.bounds(body[:2], kept)]
        times = min(max(count.high, 0), 10**9)
        if self._in_game and times > MAX_DICE:
            times = 1
        return Size(
            min(corners),
            max(corners),
            (most - fewest + 1) * _sums(body.totals, most),
            count.dice + times * max(body.dice, 1),
            count.throws + times * max(body.throws, 1),
            count.doubtful or body.doubtful or (count.low < 0 and not self._in_game),
        )


def _sums(values: int, count: int) -> int:
    """At most how many different sums so many values have."""
    return math.comb(values + count - 1, count) if min(values, count) < 12 else _ENDLESS


def _of_parts(low: int, high: int, totals: int, *parts: Size) -> Size:
    dice, throws = sum(part.dice for part in parts), sum(part.throws for part in parts)
    return Size(low, high, totals, dice, throws, any(part.doubtful for part in parts))
