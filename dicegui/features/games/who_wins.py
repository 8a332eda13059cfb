"""Who wins?: players share out the results of two dice. Is that fair?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Self

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression
from dicegui.dice.grid import OutcomeGrid, outcome_grid
from dicegui.dice.notation.parsing import parse
from dicegui.dice.shown import ShownDie
from dicegui.dice.words import Labels
from dicegui.features.games.lanes import LONGEST_TRACK, LaneMatch, OnLanes
from dicegui.features.play.game import Measure
from dicegui.features.play.match import MOST_PLAYERS, ROLL, Match, Outlook, Player
from dicegui.reports.table import Table, labels
from dicegui.settings import Option, Setting
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, listed, shortened

#: Named for the colours of their pieces.
TEAMS = ("Blue", "Orange", "White", "Pink")
#: A beats B, B beats C and C beats A, each 5 times in 9.
_DICE = {f"d{sides}": f"d{sides}" for sides in (4, 6, 8, 10, 12)} | {
    "A: 2 4 9": "d{2,2,4,4,9,9}",
    "B: 1 6 8": "d{1,1,6,6,8,8}",
    "C: 3 5 7": "d{3,3,5,5,7,7}",
}
#: How the dice combine: the notation, and its words.
_WAYS = {
    "Sum": ("{} + {}", "add them"),
    "Difference": ("abs({} - {})", "take the smaller from the larger"),
    "Product": ("{} * {}", "multiply them"),
    "Highest": ("max({}, {})", "take the higher"),
    "One against the other": (
        'a = {}; b = {}; if a > b then "1st" else if a < b then "2nd" else "tie"',
        "see which is higher",
    ),
}
_NOBODY = "-"
_FAIR, _UNFAIR = "It's fair", "It's not fair"


def _listed(key: str, default: Any, choices: Sequence[Any], label: str) -> Any:
    by_text = {str(each): each for each in choices}
    return Option(
        f"who/{key}", default, by_text.__getitem__, label=label, choices=choices
    ).as_field()


@cache
def _rolled(first: str, second: str, way: str) -> tuple[Expression, Distribution]:
    dice = parse(_WAYS[way][0].format(_DICE[first], _DICE[second]))
    return dice, exact_odds(dice)


@dataclass(frozen=True)
class WhoWins(OnLanes):
    """The horse race, with a lane for each player."""

    KEY = "who-wins"
    first: str = _listed("first", "d6", [*_DICE], "Dice")
    second: str = _listed("second", "d6", [*_DICE], "and")
    way: str = _listed("way", "Difference", [*_WAYS], "Combine")
    teams: int = _listed("players", 2, range(2, MOST_PLAYERS + 1), "Players")
    finish: int = _listed("points", 10, range(1, LONGEST_TRACK + 1), "Points")
    #: The number of players that they were given to, and then the seat that has each result.
    given: str = Setting("who/given", "", str).as_field()

    @property
    def rolled(self) -> tuple[Expression, Distribution]:
        """The two dice, combined."""
        return _rolled(self.first, self.second, self.way)

    @property
    def results(self) -> Labels:
        """All that the dice can give, each with its text."""
        odds = self.rolled[1]
        return {result: odds.text(result) for result in odds.outcomes.tolist()}

    @property
    def lanes(self) -> Labels:
        """The players."""
        return dict(enumerate(TEAMS[: self.teams]))

    @property
    def _seats(self) -> str:
        """Until results are given out, each player has a stretch of them, and a tie is nobody's."""
        odds, seats = self.rolled[1], self.given[1:]
        allowed = {_NOBODY, *map(str, self.lanes)}
        fits = self.given[:1] == str(self.teams) and len(seats) == len(odds)
        if fits and set(seats) <= allowed and set(seats) != {_NOBODY}:
            return seats
        if odds.labels:
            return "".join(
                {"1st": "0", "2nd": "1"}.get(odds.text(r), _NOBODY) for r in self.results
            )
        return "".join(str(place * self.teams // len(odds)) for place in range(len(odds)))

    @property
    def lane_of(self) -> dict[int, int]:
        """The player who has each result."""
        both = zip(self.results, self._seats, strict=True)
        return {result: int(seat) for result, seat in both if seat != _NOBODY}

    def tidied(self) -> Self:
        """Results that were given out for other dice or players are dealt afresh."""
        return self if self.given == f"{self.teams}{self._seats}" else replace(self, given="")

    def picked(self, move: str) -> Self:
        """Gives that result to the next player, and after the last to nobody."""
        seats, place = list(self._seats), list(self.results).index(int(move))
        ring = [*map(str, self.lanes), _NOBODY, "0"]
        seats[place] = ring[ring.index(seats[place]) + 1]
        if set(seats) == {_NOBODY}:
            seats[place] = "0"
        return replace(self, given=f"{self.teams}{''.join(seats)}")

    def _shares(self) -> list[str]:
        text, lane_of = self.rolled[1].text, self.lane_of
        own = ([text(r) for r in lane_of if lane_of[r] == lane] for lane in self.lanes)
        both = zip(TEAMS, own, strict=False)
        return [f"{name} has {listed(results) if results else 'nothing'}" for name, results in both]

    def features(self) -> list[str]:
        """The dice, the points, and who has what."""
        first, second = (each.partition(":")[0] for each in (self.first, self.second))
        dice = f"{self.way.lower()} of {first} and {second}"
        dice = f"{first} against {second}" if self.rolled[1].labels else dice
        return [dice, f"to {self.finish}", shortened(self._shares()[0], 30)]

    @property
    def name(self) -> str:
        """With its dice and points."""
        return f"game of {' '.join(self.features()[:2])}"

    @property
    def brief(self) -> str:
        """The board shows who has what."""
        return (
            f"Roll both dice and {_WAYS[self.way][1]}. Whoever has that result gets a point. "
            f"The first to {self.finish} wins."
        )

    @property
    def explained(self) -> str:
        """With who has what."""
        return f"{self.brief} {'; '.join(self._shares())}."

    @property
    def measure(self) -> Measure:
        """The winner."""
        return Measure("Who wins most?", labels=self.lanes, noun="Player", per_roll=self.per_roll)

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """The rules say who plays."""
        return Contest(self, seed, [Player(name) for name in self.lanes.values()])

    @property
    def grid(self) -> OutcomeGrid:
        """Every way that the two dice can fall."""
        grid = outcome_grid(self.rolled[0])
        assert grid is not None
        return grid

    def lesson(self, exact: Distribution | None = None) -> str:
        """How many of the grid's cells each player has."""
        cells = [self.lane_of.get(total or 0) for row in self.grid.totals for total in row]
        each = listed(f"{name} has {cells.count(lane)}" for lane, name in self.lanes.items())
        return f"Of the {len(cells)} ways that the dice can fall, {each}."

    def tables(self) -> list[Table]:
        """The outcome grid, with who has each cell."""
        grid, odds, lane_of = self.grid, self.rolled[1], self.lane_of

        def cell(row: int, place: int) -> str:
            total = grid.totals[row][place] or 0
            owner = TEAMS[lane_of[total]] if total in lane_of else ""
            owner = owner if len(grid.across) <= 6 else owner[:1]
            return owner if odds.labels else f"{total} {owner}"

        columns = [labels("Die", grid.down.__getitem__)]
        columns += [labels(str(f), partial(cell, place=n)) for n, f in enumerate(grid.across)]
        return [Table("Outcome grid", len(grid.down), columns)]


class Contest(LaneMatch):
    """Results change hands until the first roll. A guess at any time uncovers the grid."""

    def __init__(self, rules: WhoWins, seed: int, players: Sequence[Player]) -> None:
        super().__init__(rules, seed, players)
        self.rules, self.grid = rules, rules.grid
        self.results = rules.results
        self.caption = "Click a result to give it to another player, or click the dice to play"

    def picks(self) -> dict[str, str]:
        """The results, each with who has it."""
        owners = {result: self.lanes[lane] for result, lane in self.lane_of.items()}
        named = self.results.items() if not self.throws else ()
        return {str(result): f"{text}: {owners.get(result, 'nobody')}" for result, text in named}

    def offers(self) -> dict[str, bool]:
        """One guess."""
        return dict.fromkeys((_FAIR, _UNFAIR), not self.reveals)

    def look_ahead(self) -> Outlook | None:
        """Why it is fair or not, once that has been guessed."""
        return Outlook(review=self.rules.lesson()) if self.reveals else None

    def _make(self, move: str) -> None:
        if move != ROLL:
            is_fair = len(self.rules.per_roll.modes) == len(self.lanes)
            verdict = "Right" if is_fair == (move == _FAIR) else "No"
            self.caption = f"{verdict}: it is {'' if is_fair else 'not '}fair"
            self.reveals = True
            return
        self._roll()
        # The second die is dyed where it matters which is which.
        is_dyed = self.rules.first != self.rules.second or bool(self.rules.rolled[1].labels)
        both = enumerate(self.dice)
        self.dice = [ShownDie(each.die, each.faces, side=at * is_dyed) for at, each in both]
        scorer = "nobody" if self.moved is None else self.lanes[self.moved]
        self.caption = f"A point for {scorer}"
        if self.result is not None:
            self.winners = (self.players[self.result],)
            self.caption = f"{scorer} wins after {counted(self.throws + 1, 'roll')}!"
            self.caption += "" if self.reveals else " Is this game fair?"


READY_MADE = {
    "The difference game": WhoWins(),
    "Odd or even product": WhoWins(way="Product", given="2010101101101111011"),
    "Highest of two": WhoWins(way="Highest", given="2000011"),
    "Non-transitive dice": WhoWins("A: 2 4 9", "B: 1 6 8", "One against the other"),
}
