"""Whole sentences and tables, against values that were worked out by hand or by SciPy."""

import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from dicegui.dice.notation.parsing import parse
from dicegui.dice.real import real_dice
from dicegui.features.odds import words
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.questions import Ask, Question
from dicegui.features.race.hand_game import HandGame
from dicegui.features.race.model import RaceModel
from dicegui.features.race.rules import Rules
from dicegui.features.race.tables import guess_line
from dicegui.features.race.variant import RULES, Top
from dicegui.features.race.words import explained, rules_name
from dicegui.features.real import verdict
from dicegui.features.real.mystery import MysteryModel
from dicegui.features.real.mystery_die import Difficulty, MysteryDie
from dicegui.features.samples.model import SamplesModel
from dicegui.features.samples.sampling import Design, Samples, Statistic
from dicegui.reports.sessions import widest_gap
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from tests.helpers import printed_json


def rows(table):
    return [[column.text(row) for column in table.shown] for row in range(table.rows)]


def answered(*texts, question=None):
    model = OddsModel()
    model.ask([(parse(text), question) for text in texts])
    model.do_job()
    return model


#: Of the 36 ways for two dice to fall, how many answer each question.
QUESTIONS = {
    Ask.EXACTLY: ((7, 11), "the total is 7 or 11", 8),
    Ask.ABOVE: ((9,), "the total is greater than 9", 6),
    Ask.BELOW: ((4,), "the total is less than 4", 3),
    Ask.AT_LEAST: ((9,), "the total is at least 9", 10),
    Ask.AT_MOST: ((6,), "the total is at most 6", 15),
    Ask.BETWEEN: ((8, 5), "the total is from 5 to 8", 20),
    Ask.SHOWING: ((1, 6), "at least 1 die shows 6", 11),
    Ask.DOUBLES: ((), "two or more dice are alike", 6),
    Ask.ALL_ALIKE: ((), "all the dice are alike", 6),
    Ask.ALL_DIFFERENT: ((), "all the dice are different", 30),
}


@pytest.mark.parametrize("ask", [ask for ask in Ask if ask is not Ask.YES])
def test_each_question_in_words(ask):
    numbers, said, ways = QUESTIONS[ask]
    model = answered("2d6", question=Question(ask, numbers))
    assert words.one_line(model.answers) == f"2d6: {ways / 36:.2%} is the chance that {said}."
    rolls = int(stats.geom(ways / 36).ppf(0.9))
    assert words.sentence(model.answers).endswith(f"; {rolls} rolls give at least a 90% chance.")


def test_the_facts_the_footnote_and_the_contest_of_the_odds():
    model = answered("2d4kh1", question=Question(Ask.AT_LEAST, (4,)))
    assert model.footnote() == "The last column adds up to the expected value, 3.1250."
    assert rows(model.table())[1] == ["2", "3", "18.75%", "93.75%", "25.00%", "0.3750"]
    assert words.facts(model.answers[0]) == {
        "Favorable outcomes": "7",
        "Total outcomes": "16",
        "Fraction": "7/16",
        "How often": "about 1 in 2.29",
        "Odds against": "9 to 7",
        "Expected value": "3.13 (25/8)",
        "Standard deviation": "0.93",
        "Median": "3",
        "Likeliest": "4",
    }
    sixes = answered("3d6", question=Question(Ask.SHOWING, (1, 6)))
    assert sixes.footnote() == "The last column adds up to the expected value, 0.5000."
    assert words.contest_lines(answered("d6", "d4").answers) == [
        "d6 beats d4 58.33% of the time, ties 16.67% and loses 25.00%."
    ]


