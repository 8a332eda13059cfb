"""The rules of the race, written once as a table of states."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dicegui.stats.parsing import parse_sides, parse_whole

SIDES = range(4, 21)
START = 0


def parse_target(text: str) -> int:
    return parse_whole(text, 1, 1_000)


def parse_die(text: str) -> int:
    return parse_sides(text, SIDES[0], SIDES[-1])


class Move(Enum):
    GAIN = "gain"
    TOP = "top face"
    LOSS = "loss"


@dataclass(frozen=True)
class Step:
    face: int
    move: Move
    score: int


@dataclass(frozen=True)
class Rules:
    """A state is twice the score, plus one while a top face waits for its re-roll."""

    target: int = 100
    sides: int = 6

    @property
    def finish(self) -> int:
        """The one state of every finished game. It leads only to itself."""
        return 2 * self.target

    @cached_property
    def next_state(self) -> NDArray[np.intp]:
        """Indexed by state, then by face - 1."""
        score, pending = np.divmod(np.arange(self.finish + 1)[:, None], 2)
        face = np.arange(1, self.sides + 1)
        table: NDArray[np.intp] = 2 * np.where(pending, score - face, score + face).clip(
            0, self.target
        )
        table[:, -1] = 2 * score[:, 0] + 1
        table[self.finish] = self.finish
        return table

    def replay(self, faces: Sequence[int]) -> list[Step]:
        steps, state = [], START
        for face in faces:
            before, state = state, int(self.next_state[state, face - 1])
            move = Move.TOP if state % 2 else Move.LOSS if before % 2 else Move.GAIN
            # The last score may pass the target, which the finish state does not record.
            score = before // 2 + face if state == self.finish else state // 2
            steps.append(Step(face, move, score))
        return steps

    def __str__(self) -> str:
        return f"race to {self.target:,} on a d{self.sides}"

    def explained(self) -> str:
        top = self.sides
        article = "an" if top in (8, 11, 18) else "a"
        return (
            f"Start at 0 and add each roll of 1 to {top - 1}. On {article} {top}, roll again "
            f"until it is not {top} and subtract that, never going below 0.\n"
            f"The game ends at {self.target:,} or more. "
            "Every throw counts as a roll, re-rolls included."
        )
