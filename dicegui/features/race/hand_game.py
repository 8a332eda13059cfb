"""One game, played a throw at a time."""

from numpy.random import Generator

from dicegui.features.race.rules import Game, Rules, Throw


class HandGame:
    """A game that the user plays, with its throws so far."""

    def __init__(self, rules: Rules, rng: Generator) -> None:
        self.rules, self._rng = rules, rng
        self.faces: Game = ()
        self.throws: list[Throw] = []

    @property
    def score(self) -> int:
        """The score after the latest throw."""
        return self.throws[-1].score if self.throws else 0

    @property
    def length(self) -> int | None:
        """The number of rolls, once the game is over."""
        return self.throws[-1].roll if self.score >= self.rules.target else None

    def throw(self) -> bool:
        """Throws the die once and scores it. Returns False, and does nothing, after the end."""
        if self.length:
            return False
        self.faces += (int(self._rng.integers(1, self.rules.sides + 1)),)
        self.throws = self.rules.replay(self.faces)
        return True
