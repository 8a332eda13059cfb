"""Whole sentences and tables, against values that were worked out by hand or by SciPy."""

import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.real import real_dice
from dicegui.features.odds import words
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.questions import Ask, Question
from dicegui.features.odds.tables import single_die_table
from dicegui.features.play.game import Run
from dicegui.features.play.match import Player
from dicegui.features.play.shown import Shown
from dicegui.features.play.tables import guess_line
from dicegui.features.race.game import Race
from dicegui.features.race.variant import RULES, Top
from dicegui.features.real import verdict
from dicegui.features.real.mystery import MysteryModel
from dicegui.features.real.mystery_die import Difficulty, MysteryDie
from dicegui.features.samples.model import SamplesModel
from dicegui.features.samples.sampling import Design, Samples, Statistic
from dicegui.reports.display import Display
from dicegui.reports.sessions import widest_gap
from dicegui.reports.tally import tally_summary
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from tests.helpers import playing, printed_json, with_faces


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
    model.shows_all = True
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
    sixes.shows_all = True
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
        Race(1000),
        "race to 1,000 on a d6",
        f"{START}{SUBTRACT}The game ends at 1,000 or more.{THROWS}",
    ),
    "--sides 8": (
        Race(sides=8),
        "race to 100 on a d8",
        "Start at 0 and add each roll of 1 to 7. On an 8, roll again until it is not 8 and "
        f"subtract that, never going below 0. {END}{THROWS}",
    ),
    "--top take-back": (
        Race(top=Top.TAKE_BACK),
        "race to 100 on a d6, take back",
        f"{START}On a 6, subtract what the latest other roll scored, never going below 0. {END}",
    ),
    "--top nothing --no-floor --count turns": (
        Race(top=Top.NOTHING),
        "race to 100 on a d6, 6 scores 0",
        f"{START}A 6 scores nothing. {END}",
    ),
    "--top ADD": (
        Race(top=Top.ADD),
        "race to 100 on a d6, 6 adds",
        f"Start at 0 and add each roll of 1 to 6. {END}",
    ),
    "--count turns": (
        Race(turns=True),
        "race to 100 on a d6, turns",
        f"{START}{SUBTRACT}{END} A 6 and its re-rolls count as one roll.",
    ),
    "--no-floor": (
        Race(floor=False),
        "race to 100 on a d6, no floor",
        f"{START}On a 6, roll again until it is not 6 and subtract that; the score may go "
        f"below 0. {END}{THROWS}",
    ),
    "--exact-finish": (
        Race(exact_finish=True),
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
    assert (rules.name, rules.explained) == (name, sentences)
    model = playing(rules)
    printed = printed_json("race", "--games", "1", *options.split())
    assert (printed["rules"], printed["exact"]["mean"]) == (name, float(model.exact.mean))


def test_the_exact_column_of_a_race_that_can_be_solved_by_hand():
    """To 3 on a d4 takes 1, 2 or 3 rolls, in 8, 7 and 1 of 16 games."""
    model = playing(Race(3, 4, Top.ADD))
    exact = {name: value for name, _, value in rows(Shown(model).summary())}
    said = ("Mean", "Median", "Mode", "Std. deviation", "Minimum", "90th percentile", "Maximum")
    assert [exact[name] for name in said] == ["1.56", "1", "1", "0.61", "1", "2", "3"]
    assert Shown(model).tails(2) == "At most 2 rolls: 93.75% exact\nAt least 2 rolls: 50.00% exact"
    assert [guess_line(Fraction(guess), model.measure, model.exact) for guess in (1, 3)] == [
        "Your guess of 1 is 0.56 too low: the exact mean is 1.56.",
        "Your guess of 3 is 1.44 too high: the exact mean is 1.56.",
    ]
    model.playing.new_game([Player("You")])
    with_faces(model.playing.match, [4]).play()
    assert Shown(model).caption() == "You finish in 1 roll: faster than 50% of games"


@pytest.mark.parametrize("top", Top)
@pytest.mark.parametrize("exact_finish", [False, True])
def test_a_race_has_a_longest_game_only_if_every_throw_gains(top, exact_finish):
    model = playing(Race(9, 4, top, exact_finish=exact_finish))
    longest = next(row[-1] for row in rows(Shown(model).summary()) if row[0] == "Maximum")
    assert longest == ("9" if (top, exact_finish) == (Top.ADD, False) else "no limit")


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
        ["Standard deviation", f"{np.std(range(200), ddof=1):.3f}", f"{np.std(range(200)):.3f}"],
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


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d6min2max5", "count each die as at least 2, count each die as at most 5, add them up."),
        ("repeat(3,2d6)dl1", "and keep the highest two, then add the results."),
        ("repeat(d4,2d6)dl1", "and drop the lowest one, then add the results."),
        ("repeat(d4,2d6)dh2", "and drop the highest two, then add the results."),
        ("repeat(d4,2d6)kl2", "and keep the lowest two, then add the results."),
        ("repeat(d4,2d6)kh1", "and keep the highest one."),
    ],
)
def test_each_modifier_in_words(text, reading):
    assert describe(parse(text)).endswith(reading)


