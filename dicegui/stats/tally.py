"""What happened: how often each outcome came up."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from dicegui.stats.weighted import Floats, Ints, Weighted


class Tally(Weighted):
    """How many times each outcome came up. It is false while it is empty."""

    def __init__(self, outcomes: ArrayLike = (), counts: ArrayLike = ()) -> None:
        """Outcomes must ascend. Those whose count is not positive are left out."""
        all_counts = np.asarray(counts, dtype=np.int64)
        seen = all_counts > 0
        self.outcomes = np.asarray(outcomes, dtype=np.int64)[seen]
        self.counts: Ints = all_counts[seen]
        # Python's own sum is quicker for a few counts, and never wraps.
        in_numpy = len(self.counts) > 200 and int(self.counts.max()) * len(self.counts) < 2**63
        self.total = int(self.counts.sum()) if in_numpy else sum(self.counts.tolist())

    @classmethod
    def of_counts(cls, counts: Mapping[int, int]) -> Self:
        """From a map of outcome to count, in any order."""
        outcomes = sorted(counts)
        return cls(outcomes, [counts[outcome] for outcome in outcomes])

    @classmethod
    def of_rolls(cls, rolls: ArrayLike) -> Self:
        """Counts a list of single rolls."""
        values = np.asarray(rolls)
        if values.size:
            low, high = int(values.min()), int(values.max())
            if high - low < 4 * values.size + 256:
                return cls(np.arange(low, high + 1), np.bincount(values.astype(np.int64) - low))
        return cls(*np.unique(values, return_counts=True))

    @classmethod
    def of_pairs(cls, outcomes: Ints, counts: Ints) -> Self:
        """Adds up the counts of outcomes that may come in any order, and repeat."""
        if not len(outcomes):
            return cls()
        low, high = int(outcomes.min()), int(outcomes.max())
        if high - low < 4 * len(outcomes):
            places, distinct = outcomes - low, np.arange(low, high + 1)
        else:
            distinct, places = np.unique(outcomes, return_inverse=True)
        summed = np.zeros(len(distinct), dtype=np.int64)
        np.add.at(summed, places, counts)
        return cls(distinct, summed)

    @classmethod
    def sum(cls, tallies: Iterable[Tally]) -> Tally:
        """All the rolls of these tallies together."""
        parts = [tally for tally in tallies if tally]
        if len(parts) < 2:
            return parts[0] if parts else cls()
        outcomes = np.concatenate([part.outcomes for part in parts])
        return cls.of_pairs(outcomes, np.concatenate([part.counts for part in parts]))

    def __add__(self, other: Tally) -> Tally:
        if self.outcomes.tobytes() == other.outcomes.tobytes():
            return Tally(self.outcomes, self.counts + other.counts)
        return Tally.sum((self, other))

    def with_one(self, outcome: int) -> Tally:
        """A new tally with one more roll of this outcome."""
        index = int(self.outcomes.searchsorted(outcome))
        if index == len(self) or self.outcomes[index] != outcome:
            return Tally(np.insert(self.outcomes, index, outcome), np.insert(self.counts, index, 1))
        counts = self.counts.copy()
        counts[index] += 1
        return Tally(self.outcomes, counts)

    def __sub__(self, other: Tally) -> Tally:
        """Takes rolls away, never below zero."""
        return Tally(self.outcomes, self.counts - other.counts_at(self.outcomes))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Tally)
            and np.array_equal(self.outcomes, other.outcomes)
            and np.array_equal(self.counts, other.counts)
        )

    def __repr__(self) -> str:
        return f"Tally({dict(self.items())})"

    def counts_at(self, outcomes: Ints) -> Ints:
        """The count of each of these outcomes, with zero for any that never came up."""
        if not self:
            return np.zeros(len(outcomes), dtype=np.int64)
        places = np.searchsorted(self.outcomes, outcomes).clip(max=len(self) - 1)
        return np.where(self.outcomes[places] == outcomes, self.counts[places], 0)

    @cached_property
    def weights(self) -> Sequence[int]:
        """The counts, as Python integers."""
        counts: list[int] = self.counts.tolist()
        return counts

    @cached_property
    def outcome_sum(self) -> int:
        """The sum of all the rolls."""
        if self and max(-self.lowest, self.highest) * self.total < 2**63:
            return int(self.outcomes @ self.counts)
        return self._power_sum(1)

    @cached_property
    def shares(self) -> Floats:
        """Each outcome's share of the rolls, from 0 to 1."""
        return self.counts / self.total

    @property
    def sd(self) -> float | None:
        """The sample standard deviation, which divides by n - 1. None below two rolls."""
        if self.total < 2:
            return None
        return math.sqrt(self.variance * self.total / (self.total - 1))

    @property
    def standard_error(self) -> float | None:
        """The standard error of the mean: SD / √n. None below two rolls."""
        sd = self.sd
        return None if sd is None else sd / math.sqrt(self.total)
