"""Are real dice fair? A verdict that holds however often one looks at it."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import ENOUGH_EXPECTED, ChiSquare, pooled_chi_square
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

#: By Ville's inequality, fair dice ever reach this ratio at most one time in twenty.
BIASED_RATIO = 20
_PRIORS = 10.0 ** np.arange(6)[:, None]
#: Bias is sized only for outcomes that are at least this share as likely as the likeliest.
_COMMON = 1 / 6 - 1e-9
_log_gamma = np.vectorize(math.lgamma, otypes=[float])


class Verdict(StrEnum):
    """What the rolls say of the dice. No number of rolls can prove them fair."""

    BIASED = "biased"
    SUSPICIOUS = "suspicious"
    NO_EVIDENCE = "no-evidence"


def _log_rising(start: Floats, steps: Floats | float) -> Floats:
    rising: Floats = _log_gamma(start + steps) - _log_gamma(start)
    return rising


def _log_average(logs: Floats) -> Floats:
    average: Floats = np.logaddexp.reduce(logs, axis=0) - math.log(len(logs))
    return average


@dataclass(frozen=True)
class Fairness:
    """The evidence in a tally of at least one roll, all of whose outcomes are possible."""

    tally: Tally
    odds: Distribution
    #: What an outcome is called: face or total.
    noun: str = "face"

    @cached_property
    def counts(self) -> Floats:
        """How often each possible outcome came up, zeros included."""
        return self.tally.counts_at(self.odds.outcomes).astype(float)

    @cached_property
    def expected(self) -> Floats:
        """How often fair dice would give each outcome in so many rolls, on average."""
        return self.tally.total * self.odds.shares

    @cached_property
    def _pooled(self) -> ChiSquare | None:
        return pooled_chi_square(self.tally, self.odds)

    @property
    def chi_square(self) -> ChiSquare:
        """The χ² test with rare outcomes pooled, or a rough unpooled one if rolls are too few."""
        return self._pooled or ChiSquare.of(self.counts, self.expected)

    @property
    def chi_square_is_rough(self) -> bool:
        """Whether there are too few rolls for the χ² test's p to be trusted."""
        return self._pooled is None

    @cached_property
    def log_ratio(self) -> float:
        """The natural log of how much likelier the rolls are from biased dice than fair ones.

        The biased likelihood is Dirichlet-multinomial, averaged over the priors.
        """
        weights, seen = len(self.odds) * _PRIORS, self.counts > 0
        each = _log_rising(weights * self.odds.shares[seen], self.counts[seen]).sum(axis=1)
        logs = each - _log_rising(weights[:, 0], self.tally.total)
        return float(_log_average(logs) - self.counts @ np.log(self.odds.shares))

    @cached_property
    def verdict(self) -> Verdict:
        """Biased if the likelihood ratio reaches 20; else suspicious if χ² gives p < 0.05."""
        if self.log_ratio >= math.log(BIASED_RATIO):
            return Verdict.BIASED
        if self._pooled and self._pooled.p < 0.05:
            return Verdict.SUSPICIOUS
        return Verdict.NO_EVIDENCE

    @property
    def too_few(self) -> bool:
        """Whether even the likeliest outcome is expected fewer than five times."""
        return self.verdict is Verdict.NO_EVIDENCE and self.expected.max() < ENOUGH_EXPECTED

    def standouts(self) -> list[int]:
        """The places of up to four outcomes that chance would not explain, or of the furthest."""
        scores = np.abs(self.counts - self.expected) / np.sqrt(
            self.expected * (1 - self.odds.shares) + 1e-12
        )
        bar = min(NormalDist().inv_cdf(1 - 0.025 / len(self.odds)), scores.max())
        return [
            int(place) for place in np.argsort(-scores, kind="stable")[:4] if scores[place] >= bar
        ]

    @property
    def common(self) -> NDArray[np.bool_]:
        """For each outcome, whether it is at least a sixth as likely as the likeliest."""
        common: NDArray[np.bool_] = self.odds.shares >= _COMMON * self.odds.shares.max()
        return common

    def hidden_bias(self) -> tuple[float, float]:
        """The least and the most that a common outcome's chance can be, as multiples of fair.

        A chance is ruled out once a beta-binomial mixture beats it by 20 times the number of
        outcomes. So 95 times in 100, no true chance is ever ruled out, at any look.
        """
        rolls, counts, fair = (
            float(self.tally.total),
            self.counts[self.common],
            self.odds.shares[self.common],
        )
        weights = len(self.odds) * _PRIORS
        mixture = _log_average(
            _log_rising(weights * fair, counts)
            + _log_rising(weights * (1 - fair) + 1e-300, rolls - counts)
            - _log_rising(weights, rolls)
        )
        floor = mixture - math.log(BIASED_RATIO * len(counts))
        inside, outside = np.tile(counts / rolls, (2, 1)), np.array([[0.0], [1.0]])
        for _ in range(45):
            middle = ((inside + outside) / 2).clip(1e-300, 1 - 1e-16)
            allowed = counts * np.log(middle) + (rolls - counts) * np.log1p(-middle) > floor
            inside, outside = np.where(allowed, middle, inside), np.where(allowed, outside, middle)
        return float((inside[0] / fair).min()), float((inside[1] / fair).max())
