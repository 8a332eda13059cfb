"""Rolls any number of times at once, by splitting groups of rolls over the faces of each die.

The tally is distributed exactly as that of separate rolls. The exact odds are never read.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.branching import (
    Branching,
    Names,
    Rows,
    Scores,
    Sizes,
    merged,
    stacked,
    whole_groups,
)
from dicegui.dice.chains import by_draw, follow
from dicegui.dice.die import within
from dicegui.dice.exact.budget import TooLargeError, budget
from dicegui.dice.exact.solver import Chances
from dicegui.dice.exact.states import MAX_OPEN_TURNS, MAX_TURNS, EndlessError, States
from dicegui.dice.expression import (
    TURNS,
    Constant,
    Expression,
    Kinds,
    Loop,
    Repeat,
    free_names,
    is_operation,
    signed_terms,
)
from dicegui.dice.operators import ADD
from dicegui.dice.pool import Pool
from dicegui.dice.rolling.effort import MANY_STEPS, MAX_ROWS, STEP_ROWS, Effort, OverBudgetError
from dicegui.dice.rolling.pools import face_by_face
from dicegui.dice.scores import TOTAL, Score, Scoring
from dicegui.dice.walking import distinct, walk_contest, walk_faces
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

MAX_RAW_OUTCOMES = 100_000
#: Up to this many draws, one multinomial is quicker than halving.
_FEW_DRAWS = 20_000
_ROLLS_AT_ONCE = 50_000
#: A game whose states take longer than this to work out is played die by die.
_STATES_SECONDS = 0.7
#: numpy deals from no larger a pile than this.
_MAX_PILE = 10**9 - 1


class _ThrowGains(NamedTuple):
    """What one throw can add, in stretches of neighbouring and equally likely values."""

    low: Ints
    length: Ints
    ways: Ints
    explodes: NDArray[np.bool_]

    def one_by_one(self) -> _ThrowGains:
        firsts = (self.length.cumsum() - self.length).repeat(self.length)
        low = self.low.repeat(self.length) + np.arange(len(firsts)) - firsts
        ways = (self.ways // self.length).repeat(self.length)
        return _ThrowGains(low, np.ones_like(low), ways, self.explodes.repeat(self.length))


def _throw_of(gains: Ints, ways: Ints, explodes: NDArray[np.bool_]) -> _ThrowGains:
    flag, gains, ways, _ = merged(Rows(explodes.astype(np.int64), gains, ways))
    starts = np.append(0, np.flatnonzero((np.diff(gains) != 1) | np.diff(ways) | np.diff(flag)) + 1)
    lengths = np.diff(starts, append=len(gains))
    return _ThrowGains(gains[starts], lengths, ways[starts] * lengths, flag[starts] > 0)


@lru_cache(maxsize=32)
def _one_throw(pool: Pool, sign: int) -> _ThrowGains:
    """For a die of a pool that adds each; or else for the whole pool, from its raw outcomes."""
    die = pool.die
    if not pool.adds_each:
        faces, ways = die.faces[die.ways > 0], die.ways[die.ways > 0]
        raw = np.indices([len(faces)] * pool.count, dtype=np.int32).reshape(pool.count, -1)
        gains, ways = pool.scores(faces[raw]), ways[raw].prod(axis=0)
        return _throw_of(sign * gains, ways, np.zeros(len(ways), dtype=bool))
    scores = (
        pool.gains(die.faces) if die.explode else replace(pool, count=1).scores(die.faces[None])
    )
    return _throw_of(sign * scores.astype(np.int64), die.ways, within(die.faces, die.explode))


def _adds_throw_by_throw(pool: Pool) -> bool:
    die = pool.die
    if not pool.adds_each:
        raw = pool.count * math.log(max(int(np.count_nonzero(die.ways)), 2))
        ways = pool.count * math.log2(die.ways.sum())
        return not die.explode and raw < math.log(MAX_RAW_OUTCOMES + 0.5) and ways < 62
    return not die.explode or pool.extra_dice or (pool.score == TOTAL and not die.clamped)


class Splitter(Branching):
    """Rolls in bulk by dividing groups of rolls at random, within a budget of work."""

    def __init__(self, rng: np.random.Generator, rows: float = math.inf) -> None:
        self._rng, self.effort = rng, Effort(rows)
        self._games: dict[Loop, States] = {}

    def tallies(self, expression: Expression, sizes: list[int]) -> list[Tally]:
        """A tally for each of these numbers of rolls. Rolls that fail a `given` are left out."""
        rows = merged(self.rows(expression, np.array(sizes, dtype=np.int64), {}))
        ends = rows.group.searchsorted(np.arange(len(sizes) + 1)).tolist()
        return [Tally(rows.value[a:b], rows.size[a:b]) for a, b in pairwise(ends)]

    def charge(self, rows: int) -> None:
        """Counts work on so many rows against the budget."""
        self.effort.charge(rows)

    def rows(self, expression: Expression, sizes: Sizes, names: Names) -> Rows:
        """Divides the groups by the expression's value. Sums are added die by die."""
        if is_operation(expression, ADD) or _plain_repeats(expression):
            return self._add(whole_groups(sizes), 1, expression, names)
        return super().rows(expression, sizes, names)

    def dice(self, dice: Pool | Repeat, sizes: Sizes, names: Names) -> Rows:
        """Divides each group of rolls at random by the score of these dice."""
        if isinstance(dice, Repeat):
            return self._repeat(dice, sizes, names)
        if _adds_throw_by_throw(dice):
            return self._add(whole_groups(sizes), 1, dice, names)
        if dice.count == 1 and dice.die.explode:
            rows = self.dice(Pool(1, replace(dice.die, least=None, most=None)), sizes, names)
            return merged(rows._replace(value=dice.scores(rows.value[None])))
        if dice.adds_each:
            each = replace(dice, count=1)
            return self._add(whole_groups(sizes), 1, each, names, dice.count)
        return merged(self.hand([dice], sizes, names).rows)

    def endings(self, loop: Loop, sizes: Sizes, names: Names) -> tuple[Rows, Names]:
        """Splits the games in each state over its moves, so any number of games costs the same."""
        states = self._games[loop] = self._games.get(loop) or States(loop, Chances())
        groups, counts = len(sizes), TURNS in free_names(loop.body)
        parts, waiting = [whole_groups(sizes[:0])], 0
        try:
            with budget(_STATES_SECONDS):
                starts = states.starts(groups, names) if groups else sizes
                for turn in follow(states, starts, sizes, by_draw(self._rng)):
                    self.effort.check_room(groups * len(states.is_end) // 4)
                    self.charge((turn.moved.size + groups * len(states.is_end) // 8) // 4)
                    when = np.full(len(turn.ends), turn.number * counts)
                    parts.append(Rows(turn.ends, when, turn.ended.astype(np.int64)))
                    if (waiting := waiting + len(when)) > MAX_ROWS:
                        parts, waiting = [merged(stacked(parts))], 0
                        self.effort.check_room(2 * len(parts[0].size))
                    most = MAX_TURNS if states.is_complete else MAX_OPEN_TURNS
                    if turn.number >= most and turn.left:
                        raise EndlessError.after(most)
        except TooLargeError:
            raise OverBudgetError from None
        cells, turns, games, _ = merged(stacked(parts))
        end, group = np.divmod(cells, max(groups, 1))
        return Rows(group, turns, games), {**states.recorded(end), TURNS: turns}

    def _repeat(self, repeat: Repeat, sizes: Sizes, names: Names) -> Rows:
        if repeat.count == Constant(1):
            rows = self.rows(repeat.body, sizes, names)
            return merged(rows._replace(value=repeat.scoring(1).of(rows.value[None])))
        if repeat.adds_each:
            return self._added_up(repeat, self.rows(repeat.count, sizes, names), names)
        return merged(self.hand([repeat], sizes, names).rows)

    def scores(
        self,
        kinds: Kinds,
        scorings: list[Scoring],
        sizes: Sizes,
        names: Names,
        contest: bool = False,
    ) -> Scores:
        """Face by face where each value is one throw, since only then are its chances known."""
        dice = [
            (kind.die, n) for kind, n in kinds if isinstance(kind, Pool) and _is_one_throw(kind)
        ]
        walk = walk_contest if contest else walk_faces
        if len(dice) == len(kinds):
            (group, *columns), sizes = face_by_face(
                self.effort, self._rng, dice, scorings, sizes, walk
            )
        else:
            (group, *columns), sizes = self._value_by_value(kinds, scorings, sizes, names)
        return Scores(Rows(group, columns[0], sizes), columns)

    def _add(self, rows: Rows, sign: int, added: Expression, names: Names, times: int = 1) -> Rows:
        """Adding die by die lets rolls with equal partial totals merge after each."""
        terms = [(way, term) for way, term in signed_terms(added) if not isinstance(term, Constant)]
        number = sum(way * t.value for way, t in signed_terms(added) if isinstance(t, Constant))
        rows = rows._replace(value=rows.value + sign * times * number)
        for index in self.effort.progress.parts(len(terms)):
            way, term = sign * terms[index][0], terms[index][1]
            if (repeats := _plain_repeats(term)) and isinstance(term, Repeat):
                rows = self._add(rows, way, term.body, names, times * repeats)
            elif isinstance(term, Pool) and _adds_throw_by_throw(term):
                rows = self._add_pools(rows, way, term, times)
            elif not names and (dealt := self._add_dealt(rows, way, term, times)):
                rows = dealt
            else:
                for _ in self.effort.steps(times):
                    before, after = self.then(rows, term, names)
                    rows = merged(after._replace(value=before + way * after.value))
        return rows

    def _add_pools(self, rows: Rows, sign: int, pool: Pool, times: int) -> Rows:
        throw, dice = _one_throw(pool, sign), times * (pool.count if pool.adds_each else 1)
        low, length = int(throw.low[0]), int(throw.length[0])
        if len(throw.ways) > 1 or throw.explodes[0]:
            each = replace(pool, count=1) if pool.adds_each else pool
            if dealt := self._add_dealt(rows, sign, each, dice):
                return dealt
        # Each die meets about length * sqrt(dice) partial totals, and each costs several rolls.
        elif 0 < rows.size.sum() < 3 * length * dice**1.5:
            lifted = rows._replace(value=rows.value + dice * low)
            return self._add_roll_by_roll(lifted, partial(self._tossed, dice, length))
        for _ in self.effort.steps(dice):
            rows = self._add_die(rows, throw, pool.die.depth)
        return rows

    def _add_dealt(self, rows: Rows, sign: int, term: Expression, times: int) -> Rows | None:
        """None where adding the term so many times over is the quicker way."""
        if not MANY_STEPS <= times <= _MAX_PILE // _ROLLS_AT_ONCE or not len(rows.size):
            return None
        before = self.effort.work
        (trial,) = self.tallies(term, [10**6])
        totals_met = 8 * math.sqrt(times * trial.variance)
        one_by_one = times * (totals_met * (self.effort.work - before) + STEP_ROWS)
        if 2 * len(trial.outcomes) * int(rows.size.sum()) > one_by_one:
            return None
        return self._add_roll_by_roll(rows, lambda rolls: sign * self._dealt(term, times, rolls))

    def _add_roll_by_roll(self, rows: Rows, sums: Callable[[int], Ints]) -> Rows:
        """For many dice and few rolls. `sums` gives what is added to each of so many rolls."""
        ends, done = rows.size.cumsum(), rows.only(np.zeros(0, dtype=np.int64))
        for step in self.effort.steps(math.ceil(int(ends[-1]) / _ROLLS_AT_ONCE)):
            rolls = np.arange(step * _ROLLS_AT_ONCE, min((step + 1) * _ROLLS_AT_ONCE, ends[-1]))
            group, value, _, _ = rows.only(ends.searchsorted(rolls, side="right"))
            added = Rows(group, value + sums(len(rolls)), np.ones_like(value))
            done = merged(stacked([done, merged(added)]))
        return done

    def _tossed(self, dice: int, sides: int, rolls: int) -> Ints:
        """Sums of dice numbered from 0: the coins of `_spread`, for a roll's dice all at once."""
        sums, left = np.zeros(rolls, dtype=np.int64), np.full(rolls, dice)
        while sides > 1:
            self.charge(rolls * (1 + sides % 2) // 2)
            if sides % 2:
                on_top = self._rng.binomial(left, 1 / sides)
                sums, left = sums + (sides - 1) * on_top, left - on_top
            sides //= 2
            sums = sums + sides * self._rng.binomial(left, 0.5)
        return sums

    def _dealt(self, term: Expression, times: int, rolls: int) -> Ints:
        """Rolls the term for all the rolls at once, and deals the results out like cards."""
        (pile,) = self.tallies(term, [times * rolls])
        sums, room = np.zeros(rolls, dtype=np.int64), np.full(rolls, times)
        for value, cards in zip(pile.outcomes.tolist(), pile.counts.tolist(), strict=True):
            self.charge(2 * rolls)
            dealt = self._rng.multivariate_hypergeometric(room, cards)
            sums, room = sums + value * dealt, room - dealt
        return sums

    def _add_die(self, rows: Rows, throw: _ThrowGains, depth: int) -> Rows:
        """Rolls that explode go round again."""
        done = []
        for extra in range(depth + 1):
            few = len(rows.size) * int(throw.length.sum()) <= _FEW_DRAWS
            now = throw.one_by_one() if few else throw
            self.charge(len(rows.size) * len(now.ways))
            sizes = self._rng.multinomial(rows.size, now.ways / now.ways.sum())
            again = now.explodes & (extra < depth)
            done.append(self._landed(rows, sizes, now, ~again))
            if sum(len(each.size) for each in done) > MAX_ROWS:
                done = [merged(stacked(done))]
                self.charge(len(done[0].size))
            if not again.any() or not len((rows := self._landed(rows, sizes, now, again)).size):
                break
        return merged(stacked(done)) if len(done) > 1 else done[0]

    def _landed(
        self, rows: Rows, sizes: Ints, throw: _ThrowGains, wanted: NDArray[np.bool_]
    ) -> Rows:
        """`sizes` has a column for each stretch of the throw."""
        parts = []
        for length in set(throw.length[wanted].tolist()):
            chosen = wanted & (throw.length == length)
            values = rows.value[:, None] + throw.low[chosen]
            starts = Rows(
                rows.group.repeat(values.shape[1]), values.ravel(), sizes[:, chosen].ravel()
            )
            parts.append(self._spread(merged(starts), length))
        return merged(stacked(parts)) if len(parts) > 1 else parts[0]

    def _spread(self, rows: Rows, length: int) -> Rows:
        """Adds 0 to length - 1 evenly, in log(length) draws for each row.

        A fair coin sends each roll to the lower or upper half, again and again. An odd value out
        is settled first.
        """
        settled = []
        while length > 1:
            self.charge(len(rows.size) * (1 + length % 2))
            group, value, size, _ = rows
            if length % 2:
                on_top = self._rng.binomial(size, 1 / length)
                settled.append(Rows(group, value + length - 1, on_top))
                size = size - on_top
            length //= 2
            upper = self._rng.binomial(size, 0.5)
            halves = Rows(group, value, size - upper), Rows(group, value + length, upper)
            rows = merged(stacked(halves))
        return merged(stacked([rows, *settled])) if settled else rows

    def _added_up(self, repeat: Repeat, counts: Rows, names: Names) -> Rows:
        """Rolls with the same number still to come are alike, so the largest counts go first."""
        body = _scored_alone(repeat.body, repeat.score)
        rows = counts.only(np.zeros(0, dtype=np.int64))
        most = int(counts.value.max(initial=0))
        for done in self.effort.steps(most + 1):
            left = most - done
            joining = counts.only(counts.value == left)
            rows = stacked([rows, joining._replace(value=0 * joining.value)])
            rows = self._add(rows, 1, body, names) if left else merged(rows)
        return rows

    def _value_by_value(
        self, kinds: Kinds, scorings: list[Scoring], sizes: Sizes, names: Names
    ) -> tuple[list[Ints], Sizes]:
        """Rolls the values one after another, and remembers those that may yet be kept."""
        count, values = scorings[0].count, [kind for kind, n in kinds for _ in range(n)]
        low, high = min(s.ranks.start for s in scorings), max(s.ranks.stop for s in scorings)
        sign, needed = (1, high) if high < count - low else (-1, count - low)
        # Each row's values are in order, from the end that is kept, and multiplied by the sign.
        group, best = np.arange(len(sizes)), list[Ints]()
        for index in self.effort.steps(count):
            rows = self.rows(values[index], sizes, {name: v[group] for name, v in names.items()})
            self.charge(len(rows.size) * (len(best) + 1))
            new, best = sign * rows.value, [column[rows.group] for column in best]
            for at, column in enumerate(best):
                best[at], new = np.minimum(column, new), np.maximum(column, new)
            (group, *best), sizes = distinct([group[rows.group], *[*best, new][:needed]], rows.size)
        ordered, first = sign * np.reshape(best[::sign], (needed, len(sizes))), low * (sign < 0)
        kept = (ordered[each.ranks.start - first : each.ranks.stop - first] for each in scorings)
        return [group, *(each.score.of(k) for each, k in zip(scorings, kept, strict=True))], sizes


def _is_one_throw(pool: Pool) -> bool:
    return pool == Pool(1, pool.die) and not pool.die.explode


def _scored_alone(each: Expression, score: Score) -> Expression:
    return each if score == TOTAL else Repeat(Constant(1), each, None, score)


def _plain_repeats(term: Expression) -> int:
    """How many times it adds its body, if that is all it does and the number is fixed."""
    if isinstance(term, Repeat) and term.plain:
        return term.count.value if isinstance(term.count, Constant) else 0
    return 0
