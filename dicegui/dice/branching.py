"""Follows groups of rolls through an expression, dividing each group by the value it takes.

Exact odds divide ways, and bulk rolling divides rolls. Only the dice themselves differ.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, assert_never

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.expression import (
    Constant,
    Definition,
    Expression,
    Given,
    Hand,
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
    count_of,
    kinds_of,
    parts_of,
    walk,
)
from dicegui.dice.limits import check_count
from dicegui.dice.pool import Pool
from dicegui.dice.scores import Scoring
from dicegui.stats.weighted import Ints

#: Machine integers for rolls, and floats for chances. Ways may need Python's integers.
Sizes = NDArray[Any]
#: For each name, its value in each group.
Names = Mapping[str, Ints]


class Rows(NamedTuple):
    """Each row says how many of one group's rolls, or ways, come to one value.

    The sizes of a group's rows add up to its own size times `scale`.
    """

    group: Ints
    value: Ints
    size: Sizes
    scale: int = 1

    def only(self, wanted: NDArray[Any]) -> Rows:
        """The rows that a mask or a list of places picks."""
        return Rows(self.group[wanted], self.value[wanted], self.size[wanted], self.scale)

    def within(self, inner: Rows) -> Rows:
        """Rows that divide these rows, as rows of the groups that these divide."""
        return Rows(self.group[inner.group], inner.value, inner.size, self.scale * inner.scale)

    def names(self, names: Names) -> Names:
        """The names again, for taking each row as a group."""
        return {name: values[self.group] for name, values in names.items()}


class Scores(NamedTuple):
    """Rows whose value is their first score, and a column for that and each further score."""

    rows: Rows
    columns: list[Ints]


def whole_groups(sizes: Sizes, values: Ints | int = 0) -> Rows:
    """One row for each group, with the whole group at one value."""
    return Rows(np.arange(len(sizes)), np.zeros(len(sizes), np.int64) + values, sizes)


def stacked(parts: Sequence[Rows]) -> Rows:
    """The rows of all the parts, one after another. They must share a scale."""
    groups, values, sizes, scales = zip(*parts, strict=True)
    return Rows(np.concatenate(groups), np.concatenate(values), np.concatenate(sizes), scales[0])


def merged(rows: Rows) -> Rows:
    """One row for each group and value that has any size, in that order."""
    if not len(rows.size):
        return rows
    low = int(rows.value.min())
    span = int(rows.value.max()) - low + 1
    cells = span * (int(rows.group.max()) + 1)
    if rows.size.dtype != object and cells < 4 * len(rows.size) + 1000:
        sizes = np.zeros(cells, dtype=rows.size.dtype)
        np.add.at(sizes, rows.group * span + (rows.value - low), rows.size)
        filled = sizes.nonzero()[0]
        group, value = np.divmod(filled, span)
        return Rows(group, value + low, sizes[filled], rows.scale)
    if cells < 2**63:
        order = (rows.group * span + (rows.value - low)).argsort(kind="stable")
    else:
        order = np.lexsort((rows.value, rows.group))
    group, value, size, scale = rows.only(order)
    starts = np.append(0, np.flatnonzero(np.diff(group) | np.diff(value)) + 1)
    summed = Rows(group[starts], value[starts], np.add.reduceat(size, starts), scale)
    return summed.only(summed.size != 0)


def _is_arithmetic(expression: Expression) -> bool:
    """Whether it only works on names and numbers, and so divides no group."""
    return all(isinstance(part, Constant | Name | Member | Operation) for part in walk(expression))


def _worked_out(expression: Expression, names: Names) -> Ints:
    if isinstance(expression, Member | Operation):
        return expression.apply(*(_worked_out(part, names) for part in parts_of(expression)))
    return (
        np.array(expression.value) if isinstance(expression, Constant) else names[str(expression)]
    )


class Branching(ABC):
    """Handles operators, names and conditions. A subclass says how dice divide a group."""

    @abstractmethod
    def dice(self, dice: Pool | Repeat, sizes: Sizes, names: Names) -> Rows:
        """Divides each group by the score of these dice."""

    @abstractmethod
    def scores(
        self,
        kinds: Kinds,
        scorings: list[Scoring],
        sizes: Sizes,
        names: Names,
        contest: bool = False,
    ) -> Scores:
        """Divides each group by several scores of the same values: so many from each kind.

        In a `contest` there are two kinds, and the one score is the wins of the first.
        """

    @abstractmethod
    def endings(self, loop: Loop, sizes: Sizes, names: Names) -> tuple[Rows, Names]:
        """Divides each group by how its games end, and gives the names that each row has then."""

    @abstractmethod
    def charge(self, rows: int) -> None:
        """Called before work on so many rows. It may raise, to give up."""

    def rescaled(self, rows: Rows, scale: int) -> Rows:
        """Brings rows to a common scale. Rolls always have a scale of 1, so here they stay."""
        return rows

    def rows(self, expression: Expression, sizes: Sizes, names: Names) -> Rows:
        """Divides groups of these sizes by the value that the expression takes."""
        self.charge(len(sizes) * (1 + len(names) // 4))
        match expression:
            case Constant(value):
                return whole_groups(sizes, value)
            case Name():
                return whole_groups(sizes, names[str(expression)])
            case Wins((Pool() as a, Pool() as b)) if not (a.die.explode or b.die.explode):
                kinds = [*kinds_of(a, a.count), *kinds_of(b, b.count)]
                return self.scores(kinds, [a.scoring, b.scoring], sizes, {}, contest=True).rows
            case Wins(worked=worked):
                return self.rows(worked, sizes, names)
            case Listed():
                return merged(self.hand([expression], sizes, names).rows)
            case Pool() | Repeat():
                return self.dice(expression, sizes, names)
            case Member() | Operation() if _is_arithmetic(expression):
                return whole_groups(sizes, _worked_out(expression, names))
            case Member(only) | Operation(_, (only,)):
                rows = self.rows(only, sizes, names)
                return self._tidy(rows._replace(value=expression.apply(rows.value)), sizes)
            case Operation(_, parts):
                rows = self.rows(parts[0], sizes, names)
                for part in parts[1:]:
                    before, after = self.then(rows, part, names)
                    rows = self._tidy(
                        after._replace(value=expression.apply(before, after.value)), sizes
                    )
                return rows
            case If(condition, then, otherwise):
                true, false = self._tested(condition, sizes, names)
                return self._each_its_own([(true, then), (false, otherwise)], names)
            case Varied(number, values, cases):
                rows = self.rows(number, sizes, names)
                shares = (rows.only(rows.value == value) for value in values)
                return self._each_its_own(list(zip(shares, cases, strict=True)), names)
            case Definition(body=body):
                return self._after(*self.defined(expression, sizes, names), body)
            case Loop(starts, body=body):
                begun = {name: self.rows(start, sizes, names).value for name, start in starts}
                rows, last = self.endings(expression, sizes, {**names, **begun})
                return self._after(rows, {**rows.names(names), **last}, body)
            case Given(body, condition):
                true = self._tested(condition, sizes, names)[0]
                return merged(self.then(true, body, names)[1]) if len(true.size) else true
            case _:
                assert_never(expression)

    def defined(self, definition: Definition, sizes: Sizes, names: Names) -> tuple[Rows, Names]:
        """Divides each group by what the definition rolls, and gives each row's names."""
        if looks := definition.looks:
            rows, columns = self.hand(list(looks.values()), sizes, names)
            return rows, {**rows.names(names), **dict(zip(looks, columns, strict=True))}
        rows = self.rows(definition.value, sizes, names)
        return rows, {**rows.names(names), definition.name: rows.value}

    def _after(self, rows: Rows, names: Names, body: Expression) -> Rows:
        return merged(rows.within(self.rows(body, rows.size, names)))

    def hand(self, hands: list[Hand], sizes: Sizes, names: Names) -> Scores:
        """Rolls hands that differ only in how they are scored, once for them all."""
        counts, parts = self.rows(count_of(hands[0]), sizes, names), []
        for count in np.unique(counts.value).tolist():
            check_count(count)
            alike = counts.only(counts.value == count)
            scorings = [Scoring(count, hand.keep, hand.score) for hand in hands]
            found = Scores(whole_groups(alike.size), [0 * alike.value] * len(hands))
            if count:
                found = self.scores(
                    kinds_of(hands[0], count), scorings, alike.size, alike.names(names)
                )
            group, scale = alike.group[found.rows.group], counts.scale * found.rows.scale
            parts.append(found._replace(rows=found.rows._replace(group=group, scale=scale)))
        return self.together(parts) if parts else Scores(counts, [counts.value] * len(hands))

    def together(self, parts: list[Scores]) -> Scores:
        """The rows of all the parts, on one scale."""
        scale = math.lcm(*(rows.scale for rows, _ in parts))
        rows = stacked([self.rescaled(rows, scale) for rows, _ in parts])
        return Scores(rows, list(map(np.concatenate, zip(*(c for _, c in parts), strict=True))))

    def then(self, rows: Rows, part: Expression, names: Names) -> tuple[Ints, Rows]:
        """Rolls the part within each row. Returns each new row's earlier value, and the rows."""
        inner = self.rows(part, rows.size, rows.names(names))
        return rows.value[inner.group], rows.within(inner)

    def _each_its_own(self, sides: list[tuple[Rows, Expression]], names: Names) -> Rows:
        done = [self.then(rows, side, names)[1] for rows, side in sides if len(rows.size)]
        return merged(self.together([Scores(rows, []) for rows in done or sides[0][:1]]).rows)

    def _tested(self, condition: Expression, sizes: Sizes, names: Names) -> tuple[Rows, Rows]:
        rows = self.rows(condition, sizes, names)
        rows = self._tidy(rows._replace(value=(rows.value != 0).astype(np.int64)), sizes)
        return rows.only(rows.value == 1), rows.only(rows.value == 0)

    def _tidy(self, rows: Rows, sizes: Sizes) -> Rows:
        """Where no dice were rolled, each group still has one row and nothing can merge."""
        return merged(rows) if len(rows.size) > len(sizes) else rows
