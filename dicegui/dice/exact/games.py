"""How a game ends: in fractions if it has few states and results, and otherwise in floats."""

import math
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from flint import fmpz_mat

from dicegui.dice.branching import Branching, Sizes
from dicegui.dice.chains import as_ways, by_chance, follow
from dicegui.dice.conditions import HugeValueError
from dicegui.dice.die import TAIL_DIGITS
from dicegui.dice.exact.budget import MAX_PAIRS, TooLargeError, budget, check_table, spend
from dicegui.dice.exact.states import MAX_TURNS, EndlessError, States
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Expression,
    Loop,
    Member,
    Name,
    Operation,
    free_names,
    parts_of,
)
from dicegui.dice.operators import EVEN, MIN, MOD, ODD, Binding, Span
from dicegui.stats.weighted import Floats, Ints

MAX_EXACT_STATES = 500
#: A solve holds the interpreter lock, so it must be over before a stall would show.
_SOLVE_SECONDS = 0.08
_FRACTION_SECONDS = 0.6
#: Games are followed until this little of their chance is left. Long ones stop as explosions do.
_TAIL, _LONG_TAIL = 1e-18, 10.0**-TAIL_DIGITS
_LONG = 2_000
_MOST_DOUBLED = 128


class Endings(NamedTuple):
    """Each row is one way to end: from which start, in which state, when, and in how many ways."""

    start: Ints
    end: Ints
    turns: Ints
    ways: Sizes
    #: The ways of each start add up to this.
    scale: int
    #: None for fractions. Otherwise, bounds on the names of any game that has been left out.
    left_out: dict[str, Span] | None = None


def endings(states: States, starts: Ints, ways: Branching) -> Endings:
    """For each of these different starts. `ways` divides whole numbers."""
    with suppress(HugeValueError):  # which matters only if a game is likely to get that far
        states.explore(MAX_EXACT_STATES)
    if states.is_complete and len(states.playing) <= MAX_EXACT_STATES:
        longest, counts = states.longest(), TURNS in free_names(states.loop.body)
        pattern = _pattern(states.loop.body)
        if longest and (counts or longest < 50):
            pattern = longest, 0
        with suppress(TooLargeError), budget(_FRACTION_SECONDS):
            if pattern:
                return _in_fractions(states, starts, ways, *pattern)
    return in_floats(states, starts)


def _pattern(part: Expression) -> tuple[int, int] | None:
    """After how many turns its results repeat, and how often. None if they may never do so."""
    turns = Name(TURNS)
    match part:
        case Member(value, runs) if value == turns:
            return max(runs[-1].high, 0), 1
        case Operation(operator, (value,)) if value == turns and operator in (EVEN, ODD):
            return 0, 2
        case Operation(operator, (value, Constant(n)) | (Constant(n), value)) if value == turns:
            if operator.binding is Binding.COMPARISON or operator is MIN:
                return max(n, 0), 1
            return (0, n) if operator is MOD else None
    if part == turns or (isinstance(part, Loop) and TURNS in free_names(part)):
        return None
    inner = [] if isinstance(part, Loop) else list(map(_pattern, parts_of(part)))
    found = [each for each in inner if each]
    if len(found) < len(inner):
        return None
    return max((n for n, _ in found), default=0), math.lcm(*(period for _, period in found))


