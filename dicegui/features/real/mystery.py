"""The mystery die game: roll as few times as you dare, then call it."""

import numpy as np

from dicegui.dice.real import real_dice
from dicegui.features.model import Model, announced
from dicegui.features.real.evidence import Evidence, rolls_evidence
from dicegui.features.real.mystery_die import SIDES, Difficulty, MysteryDie
from dicegui.features.undo import UndoStack
from dicegui.settings import Settings
from dicegui.stats.fairness import Verdict
from dicegui.stats.formatting import counted, percent, trimmed

_NAME = "the mystery die"
_DICE = real_dice(f"d{SIDES}")
_PLAIN_WORDS = {
    Verdict.BIASED: "the rolls alone are strong evidence that it is loaded.",
    Verdict.SUSPICIOUS: "the rolls look uneven, but that could still be luck.",
    Verdict.NO_EVIDENCE: "the rolls alone could well come from a fair die.",
}


class MysteryModel(Model):
    """The mystery die in play, the user's call on it, and the score of right calls."""

    def __init__(
        self, settings: Settings | None = None, undo_stack: UndoStack | None = None
    ) -> None:
        super().__init__(settings, undo_stack)
        self._rng = np.random.default_rng()
        self.right = self.played = 0
        self.deal(Difficulty.EASY)

    @announced
    def deal(self, difficulty: Difficulty) -> None:
        """Starts a round with a new die. The score stays."""
        self._difficulty = difficulty
        self.die = MysteryDie(difficulty, self._rng)
        self._rolls_at_call = 0
        self.last_face: int | None = None
        self._called_loaded: bool | None = None

    @property
    def playing(self) -> bool:
        """Whether the die has yet to be called."""
        return self._called_loaded is None

    @property
    def can_call(self) -> bool:
        """Whether the die has been rolled, and has yet to be called."""
        return self.playing and bool(self.die.tally)

    @property
    def rules(self) -> str:
        """The rules in words, for this round's difficulty."""
        return (
            "Half of these dice are fair. On the others, one face is "
            f"{trimmed(self._difficulty.value)} times as likely as each of the rest. "
            "These rolls enter no history."
        )

    @announced
    def roll(self, times: int) -> None:
        """Rolls the die so many times. It works after the call too, to let the truth appear."""
        self.last_face = self.die.roll(times)

    @announced
    def call(self, loaded: bool) -> None:
        """Calls the die loaded or fair, and scores it. Only a round's first call counts."""
        if self.playing:
            self._called_loaded = loaded
            self._rolls_at_call = self.die.tally.total
            self.played += 1
            if self._called_right():
                self.right += 1

    def _called_right(self) -> bool:
        return self._called_loaded == (self.die.loaded_face is not None)

    def evidence(self) -> Evidence:
        """The rolls so far and, once the die is called, the truth about it."""
        die = self.die
        if self.playing:
            return Evidence(
                "Fair or loaded?",
                "Roll as few times as you dare, then call it.",
                f"{counted(die.tally.total, 'roll')} so far",
                *rolls_evidence(_NAME, _DICE, die.tally),
            )
        truth = "the die is fair"
        if die.loaded_face:
            truth = f"the die is loaded towards {die.loaded_face}"
        share = percent(max(die.odds.weights), die.odds.total, 0)
        chance = (
            f"Its {die.loaded_face} comes up {share} of the time, in place of 17%. "
            if die.loaded_face
            else ""
        )
        seen = _PLAIN_WORDS[_DICE.judge(die.tally).verdict]
        return Evidence(
            f"{'Right' if self._called_right() else 'Wrong'}: {truth}",
            f"{chance}You called it after {counted(self._rolls_at_call, 'roll')}. "
            "Roll on to watch the truth appear.",
            f"After {counted(die.tally.total, 'roll')}, {seen}",
            *rolls_evidence(_NAME, _DICE, die.tally, die.odds),
        )
