import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from scipy.special import gammaln, logsumexp

from dicegui.dice.real import better_fit, real_dice
from dicegui.features.real import verdict as words
from dicegui.features.real.evidence import Judged, bag_table
from dicegui.features.real.mystery_die import Difficulty, MysteryDie
from dicegui.stats.tally import Tally

# Rudolf Wolf's red die, and two Koplow dice from weatherspud's are-dice-fair.
WOLF = [3407, 3631, 3176, 2916, 3448, 3422]
KOPLOW_D6 = [23, 12, 18, 23, 6, 18]
KOPLOW_D20 = [5, 1, 5, 4, 9, 2, 7, 4, 7, 5, 5, 3, 5, 5, 9, 2, 6, 6, 7, 3]


PRIORS, LOADS = 10.0 ** np.arange(6), np.array([0.25, 0.5, 0.7, 0.85, 1.15, 1.3, 1.6, 2, 3])


def judge(counts, dice=""):
    dice = real_dice(dice or f"d{len(counts)}")
    return dice.judge(Tally(dice.odds.outcomes, counts))


def peer_ratio(counts, fair):
    """The half and half mixture, from SciPy's whole likelihoods."""
    rolls, sides = sum(counts), len(counts)
    uneven = [
        stats.dirichlet_multinomial.logpmf(counts, a * sides * fair, rolls) for a in PRIORS[:4]
    ]
    weights = (fair * np.where(np.arange(sides) == n, r, 1) for n in range(sides) for r in LOADS)
    loaded = [stats.multinomial.logpmf(counts, rolls, each / each.sum()) for each in weights]
    halves = [logsumexp(each) - math.log(2 * len(each)) for each in (uneven, loaded)]
    return math.exp(logsumexp(halves) - stats.multinomial.logpmf(counts, rolls, fair))


@pytest.mark.parametrize(
    ("sides", "weight", "rolls", "share"),
    [(6, 2, 120, 0.35), (6, 1.2, 4000, 0.73), (20, 2, 600, 0.65), (20, 1.5, 2000, 0.61)],
)
def test_loaded_dice_are_caught_as_often_as_the_reference_says(sides, weight, rolls, share):
    chances = np.append(weight, np.ones(sides - 1)) / (weight + sides - 1)
    trials = np.random.default_rng(1).multinomial(rolls, chances, 1500)
    assert np.mean([judge(each).verdict == "biased" for each in trials]) == pytest.approx(
        share, abs=0.04
    )


@pytest.mark.parametrize("name", ["d2", "d6", "d20", "2d6", "d100"])
def test_the_rolls_to_aim_for_catch_the_bias_that_they_are_said_to(name):
    dice, rng = real_dice(name), np.random.default_rng(1)
    first = dice.judge(Tally([2], [1])).goal
    counts = np.rint(dice.odds.shares * (first.rolls + 50))
    for goal in (first, judge(counts, name).goal):
        is_loaded = dice.odds.outcomes == goal.outcome
        chance = goal.times * dice.odds.shares[is_loaded][0]
        others = dice.odds.shares * (1 - chance) / (1 - chance / goal.times)
        trials = rng.multinomial(goal.rolls, np.where(is_loaded, chance, others), 400)
        assert 0.78 < np.mean([judge(each, name).verdict == "biased" for each in trials]) < 0.92
    assert goal.times < first.times


def test_the_advice_and_the_size_of_a_bias_in_words():
    evidence = Judged("", real_dice("d6"), Tally(range(1, 7), [2, 3, 1, 2, 2, 2])).evidence()
    assert (evidence.goal, evidence.progress) == (
        "If a face comes up twice as often as it should, 140 rolls will catch that at least "
        "4 times in 5. You have 12.",
        12 / 140,
    )
    test = judge([10, 11, 9, 10, 10, 40])
    low, high = (float(end[0]) / 6 for end in test.bias_range([5]))
    assert words.reason(test) == (
        "Over 90 rolls, face 6 came up 2.7 times as often as it should. The true chance of face 6 "
        f"is likely from {math.floor(100 * low)}% to {math.ceil(100 * high)}%, where 17% is fair."
    )
    assert low < stats.binomtest(40, 90).proportion_ci().low < high


@pytest.mark.parametrize(
    ("counts", "chi2", "p", "verdict"),
    [
        (WOLF, 94.189, 8.845e-19, "biased"),
        (KOPLOW_D6, 13.16, 0.02192465, "suspicious"),
        (KOPLOW_D20, 18.0, 0.52243827, "no-evidence"),
    ],
)
def test_reference_dice(counts, chi2, p, verdict):
    evidence = judge(counts)
    assert evidence.chi_square.statistic == pytest.approx(chi2, abs=1e-3)
    assert evidence.chi_square.p == pytest.approx(p, rel=1e-3, abs=0)
    assert math.exp(evidence.log_ratio) == pytest.approx(peer_ratio(counts, evidence.odds.shares))
    assert evidence.verdict == verdict


@pytest.mark.parametrize(
    ("counts", "chi2", "p", "verdict"),
    [
        ([12, 17, 33, 38, 52, 57, 49, 43, 28, 22, 9], 2.158, 0.99497625, "no-evidence"),
        ([5, 12, 20, 30, 38, 62, 55, 48, 40, 28, 22], 37.513, 4.6113e-05, "biased"),
    ],
)
def test_reference_totals(counts, chi2, p, verdict):
    test = judge(counts, "2d6")
    ratio = peer_ratio(counts, test.odds.shares)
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
    for count, bound in zip((2916, 3631), judge(WOLF).hidden_bias(), strict=True):
        uneven = stats.betabinom.pmf(count, 20_000, PRIORS, 5 * PRIORS).mean()
        mixture = (uneven + stats.binom.pmf(count, 20_000, LOADS / (5 + LOADS)).mean()) / 2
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
    weights, rolls = len(fair) * PRIORS[:4], np.arange(1, 1001)[:, None]
    priors = fair[:, None] * weights
    table = gammaln(priors + np.arange(1001)[:, None, None]) - gammaln(priors)
    for _ in range(runs):
        counts = rng.multinomial(1, fair, 1000).cumsum(axis=0)
        logs = table[counts, np.arange(len(fair))].sum(axis=1)
        logs += gammaln(weights) - gammaln(weights + rolls)
        uneven = logsumexp(logs, axis=1) - math.log(4) - counts @ np.log(fair)
        loaded = [np.exp(counts * math.log(r) - rolls * np.log(1 + (r - 1) * fair)) for r in LOADS]
        ratios = np.log((np.exp(uneven) + np.mean(loaded, axis=(0, 2))) / 2)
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
    ratio = peer_ratio(counts, test.odds.shares)
    mantissa, exponent = f"{ratio:.2e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    shown = f"{ratio:,.2f}" if ratio < 10**6 else f"{mantissa} × 10{raised}"
    assert words.figures(test).endswith(f"likelihood ratio {shown}")
