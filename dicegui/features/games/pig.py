"""Pig: roll as often as you dare."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from dicegui.dice.chains import Divide, as_distribution, by_chance, by_draw, follow, one_by_one
from dicegui.dice.die import Die
from dicegui.errors import InputError
from dicegui.features.games.pig_play import BEST, average_turns, best_play, turns_of
from dicegui.features.play.game import Game, Measure, Run, played_out, singly_and_in_bulk
from dicegui.features.play.match import ROLL, YOU, Match, Outlook, Player, with_one
from dicegui.reports.figure import Axis, Figure, Layer
from dicegui.reports.table import Table, labels
from dicegui.settings import Option
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed, percent
from dicegui.stats.parsing import parse_whole
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

HOLD = "Hold"
HIGHEST_TARGET = 200
#: Holding any later, a turn hardly ever scores, and a game takes too long to follow.
LATEST_HOLD = 100
_CHARTED = 50


def _strategy_text(strategy: int) -> str:
    return "best play" if strategy == BEST else f"hold at {strategy}"


def _parse_strategy(text: str) -> int:
    words = " ".join(text.casefold().split()).removeprefix("hold at")
    if words in ("best", "best play"):
        return BEST
    if not any(map(str.isdigit, words)):
        raise InputError(f"A player is best or a number to hold at, and not “{text.strip()}”.")
    return parse_whole(words, 1, LATEST_HOLD)


def _strategy(key: str, default: int, label: str) -> Any:
    choices = range(LATEST_HOLD + 1)
    parts = f"pig/{key}", default, _parse_strategy, _strategy_text, label
    return Option(*parts, choices=choices, is_for_run=True).as_field()


@dataclass(frozen=True)
class Pig(Game):
    """A run sets two strategies against each other."""

    KEY = "pig"
    LINE_UPS: ClassVar = {
        "Against a computer that holds at 20": (YOU, Player("Computer", "20")),
        "Against the best play there is": (YOU, Player("Champion", "best")),
    }
    FEWEST_PLAYERS = 2
    target: int = Option(
        "pig/target", 100, lambda text: parse_whole(text, 1, HIGHEST_TARGET), label="Target"
    ).as_field()
    first: int = _strategy("first", BEST, "First")
    second: int = _strategy("second", 20, "Second")

    @property
    def name(self) -> str:
        """With its strategies."""
        return "game of Pig {}, {}".format(*self.features())

    def features(self) -> list[str]:
        """The target, and who meets whom."""
        return [f"to {self.target}", " v ".join(map(_strategy_text, (self.first, self.second)))]

    @property
    def explained(self) -> str:
        """The rules for any player."""
        return (
            "Roll as often as you dare, adding up. A 1 loses the turn's points, and Hold keeps "
            f"them. The first to {self.target} wins."
        )

    @property
    def measure(self) -> Measure:
        """The seat that wins."""
        return Measure("Who wins?", "", {1: "First", 2: "Second"}, 1, "Player", is_numbered=True)

    def by_hand(self) -> Self:
        """People choose for themselves."""
        return type(self)(self.target)

    def _wins(self, start: float, divide: Divide) -> Floats:
        """How much of what starts a game ends with each seat's win."""
        chain, wins = turns_of(self.first, self.second, self.target), np.zeros(2)
        for turn in follow(chain, np.zeros(1, dtype=np.int64), np.array([start]), divide):
            wins[turn.ends % 2] += turn.ended
            if turn.left < 1e-14:
                break
        return wins

    def solve(self) -> Distribution:
        """Followed turn by turn, until next to nothing is left."""
        return as_distribution(np.array([1, 2]), self._wins(1, by_chance))

    def simulate(self, games: int, seed: int, watched: bool = True) -> Iterator[Run]:
        """A turn at a time."""
        rng, chain = np.random.default_rng(seed), turns_of(self.first, self.second, self.target)

        first, rest = singly_and_in_bulk(games)
        in_bulk = (Tally([1, 2], self._wins(count, by_draw(rng))) for count in [rest])
        singly = one_by_one(chain, 0, first, rng) % 2 + 1
        yield from played_out(Run(self, seed, games), [singly], in_bulk)

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """For up to four."""
        return Sty(self.target, seed, players)

    def figures(self, run: Run | None, match: Match) -> tuple[list[Figure], list[Figure]]:
        """The average turn for each number to hold at."""
        x, means = np.arange(_CHARTED) + 1, average_turns(_CHARTED)
        best = means > means.max() - 1e-9
        peak = f"Highest: {fixed(means.max())}, at {' or '.join(map(str, x[best]))}"
        layers = [
            Layer("line", "expected", x, means, "Exact", 1.5),
            Layer("d", "history", x[best], means[best], peak, 11),
        ]

        def readout(at: float) -> str:
            hold = min(max(round(at), 1), _CHARTED)
            return f"Hold at {hold}: {fixed(means[hold - 1])} points a turn"

        axes = Axis("Hold at", 0, _CHARTED), Axis("Points a turn", 0, 1.1 * means.max())
        return [], [Figure("The average turn", *axes, layers, "Pig, exact", readout)]


