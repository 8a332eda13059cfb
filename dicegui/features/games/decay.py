"""Radioactive dice: the sixes leave, and the rest roll again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dicegui.features.games.written import MOST_DRAWN, Written
from dicegui.features.play.game import Measure, Run
from dicegui.features.play.match import Match, Player
from dicegui.reports.figure import Axis, Figure, Layer, segments
from dicegui.reports.table import Column, Table, labels
from dicegui.settings import Option
from dicegui.stats.formatting import counted, fixed
from dicegui.stats.parsing import parse_whole

_STAYS = 5 / 6
HALF_LIFE = math.log(0.5) / math.log(_STAYS)


@dataclass(frozen=True)
class Decay(Written):
    """How long until the last die has gone?"""

    KEY = "decay"
    count: int = Option(
        "decay/dice", 100, lambda text: parse_whole(text, 1, MOST_DRAWN), label="Dice"
    ).as_field()

    @property
    def name(self) -> str:
        """With its number of dice."""
        return f"decay of {self.features()[0]}"

    def features(self) -> list[str]:
        """The number of dice."""
        return [counted(self.count, "die", "dice")]

    @property
    def explained(self) -> str:
        """One sentence."""
        return (
            f"Roll {self.features()[0]}. Each 6 leaves, and the rest roll again until none is left."
        )

    @property
    def notation(self) -> str:
        """Only the number of dice that are left matters."""
        return f"n = {self.count}; do n = n - (n)d6cs6 until n = 0; turns"

    @property
    def measure(self) -> Measure:
        """The turns until all have gone."""
        return Measure("How many turns until all are gone?", "turn")

    def match(self, seed: int, players: Sequence[Player]) -> Match:
        """Each die keeps its place on the board."""
        return Sample(self.count, seed, players)

    def figures(self, run: Run | None, match: Match) -> tuple[list[Figure], list[Figure]]:
        """The decay curve comes first."""
        return [match.curve()] if isinstance(match, Sample) else [], []


class Sample(Match):
    """The dice on the board, like the atoms of a radioactive sample."""

    HAS_TOTAL = True

    def __init__(self, count: int, seed: int, players: Sequence[Player]) -> None:
        super().__init__(seed, players)
        #: Each die's latest face: 0 once it has left, and -1 before its first throw.
        self.faces = np.full(count, -1)
        #: How many were left at the start, and after each turn.
        self.left: tuple[int, ...] = (count,)
        self.headline = f"{count:,}"

    def _make(self, move: str) -> None:
        thrown = self._rng.integers(1, 7, len(self.faces))
        self.faces = np.where(np.isin(self.faces, (0, 6)), 0, thrown)
        gone = int((self.faces == 6).sum())
        self.left += (self.left[-1] - gone,)
        turn, self.headline = len(self.left) - 1, f"{self.left[-1]:,}"
        sixes = counted(gone, "six leaves", "sixes leave") if gone else "no sixes"
        self.caption = f"Turn {turn}: {sixes} · {counted(self.left[-1], 'die', 'dice')} left"
        if not self.left[-1]:
            self.result, self.caption = turn, f"All gone in {counted(turn, 'turn')}"

    def half_life(self) -> float | None:
        """Where the line through its points falls to half of the start. None until it has."""
        half = self.left[0] / 2
        for turn, (before, after) in enumerate(pairwise(self.left)):
            if after <= half:
                return turn + (before - half) / (before - after)
        return None

    def curve(self) -> Figure:
        """The dice left after each turn, beside the exact curve, with both half-lives."""
        count, turns = self.left[0], np.arange(len(self.left))
        end = max(5 * math.ceil(math.log(2 * count, 1 / _STAYS) / 5), len(turns))
        x, half = np.linspace(0, end, 200), count / 2
        corner = segments([0, HALF_LIFE], HALF_LIFE, half, [half, 0])
        layers = [
            Layer("line", "expected", x, count * _STAYS**x, "Exact", 1.5),
            Layer("segments", "pink", *corner, f"Half-life {fixed(HALF_LIFE)}", dash="dashed"),
            Layer("line", "session", turns, self.left, width=1.5),
            Layer("o", "session", turns, self.left, "Your dice", 7),
        ]
        if (own := self.half_life()) is not None:
            layers.append(Layer("d", "history", [own], [half], f"Yours {fixed(own)}", 13))

        def readout(at: float) -> str:
            turn = max(round(at), 0)
            yours = [f"Your dice: {self.left[turn]:,}"] if turn < len(self.left) else []
            return "\n".join([f"Turn {turn}", *yours, f"Exact: {fixed(count * _STAYS**turn)}"])

        caption = f"{counted(count, 'die', 'dice')}, played by hand"
        y = Axis("Dice left", 0, 1.05 * count)
        return Figure("Decay curve", Axis("Turn", -0.3, end), y, layers, caption, readout)

    def table(self, title: str) -> Table:
        """A row for the start and for each turn, beside the exact mean."""
        left = self.left

        def exact(turn: int) -> float:
            return left[0] * _STAYS**turn

        columns = [
            labels("Turn", lambda turn: turn),
            labels("Sixes", lambda turn: left[turn - 1] - left[turn] if turn else ""),
            labels("Dice left", left.__getitem__),
            Column("Exact", lambda turn: fixed(exact(turn)), exact, series="expected"),
        ]
        return Table(title, len(left), columns)
