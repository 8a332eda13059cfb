"""The race, as a game among the others."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from dicegui.dice.chains import as_distribution, by_chance, follow
from dicegui.features.play.game import Game, Measure, Run
from dicegui.features.play.match import YOU, Match, Player
from dicegui.features.race.game_figures import GAME_NAMES, game_table, games_figure
from dicegui.features.race.match import RaceMatch
from dicegui.features.race.rules import Rules
from dicegui.features.race.simulation import simulate
from dicegui.features.race.variant import RULES
from dicegui.reports.figure import Figure
from dicegui.reports.table import Table
from dicegui.stats.distribution import Distribution

#: Most races have no longest length; stop where the chance of going on is this small.
_TAIL = 1e-20


@dataclass(frozen=True)
class Race(Rules, Game):
    """How many rolls does it take to reach the target?"""

    KEY = "race"
    LINE_UPS: ClassVar = {
        "Against the computer": (YOU, Player("Computer", "rolls")),
        "Alone": (YOU,),
    }
    FEWEST_PLAYERS = 1

    @property
    def name(self) -> str:
        """Such as "race to 100 on a d6, no floor": it names only what is not the usual game."""
        unusual = filter(None, self.features()[2:])
        return ", ".join([f"race to {self.target:,} on a d{self.sides}", *unusual])

    @property
    def explained(self) -> str:
        """Each rule that applies, in a sentence."""
        in_order = sorted(RULES.values(), key=lambda rule: rule.is_said_last)
        return " ".join(filter(None, (r.sentence(self) for r in in_order if r.applies(self))))

    @property
    def brief(self) -> str:
        """The usual game needs few words."""
        if self != Race(self.target, self.sides) or self.sides in (8, 11, 18):
            return self.explained
        return (
            f"Add each roll of 1 to {self.sides - 1}. After a {self.sides}, the next roll is "
            f"taken off. The first to {self.target:,} wins."
        )

    @property
    def measure(self) -> Measure:
        """A race's result is its length."""
        return Measure("How many rolls does it take?", "roll")

    def features(self) -> list[str]:
        """Beyond the target and the die, the usual rules go without saying."""
        mine, usual = ([r.name(each) for r in RULES.values()] for each in (self.tidied(), Race()))
        return mine[:2] + [word * (word not in usual) for word in mine[2:]]

    def solve(self) -> Distribution:
        """The chance of each number of rolls, but for a tail of 10⁻²⁰."""
        return _exact_lengths(self)

    def simulate(self, games: int, seed: int, watched: bool = True) -> Iterator[Run]:
        """Keeps the two longest games as well."""
        return simulate(self, Run(self, seed, games))

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """A race on the track."""
        return RaceMatch(self, seed, players)

    def figures(self, run: Run | None, match: Match) -> tuple[list[Figure], list[Figure]]:
        """The two longest games, with the user's own."""
        own = match.faces if isinstance(match, RaceMatch) else ()
        return [], [games_figure(self, run.longest if run else (), own)]

    def longest_games(self, run: Run) -> dict[str, Table]:
        """The two longest."""
        both = zip(GAME_NAMES, run.longest, strict=False)
        return {name: game_table(name, self, faces) for name, faces in both}

    def stored(self) -> dict[str, object]:
        """Kept races hold numbers and truths, and not their texts."""
        return {name: getattr(value, "value", value) for name, value in asdict(self).items()}

    @classmethod
    def revived(cls, stored: dict[str, Any]) -> Self:
        """The opposite of `stored`."""
        return cls(**{name: type(RULES[name].default)(value) for name, value in stored.items()})


@lru_cache(maxsize=8)
def _exact_lengths(rules: Rules) -> Distribution:
    finishing = [0.0]
    for turn in follow(rules.chain, np.array([rules.start]), np.ones(1), by_chance):
        finishing.append(turn.ended.sum())
        if turn.left <= _TAIL:
            break
    lengths = np.flatnonzero(finishing)
    odds = as_distribution(lengths, np.array(finishing)[lengths])
    longest = rules.longest_possible or math.inf
    odds.hidden = [(odds.highest + 1, longest)] if longest > odds.highest else []
    return odds
