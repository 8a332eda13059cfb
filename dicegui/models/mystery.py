"""The mystery die game: roll as few times as you dare, then call it."""

import numpy as np

from dicegui.dice.mystery import SIDES, Difficulty, MysteryDie
from dicegui.dice.real import real_dice
from dicegui.reports import verdict
from dicegui.reports.evidence import Evidence, rolls_evidence
from dicegui.stats.formatting import counted, percent, trimmed

_NAME = "the mystery die"
_DICE = real_dice(f"d{SIDES}")


class MysteryModel:
    def __init__(self) -> None:
        self._rng = np.random.default_rng()
        self.right = self.played = 0
        self.deal(Difficulty.EASY)

    def deal(self, difficulty: Difficulty) -> None:
        self._difficulty = difficulty
        self.die = MysteryDie(difficulty, self._rng)
        self.last_face: int | None = None
        self._called_loaded: bool | None = None

    @property
    def playing(self) -> bool:
        return self._called_loaded is None

    @property
    def rules(self) -> str:
        return (
            "Half of these dice are fair. On the others, one face is "
            f"{trimmed(self._difficulty.value)} times as likely as each of the rest. "
            "These rolls enter no history."
        )

    def roll(self, times: int) -> None:
        if self.playing:
            self.last_face = self.die.roll(times)

    def call(self, loaded: bool) -> None:
        if self.playing:
            self._called_loaded = loaded
            self.played += 1
            self.right += self._called_right()

    def _called_right(self) -> bool:
        return self._called_loaded == (self.die.loaded_face is not None)

    def evidence(self) -> Evidence:
        die = self.die
        if self.playing:
            return Evidence(
                "Fair or loaded?",
                "Roll as few times as you dare, then call it.",
                f"{counted(die.tally.total, 'roll')} so far",
                *rolls_evidence(_NAME, _DICE, die.tally),
            )
        truth = "it was fair"
        if die.loaded_face:
            heavy, light = (
                percent(ways, die.odds.total, 1)
                for ways in (max(die.odds.weights), min(die.odds.weights))
            )
            truth = (
                f"it was loaded, with {heavy} on face {die.loaded_face} "
                f"and {light} on each of the rest"
            )
        fairness = _DICE.judge(die.tally)
        return Evidence(
            f"{'Right' if self._called_right() else 'Wrong'}: {truth}",
            f"The evidence said: {verdict.headline(fairness)}. {verdict.reason(fairness)}",
            verdict.figures(fairness),
            *rolls_evidence(_NAME, _DICE, die.tally, die.odds),
        )
