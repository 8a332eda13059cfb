"""One die, with its reroll and explode rules."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

#: A die stops exploding once less than 10 ** -TAIL_DIGITS of its probability lies beyond.
TAIL_DIGITS = 12
FUDGE_FACES = range(-1, 2)


@dataclass(frozen=True)
class Die:
    faces: range
    reroll: frozenset[int] = frozenset()
    reroll_once: bool = False
    explode: range = range(0)

    @classmethod
    def with_sides(cls, sides: int) -> "Die":
        return cls(range(1, sides + 1))

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def fudge(self) -> bool:
        return self.faces == FUDGE_FACES

    @property
    def plain(self) -> bool:
        return not self.reroll and not self.explode

    def ways(self, face: int) -> int:
        """The ways for one throw to settle on this face, rerolls included."""
        stands = face not in self.reroll
        return self.sides * stands + len(self.reroll) if self.reroll_once else int(stands)

    @property
    def outcomes(self) -> int:
        return self.sides**2 if self.reroll_once else self.sides - len(self.reroll)

    @cached_property
    def explode_chance(self) -> Fraction:
        return Fraction(sum(map(self.ways, self.explode)), self.outcomes)

    @cached_property
    def depth(self) -> int:
        """The most extra throws that one die can earn."""
        if not self.explode:
            return 0
        # The nudge keeps a d10, whose tail is exactly 10 ** -12 at depth 11, at depth 12.
        return math.floor(TAIL_DIGITS / -math.log10(self.explode_chance) + 1e-9)

    @cached_property
    def values(self) -> range:
        """A range that holds every value the die can reach."""
        low, high = self.faces[0], self.faces[-1]
        if self.explode:
            low += self.depth * min(self.explode[0], 0)
            high += self.depth * max(self.explode[-1], 0)
        return range(low, high + 1)