def test_the_game_by_hand_says_what_each_throw_did():
    match, said = with_faces(Race().match(1, [Player("You")]), [5, 6, 2]), []
    for _ in range(3):
        match.play()
        said.append(match.caption)
    assert said == [
        "You move 5 · 1 roll",
        "6! You roll again, and that is taken off",
        "You move 2 back · 3 rolls",
    ]


def test_two_runs_of_a_race_and_their_frequencies():
    model = playing(Race())
    for rules, lengths in ((Race(1, 4, Top.ADD), [1]), (Race(3, 4, Top.ADD), [1, 2, 2, 3])):
        model.keep()
        model.run(rules, len(lengths), 0)
        model.take(Run(rules, 0, len(lengths), Tally.of_rolls(lengths)))
        model.do_job()
    assert "Mean of “To 1” minus mean of “To 3”: -1.00 rolls (exact -0.56)." in Shown(model).notes()
    assert rows(Shown(model).frequencies())[1] == [
        "2",
        "2",
        "50.00%",
        "43.75%",
        "75.00%",
        "93.75%",
        "0",
    ]


def test_rules_that_are_chosen_during_a_run_can_be_taken_up_after_it():
    model = playing(Race())
    samples = list(model.run(model.chosen, 5, 0))
    model.set_running(True)
    model.take(samples[-1])
    model.change(RULES["sides"], 8)
    model.set_running(False)
    for act, sides in ((model.solve, 6), (lambda: model.change(RULES["sides"], 8), 8)):
        act()
        model.do_job()
        assert model.rules.sides == sides


def test_certain_and_impossible_events_and_compared_rolls():
    said = [
        words.sentence(answered("2d6", question=Question(Ask.AT_LEAST, (least,))).answers)
        for least in (2, 13)
    ]
    assert [each.split(". ")[1] for each in said] == ["It is certain.", "It is impossible."]
    assert list(map(words.brief, answered("2d6", "d4").answers)) == ["SD 2.42", "SD 1.12"]
    assert rows(single_die_table())[4] == ["5", "–", "16.67%", "12.50%", "10.00%", "8.33%", "5.00%"]


@pytest.mark.parametrize("loaded", [False, True])
def test_a_call_on_the_mystery_die(loaded):
    model = MysteryModel()
    while model.die.loaded_face != 4:
        model.deal(Difficulty.EASY)
    model.roll(10)
    model.call(loaded)
    said = model.evidence()
    assert said.headline == f"{'Right' if loaded else 'Wrong'}: the die is loaded towards 4"
    assert said.reason.startswith("Its 4 comes up 38% of the time, in place of 17%. You called it")
    assert (model.right, model.played) == (loaded, 1)


def test_the_summary_of_rolls():
    line = tally_summary(Tally([1, 5], [1, 1]), exact_odds(parse("d6")), Display(sd=True))
    assert line == "2 rolls · mean 3.00 (expected 3.50) · SD 2.83 (expected 1.71)"


def test_the_simulated_figures_of_a_race_are_those_of_its_counts():
    race = printed_json("race", "--games", "99", "--seed", "1")
    games = [int(length) for length, count in race["counts"].items() for _ in range(count)]
    wanted = np.mean(games), np.median(games), np.std(games, ddof=1), min(games), max(games)
    said = [race["simulated"][name] for name in ("mean", "median", "sd", "min", "max")]
    assert said == pytest.approx(wanted)


def test_the_goal_says_how_large_a_bias_it_is_for():
    test = judged([10] * 6)
    said = [verdict.goal_sentence(test, test.goal._replace(times=t, rolls=900)) for t in (2, 1.5)]
    assert said == [
        f"If a face comes up {size} it should, 900 rolls will catch that at least 4 times in 5. "
        "You have 60."
        for size in ("twice as often as", "50% more often than")
    ]
