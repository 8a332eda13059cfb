"""One race, played a throw at a time."""

from collections.abc import Sequence

from dicegui.dice.die import Die
from dicegui.features.play.match import Match, Player
from dicegui.features.race.game_figures import game_table
from dicegui.features.race.rules import Faces, Rules
from dicegui.features.race.variant import Top
from dicegui.reports.table import Table
from dicegui.stats.formatting import counted


class RaceMatch(Match):
    """A race that the user plays."""

    def __init__(self, rules: Rules, seed: int, players: Sequence[Player]) -> None:
        super().__init__(seed, players, Die.with_sides(rules.sides))
        self.rules, self.score = rules, 0
        self.faces: Faces = ()

    def _make(self, move: str) -> None:
        self.faces += (self._throw(self.rules.sides),)
        last = self.rules.replay(self.faces)[-1]
        self.score, self.headline = last.score, f"{last.score:,}"
        what = f"{'add' if last.change > 0 else 'subtract'} {abs(last.change)}"
        self.caption = f"Roll {last.roll}: {what if last.change else 'no change'}"
        if last.score >= self.rules.target:
            self.result, self.caption = last.roll, counted(last.roll, "roll")
        elif last.face == self.rules.sides and self.rules.top is Top.SUBTRACT:
            self.caption = f"Roll {last.roll}: {last.face}! The next throw is subtracted"

    def table(self, title: str) -> Table:
        """A row for each throw."""
        return game_table(title, self.rules, self.faces)
