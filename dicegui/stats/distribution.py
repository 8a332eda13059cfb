"""What should happen: the number of ways to each outcome."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from dicegui.checkpoints import checkpoint
from dicegui.stats.weighted import Weighted


class Distribution(Weighted):
    """Exact odds: each outcome's chance is its ways divided by `total`."""

    def __init__(self, outcomes: ArrayLike, ways: Sequence[int], slack: int = 0) -> None:
        """Outcomes must ascend, and each must have at least one way."""
        self.outcomes = np.asarray(outcomes, dtype=np.int64)
        self._ways = ways
        self.total = sum(ways)
        self.slack = slack

    @classmethod
    def of_ways(cls, ways: Mapping[int, int]) -> Self:
        """From a map of outcome to ways, in any order. Outcomes with no ways are left out."""
        outcomes = sorted(outcome for outcome, count in ways.items() if count)
        return cls(outcomes, [ways[outcome] for outcome in outcomes])

    @property
    def weights(self) -> Sequence[int]:
        """The number of ways to each outcome."""
        return self._ways

    def warmed(self) -> Self:
        """Works out the cached statistics now, so that a worker can spare the window."""
        for name in ("shares", "cumulative", "variance", "modes"):
            checkpoint()
            getattr(self, name)
        return self
