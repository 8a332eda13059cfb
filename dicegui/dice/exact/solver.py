"""The exact distribution of an expression."""

import math
from collections.abc import Iterator
from functools import partial, reduce
from typing import assert_never

import numpy as np

from dicegui.dice.branching import Branching, Names, Rows, Scores, Sizes
from dicegui.dice.exact import combining
from dicegui.dice.exact.budget import MAX_SECONDS, budget, check_table, pair_seconds, spend
from dicegui.dice.exact.combining import mapped, ways_type
from dicegui.dice.exact.pools import face_by_face, pool_odds, score_of_one, score_of_one_die, scored
from dicegui.dice.expression import (
    Constant,
    Definition,
    Expression,
    Given,
    If,
    Kinds,
    Listed,
    Member,
    Name,
    Operation,
    Repeat,
    Varied,
    Wins,
    free_names,
    signed_terms,
    walk,
    with_values,
)
from dicegui.dice.limits import beyond_cut_off, check_count
from dicegui.dice.operators import ADD, MAX, MIN, Binding
from dicegui.dice.pool import Pool
from dicegui.dice.scores import Scoring
from dicegui.dice.walking import walk_contest, walk_faces
from dicegui.dice.words import labels_of
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.weighted import Ints

_MAX_ROW_BITS = 400_000_000


def exact_odds(expression: Expression, seconds: float = MAX_SECONDS) -> Distribution:
    """The number of ways to each total, worked out within about so many seconds.

    Raises TooLargeError past the limits, and InputError if the dice make no sense.
    """
    with budget(seconds):
        odds = _odds(expression)
    odds.hidden, odds.labels = beyond_cut_off(expression), labels_of(expression)
    return odds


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
        case If() | Definition() | Given() | Name() | Varied() | Listed() | Wins():
            rows = Branching.rows(_Ways(), expression, np.ones(1, np.int64), {})
            if not len(rows.size):
                raise InputError("The condition after “given” can never hold.")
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
    used = sorted(
        {str(each) for p in parts for each in walk(p) if isinstance(each, Name)} & set(names)
    )
    columns = [names[name] for name in used] or [np.zeros(groups, np.int64)]
    cases, case_of = np.unique(columns, axis=1, return_inverse=True)
    for case, values in enumerate(cases.T.tolist()):
        spend(2e-4 + groups * 2e-9)
        yield np.flatnonzero(case_of == case), dict(zip(used, values, strict=False))


class _Ways(Branching):
    """For names and branches. Any part that uses no name is solved once, as a distribution."""

    def __init__(self) -> None:
        self._bits = 0

    def charge(self, rows: int) -> None:
        spend(2e-5 + rows * (2e-8 if self._bits < 62 else 1e-7 + self._bits * 1e-10))

    def rescaled(self, rows: Rows, scale: int) -> Rows:
        factor = scale // rows.scale
        return rows._replace(size=self._widened(rows.size, factor, 1) * factor, scale=scale)

    def rows(self, expression: Expression, sizes: Sizes, names: Names) -> Rows:
        if isinstance(expression, Constant | Given | Listed | Wins) or free_names(expression):
            return super().rows(expression, sizes, names)
        if isinstance(expression, Definition):  # it may end in a condition on the whole roll
            return super().rows(expression, sizes, names)
        return self._each_way(_odds(expression), sizes)

    def dice(self, dice: Pool | Repeat, sizes: Sizes, names: Names) -> Rows:
        """Dice that depend on names are solved for each set of values that those take."""
        parts = []
        for groups, values in _cases([dice], names, len(sizes)):
            rows = self._each_way(_odds(with_values(dice, values)), sizes[groups])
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
            each = [(_odds(with_values(kind, values)), count) for kind, count in kinds]
            columns, ways = face_by_face(each, scorings, walk_contest if contest else walk_faces)
            rows = self._each_way(Distribution(np.arange(len(ways)), ways.tolist()), sizes[groups])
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
