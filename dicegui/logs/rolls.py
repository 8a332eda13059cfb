"""The rolls of one die in a log, in order, so that a later import can recognise them."""

from collections.abc import Iterable
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.real import RealDice, better_fit, real_dice
from dicegui.errors import InputError
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

_MAX_ROLLS = 10**15
#: With this many rolls, a match between a log and a session is no coincidence.
TELLING_ROLLS = 30


def _read_fingerprint(text: str) -> tuple[int, str]:
    """How many entries the log had, and their digest."""
    _, end, digest = text.split()
    return int(end), digest


class LoggedRolls:
    """One die's entries in a log. An entry is a roll, or a face with its count."""

    def __init__(self, name: str, dice: RealDice) -> None:
        self.name, self.dice = name, dice
        #: Places among the dice's outcomes, with their counts if the log is a tally.
        self.parts: list[tuple[NDArray[np.unsignedinteger], Ints | None]] = []

    def add(self, places: NDArray[np.integer], counts: Ints | None = None) -> None:
        """Appends entries, as places among the dice's outcomes, with counts for a tally."""
        if len(places):
            self.parts.append((places.astype(np.min_scalar_type(len(self.dice.odds))), counts))

    def __len__(self) -> int:
        return sum(len(places) for places, _ in self.parts)

    @property
    def is_tally(self) -> bool:
        """Whether the log gave counts, and not single rolls."""
        return any(counts is not None for _, counts in self.parts)

    def _stretch(
        self, start: int, end: int
    ) -> Iterable[tuple[NDArray[np.unsignedinteger], Ints | None]]:
        for places, counts in self.parts:
            part = slice(max(start, 0), max(end, 0))
            yield places[part], None if counts is None else counts[part]
            start, end = start - len(places), end - len(places)

    def tally(self, start: int = 0) -> Tally:
        """The rolls in the entries from `start` on."""
        outcomes = self.dice.odds.outcomes
        totals = np.zeros(len(outcomes))
        for places, counts in self._stretch(start, len(self)):
            totals += np.bincount(places, counts, len(outcomes))
        if totals.sum() > _MAX_ROLLS:
            raise InputError("Those counts add up to more rolls than any die has had.")
        return Tally(outcomes, totals)

    def _digest(self, end: int, outcomes: Ints | None = None) -> str:
        """Of the first entries. `outcomes` stands in for those of the dice, place by place."""
        small = (self.dice.odds.outcomes if outcomes is None else outcomes).astype(np.uint8)
        rolls, weights = sha256(), sha256()
        for places, counts in self._stretch(0, end):
            rolls.update(small[places].tobytes())
            weights.update(b"" if counts is None else counts.astype("<i8").tobytes())
        return sha256(rolls.digest() + weights.digest()).hexdigest()[:16]

    def fingerprint(self, start: int) -> str:
        """Text by which a later import knows a session that holds the entries from `start` on."""
        return f"{start} {len(self)} {self._digest(len(self))}"

    def not_yet_imported(self, imports: Iterable[tuple[str, Tally]]) -> tuple[int, Tally]:
        """How many entries at the start are known, and the rolls that these imports lack.

        Each import is a session's fingerprint and its rolls.
        """
        known, held = 0, Tally()
        stretches = [(_read_fingerprint(mark), rolls) for mark, rolls in imports]
        for (end, digest), rolls in sorted(stretches, key=lambda each: each[0]):
            if end > len(self):
                continue
            same = self._digest(end) == digest
            if reach := end if same else self._reach_as_other_dice(held + rolls, end, digest):
                known, held = max(known, reach), held + rolls
        later = self.tally(known)
        if not known:
            return 0, later
        # The known part may have gaps: cells that were skipped, or an import that was removed.
        return known, self.tally() - later - self.dice.fitted(held) + later

    def _reach_as_other_dice(self, held: Tally, end: int, digest: str) -> int:
        """How far an import reaches that was made before the die was given other notation.

        It may have skipped rolls that now count, and read 00 as 100. 0 means that it is no match.
        """
        if held.total < TELLING_ROLLS or len(held) < 2:
            return 0
        then = self.dice.odds.outcomes.copy()
        counted = np.zeros(len(then), dtype=bool)
        for outcome in held.outcomes.tolist():
            if (place := self.dice.places.get(outcome)) is not None:
                then[place], counted[place] = outcome, True
        earlier, reach = LoggedRolls(self.name, self.dice), 0
        missing = end
        for places, counts in self.parts:
            taken = np.flatnonzero(counted[places])[:missing]
            earlier.add(places[taken], None if counts is None else counts[taken])
            if not (missing := missing - len(taken)):
                found = earlier._digest(end, then) == digest
                return reach + int(taken[-1]) + 1 if found else 0
            reach += len(places)
        return 0

    def or_tens_die(self) -> "LoggedRolls":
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