def _in_fractions(
    states: States, starts: Ints, engine: Branching, settled: int, period: int
) -> Endings:
    """Plays `settled` turns. What then stands in each state, over all later rounds of `period`
    turns, is a geometric series of matrices, so one solve gives it.
    """
    playing, ends = states.playing, np.flatnonzero(states.is_end)
    rows = states.turn(engine, playing, np.ones(len(playing), np.int64))
    common = math.gcd(rows.scale, *rows.size.tolist())
    size, scale = len(playing), rows.scale // common
    bits = (settled + period * size) * math.log2(scale)
    check_table(0, min(bits, bits if settled else 0))
    cells = len(starts) * size * len(states.is_end)
    spend(
        len(rows.size) * 1e-6
        + (settled + period) * (2e-5 + cells * 4e-9 + len(starts) * len(ends) * 1e-6)
    )
    onward, out, held = fmpz_mat(size, size), fmpz_mat(size, len(ends)), fmpz_mat(len(starts), size)
    index = np.where(states.is_end, states.is_end.cumsum(), (~states.is_end).cumsum()) - 1
    for source, target, ways in zip(*(column.tolist() for column in rows[:3]), strict=True):
        (out if states.is_end[target] else onward)[source, int(index[target])] = ways // common
    for row, start in enumerate(index[starts].tolist()):
        held[row, start] = 1
    whole, found = 1, list[tuple[int, Any, int]]()
    for turn in range(1, settled + period + 1):
        spend(0)
        if turn == settled + 1:
            held, divisor = _over_all_rounds(held, onward, scale, period)
            whole *= divisor
        whole *= scale
        found.append((turn, held * out, whole))
        held = held * onward
    table = np.array(
        [[int(n) * (whole // below) for n in m.entries()] for _, m, below in found], object
    )
    if TURNS not in free_names(states.loop.body):
        table = table.sum(axis=0, keepdims=True)
    turns, places = table.nonzero()
    ways = table[turns, places]
    common = math.gcd(whole, *ways)
    check_table(0, (whole // common).bit_length() + 64)
    start, end = np.divmod(places, len(ends))
    return Endings(start, ends[end], turns + 1, ways // common, whole // common)


def _over_all_rounds(held: Any, onward: Any, scale: int, period: int) -> tuple[Any, int]:
    size, bits = onward.nrows(), period * math.log2(scale) + 1
    digits = size * bits / 60
    seconds = size**3 * 4e-10 * period.bit_length() + held.nrows() * size * digits * (
        size * (1 + bits / 60) * 1e-9 + digits * 3e-8
    )
    if seconds > _SOLVE_SECONDS:
        raise TooLargeError
    spend(seconds)
    system = -(onward**period)
    for state in range(size):
        system[state, state] += scale**period
    solved, divisor = system.transpose().solve(held.transpose()).numer_denom()
    return solved.transpose() * scale**period, int(divisor)


def _by_doubling(states: States, start: int) -> tuple[Ints, Floats, Ints] | None:
    """Like `_turn_by_turn`, but each matrix product doubles the turns. None if the game is long."""
    playing, size = states.playing, len(states.is_end)
    targets, shares = states.moves(playing)
    table, held = np.zeros((size, size)), np.eye(1, size, start)
    np.add.at(table, (playing[:, None], targets), shares)
    onward = table * ~states.is_end
    while held[-1].sum() >= _TAIL:
        if len(held) > _LONG:
            return None
        spend(2e-5 + (len(held) + size) * size**2 * 2e-10)
        held, onward = np.vstack([held, held @ onward]), onward @ onward
    ended = held[: (held.sum(axis=1) >= _TAIL).sum()] @ (table * states.is_end)
    turns, ends = ended.nonzero()
    return ends, ended[turns, ends], turns + 1


def _turn_by_turn(states: States, starts: Ints, counts: bool) -> tuple[Ints, Floats, Ints]:
    """Each way to end: its cell, its chance and its turn."""
    groups, parts, rows, left, halfway = len(starts), [], 0, 1.0, 1.0
    try:
        for turn in follow(states, starts, np.ones(groups), by_chance):
            spend(2e-5 + turn.moved.size * 8e-9 + groups * len(states.is_end) * 3e-9)
            parts.append((turn.ends, turn.ended))
            left, number, rows = turn.left, turn.number, rows + len(turn.ends)
            if left < (_TAIL if number < _LONG else _LONG_TAIL):
                break
            if max(rows / (1 if counts else 8), groups * len(states.is_end) / 8) > MAX_PAIRS:
                raise TooLargeError("the game has too many states")
            if number % _LONG == 0:
                _check_length(states, number, left / groups, left / halfway)
            halfway = left if number % _LONG == _LONG // 2 else halfway
    except HugeValueError:
        if left > _LONG_TAIL:
            raise
    cells, chances = map(np.concatenate, zip(*parts, strict=True))
    return cells, chances, np.arange(1, len(parts) + 1).repeat([len(ends) for ends, _ in parts])


def in_floats(states: States, starts: Ints) -> Endings:
    """Pushes chances through the turns, so it also finds out if the game is too long."""
    groups, counts = len(starts), TURNS in free_names(states.loop.body)
    is_small = groups == 1 and states.is_complete and len(states.is_end) <= _MOST_DOUBLED
    found = _by_doubling(states, int(starts[0])) if is_small else None
    cells, chances, turns = found or _turn_by_turn(states, starts, counts)
    number = int(turns.max())
    if not counts:
        summed = np.bincount(cells, chances)
        cells = np.flatnonzero(summed)
        chances, turns = summed[cells], np.ones_like(cells)
    spend(len(cells) * 1e-6)
    ways, scale = as_ways(chances)
    # A chance too small for a float leaves no trace, so then a game of any length may be missing.
    is_faint = states.shares[states.shares > 0].min() < 1e-290 or chances.min() < 1e-290
    longest = states.longest() or MAX_TURNS**8
    left_out = {TURNS: (1 if is_faint else min(number + 1, longest), longest)}
    if states.is_complete:
        recorded = states.recorded(np.flatnonzero(states.is_end))
        left_out |= {key: (int(each.min()), int(each.max())) for key, each in recorded.items()}
    end, start = np.divmod(cells, groups)
    return Endings(start, end, turns, np.array(ways, object), scale, left_out)


def _check_length(states: States, turns: int, left: float, fall: float) -> None:
    """Gives up on a game that is too long. `fall` is what its latest turns did to `left`."""
    if not states.is_complete:
        states.check()
        raise TooLargeError(f"some of its games last over {turns:,} turns")
    at_limit = left * fall ** ((MAX_TURNS - turns) / (_LONG // 2))
    if at_limit > 0.05 and turns > len(states.playing):
        raise EndlessError.after(MAX_TURNS)
    if turns >= MAX_TURNS:
        raise TooLargeError(f"some of its games last over {MAX_TURNS:,} turns")
