"""The states of a `do`, and their moves. Each state is worked out once, when a game reaches it."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from dicegui.dice.branching import Branching, Names, Rows, Sizes, merged, whole_groups
from dicegui.dice.chains import Chain
from dicegui.dice.conditions import check_values
from dicegui.dice.exact.budget import TooLargeError, spend
from dicegui.dice.expression import TURNS, Loop, free_names, uses
from dicegui.dice.limits import can_end
from dicegui.dice.walking import distinct
from dicegui.dice.words import words_by_name
from dicegui.errors import InputError
from dicegui.stats.formatting import listed
from dicegui.stats.weighted import Floats, Ints

#: A game that is known to end may take so many turns, and any other far fewer.
MAX_TURNS = 100_000
MAX_OPEN_TURNS = 5_000
MAX_STATES = 200_000
_MAX_MOVES = 1_200_000
_ROWS_AT_ONCE = 100_000
_EQUALS = re.compile(r"[^<>]= ?-?[0-9]")


class EndlessError(InputError):
    """The game cannot be played, because it may not end."""

    @classmethod
    def after(cls, turns: int) -> EndlessError:
        """For games that pass a limit on turns."""
        return cls(
            f"Some of those games pass the limit of {turns:,} turns without ending. "
            "Make the game shorter, or give it another way to stop."
        )


@lru_cache(maxsize=32)
def _essence(loop: Loop) -> Loop:
    """Without the steps and names that can change neither when it ends nor what it records."""
    carried: set[str] = set()
    while True:
        needed = carried | free_names(loop.until) | {use.name for use in loop.recorded}
        steps = []
        for name, value in reversed(loop.steps):
            if name in needed:
                steps.append((name, value))
                needed = needed - {name} | free_names(value)
        if needed <= carried:
            starts = tuple(start for start in loop.starts if start[0] in carried)
            return replace(loop, starts=starts, steps=tuple(steps[::-1]))
        carried |= needed


class States(Chain):
    """A state is the values that the next turn needs. An end is those that the game records."""

    def __init__(self, loop: Loop, chances: Branching) -> None:
        """`chances` divides floats."""
        super().__init__(np.zeros((0, 1), np.int64), np.zeros((0, 1)), np.zeros(0, bool))
        self.loop, self._chances = _essence(loop), chances
        first = self.loop.turn[0] if self.loop.steps else self.loop.until
        self._keys = list(dict.fromkeys(map(str, uses(first))))
        self._recorded = list(map(str, self.loop.recorded))
        self._later = [list(dict.fromkeys(map(str, uses(step.body)))) for step in self.loop.turn]
        #: Each state's number, by whether it is an end and then its values.
        self._numbers: dict[tuple[int, ...], int] = {}
        self._values = np.zeros((0, max(len(self._keys), len(self._recorded))), np.int64)
        #: Each state's row in the table, which is -1 until its moves are known.
        self._rows = np.zeros(0, np.int64)
        self._widths = np.zeros(0, np.int64)
        self._waiting = self._rounds = 0
        self._at_once = 16

    @property
    def is_complete(self) -> bool:
        """Whether every state that a game can reach is known, so that it surely ends."""
        return not self._waiting

    @property
    def playing(self) -> Ints:
        """The states found so far that are not ends."""
        return np.flatnonzero(~self.is_end)

    def starts(self, groups: int, names: Names) -> Ints:
        """The state in which each group begins."""
        zeros = np.zeros(groups, np.int64)
        return self._numbered(zeros != 0, {**names, TURNS: zeros})

    def recorded(self, ends: Ints) -> Names:
        """What the game leaves to its body, at each of these ends."""
        return dict(zip(self._recorded, self._values[ends].T, strict=False))

    def moves(self, states: Ints) -> tuple[Ints, Floats]:
        """Works out those that are new. Raises InputError if the game can get stuck."""
        if self._waiting and len(new := states[self._rows[states] < 0]):
            self._add(np.unique(new))
        rows = self._rows[states]
        if self.shares.shape[1] > 32:
            width = self._widths[rows].max()
            return self.next_state[rows, :width], self.shares[rows, :width]
        return self.next_state[rows], self.shares[rows]

    def explore(self, most: int) -> None:
        """Works out every state, or stops once there are more than `most`."""
        while self._waiting and len(self._widths) + self._waiting <= most:
            self._add(np.flatnonzero((self._rows < 0) & ~self.is_end))

    def turn(self, engine: Branching, states: Ints, sizes: Sizes) -> Rows:
        """Divides each of these states by the state that one turn leads to."""
        names: Names = {
            key: values + (key == TURNS)
            for key, values in zip(self._keys, self._values[states].T, strict=False)
        }
        rows = whole_groups(sizes)
        for step, later in zip(self.loop.turn, self._later, strict=True):
            inner, names = engine.defined(step, rows.size, names)
            check_values(int(np.abs(inner.value).max()))
            rows = rows.within(inner)
            if len(rows.size) > 2_000 and step is not self.loop.turn[-1]:
                kept = [key for key in names if key in later or key in self._keys]
                (group, *columns), size = distinct(
                    [rows.group, *map(names.__getitem__, kept)], rows.size
                )
                rows, names = (
                    Rows(group, group, size, rows.scale),
                    dict(zip(kept, columns, strict=True)),
                )
        tested = engine.rows(self.loop.until, rows.size, names)
        self._at_once = 1 + _ROWS_AT_ONCE * len(states) // len(tested.size)
        reached = self._numbered(tested.value != 0, tested.names(names))
        return merged(rows.within(tested)._replace(value=reached))

    def longest(self) -> int | None:
        """The most turns that a game can take. None if it can go round, or that is not known."""
        going, turns = ~self.is_end, 0
        while self.is_complete and going.any():
            before, going, turns = going, self._leading_to(going), turns + 1
            if (going == before).all():
                return None
        return turns or None

    def check(self) -> None:
        """Raises EndlessError if a state is known that leads to no end."""
        free = self._rows < 0
        while (newly := self._leading_to(free) & ~free).any():
            free |= newly
        if not free.all():
            raise self._stuck_at(int(free.argmin()))

    def _leading_to(self, wanted: Sizes) -> Sizes:
        table, known = self.next_state[: len(self._widths)], self._rows >= 0
        spend(2e-5 + 4e-9 * table.size + 2e-8 * len(known))
        leads: Sizes = known & np.append(wanted[table].any(axis=1), False)[self._rows]
        return leads

    def _numbered(self, over: Sizes, names: Names) -> Ints:
        """The number of each row's state, with new numbers for new ones."""
        spend(5e-5 + len(over) * 6e-8 * (1 + self._values.shape[1]))
        table = np.zeros((1 + self._values.shape[1], len(over)), np.int64)
        table[0] = over
        for keys, wanted in ((self._keys, ~over), (self._recorded, over)):
            for at, key in enumerate(keys if wanted.any() else (), 1):
                np.copyto(table[at], names[key], where=wanted)
        places = np.arange(len(over))
        if len(over) > 100:
            table, places = _different(table)
        known, found = len(self._numbers), list(map(tuple, table.T.tolist()))
        spend(len(found) * 1e-6)
        numbers = np.array([self._numbers.setdefault(key, len(self._numbers)) for key in found])
        if len(self._numbers) > MAX_STATES:
            raise TooLargeError(f"the game has over {MAX_STATES:,} states")
        if len(self._numbers) > known:
            spend(len(self._numbers) * 5e-9)
            new = np.empty((len(self._numbers) - known, len(table)), np.int64)
            new[numbers[numbers >= known] - known] = table.T[numbers >= known]
            self._values = np.concatenate([self._values, new[:, 1:]])
            self.is_end = np.concatenate([self.is_end, new[:, 0] != 0])
            self._rows = np.concatenate([self._rows, np.full(len(new), -1)])
            self._waiting += len(new) - int(new[:, 0].sum())
        return numbers[places]

    def _add(self, states: Ints) -> None:
        if not len(states):
            return
        while len(states):
            some, states = states[: self._at_once], states[self._at_once :]
            self._store(some, self.turn(self._chances, some, np.ones(len(some))))
        self._rounds += 1
        if self.is_complete:
            self.check()
        elif self._rounds >= 8 and self._rounds.bit_count() == 1:
            self._check_bounds()

    def _store(self, states: Ints, rows: Rows) -> None:
        """Short rows of the table are filled up with their last move, at no chance."""
        widths, first = np.bincount(rows.group), len(self._widths)
        stop, (room, wide) = first + len(states), self.shares.shape
        if stop > room or widths.max() > wide:
            shape = max(room, stop + (stop > room) * stop // 2), max(wide, int(widths.max()))
            if stop * shape[1] > _MAX_MOVES:
                raise TooLargeError("the game has too many states")
            spend(1e-4 + shape[0] * shape[1] * 5e-9)
            more = (0, shape[0] - room), (0, shape[1] - wide)
            self.shares = np.pad(self.shares, more)
            self.next_state = np.pad(self.next_state, more, "edge" if room else "constant")
        ends = widths.cumsum()
        places = first + rows.group, np.arange(len(rows.group)) - (ends - widths)[rows.group]
        self.next_state[first:stop] = rows.value[ends - 1, None]
        self.next_state[places], self.shares[places] = rows.value, rows.size.clip(max=1)
        self._rows[states] = np.arange(first, stop)
        self._widths = np.concatenate([self._widths, widths])
        self._waiting -= len(states)

    def _check_bounds(self) -> None:
        """A game that has overshot its goal has endless states, so `check` cannot tell."""
        playing = self.playing

        def is_stuck(state: int) -> bool:
            spend(1e-4 * (2 + len(self.loop.steps)))
            return not can_end(self.loop, self._state(state))

        columns = self._values[playing].T
        extremes = playing[np.unique([columns.argmin(axis=1), columns.argmax(axis=1)])].tolist()
        if stuck := list(filter(is_stuck, extremes)):
            raise self._stuck_at(next(filter(is_stuck, playing[:15].tolist()), stuck[0]))

    def _state(self, state: int) -> dict[str, int]:
        return dict(zip(self._keys, self._values[state].tolist(), strict=False))

    def _stuck_at(self, state: int) -> EndlessError:
        words = words_by_name(self.loop, {})
        values = [
            f"{key} is {words.get(key, {}).get(value) or f'{value:,}'}"
            for key, value in self._state(state).items()
            if key != TURNS
        ]
        where = f" once {listed(values)}" if values else ""
        advice = (
            " If it can jump past its goal, use >= or <=."
            if values and _EQUALS.search(str(self.loop.until))
            else ""
        )
        return EndlessError(
            f"That game can never end{where}: “{self.loop.until}” cannot come true.{advice}"
        )


def _different(table: Ints) -> tuple[Ints, Ints]:
    """The table's different columns, and which of them each column is."""
    keys = table[0]
    for values in table[1:]:
        values = values - values.min()
        if (int(keys.max()) + 1) * (int(values.max()) + 1) >= 2**62:
            keys, values = (np.unique(each, return_inverse=True)[1] for each in (keys, values))
        keys = keys * (values.max() + 1) + values
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return table[:, firsts], places
