"""What a tally and a distribution share: whole-number outcomes with whole-number weights."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import NDArray

from dicegui.stats.chance import Chance

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Ranges = Sequence[tuple[float, float]]


class Weighted:
    """Outcomes with weights that add up to `total`, and their statistics.

    Immutable. Outcomes ascend and weights are positive; statistics are exact until shown.
    """

    outcomes: Ints
    total: int
    #: Weights closer than this count as equal. It is zero unless they came from floats.
    slack = 0
    #: Ranges of outcomes that may be possible, though too unlikely to have been given a weight.
    hidden: Ranges = ()

    @property
    def weights(self) -> Sequence[int]:
        """The count or the ways of each outcome, in the order of `outcomes`."""
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.outcomes)

    def items(self) -> Iterator[tuple[int, int]]:
        """Each outcome with its weight, ascending."""
        return zip(self.outcomes.tolist(), self.weights, strict=True)

    def weight(self, outcome: int) -> int:
        """The weight of one outcome, or zero if it is not among them."""
        return self.between(outcome, outcome)

    @property
    def lowest(self) -> int:
        """The smallest outcome. There must be one."""
        return int(self.outcomes[0])

    @property
    def highest(self) -> int:
        """The largest outcome. There must be one."""
        return int(self.outcomes[-1])

    @cached_property
    def cumulative(self) -> list[int]:
        """Item i is the weight of the first i outcomes."""
        return list(accumulate(self.weights, initial=0))

    def between(self, low: float = -math.inf, high: float = math.inf) -> int:
        """The weight of the outcomes from low to high, both included."""
        first, last = bisect_left(self._listed, low), bisect_right(self._listed, high)
        return self.cumulative[last] - self.cumulative[first] if first < last else 0

    @cached_property
    def _listed(self) -> list[int]:
        return list(self.outcomes.tolist())

    def chance(self, low: float = -math.inf, high: float = math.inf) -> Chance:
        """The chance of an outcome from low to high, both included."""
        if self.hidden:
            return self.chance_of([(low, high)])
        return Chance(self.between(low, high), self.total)

    def chance_at(self, index: int) -> Chance:
        """The chance of the outcome at this index."""
        if len(self) > 1:  # then it is plainly neither impossible nor certain
            return Chance(self.weights[index], self.total)
        return self.chance(self.lowest, self.lowest)

    def chance_of(self, ranges: Ranges) -> Chance:
        """The chance of an outcome in any of these ranges, which must not overlap."""
        favorable, hidden = sum(self.between(*ends) for ends in ranges), self.hidden
        can_happen = any(a <= high and low <= b for a, b in hidden for low, high in ranges)
        can_fail = not all(any(low <= a and b <= high for low, high in ranges) for a, b in hidden)
        cut_off = (can_happen and not favorable) or (can_fail and favorable == self.total)
        return Chance(favorable, self.total, cut_off)

    @cached_property
    def shares(self) -> Floats:
        """Each outcome's share of the total weight, from 0 to 1."""
        # Dividing Python integers works where converting either to a float would overflow.
        return np.array([weight / self.total for weight in self.weights])

    def shares_through(self, limits: Ints) -> Floats:
        """For each limit, the share of outcomes at or below it."""
        running = np.append(0.0, self.shares.cumsum())
        shares: Floats = running[self.outcomes.searchsorted(limits, side="right")]
        return shares

    def _power_sum(self, power: int) -> int:
        outcomes = self.outcomes.tolist()
        powers = outcomes if power == 1 else [outcome**power for outcome in outcomes]
        return sum(map(mul, powers, self.weights, strict=True))

    @cached_property
    def outcome_sum(self) -> int:
        """The sum of each outcome times its weight."""
        return self._power_sum(1)

    @cached_property
    def mean(self) -> Fraction:
        """The exact weighted mean. There must be an outcome."""
        return Fraction(self.outcome_sum, self.total)

    @cached_property
    def variance(self) -> Fraction:
        """The population variance: it divides by n."""
        return Fraction(self._power_sum(2), self.total) - self.mean**2

    @property
    def sd(self) -> float | None:
        """The population standard deviation: it divides by n."""
        return math.sqrt(self.variance)

    @cached_property
    def skewness(self) -> float | None:
        """The third central moment over the cube of the population SD. None with no spread."""
        if not self.variance:
            return None
        third = Fraction(self._power_sum(3), self.total)
        third -= 3 * self.mean * self.variance + self.mean**3
        return float(third) / math.sqrt(self.variance) ** 3

    def quantile(self, share: Fraction) -> int:
        """The smallest outcome whose cumulative share reaches the given one."""
        needed = math.ceil(share * self.total) - self.slack
        return int(self.outcomes[bisect_left(self.cumulative, needed, lo=1) - 1])

    @property
    def median(self) -> int:
        """The smallest outcome with at least half of the weight at or below it."""
        return self.quantile(Fraction(1, 2))

    @cached_property
    def modes(self) -> list[int]:
        """Every outcome that ties for the greatest weight, ascending."""
        peak = max(self.weights) - self.slack
        return [outcome for outcome, weight in self.items() if weight >= peak]
