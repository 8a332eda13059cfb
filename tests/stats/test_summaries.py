from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from dicegui.stats.bins import Bins
from dicegui.stats.box import Box
from dicegui.stats.distribution import Distribution
from dicegui.stats.fit import ChiSquare, chance_range, pooled_chi_square
from dicegui.stats.running_mean import RunningMean
from dicegui.stats.tally import Tally

samples = st.lists(st.integers(-30, 200) | st.integers(0, 5), min_size=2, max_size=80)
TWO_DICE = Distribution(range(2, 13), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])


@given(samples)
def test_statistics_from_counts_match_numpy_on_the_list(rolls):
    tally, values = Tally.of_rolls(rolls), np.array(rolls)
    assert float(tally.mean) == pytest.approx(values.mean())
    assert tally.sd == pytest.approx(values.std(ddof=1))
    assert tally.standard_error == pytest.approx(stats.sem(values))
    if values.std():
        assert tally.skewness == pytest.approx(stats.skew(values), abs=1e-9)
    most = max(map(rolls.count, rolls))
    assert tally.modes == sorted({roll for roll in rolls if rolls.count(roll) == most})
    low, middle, high = np.quantile(values, [0.25, 0.5, 0.75], method="inverted_cdf")
    box = Box.of(tally)
    assert (box.lower_quartile, box.median, box.upper_quartile) == (low, middle, high)
    outside = (values < low - 1.5 * (high - low)) | (values > high + 1.5 * (high - low))
    assert box.outlier_weight == outside.sum()
    assert box.whiskers == (values[~outside].min(), values[~outside].max())


@given(samples, samples)
def test_tallies_add_and_subtract_like_their_lists(first, second):
    both = Tally.of_rolls(first) + Tally.of_rolls(second)
    assert both == Tally.of_rolls(first + second)
    assert both - Tally.of_rolls(second) == Tally.of_rolls(first)
    assert not Tally.of_rolls(first) - both


def test_huge_counts_and_totals_stay_exact():
    tally = Tally([10**15, 10**15 + 1], [10**12, 2 * 10**12])
    assert tally.mean == 10**15 + Fraction(2, 3)
    assert tally.variance == Fraction(2, 9)


@pytest.mark.parametrize("rolls", [1, 2, 7, 36, 1000, 54321, 10**7, 10**12])
def test_chance_range_matches_the_binomial_quantiles(rolls):
    chances = np.array([1e-13, 1e-6, 1 / 216, 1 / 36, 1 / 6, 0.5, 0.9, 0.9999])
    exact_where = np.sqrt(rolls * chances * (1 - chances)) < 20
    for ours, tail in zip(chance_range(rolls, chances), (0.025, 0.975), strict=True):
        gap = np.abs(ours - stats.binom.ppf(tail, rolls, chances))
        assert (gap <= np.where(exact_where, 0, 1)).all()


@pytest.mark.parametrize("df", [1, 2, 5, 19, 99, 1000, 5001, 99999])
@pytest.mark.parametrize("ratio", [0, 0.2, 0.9, 0.99, 1, 1.01, 1.1, 1.5, 3, 1e9])
def test_p_value_matches_scipy(df, ratio):
    assert ChiSquare(df * ratio, df).p == pytest.approx(stats.chi2.sf(df * ratio, df), rel=1e-8)


def test_chi_square_waits_for_five_expected_of_each_total():
    assert pooled_chi_square(Tally([7], [179]), TWO_DICE) is None
    counts = [4, 12, 15, 18, 25, 33, 22, 21, 15, 9, 6]
    fit = pooled_chi_square(Tally(range(2, 13), counts), TWO_DICE)
    reference = stats.chisquare(counts, TWO_DICE.shares * 180)
    assert (fit.statistic, fit.df, fit.p) == pytest.approx((reference[0], 10, reference[1]))


def test_chi_square_pools_rare_totals():
    odds = Distribution([1, 2, 3, 4], [500, 490, 5, 5])
    fit = pooled_chi_square(Tally([1, 2, 3, 4], [300, 290, 7, 3]), odds)
    assert (fit.statistic, fit.df) == pytest.approx((4**2 / 294 + 4**2 / 6, 2))


def test_bins_follow_the_gaps_between_totals_and_lose_nothing():
    spaced = Distribution(range(3000, 18001, 1000), [1] * 16)
    assert Bins.covering(spaced).centres.tolist() == spaced.outcomes.tolist()
    bins = Bins.covering(wide := Distribution(range(1, 10_001), [1] * 10_000))
    assert bins.count <= 150
    assert bins.shares(wide) == pytest.approx(np.full(bins.count, 1 / bins.count))


def test_running_mean_is_right_and_stays_small():
    running, rolls = RunningMean(), np.random.default_rng(1).integers(1, 7, 5000)
    for roll in rolls:
        running.add(1, int(roll))
    assert len(running.rolls) < 400
    assert running.rolls[-1] == 5000
    assert running.means == pytest.approx([rolls[:count].mean() for count in running.rolls])
