"""The rules of the race, written once as a table from state and face to the next state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicegui.dice.chains import Chain
from dicegui.features.race.variant import Top, Variant
from dicegui.stats.weighted import Ints

Faces = tuple[int, ...]


class Throw(NamedTuple):
    """One throw of a game: its face, what that did to the score, and the score after it."""

    #: Which roll of the game it belongs to. Where turns are counted, several throws may share one.
    roll: int
    face: int
    change: int
    score: int


class Moves(NamedTuple):
    """What can happen in one counted roll."""

    #: Indexed by state, then by move.
    next_state: Ints
    ways: Ints


@dataclass(frozen=True)
class Rules(Variant):
    """One variant of the race, and the table of states that follows from it.

    A state is a score, with a memory: a top face awaiting its re-roll, or the latest gain.
    """

    @property
    def folds_rerolls(self) -> bool:
        """Whether there are re-rolls, and they count as one roll with their top face."""
        return self.turns and self.top is Top.SUBTRACT

    @property
    def longest_possible(self) -> int | None:
        """The most rolls that a game can take, or None if there is no limit."""
        return self.target if self.top is Top.ADD and not self.exact_finish else None

    @property
    def _memories(self) -> int:
        return {Top.SUBTRACT: 2, Top.TAKE_BACK: self.sides}.get(self.top, 1)

    @property
    def _lowest(self) -> int:
        """With no floor, fewer than one game in 10 ** 20 would fall this far."""
        return 0 if self.floor or not self.can_lose else -20 * self.sides - 60

    @property
    def start(self) -> int:
        """The state in which every game begins: a score of 0, with nothing remembered."""
        return -self._lowest * self._memories

    @property
    def finish(self) -> int:
        """The one state of every finished game. It is the last, and leads only to itself."""
        return (self.target - self._lowest) * self._memories

    @cached_property
    def next_state(self) -> Ints:
        """The state that each throw leads to, indexed by state and then by face - 1."""
        height, memory = np.divmod(np.arange(self.finish + 1)[:, None], self._memories)
        score, face = height + self._lowest, np.arange(1, self.sides + 1)
        is_top = face == self.sides
        gain = np.where(self.exact_finish & (score + face > self.target), 0, face)
        if self.top is Top.SUBTRACT:
            change = np.where(is_top, 0, np.where(memory, -face, gain))
            memory = np.where(is_top, 1, 0)
        elif self.top is Top.TAKE_BACK:
            change, memory = np.where(is_top, -memory, gain), np.where(is_top, memory, gain)
        else:
            change = np.where(is_top & (self.top is Top.NOTHING), 0, gain)
        above_lowest = np.maximum(score + change - self._lowest, 0)
        table: Ints = np.asarray(above_lowest * self._memories + memory, np.int64)
        table[self.finish] = self.finish
        return table.clip(max=self.finish)

    @cached_property
    def moves(self) -> Moves:
        """What one counted roll can do from each state.

        A move is a face; or where turns are counted, a top face and the re-roll that stands.
        """
        table, others = self.next_state, self.sides - 1
        if not self.folds_rerolls:
            return Moves(table, np.ones(self.sides, dtype=np.int64))
        folded = np.hstack([table[:, :-1], table[table[:, -1], :-1]])
        return Moves(folded, np.repeat([others, 1], others))

    @cached_property
    def chain(self) -> Chain:
        """The moves, for the solver and for playing in bulk."""
        table, ways = self.moves
        return Chain(table, ways / ways.sum(), np.arange(self.finish + 1) == self.finish)

    def score(self, state: int) -> int:
        """The score of a game that is not over."""
        return state // self._memories + self._lowest

    def faces_of(self, moves: Sequence[int], rng: np.random.Generator) -> Faces:
        """The throws of these moves. A folded move stands for one top face or more."""
        if not self.folds_rerolls:
            return tuple(move + 1 for move in moves)
        faces: list[int] = []
        for move in moves:
            rerolled, face = divmod(move, self.sides - 1)
            faces += [self.sides] * (int(rng.geometric(1 - 1 / self.sides)) if rerolled else 0)
            faces.append(face + 1)
        return tuple(faces)

    def length(self, game: Faces) -> int:
        """How many rolls a game counts as, which may be fewer than its throws."""
        return len(game) - (game.count(self.sides) if self.folds_rerolls else 0)

    def replay(self, game: Faces) -> list[Throw]:
        """Scores a game's faces, throw by throw."""
        throws, state, score, roll = [], self.start, 0, 1
        for face in game:
            state, before = int(self.next_state[state, face - 1]), score
            # The last score may pass the target, which the finish state does not record.
            score = before + face if state == self.finish else self.score(state)
            throws.append(Throw(roll, face, score - before, score))
            if not (self.folds_rerolls and face == self.sides):
                roll += 1
        return throws
