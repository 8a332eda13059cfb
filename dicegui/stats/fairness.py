"""Is a real die fair? A verdict that holds however often one looks at it."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist

import numpy as np

from dicegui.stats.fit import ENOUGH_EXPECTED, ChiSquare
from dicegui.stats.formatting import counted, fixed, listed, percent, power_of_ten, trimmed
from dicegui.stats.parsing import parse_sides
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

#: By Ville's inequality, a fair die ever reaches this ratio at most one time in twenty.
BIASED_RATIO = 20
_PRIORS = [10**power for power in range(6)]


class Verdict(StrEnum):
    BIASED = "biased"
    SUSPICIOUS = "suspicious"
    NO_EVIDENCE = "no-evidence"


_HEADLINES = {
    Verdict.BIASED: "Biased",
    Verdict.SUSPICIOUS: "Suspicious, keep rolling",
    Verdict.NO_EVIDENCE: "No evidence of bias",
}


def parse_real_sides(text: str) -> int:
    return parse_sides(text, 2, 100)


def log_likelihood_ratio(counts: list[int]) -> float:
    """Dirichlet-multinomial likelihood, averaged over symmetric priors, against the fair one."""
    sides, rolls = len(counts), sum(counts)
    logs = [
        math.lgamma(sides * prior)
        - math.lgamma(sides * prior + rolls)
        + math.fsum(math.lgamma(prior + count) - math.lgamma(prior) for count in counts)
        for prior in _PRIORS
    ]
    return float(np.logaddexp.reduce(logs)) - math.log(len(logs)) + rolls * math.log(sides)


@dataclass(frozen=True)
class Fairness:
    """The evidence in a tally of at least one roll."""

    tally: Tally
    sides: int

    @cached_property
    def counts(self) -> list[int]:
        counts: list[int] = self.tally.counts_at(np.arange(1, self.sides + 1)).tolist()
        return counts

    @property
    def expected(self) -> float:
        return self.tally.total / self.sides

    @cached_property
    def chi_square(self) -> ChiSquare:
        return ChiSquare.of(np.array(self.counts, float), np.full(self.sides, self.expected))

    @cached_property
    def log_ratio(self) -> float:
        return log_likelihood_ratio(self.counts)

    @cached_property
    def verdict(self) -> Verdict:
        if self.log_ratio >= math.log(BIASED_RATIO):
            return Verdict.BIASED
        if self.expected >= ENOUGH_EXPECTED and self.chi_square.p < 0.05:
            return Verdict.SUSPICIOUS
        return Verdict.NO_EVIDENCE

    @property
    def headline(self) -> str:
        return _HEADLINES[self.verdict]

    @property
    def reason(self) -> str:
        rolls = counted(self.tally.total, "roll")
        if self.verdict is Verdict.BIASED:
            faces = listed(self._describe(face) for face in self.standouts())
            return f"Over {rolls}, {faces}."
        if self.verdict is Verdict.SUSPICIOUS:
            return (
                f"These {rolls} are more uneven than chance usually gives "
                f"({self._describe(self.standouts()[0])}), but not enough to be sure."
            )
        rarest, commonest = self.hidden_bias()
        if commonest > 0.9 * self.sides and self.expected < ENOUGH_EXPECTED:
            return f"After only {rolls}, a bias of any size could still be hiding."
        if commonest >= 2 or rarest <= 0.25:
            size = f"{trimmed(commonest, 1)} times as often as it should"
        else:
            more, less = _percentage(commonest - 1), _percentage(1 - rarest)
            size = f"{more} more often, or {less} less often, than it should"
        return f"After {rolls}, a face could still be coming up {size}."

    def standouts(self) -> list[int]:
        """The faces furthest from their share: up to four that chance would not explain."""
        spread = math.sqrt(self.expected * (1 - 1 / self.sides))
        scores = np.abs(np.array(self.counts) - self.expected) / spread
        bar = min(NormalDist().inv_cdf(1 - 0.025 / self.sides), scores.max())
        order = np.argsort(-scores, kind="stable")[:4]
        return [int(index) + 1 for index in order if scores[index] >= bar]

    def _describe(self, face: int) -> str:
        times = self.counts[face - 1] / self.expected
        if times == 0:
            return f"face {face} never came up"
        if times >= 2:
            return f"face {face} came up {trimmed(times, 1)} times as often as it should"
        amount = _percentage(abs(times - 1))
        return (
            f"face {face} came up {amount} {'more' if times > 1 else 'less'} often than it should"
        )

    def hidden_bias(self) -> tuple[float, float]:
        """Wilson's 95% bounds on the rarest and commonest face, as multiples of a fair share."""
        z, rolls = NormalDist().inv_cdf(0.975), self.tally.total
        counts: Floats = np.array([min(self.counts), max(self.counts)], dtype=float)
        reach = z * np.sqrt(counts * (rolls - counts) / rolls + z * z / 4) * np.array([-1, 1])
        low, high = (counts + z * z / 2 + reach) / (rolls + z * z) * self.sides
        return float(low), float(high)

    @property
    def figures(self) -> str:
        """The numbers for a report."""
        fair_mean = Fraction(self.sides + 1, 2)
        early = "" if self.expected >= ENOUGH_EXPECTED else f" (rough below {5 * self.sides} rolls)"
        return (
            f"{counted(self.tally.total, 'roll')} · "
            f"mean {fixed(self.tally.mean)} (expected {fixed(fair_mean)}) · "
            f"{self.chi_square}{early} · likelihood ratio {self._ratio_text()}"
        )

    def _ratio_text(self) -> str:
        exponent, rest = divmod(self.log_ratio / math.log(10), 1)
        if -2 <= exponent < 6:
            return fixed(math.exp(self.log_ratio))
        return f"{fixed(10**rest)} × {power_of_ten(int(exponent))}"


def _percentage(share: float) -> str:
    places = 0 if share >= 0.095 else 1 if share >= 0.0095 else 2
    return percent(*min(share, 1.0).as_integer_ratio(), places=places)
