import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from scipy.special import gammaln, logsumexp

from dicegui.dice.mystery import Difficulty, MysteryDie
from dicegui.dice.real import better_fit, real_dice
from dicegui.reports import verdict as words
from dicegui.reports.evidence import Judged, bag_table
from dicegui.stats.tally import Tally

# Rudolf Wolf's red die, and two Koplow dice from weatherspud's are-dice-fair.
WOLF = [3407, 3631, 3176, 2916, 3448, 3422]
KOPLOW_D6 = [23, 12, 18, 23, 6, 18]
KOPLOW_D20 = [5, 1, 5, 4, 9, 2, 7, 4, 7, 5, 5, 3, 5, 5, 9, 2, 6, 6, 7, 3]


def judge(counts, dice=""):
    dice = real_dice(dice or f"d{len(counts)}")
    return dice.judge(Tally(dice.odds.outcomes, counts))


@pytest.mark.parametrize(
    ("counts", "chi2", "p", "ratio", "verdict"),
    [
        (WOLF, 94.189, 8.845e-19, 3.79e15, "biased"),
        (KOPLOW_D6, 13.16, 0.02192465, 2.15, "suspicious"),
        (KOPLOW_D20, 18.0, 0.52243827, 0.736, "no-evidence"),
    ],
)
def test_reference_dice(counts, chi2, p, ratio, verdict):
    evidence = judge(counts)
    assert evidence.chi_square.statistic == pytest.approx(chi2, abs=1e-3)
    assert evidence.chi_square.p == pytest.approx(p, rel=1e-3, abs=0)
    assert math.exp(evidence.log_ratio) == pytest.approx(ratio, rel=3e-3)
    assert evidence.verdict == verdict


@pytest.mark.parametrize(
    ("counts", "chi2", "p", "ratio", "verdict"),
    [
        ([12, 17, 33, 38, 52, 57, 49, 43, 28, 22, 9], 2.158, 0.99497625, 0.530, "no-evidence"),
        ([5, 12, 20, 30, 38, 62, 55, 48, 40, 28, 22], 37.513, 4.6113e-05, 89.9, "biased"),
    ],
)
def test_reference_totals(counts, chi2, p, ratio, verdict):
    test = judge(counts, "2d6")
    found = test.chi_square.statistic, test.chi_square.p, math.exp(test.log_ratio)
    assert (found, test.verdict) == (pytest.approx((chi2, p, ratio), rel=2e-3), verdict)


def test_the_words_name_faces_or_the_bias_that_could_hide():
    assert "face 4 came up 13% less often" in words.reason(judge(WOLF))
    assert "face 2 came up 8.9% more often" in words.reason(judge(WOLF))
    assert "could still be coming up" in words.reason(judge(KOPLOW_D20))
    assert words.headline(judge([5, 4, 5, 5, 5, 5])) == "Too few rolls to say"
    assert words.headline(judge([5] * 6)) == "No evidence of bias"


@pytest.mark.parametrize("sides", [6, 20])
def test_the_rates_that_are_quoted_hold_for_someone_who_watches_every_entry(sides):
    assert words.flagged_by_chance(1) == (
        "However often you look, a fair die is called biased less than 1 time in 20. "
        "“Suspicious” is only a hint: fair dice often look so for a while."
    )
    rng, ever = np.random.default_rng(sides), Counter()
    for _ in range(40):
        looks = rng.multinomial(1, [1 / sides] * sides, 300).cumsum(axis=0)
        ever.update({judge(counts).verdict for counts in looks})
    assert ever["biased"] <= 2 < ever["suspicious"]


def test_a_p_that_cannot_be_trusted_is_not_shown():
    die = Judged("Ours", real_dice("2d6"), Tally(range(2, 13), [7, 1, 3, 4, 5, 7, 5, 4, 3, 2, 1]))
    assert die.test.chi_square.p < 0.001
    assert [each.text(0) for each in bag_table([die]).columns[-3:]] == ["–"] * 3
    assert " · too few rolls for χ² · " in die.evidence().figures


def test_the_hidden_bias_is_where_a_mixture_rules_a_chance_out():
    priors = 10.0 ** np.arange(6)
    for count, bound in zip((2916, 3631), judge(WOLF).hidden_bias(), strict=True):
        mixture = stats.betabinom.pmf(count, 20_000, priors, 5 * priors).mean()
        assert mixture / stats.binom.pmf(count, 20_000, bound / 6) == pytest.approx(120, rel=1e-3)


