"""Collect them all: the cereal-box problem."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicegui.dice.die import Die
from dicegui.features.games.written import Written
from dicegui.features.play.game import Measure
from dicegui.features.play.match import Match, Player
from dicegui.reports.table import Table, labels
from dicegui.settings import Option
from dicegui.stats.formatting import counted, listed
from dicegui.stats.parsing import parse_sides


@dataclass(frozen=True)
class Collect(Written):
    """Roll until every face has come up."""

    KEY = "collect"
    sides: int = Option(
        "collect/die",
        6,
        lambda text: parse_sides(text, 4, 20),
        "d{}".format,
        "Die",
        choices=range(4, 21),
    ).as_field()

    @property
    def name(self) -> str:
        """With its die."""
        return f"collecting game on a d{self.sides}"

    @property
    def explained(self) -> str:
        """One sentence."""
        return f"Roll until all {self.sides} faces have come up, like stickers for an album."

    @property
    def notation(self) -> str:
        """Only how many faces have been seen matters, so take them to be the lowest."""
        return f"seen = 0; do seen = seen + (d{self.sides} > seen) until seen = {self.sides}; turns"

    @property
    def measure(self) -> Measure:
        """Each turn is one roll."""
        return Measure("How many rolls does it take?", "roll")

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """An album, which needs the faces themselves."""
        return Album(self.sides, seed, players)


class Album(Match):
    """The faces that have really been thrown."""

    def __init__(self, sides: int, seed: int, players: Sequence[Player]) -> None:
        super().__init__(seed, players, Die.with_sides(sides))
        self.sides = sides
        self.faces: tuple[int, ...] = ()

    def _make(self, move: str) -> None:
        face = self._throw(self.sides)
        what = f"another {face}" if face in self.faces else f"a new one! {face}"
        self.faces += (face,)
        rolls, missing = len(self.faces), self.sides - len(set(self.faces))
        self.caption = f"Roll {rolls}: {what} · {missing} to go"
        if not missing:
            self.result, self.caption = rolls, f"All {self.sides} in {counted(rolls, 'roll')}"

    def described(self) -> str:
        """The faces that are missing."""
        missing = sorted(set(range(1, self.sides + 1)) - set(self.faces))
        return f"Missing: {listed(missing)}" if missing else ""

    def table(self, title: str) -> Table:
        """A row for each roll, with new faces highlighted."""
        faces = self.faces
        columns = [
            labels("Roll", lambda row: row + 1),
            labels("Face", faces.__getitem__),
            labels("Collected", lambda row: len(set(faces[: row + 1]))),
        ]
        return Table(title, len(faces), columns, lambda row, _: faces[row] not in faces[:row])
