"""The rolls of one die in a log, in order, so that a later import can recognise them."""

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.real import RealDice, better_fit, real_dice
from dicegui.errors import InputError
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

_MAX_ROLLS = 10**15


class LoggedRolls:
    """One die's entries in a log. An entry is a roll, or a face with its count."""

    def __init__(self, name: str, dice: RealDice) -> None:
        self.name, self.dice = name, dice
        #: Places among the dice's outcomes, with their counts if the log is a tally.
        self.parts: list[tuple[NDArray[np.unsignedinteger], Ints | None]] = []
        self._totals = np.zeros(len(dice.odds))

    def add(self, places: NDArray[np.integer], counts: Ints | None = None) -> None:
        """Appends entries, as places among the dice's outcomes, with counts for a tally."""
        if len(places):
            self.parts.append((places.astype(np.min_scalar_type(len(self.dice.odds))), counts))
            self._totals += np.bincount(places, counts, len(self._totals))

    def __len__(self) -> int:
        return sum(len(places) for places, _ in self.parts)

    @property
    def is_tally(self) -> bool:
        """Whether the log gave counts, and not single rolls."""
        return any(counts is not None for _, counts in self.parts)

    def in_order(self) -> NDArray[np.int16] | None:
        """The place of each roll among the outcomes. None for a tally, or rolls that are sorted."""
        if self.is_tally or not self.parts:
            return None
        places = np.concatenate([places for places, _ in self.parts], dtype=np.int16)
        steps = np.diff(places[:1000])
        is_sorted = len(steps) > 10 and ((steps >= 0).all() or (steps <= 0).all())
        return None if is_sorted else places

    def tally(self) -> Tally:
        """All of the rolls."""
        if self._totals.sum() > _MAX_ROLLS:
            raise InputError("Those counts add up to more rolls than any die has had.")
        return Tally(self.dice.odds.outcomes, self._totals)

    def or_tens_die(self) -> LoggedRolls:
        """The same rolls as those of a d00, if they are a d100's that plainly shows only tens.

        Players write d% for both.
        """
        if self.dice.name != "d100" or not len(self):
            return self
        tens = real_dice("d00")
        other = better_fit(self.dice, self.dice.judge(self.tally()))
        if other is None or other.name != tens.name:
            return self
        again = LoggedRolls(self.name, tens)
        for places, counts in self.parts:
            again.add((places.astype(np.int64) + 1) % 100 // 10, counts)
        return again
