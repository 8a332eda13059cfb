import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import gammaln, logsumexp

from dicegui.dice.mystery import Difficulty, MysteryDie
from dicegui.stats.fairness import BIASED_RATIO, Fairness, log_likelihood_ratio
from dicegui.stats.tally import Tally

# Rudolf Wolf's red die, and two Koplow dice from weatherspud's are-dice-fair.
WOLF = [3407, 3631, 3176, 2916, 3448, 3422]
KOPLOW_D6 = [23, 12, 18, 23, 6, 18]
KOPLOW_D20 = [5, 1, 5, 4, 9, 2, 7, 4, 7, 5, 5, 3, 5, 5, 9, 2, 6, 6, 7, 3]


def judge(counts):
    return Fairness(Tally(range(1, len(counts) + 1), counts), len(counts))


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


def test_the_sentence_names_faces_or_the_bias_that_could_hide():
    assert "face 4 came up 13% less often" in judge(WOLF).reason
    assert "face 2 came up 8.9% more often" in judge(WOLF).reason
    reason = judge(KOPLOW_D20).reason
    assert "could still be coming up 3.2 times" in reason
    assert "fair" not in reason


def test_hidden_bias_is_wilsons_interval():
    low = stats.binomtest(2916, 20000).proportion_ci(method="wilson").low
    high = stats.binomtest(3631, 20000).proportion_ci(method="wilson").high
    assert judge(WOLF).hidden_bias() == pytest.approx((6 * low, 6 * high))


def test_small_expected_counts_are_never_suspicious():
    evidence = judge([9, 1, 2, 2, 2, 2])
    assert evidence.chi_square.p < 0.05
    assert evidence.verdict == "no-evidence"


@pytest.mark.parametrize("sides", [6, 20])
def test_a_fair_die_watched_after_every_roll_is_seldom_called_biased(sides):
    rng, priors, runs, alarms = np.random.default_rng(sides), 10.0 ** np.arange(6), 300, 0
    rolls = np.arange(1, 1001)[:, None]
    table = gammaln(priors + np.arange(1001)[:, None]) - gammaln(priors)
    for _ in range(runs):
        counts = np.eye(sides, dtype=int)[rng.integers(sides, size=1000)].cumsum(axis=0)
        logs = table[counts].sum(axis=1) + gammaln(sides * priors) - gammaln(sides * priors + rolls)
        ratios = logsumexp(logs, axis=1) - math.log(6) + rolls[:, 0] * math.log(sides)
        # The look that comes nearest to an alarm is the one that decides the run.
        worst = counts[ratios.argmax()].tolist()
        assert log_likelihood_ratio(worst) == pytest.approx(ratios.max(), abs=1e-6)
        assert (judge(worst).verdict == "biased") == (ratios.max() >= math.log(BIASED_RATIO))
        alarms += judge(worst).verdict == "biased"
    assert alarms / runs < 0.05


def test_mystery_dice_are_fair_half_the_time_and_roll_as_their_weights_say():
    rng = np.random.default_rng(3)
    dice = [MysteryDie(Difficulty.MEDIUM, rng) for _ in range(400)]
    loaded = [die for die in dice if die.loaded_face]
    assert 160 < len(loaded) < 240
    die = loaded[0]
    die.roll(70_000)
    assert die.tally.weight(die.loaded_face) == pytest.approx(20_000, abs=500)
