"""What should happen: the number of ways to each outcome."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from dicegui.checkpoints import checkpoint
from dicegui.stats.chance import Chance
from dicegui.stats.weighted import Weighted


class Distribution(Weighted):
    """Exact odds: each outcome's chance is its ways divided by `total`."""

    #: What the outcomes are called, if they stand for words. Then they have no mean.
    labels: Mapping[int, str] = frozendict()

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

    def label(self, outcome: int) -> int | str:
        """The outcome's word, or else the outcome."""
        return self.labels.get(outcome, outcome)

    def text(self, outcome: int) -> str:
        """The outcome as it is shown in a sentence."""
        return self.labels.get(outcome, f"{outcome:,}")

    def warmed(self) -> Self:
        """Works out the cached statistics now, so that a worker can spare the window."""
        for name in ("shares", "cumulative", "variance", "modes"):
            checkpoint()
            getattr(self, name)
        return self


def contest(first: Distribution, second: Distribution) -> tuple[Chance, Chance, Chance]:
    """The chances that the first beats, ties and loses to the second."""
    below = second.outcomes.searchsorted(first.outcomes).tolist()
    through = second.outcomes.searchsorted(first.outcomes, side="right").tolist()
    wins, wins_or_ties = (
        sum(ways * second.cumulative[end] for ways, end in zip(first.weights, ends, strict=True))
        for ends in (below, through)
    )
    pairs = first.total * second.total
    signs = Distribution.of_ways({1: wins, 0: wins_or_ties - wins, -1: pairs - wins_or_ties})
    mine, theirs = ([(odds.lowest, odds.highest), *odds.hidden] for odds in (first, second))
    gaps = [(a - high, b - low) for a, b in mine for low, high in theirs][1:]
    signs.hidden = [(max(min(low, 1), -1), max(min(high, 1), -1)) for low, high in gaps]
    return signs.chance(1, 1), signs.chance(0, 0), signs.chance(-1, -1)
