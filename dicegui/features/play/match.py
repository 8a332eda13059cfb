"""One game that is played by hand."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicegui.dice.die import Die
from dicegui.dice.shown import ShownDie
from dicegui.reports.table import Table

ROLL = "Roll"
MOST_PLAYERS = 4


class Player(NamedTuple):
    """A person, or the computer with the name of its way of playing."""

    name: str
    computer: str = ""

    def does(self, verb: str) -> str:
        """Such as "You win" or "Ada wins"."""
        ending = "" if self.name == "You" else "es" if verb.endswith("sh") else "s"
        return f"{self.name} {verb}{ending}"

    @property
    def turn(self) -> str:
        """Such as "Your turn" or "Ada's turn"."""
        return "Your turn" if self.name == "You" else f"{self.name}'s turn"


YOU = Player("You")


class Outlook(NamedTuple):
    """What takes too long to work out between a click and its answer."""

    #: How many moves had been made.
    moves: int = -1
    #: Each player's chance of winning.
    chances: tuple[float, ...] = ()
    best_move: str = ""
    #: A look back over a finished game.
    review: str = ""


class Match(ABC):
    """Its seed and its moves are all that is saved, since they give the same game again.

    A move replaces values and never changes one, so a shallow copy is the game as it was.
    """

    #: Whether `headline` stands by the dice, and whether its outlook has chances.
    HAS_TOTAL = HAS_CHANCES = False
    #: Whether it can be left to run by itself.
    CAN_RUN = True

    def __init__(self, seed: int, players: Sequence[Player], die: Die | None = None) -> None:
        self.seed, self.players, self._rng = seed, tuple(players), np.random.default_rng(seed)
        self.moves: tuple[str, ...] = ()
        self.throws = self.seat = 0
        #: The dice of the latest throw, and what they came to.
        self.dice: Sequence[ShownDie] = [ShownDie(die, ())] if die else []
        self.headline = ""
        #: What the latest move did, or how the game ended.
        self.caption = "Click the dice to play"
        #: What a run would record of it, once it is over, and who has won.
        self.result: int | None = None
        self.winners: tuple[Player, ...] = ()
        self.outlook = Outlook()
        #: Whether the player has earned the answers that its game holds back.
        self.reveals = False

    @property
    def player(self) -> Player:
        """Whose turn it is. At the end, who moved last."""
        return self.players[self.seat]

    @property
    def is_own(self) -> bool:
        """Whether its result is a person's, to mark on the chart."""
        return not self.player.computer

    def play(self, move: str = ROLL) -> None:
        """Makes a move. Raises InputError if the game cannot go on."""
        self._make(move)
        self.moves, self.throws = (*self.moves, move), self.throws + (move == ROLL)

    @abstractmethod
    def _make(self, move: str) -> None: ...

    @abstractmethod
    def table(self, title: str) -> Table:
        """The game so far, throw by throw."""

    def offers(self) -> dict[str, bool]:
        """The moves that have buttons, and whether each may be made now."""
        return {}

    def picks(self) -> dict[str, str]:
        """The moves that are made by pointing at the board, each with its words."""
        return {}

    def next_move(self) -> str:
        """What a click on the dice does. Empty while the computer is thinking."""
        return ROLL

    def look_ahead(self) -> Outlook | None:
        """None if there is nothing to work out. It may be slow, and any thread may call it."""
        return None

    def described(self) -> str:
        """What the board shows, for a screen reader."""
        return ""

    def _throw(self, sides: int) -> int:
        """One die, for a person and the computer alike."""
        face = int(self._rng.integers(1, sides + 1))
        self.dice = [ShownDie(Die.with_sides(sides), (face,))]
        return face

    def _pass_on(self) -> None:
        self.seat = (self.seat + 1) % len(self.players)


def with_one(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    """The values, with that of one seat replaced."""
    return (*values[:seat], value, *values[seat + 1 :])
