"""The rolls of one die in a log, in order, so that a later import can recognise them."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.real import RealDice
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

    def add(self, places: Ints, counts: Ints | None = None) -> None:
        """Appends entries, as places among the dice's outcomes, with counts for a tally."""
        if len(places):
            self.parts.append((places.astype(np.min_scalar_type(len(self.dice.odds))), counts))

    def __len__(self) -> int:
        return sum(len(places) for places, _ in self.parts)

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

    def _digest(self, end: int) -> str:
        rolls, weights = sha256(), sha256()
        for places, counts in self._stretch(0, end):
            rolls.update(self._bytes[places].tobytes())
            weights.update(b"" if counts is None else counts.astype("<i8").tobytes())
        return sha256(rolls.digest() + weights.digest()).hexdigest()[:16]

    @cached_property
    def _bytes(self) -> NDArray[np.uint8]:
        return self.dice.odds.outcomes.astype(np.uint8)

    def fingerprint(self, start: int) -> str:
        """Text by which a later import knows a session that holds the entries from `start` on."""
        return f"{start} {len(self)} {self._digest(len(self))}"

    def known_start(self, fingerprints: Iterable[str]) -> int:
        """How many entries at the start are in the sessions with these fingerprints already."""
        known = 0
        for start, end, digest in sorted(
            (int(a), int(b), c) for a, b, c in map(str.split, fingerprints)
        ):
            if start <= known < end <= len(self) and self._digest(end) == digest:
                known = end
        return known
