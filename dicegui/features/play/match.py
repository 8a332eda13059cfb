"""One game that is played by hand."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.reports.table import Table

ROLL = "Roll"


class Player(NamedTuple):
    """A person, or the computer with the name of its way of playing."""

    name: str
    computer: str = ""

    def does(self, verb: str) -> str:
        """Such as "You win" or "Ada wins"."""
        return f"{self.name} {verb}{'' if self.name == 'You' else 's'}"


class Match(ABC):
    """Its seed and its moves are all that is saved, since they give the same game again.

    A move replaces values and never changes one, so a shallow copy is the game as it was.
    """

    #: Whether `headline` stands by the dice.
    HAS_TOTAL = False

    def __init__(self, seed: int, players: Sequence[Player], die: Die | None = None) -> None:
        self.seed, self.players, self._rng = seed, tuple(players), np.random.default_rng(seed)
        self.moves: tuple[str, ...] = ()
        self.throws = 0
        #: The dice of the latest throw, and what they came to.
        self.dice: Sequence[ShownDie] = [ShownDie(die, ())] if die else []
        self.headline = ""
        #: What the latest move did, or how the game ended.
        self.caption = "Click the dice to play"
        #: What a run would record of it, once it is over.
        self.result: int | None = None

    def play(self, move: str = ROLL) -> None:
        """Makes a move. Raises InputError if the game cannot go on."""
        self._make(move)
        self.moves, self.throws = (*self.moves, move), self.throws + (move == ROLL)

    @abstractmethod
    def _make(self, move: str) -> None: ...

    @abstractmethod
    def table(self, title: str) -> Table:
        """The game so far, throw by throw."""

    def described(self) -> str:
        """What the board shows, for a screen reader."""
        return ""

    def _throw(self, sides: int) -> int:
        """One die, for a person and the computer alike."""
        face = int(self._rng.integers(1, sides + 1))
        self.dice = [ShownDie(Die.with_sides(sides), (face,))]
        return face