class Choice(NamedTuple):
    """One move, with the scores and the turn's points before it."""

    seat: int
    scores: tuple[int, ...]
    points: int
    #: 0 for holding.
    face: int


class Sty(Match):
    """A game of Pig. Whoever has enough to win holds at once."""

    HAS_TOTAL = True
    CAN_RUN = False

    def __init__(self, target: int, seed: int, players: Sequence[Player]) -> None:
        super().__init__(seed, players, Die.with_sides(6))
        self.target, self.scores, self.points = target, (0,) * len(players), 0
        self.choices: tuple[Choice, ...] = ()
        self.caption = f"{self.player.turn}: click the die"

    @property
    def is_own(self) -> bool:
        """The chart is about two strategies, and not about people."""
        return False

    def offers(self) -> dict[str, bool]:
        """Roll and Hold."""
        may = self.result is None and not self.player.computer
        return {ROLL: may, HOLD: may and self.points > 0}

    def next_move(self) -> str:
        """On the computer's turn, its choice."""
        if not (self.player.computer and self.points):
            return ROLL
        if (strategy := _parse_strategy(self.player.computer)) != BEST:
            return HOLD if self.points >= strategy else ROLL
        return self.outlook.best_move if self.outlook.moves == len(self.moves) else ""

    def _make(self, move: str) -> None:
        player, face = self.player, self._throw(6) if move == ROLL else 0
        self.choices += (Choice(self.seat, self.scores, self.points, face),)
        points = 0 if face == 1 else self.points + face
        has_won = (score := self.scores[self.seat] + points) >= self.target
        if face > 1 and not has_won:
            self.points, self.headline = points, f"+{points}"
            self.caption = f"{player.turn}: {points} so far"
            self.caption += "" if player.computer else ". Roll again, or Hold?"
            return
        lost, self.points, self.headline = self.points, 0, ""
        self.scores = with_one(self.scores, self.seat, score)
        if has_won:
            self.result, self.winners = self.seat + 1, (player,)
            self.caption = f"{player.does('win')}!"
            return
        self._pass_on()
        bust = f"A 1! {player.does('lose')} {lost or 'the turn'}"
        self.caption = (
            f"{bust if face else player.does('keep') + f' {points}'} · {self.player.turn}"
        )

    def look_ahead(self) -> Outlook | None:
        """For two: the champion's move, or at the end the choice that cost a person most."""
        if len(self.players) != 2:
            return None
        if self.result:
            return Outlook(len(self.moves), review=self._review())
        if self.player.computer != "best":
            return None
        mine, theirs = self.scores[self.seat], self.scores[1 - self.seat]
        holds = best_play(self.target).holds[self.points, mine, theirs]
        return Outlook(len(self.moves), best_move=HOLD if holds else ROLL)

    def _review(self) -> str:
        best, most = best_play(self.target), 1e-9
        words = "Every choice was the best there is"
        for seat, scores, points, face in self.choices:
            if points and not self.players[seat].computer:
                rolled, held = best.chances(scores[seat], scores[1 - seat], points)
                taken, other = (rolled, held) if face else (held, rolled)
                if other - taken > most:
                    did, better = ("rolled", "Holding") if face else ("held", "Rolling")
                    got, best_of = (percent(*p.as_integer_ratio(), 1) for p in (taken, other))
                    most, words = other - taken, (
                        f"Costliest choice: {self.players[seat].name} {did} on {points} at "
                        f"{scores[seat]}–{scores[1 - seat]}, for a {got} chance. "
                        f"{better} gave {best_of}"
                    )  # fmt: skip
        return words

    def described(self) -> str:
        """Each score."""
        return ", ".join(f"{p.name} {s}" for p, s in zip(self.players, self.scores, strict=True))

    def table(self, title: str) -> Table:
        """A row for each move."""
        choices = self.choices
        columns = [
            labels("Player", lambda row: self.players[choices[row].seat].name, is_words=True),
            labels("Score", lambda row: choices[row].scores[choices[row].seat]),
            labels("Turn so far", lambda row: choices[row].points),
            labels("Then", lambda row: choices[row].face or HOLD),
        ]
        return Table(title, len(choices), columns)
