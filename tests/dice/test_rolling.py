import random
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats

from dicegui.dice.notation import parse
from dicegui.dice.odds import exact_odds
from dicegui.dice.rolling import generator, max_rolls, roll
from dicegui.errors import InputError
from dicegui.stats.fit import pooled_chi_square
from dicegui.stats.tally import Tally
from tests.dice.cases import expressions


def rolled(text, rolls, seed=0):
    return Tally.sum(batch.tally for batch in roll(parse(text), rolls, generator(seed)))


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        *((text, 10**12) for text in ("d6", "3d6", "d7+d13-d4+2", "4dF", "-3d6", "2d100", "60d6")),
        *(
            (text, 300_000)
            for text in (
                *(
                    "4d6kh3",
                    "2d20kl1",
                    "5d8kh2",
                    "40d6kh15",
                    "40d4kl25",
                    "7d6kh5",
                    "6d6kl3",
                    "4d6dh1",
                    "d6r1",
                    "3d6r2r4",
                    "2d6ro<3",
                ),
                *("3d6!", "2d10!>=9", "4d6r1!!kh2", "2dF!<0", "5d10cs>=8", "5d6kh3cs=4"),
                *("d6*d6", "-8d6/3", "abs(d6-d8)", "min(d20,2d8,11)", "d40000kh1*2"),
            )
        ),
    ],
)
def test_rolled_frequencies_fit_the_exact_odds(text, rolls):
    tally, odds = rolled(text, rolls), exact_odds(parse(text))
    assert tally.total == rolls
    assert set(tally.outcomes.tolist()) <= set(odds.outcomes.tolist())
    assert 1e-4 < pooled_chi_square(tally, odds).p < 1 - 1e-4


@settings(max_examples=60)
@given(expressions())
def test_generated_expressions_roll_to_their_brute_force_mean(case):
    tally = rolled(case.text, 4000)
    mean = sum(total * chance for total, chance in case.brute.items())
    variance = sum((total - mean) ** 2 * chance for total, chance in case.brute.items())
    assert set(tally.outcomes.tolist()) <= set(case.brute)
    assert (tally.mean - mean) ** 2 <= 36 * variance / 4000


def test_bulk_rolling_spreads_like_rolling_one_by_one():
    rolls, runs, rng = 200_000, 200, np.random.default_rng(5)
    bulk = [rolled("2d6", rolls, seed).weight(7) for seed in range(runs)]
    single = [
        (rng.integers(1, 7, rolls) + rng.integers(1, 7, rolls) == 7).sum() for _ in range(runs)
    ]
    assert stats.ks_2samp(bulk, single).pvalue > 0.001
    assert np.mean(bulk) == pytest.approx(np.mean(single), abs=70)
    assert np.std(bulk) == pytest.approx(np.std(single), rel=0.25)


def test_a_trillion_rolls_stray_as_far_as_chance_says():
    odds = exact_odds(parse("3d6"))
    p_values = [pooled_chi_square(rolled("3d6", 10**12, seed), odds).p for seed in range(80)]
    assert stats.kstest(p_values, "uniform").pvalue > 0.001


@pytest.mark.parametrize("text", ["3d6", "4d6r1!!kh3", "6d6kl2", "6d6ro1kh4cs>=5"])
def test_the_dice_shown_are_a_roll_that_was_counted(text):
    counts = random.Random(1).sample(range(1, 300), 10)
    for count in [*counts, 1_000_003]:
        for batch in roll(parse(text), count, generator(count)):
            kept = [die for die in batch.last.dice() if not die.dropped]
            shown = sum(die.value if die.success is None else die.success for die in kept)
            assert shown == batch.recent[-1]
            assert not Tally.of_rolls(batch.recent) - batch.tally
        assert batch.done == count


def test_a_seed_repeats_and_no_seed_does_not():
    assert rolled("3d6", 10**6, 7) == rolled("3d6", 10**6, 7) != rolled("3d6", 10**6, 8)
    assert rolled("3d6", 10**6, None) != rolled("3d6", 10**6, None)


def test_limits():
    assert max_rolls(parse("100d100-d4+3")) == 10**12
    assert max_rolls(parse("4d6kh3")) == 10**9
    with pytest.raises(InputError, match="limit is 1,000,000,000 rolls"):
        roll(parse("4d6kh3"), 10**9 + 1, generator(0))


def test_memory_does_not_grow_with_the_number_of_rolls():
    tracemalloc.start()
    rolled("3d6", 10**12), rolled("4d6kh3", 10**7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000
