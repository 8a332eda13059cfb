"""A d6 that may be loaded, for the player to call."""

from enum import Enum
from fractions import Fraction

from numpy.random import Generator

from dicegui.stats.distribution import Distribution
from dicegui.stats.tally import Tally

SIDES = 6


class Difficulty(Enum):
    """How many times as likely the loaded face is as any other."""

    EASY = Fraction(3)
    MEDIUM = Fraction(2)
    HARD = Fraction(7, 5)


class MysteryDie:
    """A d6 that is fair half of the time and else favors one face, with its rolls so far."""

    def __init__(self, difficulty: Difficulty, rng: Generator) -> None:
        self._rng = rng
        self.loaded_face = int(rng.integers(1, SIDES + 1)) if rng.integers(2) else None
        heavy, light = difficulty.value.as_integer_ratio()
        self.odds = Distribution.of_ways(
            {face: heavy if face == self.loaded_face else light for face in range(1, SIDES + 1)}
        )
        self.tally = Tally()

    def roll(self, times: int) -> int:
        """Adds so many rolls to the tally, and returns the last face."""
        faces = self._rng.choice(self.odds.outcomes, times, p=self.odds.shares)
        self.tally += Tally.of_rolls(faces)
        return int(faces[-1])