START = "Start at 0 and add each roll of 1 to 5. "
SUBTRACT = "On a 6, roll again until it is not 6 and subtract that, never going below 0. "
END, THROWS = "The game ends at 100 or more.", " Every throw counts as a roll, re-rolls included."
#: For each rule: an option that changes it, the rules that gives, and their name and words.
VARIANTS = {
    "--target 1000": (
        Rules(1000),
        "race to 1,000 on a d6",
        f"{START}{SUBTRACT}The game ends at 1,000 or more.{THROWS}",
    ),
    "--sides 8": (
        Rules(sides=8),
        "race to 100 on a d8",
        "Start at 0 and add each roll of 1 to 7. On an 8, roll again until it is not 8 and "
        f"subtract that, never going below 0. {END}{THROWS}",
    ),
    "--top take-back": (
        Rules(top=Top.TAKE_BACK),
        "race to 100 on a d6, take back",
        f"{START}On a 6, subtract what the latest other roll scored, never going below 0. {END}",
    ),
    "--top nothing --no-floor --count turns": (
        Rules(top=Top.NOTHING),
        "race to 100 on a d6, 6 scores 0",
        f"{START}A 6 scores nothing. {END}",
    ),
    "--top ADD": (
        Rules(top=Top.ADD),
        "race to 100 on a d6, 6 adds",
        f"Start at 0 and add each roll of 1 to 6. {END}",
    ),
    "--count turns": (
        Rules(turns=True),
        "race to 100 on a d6, turns",
        f"{START}{SUBTRACT}{END} A 6 and its re-rolls count as one roll.",
    ),
    "--no-floor": (
        Rules(floor=False),
        "race to 100 on a d6, no floor",
        f"{START}On a 6, roll again until it is not 6 and subtract that; the score may go "
        f"below 0. {END}{THROWS}",
    ),
    "--exact-finish": (
        Rules(exact_finish=True),
        "race to 100 on a d6, exact finish",
        f"{START}{SUBTRACT}The game ends at exactly 100; a gain that would pass it scores "
        f"nothing.{THROWS}",
    ),
}


def test_every_rule_has_a_variant_here():
    assert {text.split()[0] for text in VARIANTS} == {f"--{r.option}" for r in RULES.values()}


@pytest.mark.parametrize("options", VARIANTS)
def test_each_rule_in_words_and_on_the_command_line(options):
    rules, name, sentences = VARIANTS[options]
    assert (rules_name(rules), explained(rules)) == (name, sentences)
    model = RaceModel()
    model.set_rules(rules)
    printed = printed_json("race", "--games", "1", *options.split())
    assert (printed["rules"], printed["exact"]["mean"]) == (name, float(model.exact.mean))


def test_the_exact_column_of_a_race_that_can_be_solved_by_hand():
    """To 3 on a d4 takes 1, 2 or 3 rolls, in 8, 7 and 1 of 16 games."""
    model = RaceModel()
    model.set_rules(Rules(3, 4, Top.ADD))
    exact = {name: value for name, _, value in rows(model.summary())}
    said = ("Mean", "Median", "Mode", "Std. deviation", "Minimum", "90th percentile", "Maximum")
    assert [exact[name] for name in said] == ["1.56", "1", "1", "0.61", "1", "2", "3"]
    assert model.chances(2) == "At most 2 rolls: 93.75% exact\nAt least 2 rolls: 50.00% exact"
    assert [guess_line(Fraction(guess), model.exact) for guess in (1, 3)] == [
        "Your guess of 1 is 0.56 too low: the exact mean is 1.56.",
        "Your guess of 3 is 1.44 too high: the exact mean is 1.56.",
    ]
    model.hand_game.faces, model.hand_game.throws = (4,), model.rules.replay((4,))
    assert model.hand_game_caption() == "1 roll: faster than 50% of games"


@pytest.mark.parametrize("top", Top)
@pytest.mark.parametrize("exact_finish", [False, True])
def test_a_race_has_a_longest_game_only_if_every_throw_gains(top, exact_finish):
    model = RaceModel()
    model.set_rules(Rules(9, 4, top, exact_finish=exact_finish))
    longest = next(row[-1] for row in rows(model.summary()) if row[0] == "Maximum")
    assert longest == ("9" if (top, exact_finish) == (Top.ADD, False) else "no limit")


