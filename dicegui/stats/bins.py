"""Groups neighbouring outcomes, so that a chart never has more bars than can be seen."""

import math
from dataclasses import dataclass

import numpy as np

from dicegui.stats.weighted import Floats, Weighted

_UNSEEN = 1e-5  # a tail this light is thinner than a pixel
_FEW = 60  # this many outcomes are always shown whole


def visible_span(odds: Weighted) -> tuple[int, int]:
    """The outcomes worth charting: all of a short range, the body of a long one."""
    if len(odds) <= _FEW:
        return odds.lowest, odds.highest
    first, last = np.searchsorted(odds.shares.cumsum(), [_UNSEEN, 1 - _UNSEEN])
    return int(odds.outcomes[first]), int(odds.outcomes[last])


@dataclass(frozen=True)
class Bins:
    """Bars of equal width over a range of outcomes, the first of which begins at `start`."""

    start: int
    #: The gap between possible outcomes: 1,000 for 3d6*1000.
    stride: int
    #: How many strides one bar covers.
    size: int
    count: int

    @classmethod
    def covering(cls, *all_odds: Weighted, also: tuple[int, ...] = (), most: int = 150) -> Bins:
        """Bins over the visible span of every distribution, and over the outcomes in `also`."""
        ends = [*also, *(end for odds in all_odds for end in visible_span(odds))]
        start = min(ends)
        stride = (
            math.gcd(
                *(int(np.gcd.reduce(odds.outcomes - start)) for odds in all_odds),
                *(n - start for n in also),
            )
            or 1
        )
        places = (max(ends) - start) // stride + 1
        size = math.ceil(places / most)
        # A last bar that covers fewer outcomes would look like a dip in a flat distribution.
        size = next((even for even in range(size, size + 50) if places % even == 0), size)
        if size > 2 * math.ceil(places / most):
            size = math.ceil(places / most)
        return cls(start, stride, size, math.ceil(places / size))

    @property
    def width(self) -> int:
        """The distance from the centre of one bar to the next."""
        return self.stride * self.size

    @property
    def centres(self) -> Floats:
        """Where the middle of each bar lies on the axis of outcomes."""
        first = self.start + (self.width - self.stride) / 2
        return first + self.width * np.arange(self.count, dtype=np.float64)

    @property
    def span(self) -> tuple[float, float]:
        """The left edge of the first bar and the right edge of the last."""
        left = self.start - self.stride / 2
        return left, left + self.width * self.count

    def shares(self, values: Weighted, low: float = -math.inf, high: float = math.inf) -> Floats:
        """The share of the values in each bin, counting only outcomes from low to high."""
        index = (values.outcomes - self.start) // self.width
        wanted = (values.outcomes >= low) & (values.outcomes <= high)
        inside = wanted & (index >= 0) & (index < self.count)
        return np.bincount(index[inside], values.shares[inside], self.count).astype(float)

    def at(self, x: float) -> tuple[int, int]:
        """The lowest and highest outcome of the bin nearest to x."""
        index = min(max(math.floor((x - self.span[0]) / self.width), 0), self.count - 1)
        low = self.start + index * self.width
        return low, low + self.width - self.stride
