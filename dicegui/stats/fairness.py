"""Are real dice fair? A verdict that holds however often one looks at it."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import ENOUGH_EXPECTED, ChiSquare, pooled_chi_square
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

#: By Ville's inequality, fair dice ever reach this ratio at most one time in twenty.
BIASED_RATIO = 20
_SUSPICIOUS_RATIO = 5
#: Half of the prior is on dice that are uneven all over, by each of these Dirichlet weights.
_PRIORS = 10.0 ** np.arange(4)[:, None]
#: The other half is on dice with one outcome whose weight is so many times what it should be.
_LOADS = np.array([0.25, 0.5, 0.7, 0.85, 1.15, 1.3, 1.6, 2, 3])[:, None]
#: Sizing a bias also allows for the far smaller ones that millions of rolls can show.
_FINE_PRIORS = 10.0 ** np.arange(6)[:, None]
#: Bias is sized only for outcomes that are at least this share as likely as the likeliest.
_COMMON = 1 / 6 - 1e-9
_GOALS = (2, 1.5, 1.2, 1.1, 1.05, 1.02, 1.01)
_ROUND_NUMBERS = [digits * 10**power for power in range(12) for digits in range(10, 100)]
#: Fewer than one count in five falls so many standard deviations short.
_UNLUCKY = 0.9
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
    return np.asarray(np.logaddexp.reduce(logs, axis=0) - math.log(len(logs)))


def _log_ratio_if_loaded(counts: Floats, rolls: float, fair: Floats) -> Floats:
    """For each outcome, the log likelihood ratio for dice on which only that one is off."""
    return _log_average(counts * np.log(_LOADS) - rolls * np.log1p((_LOADS - 1) * fair))


def _log_ratio(counts: Floats, fair: Floats) -> float:
    weights, seen, rolls = len(fair) * _PRIORS, counts > 0, float(counts.sum())
    each = _log_rising(weights * fair[seen], counts[seen]).sum(axis=1)
    uneven = _log_average(each - _log_rising(weights[:, 0], rolls)) - counts @ np.log(fair)
    return float(
        _log_average(np.array([uneven, _log_average(_log_ratio_if_loaded(counts, rolls, fair))]))
    )


class Goal(NamedTuple):
    """So many rolls catch this outcome at least 4 times in 5, if it comes up `times` too often."""

    outcome: int
    times: float
    rolls: int


@lru_cache(maxsize=256)
def _goal(odds: Distribution, times: float) -> Goal | None:
    """For the likeliest outcome that has room to grow so much. None if there is no such."""
    fair = odds.shares
    if not (room := np.where(times * fair < 0.8, fair, 0)).any():
        return None
    index = int(room.argmax())
    chance = times * fair[index]

    def is_caught(rolls: int) -> bool:
        """With an unlucky count, and the others just as expected, which hides bias best."""
        count = rolls * chance - _UNLUCKY * math.sqrt(rolls * chance * (1 - chance))
        counts = fair * (rolls - count) / (1 - fair[index])
        counts[index] = count
        return count > rolls * fair[index] and _log_ratio(counts, fair) >= math.log(BIASED_RATIO)

    found = bisect_left(_ROUND_NUMBERS, True, key=is_caught)
    return (
        Goal(int(odds.outcomes[index]), times, _ROUND_NUMBERS[found])
        if _ROUND_NUMBERS[found:]
        else None
    )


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
        """The natural log of how much likelier the rolls are from biased dice than fair ones."""
        return _log_ratio(self.counts, self.odds.shares)

    @cached_property
    def verdict(self) -> Verdict:
        """Biased at a likelihood ratio of 20; suspicious at 5, or if χ² gives p < 0.05."""
        if self.log_ratio >= math.log(BIASED_RATIO):
            return Verdict.BIASED
        if self.log_ratio >= math.log(_SUSPICIOUS_RATIO) or (
            self._pooled and self._pooled.p < 0.05
        ):
            return Verdict.SUSPICIOUS
        return Verdict.NO_EVIDENCE

    @property
    def goal(self) -> Goal | None:
        """The largest bias that these rolls are still too few to catch. None once it is biased."""
        goals = filter(None, (_goal(self.odds, times) for times in _GOALS))
        ahead = (goal for goal in goals if goal.rolls > self.tally.total)
        return None if self.verdict is Verdict.BIASED else next(ahead, None)

    @property
    def too_few(self) -> bool:
        """Whether even the likeliest outcome is expected fewer than five times."""
        return self.verdict is Verdict.NO_EVIDENCE and float(self.expected.max()) < ENOUGH_EXPECTED

    def standouts(self) -> list[int]:
        """The places of up to four outcomes that chance would not explain, or of the furthest."""
        scores = np.abs(self.counts - self.expected) / np.sqrt(
            self.expected * (1 - self.odds.shares) + 1e-12
        )
        bar = min(NormalDist().inv_cdf(1 - 0.025 / len(self.odds)), scores.max())
        return [
            int(index) for index in np.argsort(-scores, kind="stable")[:4] if scores[index] >= bar
        ]

    @property
    def common(self) -> NDArray[np.bool_]:
        """For each outcome, whether it is at least a sixth as likely as the likeliest."""
        common: NDArray[np.bool_] = self.odds.shares >= _COMMON * self.odds.shares.max()
        return common

    def hidden_bias(self) -> tuple[float, float]:
        """The least and the most that any common outcome's chance can be, as multiples of fair."""
        least, most = self.bias_range(np.flatnonzero(self.common).tolist())
        return float(least.min()), float(most.max())

    def bias_range(self, places: list[int]) -> tuple[Floats, Floats]:
        """The least and the most that each of these outcomes' chances can be, as multiples of fair.

        A chance is ruled out once a mixture of others beats it by 20 times the number of outcomes.
        So 95 times in 100, no true chance is ever ruled out, at any look.
        """
        rolls, counts, fair = float(self.tally.total), self.counts[places], self.odds.shares[places]
        weights = len(self.odds) * _FINE_PRIORS
        uneven = _log_average(
            _log_rising(weights * fair, counts)
            + _log_rising(weights * (1 - fair) + 1e-300, rolls - counts)
            - _log_rising(weights, rolls)
        )
        if_fair = counts * np.log(fair) + (rolls - counts) * np.log1p(-fair.clip(max=1 - 1e-16))
        loaded = _log_ratio_if_loaded(counts, rolls, fair) + if_fair
        floor = _log_average(np.array([uneven, loaded])) - math.log(BIASED_RATIO * len(self.odds))
        inside, outside = np.tile(counts / rolls, (2, 1)), np.array([[0.0], [1.0]])
        for _ in range(45):
            middle = ((inside + outside) / 2).clip(1e-300, 1 - 1e-16)
            allowed = counts * np.log(middle) + (rolls - counts) * np.log1p(-middle) > floor
            inside, outside = np.where(allowed, middle, inside), np.where(allowed, outside, middle)
        return inside[0] / fair, inside[1] / fair
