import os
import random
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import generator, roll
from dicegui.errors import InputError
from dicegui.stats.fit import pooled_chi_square
from dicegui.stats.tally import Tally
from tests.dice.cases import random_case


def rolled(text, rolls, seed=0):
    return Tally.sum(batch.tally for batch in roll(parse(text), rolls, generator(seed)))


SPLIT = """d6 3d6 d7+d13-d4+2 4dF -3d6 2d100 60d6 3d5000 4d6kh3 2d20kl1 5d10kh3 6d6kl3 4d6dh1
20d20kh10 10d100dl1 20d100kh9 40d6r2min3kl15cs=3 (4d6)d10kh3
30d20kh1 9d10kh4 d6r1 3d6r2r4 2d6ro<3 3d6! 2d10!>=9 d200!>150 4d6!!kh1 3d6!!kh2 2dF!<0 5d10cs>=8
5d10!cs>=8 4d6!!cs>7 5d6kh3cs=4 d6*d6 -8d6/3 abs(d6-d8) min(d20,2d8,11) 2d6min3 3d{1..5,6:2}
(2d4)d6kh2 repeat(6,4d6kh3)kh1 repeat(5,2d6)kl2cs<5 ((20d6cs>=3)d6cs>=4)d6cs<5
repeat(3,(d20+4>=16)*(2d6+2))"""
DEALT = ("repeat(2000, 2d6=7)", "d4-repeat(900, 3d4kh2)", "2000d6cs>4", "repeat(1500, d2*d2)")
THROWN = "40d6kh15 40d4kl25 9d20kh5 5d6r1!!kh3 repeat(9,2d6)dl2"


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        *((text, rolls) for text in SPLIT.split() for rolls in (10**12, 10_000)),
        *((text, 100_000) for text in THROWN.split()),
        *((text, 120_000) for text in ("900d7", "d4-500d20", "repeat(300, 2d10-d3+1)")),
        *((text, 120_000) for text in DEALT),
        ("a = d20; if a = 20 then 2d8+3 else if a+5 >= 15 then d8+3 else 0", 10**12),
        ("a = d100; b = d100; a + d6 given a*b < 5", 10**12),
    ],
)
def test_rolled_frequencies_fit_the_exact_odds(text, rolls):
    tally, odds = rolled(text, rolls), exact_odds(parse(text))
    assert tally.total == rolls
    assert set(tally.outcomes.tolist()) <= set(odds.outcomes.tolist())
    if fit := pooled_chi_square(tally, odds):
        assert 1e-4 < fit.p < 1 - 1e-4
    assert abs(tally.mean - odds.mean) < 5 * odds.sd / rolls**0.5


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 3))))
def test_random_expressions_roll_to_their_brute_force_odds(seed):
    rng = random.Random(seed)
    for _ in range(40):
        text, odds = random_case(rng)
        for rolls in (3000, 10**11):
            tally = rolled(text, rolls, seed)
            assert (tally.total, set(tally.outcomes.tolist()) <= set(odds)) == (rolls, True), text
            for total, chance in odds.items():
                spread = 6 * (rolls * chance * (1 - chance)) ** 0.5 + 4
                assert abs(tally.weight(total) - rolls * chance) <= spread, text
        assert {rolled(text, 1, single).lowest for single in range(5)} <= set(odds), text


def test_rolling_never_reads_the_expected_table(monkeypatch):
    dice = parse("repeat(2, 4d6kh3) + 3d6!")
    monkeypatch.setattr("dicegui.dice.exact.solver._solve", None)
    assert sum(batch.tally.total for batch in roll(dice, 10**12, generator(0))) == 10**12


def test_bulk_rolling_spreads_like_rolling_one_by_one():
    sevens = [rolled("2d6", 200_000, seed).weight(7) for seed in range(600)]
    assert stats.kstest(sevens, stats.binom(200_000, 1 / 6).cdf).pvalue > 0.001


def test_a_trillion_rolls_stray_as_far_as_chance_says():
    odds = exact_odds(parse("3d6"))
    p_values = [pooled_chi_square(rolled("3d6", 10**12, seed), odds).p for seed in range(80)]
    assert stats.kstest(p_values, "uniform").pvalue > 0.001


@pytest.mark.parametrize(
    "text",
    [
        "3d6",
        "4d6r1!!kh3",
        "6d6ro1kh4cs>=5",
        "3d4!cs>=3",
        "d8-2d4min2",
        "max(d8!, 2d4)",
        "repeat(3, d6-d4)kl2",
        "a = d6; a given a > 4",
    ],
)
def test_the_dice_shown_are_a_roll_that_was_counted(text):
    for count in [1, 77, 1_000_003]:
        for batch in roll(parse(text), count, generator(count)):
            kept = [die for die in batch.last_dice() if not die.dropped]
            scores = [die.value if die.success is None else die.success for die in kept]
            signs = [-1 if die.subtracted else 1 for die in kept]
            assert np.dot(scores, signs) == batch.totals[-1]
            assert not Tally.of_rolls(batch.totals) - batch.tally
        assert batch.done == count


def test_a_seed_repeats_and_no_seed_does_not():
    assert rolled("3d6", 10**6, 7) == rolled("3d6", 10**6, 7) != rolled("3d6", 10**6, 8)
    assert rolled("3d6", 10**6, None) != rolled("3d6", 10**6, None)


@pytest.mark.parametrize(
    ("text", "rolls", "limit"),
    [
        ("9d100!!kh5", 10**9 + 1, "limit is 1,000,000,000 rolls"),
        ("500d6!!kh250", 10**8, "limit is 10,000,000 rolls"),
        ("d100000*d100000", 10**6, "limit is 100,000 rolls"),
        ("a = 9d6; a given a = 9", 1, "too rare to roll"),
    ],
)
def test_limits(text, rolls, limit):
    with pytest.raises(InputError, match=limit):
        next(roll(parse(text), rolls, generator(0)))


def test_dice_too_large_for_exact_odds_can_be_rolled():
    tally = rolled("3000d6", 10**12)
    assert (float(tally.mean), float(tally.variance)) == pytest.approx(
        (10500, 3000 * 35 / 12), rel=1e-5
    )


def test_memory_does_not_grow_with_the_number_of_rolls():
    tracemalloc.start()
    rolled("3d6", 10**12), rolled("4d6kh3", 10**7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000
