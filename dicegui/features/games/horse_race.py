"""The horse race: each result of the dice is a horse."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Expression
from dicegui.dice.notation.parsing import parse
from dicegui.dice.words import Labels
from dicegui.errors import InputError
from dicegui.features.games.lanes import LONGEST_TRACK, LaneMatch, OnLanes
from dicegui.features.play.game import Measure, Run
from dicegui.features.play.match import ROLL, Match, Player
from dicegui.reports.figure import Axis, Figure, Layer, segments
from dicegui.settings import Option
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted, listed, percent, shortened
from dicegui.stats.parsing import parse_whole

MOST_HORSES = 40
#: The window waits for this, so it is short.
_SOLVE_SECONDS = 0.08
_LINE_COLORS = ("session", "history", "green", "violet")


@lru_cache(maxsize=8)
def _rolled(text: str) -> tuple[Expression, Distribution]:
    odds = exact_odds(dice := parse(text), _SOLVE_SECONDS)
    if not 2 <= len(odds) <= MOST_HORSES or odds.hidden or odds.shares.min() < 1e-200:
        results = "no last result" if odds.hidden else counted(len(odds), "result")
        raise InputError(f"Those dice have {results}. A race needs 2 to {MOST_HORSES} horses.")
    return dice, odds


@dataclass(frozen=True)
class HorseRace(OnLanes):
    """Why does 7 win so much more often than it is rolled?"""

    KEY = "horse-race"
    FEWEST_PLAYERS = 1
    dice: str = Option("horses/dice", "2d6", lambda t: str(_rolled(t)[0]), label="Dice").as_field()
    finish: int = Option(
        "horses/finish", 10, lambda text: parse_whole(text, 1, LONGEST_TRACK), label="Finish"
    ).as_field()

    @property
    def name(self) -> str:
        """With its dice and its finish."""
        return f"horse race on {' '.join(self.features())}"

    def features(self) -> list[str]:
        """The dice and the finish."""
        return [shortened(self.dice, 40), f"to {self.finish}"]

    @property
    def explained(self) -> str:
        """Two sentences."""
        return (
            f"Each result of {self.features()[0]} is a horse, which moves one step when it is "
            f"rolled. The first to take {counted(self.finish, 'step')} wins."
        )

    @property
    def rolled(self) -> tuple[Expression, Distribution]:
        """Raises InputError if they make no race."""
        return _rolled(self.dice)

    @property
    def lanes(self) -> Labels:
        """One for each result."""
        odds = self.rolled[1]
        return {lane: str(odds.label(result)) for result, lane in self.lane_of.items()}

    @property
    def lane_of(self) -> dict[int, int]:
        """In the order of the results."""
        return {result: lane for lane, result in enumerate(self.rolled[1].outcomes.tolist())}

    @property
    def measure(self) -> Measure:
        """The winning horse. The share to guess is the favourite's."""
        one = self.per_roll
        return Measure(
            "Which horse wins most?",
            "",
            self.lanes,
            one.modes[0],
            "Horse",
            "the best horse",
            per_roll=one,
        )

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """Players back a horse first."""
        return RaceDay(self, seed, players)

    def lesson(self, exact: Distribution) -> str:
        """The favourite's share of the rolls, beside its share of the wins."""
        one, lane = self.per_roll, self.per_roll.modes[0]
        if self.finish == 1 or len(one.modes) == len(one):
            return ""
        rolls, wins = (odds.chance(lane, lane).percent_to(0) for odds in (one, exact))
        return (
            f"Horse {self.lanes[lane]} gets {rolls} of the rolls but wins {wins} of the races: "
            "a small edge on each roll adds up along the track."
        )

    def figures(self, run: Run | None, match: Match) -> tuple[list[Figure], list[Figure]]:
        """How the chances of the likeliest horses change with the length of the track."""
        wins, ways, x = self.wins_by_finish(), self.per_roll.weights, np.arange(LONGEST_TRACK) + 1
        lines = {}
        for level in sorted(set(ways), reverse=True)[: len(_LINE_COLORS)]:
            alike = [name for lane, name in self.lanes.items() if ways[lane] == level]
            lines[shortened(listed(alike, "or"), 16)] = wins[:, ways.index(level)]
        top = min(1.1 * wins.max(), 1.03)
        here = segments(self.finish, self.finish, 0, top)
        layers = [
            Layer("line", color, x, y, name)
            for (name, y), color in zip(lines.items(), _LINE_COLORS, strict=False)
        ]
        layers.append(Layer("segments", "muted", *here, "This track", 1, dash="dashed"))

        def readout(at: float) -> str:
            finish = min(max(round(at), 1), LONGEST_TRACK)
            shares = (
                f"{n}: {percent(*y[finish - 1].as_integer_ratio())}" for n, y in lines.items()
            )
            return "\n".join([f"Finish at {finish}", *shares])

        axes = (
            Axis("Steps to the finish", 0, LONGEST_TRACK),
            Axis("Chance of each", 0, top, "percent"),
        )
        return [], [Figure("A longer track", *axes, layers, f"Exact, {self.dice}", readout)]


class RaceDay(LaneMatch):
    """Each player in turn backs a horse, until the first roll."""

    def __init__(self, rules: HorseRace, seed: int, players: Sequence[Player]) -> None:
        super().__init__(rules, seed, players)
        #: The lane that each seat has backed, so far.
        self.backed: tuple[int, ...] = ()
        self._ask()

    def _ask(self) -> None:
        self.caption = "Click the dice, or let it run"
        if self.picks():
            name = self.players[len(self.backed)].name
            self.caption = ("Click" if name == "You" else f"{name}, click") + " a horse to back it"

    def picks(self) -> dict[str, str]:
        """The horses."""
        is_open = not self.throws and len(self.backed) < len(self.players)
        return {str(lane): f"Back {name}" for lane, name in self.lanes.items() if is_open}

    def _make(self, move: str) -> None:
        if move != ROLL:
            self.backed += (int(move),)
            self._ask()
            return
        self._roll()
        rolls, horse = self.throws + 1, f"Horse {self.lanes[self.moved or 0]}"
        self.caption = f"Roll {rolls}: {horse} moves"
        if self.result is not None:
            bets = zip(self.players, self.backed, strict=False)
            self.winners = tuple(player for player, lane in bets if lane == self.result)
            backers = listed(player.name for player in self.winners) if self.winners else "Nobody"
            self.caption = f"{horse} wins after {counted(rolls, 'roll')}!"
            self.caption += f" {backers} backed it" if self.backed else ""
