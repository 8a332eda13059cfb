"""Craps: the pass line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicegui.features.games.written import Playthrough, Written
from dicegui.features.play.game import Measure
from dicegui.features.play.match import Match, Player


@dataclass(frozen=True)
class Craps(Written):
    """It has no rules to choose."""

    KEY = "craps"

    @property
    def name(self) -> str:
        """Always the same."""
        return "game of craps"

    @property
    def explained(self) -> str:
        """The pass line."""
        return (
            "On the first roll, 7 or 11 wins and 2, 3 or 12 loses. Any other total is your point: "
            "roll it again before a 7 to win."
        )

    @property
    def notation(self) -> str:
        """The point is 0 until the first roll has set it."""
        return """point = 0; do total = 2d6;
            won = if point then total = point else total in {7,11};
            lost = if point then total = 7 else total in {2,3,12};
            point = if point or won or lost then point else total
            until won or lost; if won then "win" else "lose" """

    @property
    def measure(self) -> Measure:
        """A win or a loss."""
        return replace(super().measure, question="How often do you win?")

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """The same game, in the words of the table."""
        return PassLine(self.dice, self.measure, seed, players)


class PassLine(Playthrough):
    """Says what each roll means."""

    HAS_TOTAL = True

    @property
    def point(self) -> int:
        """0 while there is none."""
        return self.values[-1]["point"]

    def _make(self, move: str) -> None:
        had_point = self.point
        super()._make(move)
        total, won = self.values[-1]["total"], self.values[-1]["won"]
        self.headline = str(total)
        if self.result is None:
            opening = f"{total} does not count." if had_point else f"Your point is {total}."
            self.caption = f"{opening} Roll {self.point} before a 7"
        elif had_point:
            self.caption = "You made your point. You win!" if won else "The 7 came first. You lose"
        else:
            self.caption = f"{total} on the first roll. {'You win!' if won else 'You lose'}"

    def described(self) -> str:
        """The point."""
        return f"The point is {self.point}" if self.point else ""
