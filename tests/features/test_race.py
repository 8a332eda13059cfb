import random
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

from dicegui.features.play.match import Player
from dicegui.features.play.shown import Shown
from dicegui.features.race.batches import PooledGames
from dicegui.features.race.game import Race
from dicegui.features.race.variant import Top
from dicegui.stats.box import Box
from dicegui.stats.fit import pooled_chi_square
from dicegui.stats.tally import Tally
from tests.helpers import finished, playing


def play(throw, rules):
    """The rules as a person would follow them. Returns the faces, the scores and the length."""
    faces, scores, score, rolls, latest = [], [], 0, 0, 0
    while score < rules.target:
        faces.append(throw())
        rolls += 1
        if faces[-1] < rules.sides or rules.top is Top.ADD:
            latest = 0 if rules.exact_finish and score + faces[-1] > rules.target else faces[-1]
            score += latest
        elif rules.top is Top.TAKE_BACK:
            score -= latest
        elif rules.top is Top.SUBTRACT:
            while faces[-1] == rules.sides:
                scores.append(score)
                faces.append(throw())
                rolls += not rules.turns
            score -= faces[-1]
        scores.append(score := max(score, 0) if rules.floor else score)
    return faces, scores, rolls


def plain_games(count, target, sides, rng):
    return [play(lambda: rng.randint(1, sides), Race(target, sides))[0] for _ in range(count)]


@pytest.mark.parametrize(
    ("rules", "mean", "sd", "mode", "quantiles"),
    [
        (Race(100, 6), 60.192457295, 13.855506104, 55, [44, 50, 59, 68, 79]),
        (Race(1, 6), 1.44, 1.099818167, 1, [1, 1, 1, 1, 3]),
        (Race(50, 4), 65.886624890, 21.134594700, 57, [42, 51, 63, 78, 94]),
    ],
)
def test_exact_solution_matches_the_reference(rules, mean, sd, mode, quantiles):
    exact = rules.solve()
    assert (float(exact.mean), exact.sd) == pytest.approx((mean, sd), abs=1e-9)
    assert exact.modes == [mode]
    assert [exact.quantile(Fraction(p, 100)) for p in (10, 25, 50, 75, 90)] == quantiles


@pytest.mark.parametrize(
    ("changes", "mean", "sd", "median"),
    [
        ({"turns": True}, 50.160381, 9.1863, 49),
        ({"floor": False}, 60.771229, 14.1530, 59),
        ({"exact_finish": True}, 65.440748, 15.8628, 63),
        ({"top": Top.NOTHING}, 40.533333, 4.3492, 40),
        ({"top": Top.ADD}, 29.047619, 2.6298, 29),
        ({"top": Top.ADD, "exact_finish": True}, 33.333333, 6.0422, 32),
        ({"top": Top.TAKE_BACK}, 50.175122, 8.8359, 49),
        ({"top": Top.TAKE_BACK, "exact_finish": True}, 54.097511, 10.3345, 53),
    ],
)
def test_other_rules_match_the_reference(changes, mean, sd, median):
    exact = Race(**changes).solve()
    assert float(exact.mean) == pytest.approx(mean, abs=1e-6)
    assert (exact.sd, exact.median) == pytest.approx((sd, median), abs=1e-4)


@pytest.mark.parametrize("choices", list(product(Top, *[(False, True)] * 3)))
def test_every_combination_of_rules_matches_the_plain_game(choices):
    rules, rng = Race(14, 5, *choices), random.Random(5)
    exact = rules.solve()
    plain = Tally.of_rolls([play(lambda: rng.randint(1, 5), rules)[2] for _ in range(3000)])
    samples = [finished(rules, games, 3) for games in (5000, 10**10)]
    for tally in (plain, *(sample.tally for sample in samples)):
        assert pooled_chi_square(tally, exact).p > 1e-4
    hand = rules.match(1, [Player("You")])
    while not hand.result:
        hand.play()
    games = [(hand.faces, hand.result), *((s.longest[0], s.tally.highest) for s in samples)]
    for game, length in games:
        scores = [throw.score for throw in rules.replay(game)]
        assert play(iter(game).__next__, rules) == (list(game), scores, length)


