"""Tukey's box plot, from counts."""

from dataclasses import dataclass
from fractions import Fraction

from dicegui.stats.weighted import Ints, Weighted


@dataclass(frozen=True)
class Box:
    """The numbers of a box plot. Outliers lie beyond the fences, 1.5 IQR from the quartiles."""

    lower_quartile: int
    median: int
    upper_quartile: int
    upper_fence: float
    whiskers: tuple[int, int]
    outliers: Ints
    outlier_weight: int

    @classmethod
    def of(cls, values: Weighted) -> Box:
        """The box plot of a tally or distribution, which must not be empty."""
        lower, upper = values.quantile(Fraction(1, 4)), values.quantile(Fraction(3, 4))
        reach = 1.5 * (upper - lower)
        fences = lower - reach, upper + reach
        inside = (values.outcomes >= fences[0]) & (values.outcomes <= fences[1])
        whiskers = int(values.outcomes[inside][0]), int(values.outcomes[inside][-1])
        outside = values.total - values.between(*fences)
        return cls(
            lower, values.median, upper, fences[1], whiskers, values.outcomes[~inside], outside
        )
