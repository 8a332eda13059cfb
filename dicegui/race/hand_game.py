"""One game, played a throw at a time."""

from numpy.random import Generator

from dicegui.race.rules import Rules, Step


class HandGame:
    def __init__(self, rules: Rules, rng: Generator) -> None:
        self.rules, self._rng = rules, rng
        self.steps: list[Step] = []

    @property
    def score(self) -> int:
        return self.steps[-1].score if self.steps else 0

    @property
    def length(self) -> int | None:
        """The number of rolls, once the game is over."""
        return len(self.steps) if self.score >= self.rules.target else None

    def throw(self) -> None:
        face = int(self._rng.integers(1, self.rules.sides + 1))
        self.steps = self.rules.replay([*(step.face for step in self.steps), face])