@pytest.mark.parametrize("sides", [4, 6, 20])
def test_the_game_by_hand_throws_a_fair_die(sides):
    rng, faces = np.random.default_rng(1), Counter()
    while faces.total() < 100 * sides:
        (game := HandGame(Rules(sides=sides), rng)).throw()
        faces.update(game.faces)
    assert sorted(faces) == list(range(1, sides + 1))
    assert stats.chisquare(list(faces.values())).pvalue > 0.001


@pytest.mark.parametrize(("level", "times"), list(zip(Difficulty, (3, 2, 1.4), strict=True)))
def test_the_mystery_die_is_as_its_rules_say(level, times):
    rng, model = np.random.default_rng(1), MysteryModel()
    model.deal(level)
    assert f"Half of these dice are fair. On the others, one face is {times} times" in model.rules
    dice = [MysteryDie(level, rng) for _ in range(1200)]
    kinds = Counter(die.loaded_face for die in dice)
    assert (
        stats.chisquare([kinds[f] for f in (None, *range(1, 7))], [600] + [100] * 6).pvalue > 0.001
    )
    for die in dice[:6]:
        die.roll(20_000)
        weights = np.where(np.arange(1, 7) == die.loaded_face, times, 1)
        assert stats.chisquare(die.tally.counts, 20_000 * weights / weights.sum()).pvalue > 0.001


def judged(counts):
    return real_dice("d6").judge(Tally(range(1, 7), counts))


def test_a_verdict_says_which_way_the_faces_stray():
    assert verdict.reason(judged([1000, 1000, 1000, 1000, 700, 1300])).startswith(
        "Over 6,000 rolls, face 5 came up 30% less often than it should and face 6 came up 30% "
        "more often than it should."
    )
    # A chance of 1/6 has more room above it than below, and the range must hold a plain 95% one.
    said = verdict.reason(judged([100] * 6))
    pattern = r"After 600 rolls, a face could still be coming up (\d+)% more often, or (\d+)% less"
    more, less = map(int, re.fullmatch(pattern + " often, than it should.", said).groups())
    low, high = stats.binomtest(100, 600).proportion_ci()
    assert 100 * (1 - 6 * low) < less < more < 60 and 100 * (6 * high - 1) < more


def test_the_figures_of_a_verdict():
    counts = [20, 10, 10, 10, 5, 5]
    chi2, p = stats.chisquare(counts)
    line = verdict.figures(judged(counts))
    assert line.startswith("60 rolls · mean 2.75 (expected 3.50) · χ²")
    assert f"{chi2:.2f}" in line and f"{p:.2f}" in line


def test_the_middle_95_percent_of_samples():
    model = SamplesModel(History())
    model.choose(Design(parse("d200"), 1, Statistic.TOTAL))
    model.do_job()
    model.add([Samples(Tally.of_rolls(np.arange(1, 201)), None, 200, 0)])
    assert model.summary() == "200 samples: 96% of them have a total from 5 to 195."
    assert rows(model.table()) == [
        ["Samples", "200", "–"],
        ["Mean", "100.5", "100.5"],
        ["Std. deviation", f"{np.std(range(200), ddof=1):.3f}", f"{np.std(range(200)):.3f}"],
        ["Middle 95% from", "5", "5"],
        ["Middle 95% to", "195", "195"],
    ]
    model.ask_about("191")
    assert model.how_unusual() == "191 or more: 5.00% exact, 5.00% simulated"
    model.ask_about("20")
    assert model.how_unusual() == "20 or less: 10.00% exact, 10.00% simulated"


def test_the_widest_gap_names_each_side_in_order():
    first, second = Tally([1, 2, 3], [1, 1, 2]), Tally([1, 2, 3], [4, 5, 1])
    assert widest_gap(first, second) == "The widest gap is at 3: 50.00% against 10.00%."
