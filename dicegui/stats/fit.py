"""How far a tally may stray from its distribution by chance alone."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np
lazy from flint import arb, ctx  # commands that show no p start sooner without it

from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import fixed, p_value
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Floats

ENOUGH_EXPECTED = 5 - 1e-9  # five, less what floats may lose
_RARE_SHARE = 0.05
_TAILS = (0.025, 0.975)
Z_95 = NormalDist().inv_cdf(_TAILS[1])


@dataclass(frozen=True)
class ChiSquare:
    """Pearson's χ² statistic, with its degrees of freedom."""

    statistic: float
    df: int

    @classmethod
    def of(cls, observed: Floats, expected: Floats) -> ChiSquare:
        """Tests observed counts against expected ones, class by class, with no pooling."""
        return cls(float(((observed - expected) ** 2 / expected).sum()), len(expected) - 1)

    @property
    def p(self) -> float:
        """How often chance alone gives a statistic at least this large."""
        return _upper_tail(self.statistic, self.df)

    def __str__(self) -> str:
        return f"χ² = {fixed(self.statistic)}, df = {self.df:,}, {p_value(self.p)} at one look"


@lru_cache(maxsize=16)
def _upper_tail(statistic: float, df: int) -> float:
    # With many degrees of freedom the series cancels, and 53 bits would not be enough.
    with ctx.workprec(256):
        return float(arb(statistic / 2).gamma_upper(arb(df / 2), regularized=1))


def pooled_chi_square(tally: Tally, odds: Distribution) -> ChiSquare | None:
    """Tests a tally against its odds, pooling the totals expected fewer than five times.

    None while those hold over 5% of the probability, or if only one class is left.
    """
    expected = odds.shares * tally.total
    observed = tally.counts_at(odds.outcomes).astype(float)
    rare = expected < ENOUGH_EXPECTED
    if odds.shares[rare].sum() > _RARE_SHARE:
        return None
    if rare.any():
        if expected[rare].sum() < ENOUGH_EXPECTED:
            rare[np.where(rare, np.inf, expected).argmin()] = True
        observed = np.append(observed[~rare], observed[rare].sum())
        expected = np.append(expected[~rare], expected[rare].sum())
    return ChiSquare.of(observed, expected) if len(expected) > 1 else None


def chance_range(rolls: int, chances: Floats) -> tuple[Floats, Floats]:
    """For each chance, the 2.5% and 97.5% points of its binomial count."""
    p = chances.clip(1e-300, 1 - 1e-16)
    mean, sd = rolls * p, np.sqrt(rolls * p * (1 - p))
    # The Cornish-Fisher expansion is good to one count where the spread is wide.
    low, high = (
        np.ceil(mean + z * sd + (1 - 2 * p) * (z * z - 1) / 6 - 0.5)
        for z in map(NormalDist().inv_cdf, _TAILS)
    )
    narrow = sd < 20
    if narrow.any():
        reach = int(7 * sd[narrow].max()) + 10
        low[narrow], high[narrow] = _summed_range(rolls, p[narrow, None], reach)
    return low, high


def _summed_range(rolls: int, p: Floats, reach: int) -> list[Floats]:
    """Adds up the binomial terms within reach of the mean, each from the one before."""
    counts = np.maximum(np.floor(rolls * p) - reach, 0) + np.arange(2 * reach + 1)
    with np.errstate(divide="ignore"):
        steps = np.log(np.maximum(rolls - counts, 0) / (counts + 1)) + np.log(p / (1 - p))
    logs = np.hstack([np.zeros_like(p), steps[:, :-1].cumsum(axis=1)])
    running = np.exp(logs - logs.max(axis=1, keepdims=True)).cumsum(axis=1)
    return [counts[:, 0] + (running < tail * running[:, -1:]).sum(axis=1) for tail in _TAILS]


def mean_reach(odds: Distribution, rolls: Floats) -> Floats:
    """How far the mean of so many rolls strays, 95 times in 100, by the normal approximation."""
    reach: Floats = Z_95 * np.sqrt(float(odds.variance) / rolls)
    return reach
