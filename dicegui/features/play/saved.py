"""What the settings keep of games that are played by hand. Reading it checks its shape."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from dicegui.features.play.match import MOST_PLAYERS, Match, Player

_MOST_RESULTS = 100


class SavedMatch(NamedTuple):
    """Enough to play a match again, up to where it stood."""

    rules: str
    seed: int
    players: tuple[Player, ...]
    moves: tuple[str, ...]

    @classmethod
    def read(cls, stored: Any) -> Self:
        """From JSON."""
        rules, seed, players, moves = stored
        if not 1 <= len(players) <= MOST_PLAYERS:
            raise ValueError("a match has one to four players")
        players = tuple(Player(*map(str, each)) for each in players)
        return cls(str(rules), int(seed), players, tuple(map(str, moves)))


@dataclass
class Record:
    """The finished games of one set of rules."""

    #: The latest results of people, oldest first, and the lowest that one has had.
    results: list[int] = field(default_factory=list)
    lowest: int | None = None
    wins: dict[str, int] = field(default_factory=dict)

    @classmethod
    def read(cls, stored: Any) -> Self:
        """From JSON."""
        lowest, wins = stored["lowest"], {name: int(n) for name, n in stored["wins"].items()}
        return cls(list(map(int, stored["results"])), lowest and int(lowest), wins)

    def add(self, match: Match, result: int) -> None:
        """Notes a game that has just ended."""
        if match.is_own:
            self.results = [*self.results[1 - _MOST_RESULTS :], result]
            self.lowest = result if self.lowest is None else min(self.lowest, result)
        for winner in match.winners:
            self.wins[winner.name] = self.wins.get(winner.name, 0) + 1
