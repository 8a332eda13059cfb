"""A probability as favorable outcomes out of all, in each form that people quote."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from dicegui.stats.formatting import percent, significant, trimmed, whole


@dataclass(frozen=True)
class Chance:
    """So many favorable outcomes, out of so many equally likely ones."""

    favorable: int
    outcomes: int
    #: It has no outcomes, or all, only because its odds are cut off far in their tail.
    cut_off: bool = False

    @cached_property
    def probability(self) -> Fraction:
        """The exact chance, from 0 to 1."""
        return Fraction(self.favorable, self.outcomes)

    @property
    def percent(self) -> str:
        """As a percentage, which reads 0% or 100% only if it is impossible or certain."""
        return self.percent_to(2)

    def percent_to(self, places: int) -> str:
        """The same, with so many decimals."""
        hair = 10 ** (places + 3)
        if self.cut_off:
            return percent(hair - 1 if self.favorable else 1, hair, places)
        return percent(self.favorable, self.outcomes, places)

    @property
    def in_percent(self) -> Decimal | None:
        """The unrounded percentage, for a spreadsheet. None if there are no outcomes."""
        return significant(100 * self.favorable, self.outcomes) if self.outcomes else None

    @property
    def mean_wait(self) -> str:
        """How long it takes to happen on average, such as "2.57 rolls"."""
        rolls = _ratio(1 / self.probability)[0]
        return "just over 1 roll" if rolls == "1" else f"{rolls} rolls"

    @property
    def rolls_for_90_percent(self) -> int:
        """The fewest rolls in which it happens at least 9 times in 10. It must be possible."""
        chance = self.probability
        if chance >= Fraction(9, 10):
            return 1
        # A chance may be too small for a float, and then -ln(1 - p) is p.
        rate = chance if chance < 1e-17 else Fraction(-math.log1p(-chance))
        return max(math.ceil(Fraction(math.log(10)) / rate), 2)

    @property
    def one_in(self) -> str:
        """In words, such as "1 in 6", "about 1 in 2.57" or "never"."""
        if self.favorable in (0, self.outcomes):
            return "always" if self.favorable else "never"
        if self.probability > Fraction(99, 100):
            return f"all but {Chance(self.outcomes - self.favorable, self.outcomes).one_in}"
        text, exact = _ratio(1 / self.probability)
        return f"1 in {text}" if exact else f"about 1 in {text}"

    def fraction(self, full: bool = True) -> str:
        """In lowest terms, such as "1/6". Without `full`, digits are grouped or shortened."""
        top, bottom = self.probability.as_integer_ratio()
        return (
            str(self.probability)
            if full or bottom == 1
            else f"{whole(top)}{'/' if bottom < 10**15 else ' / '}{whole(bottom)}"
        )

    def odds_against(self, full: bool = True) -> str:
        """As odds, such as "5 to 1". Without `full`, huge numbers give a rounded ratio."""
        top, bottom = self.probability.as_integer_ratio()
        if top in (0, bottom):
            return f"{bottom - top} to {top}" + (
                "" if full else " (certain)" if top else " (impossible)"
            )
        if full or bottom < 10**9:
            return f"{bottom - top} to {top}" if full else f"{bottom - top:,} to {top:,}"
        against = Fraction(bottom - top, top)
        if against >= 1:
            return f"about {_ratio(against)[0]} to 1"
        return f"about 1 to {_ratio(1 / against)[0]}"


def _ratio(value: Fraction) -> tuple[str, bool]:
    """A short form of the value, and whether it is exact."""
    text = trimmed(value) if value < 1000 else whole(int(value + Fraction(1, 2)))
    return text, "×" not in text and Fraction(text.replace(",", "")) == value
