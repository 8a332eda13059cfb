"""The exact distribution of an expression."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial, reduce
from typing import Any, assert_never

import numpy as np
from flint import ctx

from dicegui.dice.branching import Branching, Names, Rows, Scores, Sizes
from dicegui.dice.chains import ROUNDING
from dicegui.dice.conditions import HugeValueError
from dicegui.dice.exact import combining
from dicegui.dice.exact.budget import (
    MAX_PAIRS,
    MAX_SECONDS,
    TooLargeError,
    budget,
    check_table,
    pair_seconds,
    spend,
)
from dicegui.dice.exact.combining import mapped, ways_type
from dicegui.dice.exact.games import Endings, endings, in_floats
from dicegui.dice.exact.pools import face_by_face, pool_odds, score_of_one, score_of_one_die, scored
from dicegui.dice.exact.states import States
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Kinds,
    Listed,
    Loop,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    Wins,
    condition_of,
    is_game,
    signed_terms,
    uses,
    walk,
    with_values,
)
from dicegui.dice.limits import beyond_cut_off, check_count, size_of
from dicegui.dice.operators import ADD, MAX, MIN, Binding
from dicegui.dice.pool import Pool
from dicegui.dice.scores import Scoring
from dicegui.dice.walking import walk_contest, walk_faces
from dicegui.dice.words import labels_of
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.weighted import Floats, Ints

_MAX_ROW_BITS = 400_000_000
#: A move that is possible must not round to no chance at all.
_FAINTEST = 1e-300


#: Each game that the present solve has met, and then how it ends.
_games: ContextVar[dict[States, Endings | None]] = ContextVar("games")


@contextmanager
def _noting_games() -> Iterator[dict[States, Endings | None]]:
    token = _games.set({})
    try:
        yield _games.get()
    finally:
        _games.reset(token)


#: What is cut off would be a noticeable share of any rarer condition.
_RAREST_CONDITION = 10**7
_LARGE_TABLE_BITS = 10**6
_STATES_AT_A_GLANCE = 80
NEVER_HOLDS = "The condition after “given” can never hold."
TOO_RARE = "The condition after “given” is too rare: it lies too near the cut-off."


def exact_odds(expression: Expression, seconds: float = MAX_SECONDS) -> Distribution:
    """The number of ways to each total, worked out within about so many seconds.

    Raises TooLargeError past the limits, and InputError if the dice make no sense.
    """
    with _noting_games() as games, budget(seconds):
        odds = _odds(expression)
    if len(odds) * odds.total.bit_length() > _LARGE_TABLE_BITS:
        ctx.cleanup()  # flint keeps its spare big numbers for the thread otherwise
    left_out = [each.left_out for each in games.values() if each and each.left_out]
    if games:
        common = math.gcd(*odds.weights)
        odds = Distribution(odds.outcomes, [ways // common for ways in odds.weights])
    odds.hidden, odds.labels = beyond_cut_off(expression), labels_of(expression)
    if left_out:
        is_alone = len(games) == 1 == sum(isinstance(part, Loop) for part in walk(expression))
        odds.hidden = [*odds.hidden, size_of(expression, left_out[0] if is_alone else {})[:2]]
        odds.slack = odds.total // ROUNDING
    if odds.hidden and (condition := condition_of(expression)):
        tested = exact_odds(condition, seconds)
        if (tested.total - tested.weight(0)) * _RAREST_CONDITION < tested.total:
            raise InputError(TOO_RARE)
    return odds


def surely_ends(game: Expression, seconds: float) -> bool:
    """Whether so many seconds of solving show that it ends. Raises InputError if it may not."""
    with _noting_games() as games, suppress(TooLargeError), budget(seconds):
        _odds(game)
        for states, found in games.items():
            if found and not found.left_out:  # fractions say nothing of how long a game is
                in_floats(states, states.playing[:1])
    return bool(games) and all(states.is_complete for states in games)


def check_for_traps(game: Expression, seconds: float) -> None:
    """Raises InputError if a quick look finds a state that its first game can never leave."""
    with _noting_games(), suppress(TooLargeError, HugeValueError), budget(seconds):
        _Explorer().rows(game, np.ones(1, np.int64), {})


def _odds(expression: Expression) -> Distribution:
    odds = _solve(expression)
    check_table(len(odds), odds.total.bit_length())
    return odds


def _solve(expression: Expression) -> Distribution:
    match expression:
        case Constant(value):
            return Distribution([value], [1])
        case Pool():
            return pool_odds(expression)
        case Member(only) | Operation(_, (only,)):
            return mapped(_odds(only), expression.apply)
        case Operation():
            return _operation(expression)
        case Repeat():
            return _repeat(expression)
        case If() | Definition() | Given() | Name() | Varied() | Listed() | Wins() | Loop():
            rows = Branching.rows(_Ways(), expression, np.ones(1, np.int64), {})
            if not len(rows.size):
                raise InputError(TOO_RARE if is_game(expression) else NEVER_HOLDS)
            return combining.gathered(rows.value, rows.size)
        case _:
            assert_never(expression)


def _operation(operation: Operation) -> Distribution:
    operator = operation.operator
    if operator is ADD:
        return combining.summed([_term(sign, term) for sign, term in signed_terms(operation)])
    parts = map(_odds, operation.parts)
    if operator is MAX:
        return reduce(combining.higher, parts)
    if operator is MIN:
        negated = partial(mapped, function=np.negative)
        return negated(reduce(combining.higher, map(negated, parts)))
    if operator.binding is Binding.COMPARISON:
        signs = combining.sign_of_difference(*parts)
        return mapped(signs, lambda sign: operator.apply(sign, 0))
    if operator.is_test:
        parts = map(partial(mapped, function=lambda values: values != 0), parts)
    return reduce(partial(combining.paired, join=operator.apply), parts)


def _term(sign: int, term: Expression) -> tuple[Distribution, int]:
    """What is added, and how many times."""
    if isinstance(term, Pool) and term.adds_each:
        odds, count = score_of_one_die(term), term.count
    else:
        odds, count = _odds(term), 1
    return odds if sign > 0 else mapped(odds, np.negative), count


def _repeat(repeat: Repeat) -> Distribution:
    count = _odds(repeat.count)
    check_count(count.lowest)
    if count.highest == 0:
        return Distribution([0], [count.total])
    each = _odds(repeat.body)
    if len(count) > 1 and repeat.adds_each:
        return combining.summed_a_rolled_number(count, score_of_one(each, repeat.score))
    choices = [(ways, scored(each, repeat.scoring(number))) for number, ways in count.items()]
    return choices[0][1] if count.total == 1 else combining.mixed(choices)


def _cases(
    parts: list[Expression], names: Names, groups: int
) -> Iterator[tuple[Ints, dict[str, int]]]:
    """Each set of values that the names in these parts take, after the groups that have it."""
    used = sorted({str(use) for part in parts for use in uses(part)})
    columns = [names[name] for name in used] or [np.zeros(groups, np.int64)]
    cases, case_of = np.unique(columns, axis=1, return_inverse=True)
    for case, values in enumerate(cases.T.tolist()):
        spend(2e-4 + groups * 2e-9)
        yield np.flatnonzero(case_of == case), dict(zip(used, values, strict=False))


def _spread_out(lengths: Ints) -> tuple[Ints, Ints]:
    """For groups with so many rows each: every row's group, and its place in that."""
    spend(math.inf if lengths.sum() > MAX_PAIRS else 0)
    group = np.arange(len(lengths)).repeat(lengths)
    return group, np.arange(len(group)) - (lengths.cumsum() - lengths)[group]


