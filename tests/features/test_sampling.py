import itertools
import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from scipy import stats

from dicegui.checkpoints import on_checkpoint
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.effort import OverBudgetError
from dicegui.dice.rolling.runs import generator, roll
from dicegui.dice.rolling.splitting import Splitter
from dicegui.errors import InputError
from dicegui.features.samples.sampling import Design, Statistic, Theory, take_samples
from dicegui.stats.fit import pooled_chi_square
from dicegui.stats.tally import Tally

FACES = {
    "d4-2": [-1, 0, 1, 2],
    "2d3kh1": [max(pair) for pair in product((1, 2, 3), repeat=2)],
    "a = d6; a given a <> 3": [1, 2, 4, 5, 6],
}


def score(statistic, rolls):
    return rolls.count(2) if statistic is Statistic.SHARE else sum(rolls)


@pytest.mark.parametrize("statistic", Statistic)
@pytest.mark.parametrize("text", FACES)
def test_a_sampling_distribution_matches_enumeration_and_sampling_roll_by_roll(text, statistic):
    design, faces, rng = Design(parse(text), 4, statistic, 2), FACES[text], random.Random(1)
    theory = Theory.of(design)
    counted = Counter(score(statistic, rolls) for rolls in product(faces, repeat=4))
    assert {n: Fraction(ways, theory.exact.total) for n, ways in theory.exact.items()} == {
        n: Fraction(ways, len(faces) ** 4) for n, ways in counted.items()
    }
    assert (theory.mean, theory.sd) == pytest.approx((theory.exact.mean, theory.exact.sd))
    batches = list(take_samples(design, 200_000, generator(1)))
    taken = Tally.sum(batch.scores for batch in batches)
    by_hand = Tally.of_rolls([score(statistic, rng.choices(faces, k=4)) for _ in range(5000)])
    assert taken.total == 200_000
    assert min(pooled_chi_square(each, theory.exact).p for each in (taken, by_hand)) > 1e-4
    assert batches[-1].scores.weight(score(statistic, batches[-1].rolls.tolist()))


def test_a_million_of_the_largest_samples_count_sevens_binomially():
    design = Design(parse("2d6"), 10_000, Statistic.SHARE, 7)
    taken = Tally.sum(batch.scores for batch in take_samples(design, 10**6, generator(2)))
    gaps = taken.shares.cumsum() - stats.binom(10_000, 1 / 6).cdf(taken.outcomes)
    assert taken.total == 10**6
    assert abs(gaps).max() < 0.002


@pytest.mark.parametrize("text", ["2d6", "d20", "4d6kh3", "d6!", "d100"])
def test_a_run_that_is_too_much_work_is_refused_before_the_work(text):
    design, splitter = Design(parse(text), 10_000), Splitter(generator(0), 150_000_000)
    with pytest.raises(OverBudgetError):
        splitter.tallies(design.expression, [10**9])
    assert splitter.effort.work < 2_000_000
    with pytest.raises(InputError, match=r"1,000,000,000 samples of 10,000 rolls .* too much work"):
        next(take_samples(design, 10**9, generator(0)))


def test_the_slow_pace_gives_the_same_rolls_one_at_a_time():
    dice = parse("4d6kh3")
    singles = list(roll(dice, 300, generator(5), singly=True))
    at_once = [total for batch in roll(dice, 300, generator(5)) for total in batch.totals]
    assert [sum(d.value for d in one.last_dice() if not d.dropped) for one in singles] == at_once


def test_samples_of_a_rare_condition_are_dealt_from_rolls_in_bulk():
    design = Design(parse("a = 6d6; a + d4 given a = 36"), 30)
    tracemalloc.start()
    taken = Tally.sum(batch.scores for batch in take_samples(design, 5000, generator(1)))
    one = next(take_samples(design, 1, generator(1)))
    list(roll(design.dice, 100, generator(1)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
    assert (taken.total, len(one.rolls)) == (5000, 30)
    assert pooled_chi_square(taken, exact_odds(parse("30d4+1080"))).p > 1e-4


def test_the_dice_that_are_shown_under_a_rare_condition_are_those_of_their_roll():
    for one in roll(parse("a = 6d6; a + d20 given a >= 35"), 60, generator(1), singly=True):
        assert sum(die.value for die in one.last_dice()) == one.totals[0]


def test_a_roll_that_would_take_minutes_is_refused():
    with pytest.raises(InputError, match="one roll would take over 100,000,000 throws"):
        roll(parse("a = d100000; 9999d20!>=2 given a = 1"), 1, generator(1))


@pytest.mark.parametrize("text", ["repeat(9999,d20!>=2)kh1", "a = d100000; 900d6 given a = 1"])
def test_rolls_that_are_too_much_work_are_refused_before_the_work(text):
    steps = itertools.count()
    token = on_checkpoint.set(lambda: next(steps))
    with pytest.raises(InputError, match="die by die"):
        next(roll(parse(text), 10**12, generator(0)))
    on_checkpoint.reset(token)
    assert next(steps) < 10_000