def test_a_watcher_is_seldom_misled_about_the_bias_that_could_hide():
    rng, chances, misled = np.random.default_rng(1), np.array([1.2, 0.8, 1, 1, 1, 1]) / 6, 0
    for _ in range(60):
        bounds = [judge(c).hidden_bias() for c in rng.multinomial(40, chances, 30).cumsum(axis=0)]
        misled += any(low > 0.8 or high < 1.2 for low, high in bounds)
    assert misled <= 3


@pytest.mark.parametrize(
    ("rolled", "given"),
    [("2d6", "d12"), ("d00", "d100"), ("d6", "d20"), ("3d6", "d20"), ("d6", "d8")],
)
def test_rolls_of_other_dice_get_that_question_before_any_verdict(rolled, given):
    rng, truth, dice = np.random.default_rng(2), real_dice(rolled), real_dice(given)
    for _ in range(20):
        for counts in rng.multinomial(5, truth.odds.shares, 40).cumsum(axis=0):
            test = dice.judge(Tally(truth.odds.outcomes, counts))
            assert test.verdict != "biased" or better_fit(dice, test)
        assert better_fit(dice, test).name == rolled


@pytest.mark.parametrize("counts", [WOLF, KOPLOW_D6, KOPLOW_D20, [100, 0, 0, 0, 0, 0]])
def test_a_biased_die_is_not_taken_for_other_dice(counts):
    assert better_fit(real_dice(f"d{len(counts)}"), judge(counts)) is None


def test_small_expected_counts_are_never_suspicious():
    evidence = judge([9, 1, 2, 2, 2, 2])
    assert evidence.chi_square.p < 0.05
    assert evidence.verdict == "no-evidence"


@pytest.mark.parametrize("dice", ["d6", "d20", "2d6"])
def test_fair_dice_watched_after_every_roll_are_seldom_called_biased(dice):
    fair = np.convolve([1 / 6] * 6, [1 / 6] * 6) if dice == "2d6" else np.ones(int(dice[1:]))
    fair, rng, runs, alarms = fair / fair.sum(), np.random.default_rng(len(fair)), 300, 0
    weights, rolls = len(fair) * 10.0 ** np.arange(6), np.arange(1, 1001)[:, None]
    priors = fair[:, None] * weights
    table = gammaln(priors + np.arange(1001)[:, None, None]) - gammaln(priors)
    for _ in range(runs):
        counts = rng.multinomial(1, fair, 1000).cumsum(axis=0)
        logs = table[counts, np.arange(len(fair))].sum(axis=1)
        logs += gammaln(weights) - gammaln(weights + rolls)
        ratios = logsumexp(logs, axis=1) - math.log(6) - counts @ np.log(fair)
        # The look that comes nearest to an alarm is the one that decides the run.
        worst = judge(counts[ratios.argmax()], dice)
        assert worst.log_ratio == pytest.approx(ratios.max(), abs=1e-6)
        assert (worst.verdict == "biased") == (ratios.max() >= math.log(20))
        alarms += worst.verdict == "biased"
    assert alarms / runs < 0.05


def test_mystery_dice_are_fair_half_the_time_and_roll_as_their_weights_say():
    rng = np.random.default_rng(3)
    dice = [MysteryDie(Difficulty.MEDIUM, rng) for _ in range(400)]
    loaded = [die for die in dice if die.loaded_face]
    assert 160 < len(loaded) < 240
    die = loaded[0]
    die.roll(70_000)
    assert die.tally.weight(die.loaded_face) == pytest.approx(20_000, abs=500)


@pytest.mark.parametrize("counts", [[10] * 6, [20, 8, 8, 8, 8, 8], [90, 2, 2, 2, 2, 2]])
def test_the_likelihood_ratio_is_shown_as_it_is(counts):
    test = real_dice("d6").judge(Tally(range(1, 7), counts))
    biased = [stats.dirichlet_multinomial([10.0**n] * 6, sum(counts)).pmf(counts) for n in range(6)]
    ratio = sum(biased) / 6 / stats.multinomial(sum(counts), [1 / 6] * 6).pmf(counts)
    mantissa, exponent = f"{ratio:.2e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    shown = f"{ratio:,.2f}" if ratio < 10**6 else f"{mantissa} × 10{raised}"
    assert words.figures(test).endswith(f"likelihood ratio {shown}")