class _Ways(Branching):
    """For names and branches. Any part that uses no name is solved once, as a distribution."""

    def __init__(self, solved: dict[object, Any] | None = None) -> None:
        self._bits = 0
        #: A game rolls the same parts turn after turn.
        self._solved = {} if solved is None else solved

    def charge(self, rows: int) -> None:
        spend(2e-5 + rows * (2e-8 if self._bits < 62 else 1e-7 + self._bits * 1e-10))

    def rescaled(self, rows: Rows, scale: int) -> Rows:
        factor = scale // rows.scale
        return rows._replace(size=self._widened(rows.size, factor, 1) * factor, scale=scale)

    def rows(self, expression: Expression, sizes: Sizes, names: Names) -> Rows:
        # A definition or a game may end in a condition on the whole roll.
        if isinstance(expression, Constant | Name | Given | Listed | Wins | Definition | Loop):
            return super().rows(expression, sizes, names)
        if id(expression) not in self._solved:
            # Holding the expression keeps its id from being used again.
            odds = None if uses(expression) else _odds(expression)
            self._solved[id(expression)] = expression, odds
        odds = self._solved[id(expression)][1]
        return self._each_way(odds, sizes) if odds else super().rows(expression, sizes, names)

    def _odds_of(self, part: Expression, values: dict[str, int]) -> Distribution:
        key = part, *values.values()
        if key not in self._solved:
            self._solved[key] = _odds(with_values(part, values))
        odds: Distribution = self._solved[key]
        return odds

    def endings(self, loop: Loop, sizes: Sizes, names: Names) -> tuple[Rows, Names]:
        """Groups that start in the same state share one answer."""
        states, games = States(loop, Chances(self._solved)), _games.get()
        starts, start_of = np.unique(states.starts(len(sizes), names), return_inverse=True)
        games[states] = None
        games[states] = found = endings(states, starts, _Ways(self._solved))
        order, each = found.start.argsort(kind="stable"), np.bincount(found.start)
        group, place = _spread_out(each[start_of])
        row = order[(each.cumsum() - each)[start_of][group] + place]
        sizes = self._widened(sizes, found.scale, 1 + len(row) // len(sizes))
        rows = Rows(group, row, sizes[group] * found.ways.astype(sizes.dtype)[row], found.scale)
        return rows, {**states.recorded(found.end[row]), TURNS: found.turns[row]}

    def dice(self, dice: Pool | Repeat, sizes: Sizes, names: Names) -> Rows:
        """Dice that depend on names are solved for each set of values that those take."""
        parts = []
        for groups, values in _cases([dice], names, len(sizes)):
            rows = self._each_way(self._odds_of(dice, values), sizes[groups])
            parts.append(Scores(rows._replace(group=groups[rows.group]), []))
        return self.together(parts).rows

    def scores(
        self,
        kinds: Kinds,
        scorings: list[Scoring],
        sizes: Sizes,
        names: Names,
        contest: bool = False,
    ) -> Scores:
        parts = []
        for groups, values in _cases([kind for kind, _ in kinds], names, len(sizes)):
            if (
                key := (tuple(kinds), tuple(scorings), contest, *values.values())
            ) not in self._solved:
                each = [(_odds(with_values(kind, values)), count) for kind, count in kinds]
                columns, ways = face_by_face(
                    each, scorings, walk_contest if contest else walk_faces
                )
                self._solved[key] = columns, Distribution(np.arange(len(ways)), ways.tolist())
            columns, odds = self._solved[key]
            rows = self._each_way(odds, sizes[groups])
            columns = [column[rows.value] for column in columns]
            parts.append(Scores(rows._replace(group=groups[rows.group], value=columns[0]), columns))
        return self.together(parts)

    def _each_way(self, odds: Distribution, sizes: Sizes) -> Rows:
        sizes = self._widened(sizes, odds.total, len(odds))
        ways = np.outer(sizes, np.array(odds.weights, dtype=sizes.dtype)).ravel()
        groups = np.arange(len(sizes)).repeat(len(odds))
        return Rows(groups, np.tile(odds.outcomes, len(sizes)), ways, odds.total)

    def _widened(self, sizes: Sizes, factor: int, copies: int) -> Sizes:
        """The sizes, in a type that holds them once multiplied and added up with all others."""
        self._bits = max(self._bits, (int(sizes.sum()) * factor).bit_length() + 8)
        rows = len(sizes) * copies
        check_table(0, self._bits)
        spend(pair_seconds(rows, self._bits) if rows * self._bits <= _MAX_ROW_BITS else math.inf)
        return sizes.astype(ways_type(2**self._bits), copy=False)


class _Explorer(_Ways):
    def endings(self, loop: Loop, sizes: Sizes, names: Names) -> tuple[Rows, Names]:
        """Gives up once it knows the states, before the long work of following the turns."""
        states = States(loop, Chances(self._solved))
        states.starts(len(sizes), names)
        states.explore(_STATES_AT_A_GLANCE)
        raise TooLargeError


class Chances(_Ways):
    """Divides floats, for the moves of a game that may have thousands of states."""

    def rescaled(self, rows: Rows, scale: int) -> Rows:
        """Chances always have a scale of 1."""
        return rows

    def dice(self, dice: Pool | Repeat, sizes: Sizes, names: Names) -> Rows:
        """A sum of n dice follows from that of one fewer, so all n together are quick."""
        if isinstance(dice, Pool) or not dice.adds_each or uses(dice.body):
            return super().dice(dice, sizes, names)
        each = score_of_one(self._odds_of(dice.body, {}), dice.score)
        if each.highest - each.lowest >= len(each):
            return super().dice(dice, sizes, names)
        counts = self.rows(dice.count, sizes, names)
        for end in (int(counts.value.min()), most := int(counts.value.max())):
            check_count(end)
        sums: list[Floats] = self._solved.setdefault(("sums", dice), [np.ones(1)])
        spend(max(most**2 - len(sums) ** 2, 0) * len(each) * (1e-8 + len(each) * 5e-10))
        while len(sums) <= most:
            spend(5e-6)
            sums.append(np.convolve(sums[-1], each.shares).clip(min=_FAINTEST))
        row, place = _spread_out(counts.value * (len(each) - 1) + 1)
        shares = np.concatenate([sums[count] for count in counts.value.tolist()])
        values = counts.value[row] * each.lowest + place
        return Rows(counts.group[row], values, (counts.size[row] * shares).clip(min=_FAINTEST))

    def _each_way(self, odds: Distribution, sizes: Sizes) -> Rows:
        spend(pair_seconds(len(sizes) * len(odds), 0))
        chances = np.outer(sizes, odds.shares).ravel().clip(min=_FAINTEST)
        groups = np.arange(len(sizes)).repeat(len(odds))
        return Rows(groups, np.tile(odds.outcomes, len(sizes)), chances)