def test_exact_tails():
    exact = Race().solve()
    assert (exact.lowest, Box.of(exact).upper_fence) == (20, 95)
    tails = [exact.between(high=45), exact.between(low=80), exact.between(low=98)]
    assert [ways / exact.total for ways in tails] == pytest.approx(
        [0.132051, 0.091847, 0.013001], abs=1e-6
    )
    assert Race(1000, 4).solve().lowest == 334


@pytest.mark.parametrize("sides", range(4, 21, 2))
def test_a_quantile_that_is_reached_exactly_survives_rounding(sides):
    # Exactly half of the faces finish this game in one roll.
    assert Race(sides // 2, sides).solve().median == 1


def test_a_very_long_game_never_reads_as_impossible():
    assert Shown(playing(Race())).tails(10**6).split("\n") == [
        "At most 1,000,000 rolls: >99.99% exact",
        "At least 1,000,000 rolls: <0.01% exact",
    ]


@pytest.mark.parametrize(("target", "sides"), [(100, 6), (12, 4), (60, 20)])
@pytest.mark.parametrize("games", [10_000, 10**9])
def test_simulation_matches_the_plain_game(target, sides, games):
    plain = [len(game) for game in plain_games(4000, target, sides, random.Random(1))]
    tally = finished(Race(target, sides), games, 2).tally
    assert tally.total == games
    gap = max(
        abs(tally.between(high=n) / games - np.mean(np.array(plain) <= n)) for n in set(plain)
    )
    assert gap < 0.035
    assert pooled_chi_square(tally, Race(target, sides).solve()).p > 1e-4


@pytest.mark.parametrize("games", [1, 2, 777, 10_001, 10**6, 10**12])
def test_longest_games_replay_legally_at_every_stage(games):
    rules = Race(30, 6)
    for sample in rules.simulate(games, games):
        top = sample.tally.outcomes.repeat(sample.tally.counts.clip(max=2))[::-1][:2]
        assert [len(game) for game in sample.longest] == top.tolist()
        for game in sample.longest:
            faces, scores, _ = play(iter(game).__next__, rules)
            assert faces == list(game)
            assert [step.score for step in rules.replay(game)] == scores
    assert sample.tally.total == games


def test_games_walked_back_from_flows_are_distributed_like_plain_ones():
    rules, rng, plain_rng = Race(10, 4), np.random.default_rng(4), random.Random(4)
    pooled, plain = [], []
    for _ in range(400):
        batch = PooledGames(rules, 40, rng)
        lengths = batch.tally.outcomes.repeat(batch.tally.counts)[::-1][:2]
        pooled.append([batch.take_game(length) for length in lengths])
        plain.append(sorted(plain_games(40, 10, 4, plain_rng), key=len, reverse=True)[:2])
    for rank in (0, 1):
        for measure in (len, sum, lambda game: game.count(4), lambda game: sum(game[:6])):
            ours, theirs = ([measure(pair[rank]) for pair in runs] for runs in (pooled, plain))
            assert stats.mannwhitneyu(ours, theirs).pvalue > 0.001


def test_walking_every_game_back_uses_each_throw_once():
    batch = PooledGames(Race(10, 4), 60, np.random.default_rng(1))
    thrown = sum(flow.sum(axis=0) for _, flow in batch._flows)
    games = [batch.take_game(n) for n in batch.tally.outcomes.repeat(batch.tally.counts)]
    assert Counter(face for game in games for face in game) == dict(enumerate(thrown, 1))


def test_one_row_per_game_agrees_with_the_tally_and_repeats():
    sample = finished(Race(), 123_456, 9)
    assert Tally.of_rolls(sample.results()) == sample.tally
    assert (finished(Race(), 123_456, 9).results() == sample.results()).all()
