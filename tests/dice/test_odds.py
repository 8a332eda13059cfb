import os
import random
import re
from fractions import Fraction
from itertools import product
from math import comb

import icepool
import pytest

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.grid import outcome_grid
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.features.odds.answer import Answer
from dicegui.features.odds.questions import Ask, Question, parse_totals
from dicegui.stats.chance import Chance
from dicegui.stats.distribution import contest
from tests.dice.cases import FACES, random_case


def chances(odds):
    return {total: Fraction(ways, odds.total) for total, ways in odds.items()}


def chance_of(text, question):
    return Answer.of(parse(text), exact_odds(parse(text)), question).chance


def peer_chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 6))))
def test_odds_match_brute_force_and_names_read_back(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text, odds = random_case(rng)
        dice = parse(text)
        assert chances(exact_odds(dice)) == odds, text
        assert parse(str(dice)) == dice, text
        assert "((" not in re.sub(".*; for example", "", describe(dice))


@pytest.mark.parametrize(
    ("text", "mean", "variance"),
    [("5d10!cs>=8", 1.66666667, 1.48148148), ("{1d8!, 1d6!}kh1", 6.47864776, 15.66310824)],
)
def test_reference_values_for_exploding_dice(text, mean, variance):
    odds = exact_odds(parse(text))
    assert (odds.mean, odds.variance) == pytest.approx((mean, variance))


@pytest.mark.parametrize(
    ("text", "mean", "variance"),
    [
        ("2d6+5 + d8", "33/2", "133/12"),
        ("4dF", "0", "8/3"),
        ("1d20−2", "17/2", "133/4"),
        ("1d20+-5", "11/2", "133/4"),
        ("(1d6+2)×3", "33/2", "105/4"),
        ("abs(4d10-25)", "6531/1250", "22971039/1562500"),
        ("max(d20, 5)", "11", "26"),
        ("4d6d1", "15869/1296", "13612487/1679616"),
        ("2d20k", "553/40", "35511/1600"),
        ("4d10dl2", "74833/5000", "265002111/25000000"),
        ("d6r", "4", "2"),
        ("2d6ro<3", "25/3", "73/18"),
        ("4d6r1k3", "8396/625", "2190934/390625"),
        ("4d4cs", "1", "3/4"),
        ("8d6/2", "55/4", "283/48"),
        ("d6*d6", "49/4", "11515/144"),
        ("d{1,2,2,3,3,4}+d{1,3,4,5,6,8}", "7", "35/6"),
        ("2d{1..5,6:2}", "54/7", "320/49"),
        ("d00", "45", "825"),
        ("6d{-1,0:4,1:5}", "12/5", "66/25"),
        ("3d{0,0,2,5}kh2", "317/64", "39991/4096"),
        ("d{4,4,4,4,0,0} > d{3:6}", "2/3", "2/9"),
        ("d20+5 > d20+3", "229/400", "39159/160000"),
        ("2d6 in {7,11}", "2/9", "14/81"),
        ("repeat(3, (d20+4>=16)*(2d6+2))", "243/20", "27207/400"),
        ("(d6)d6cs>=3", "7/3", "56/27"),
        ("((20d6cs>=3)d6cs>=4)d6cs<5", "40/9", "280/81"),
        ("a = d20; if a = 20 then 2d8+3 else if a+5 >= 15 then d8+3 else 0", "87/20", "7821/400"),
        ("f = 8d6; if d20+2 >= 15 then f/2 else f", "223/10", "4882/75"),
        ("a = d6; a - a", "0", "0"),
        ("a = d6; b = d6; a = 6 or b = 6 given a <> b", "1/3", "2/9"),
        ("a = d6; b = d6; a = 6 or b = 6 or a+b = 6 or (a = 2 and b = 2)", "17/36", "323/1296"),
        ("2d6min3", "8", "8/3"),
        ("ceil(3d6[fire]/2) # resisted", "11/2", "9/4"),
    ],
)
def test_reference_means_and_variances(text, mean, variance):
    odds = exact_odds(parse(text))
    assert (str(odds.mean), str(odds.variance)) == (mean, variance)


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("30d20kh12", lambda: icepool.d20.highest(30, 12)),
        ("25d8kl7", lambda: icepool.d8.lowest(25, 7)),
        ("5d10!!kh3", lambda: icepool.d10.explode(depth=12).highest(5, 3)),
        ("3d10!>=9", lambda: 3 @ icepool.d10.explode([9, 10], depth=17)),
        ("repeat(6, 4d6kh3)kh1", lambda: icepool.d6.highest(4, 3).highest(6, 1)),
        ("repeat(5, 2d6)kl3", lambda: (2 @ icepool.d6).lowest(5, 3)),
        ("(3d6)dF", lambda: (3 @ icepool.d6) @ icepool.Die([-1, 0, 1])),
        ("8d{1,1000,1000000}", lambda: 8 @ icepool.Die([1, 1000, 10**6])),
        ("a = 30d6; a*a - a", lambda: (30 @ icepool.d6).map(lambda a: a * a - a)),
        ("d6*100000+d20", lambda: icepool.d6 * 100000 + icepool.d20),
    ],
)
def test_larger_pools_match_icepool(text, peer):
    assert chances(exact_odds(parse(text))) == peer_chances(peer())


@pytest.mark.parametrize(("count", "sides"), [(1000, 6), (200, 100)])
def test_huge_sums_match_the_closed_formula(count, sides):
    odds, total = exact_odds(parse(f"{count}d{sides}")), count * (sides + 1) // 2 - 7
    ways = sum(
        (-1) ** k * comb(count, k) * comb(total - sides * k - 1, count - 1)
        for k in range((total - count) // sides + 1)
    )
    assert (odds.weight(total), odds.total) == (ways, sides**count)


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("2d6", Question(Ask.EXACTLY, (7,)), (6, 36, "1/6", "16.67%", "5 to 1")),
        ("3d4", Question(Ask.ABOVE, (9,)), (10, 64, "5/32", "15.63%", "27 to 5")),
        ("2d6", Question(Ask.SHOWING, (1, 6)), (11, 36, "11/36", "30.56%", "25 to 11")),
        ("2d6", Question(Ask.DOUBLES), (6, 36, "1/6", "16.67%", "5 to 1")),
        ("3d6", Question(Ask.ALL_DIFFERENT), (120, 216, "5/9", "55.56%", "4 to 5")),
        ("2d6", Question(Ask.BETWEEN, (8, 6)), (16, 36, "4/9", "44.44%", "5 to 4")),
    ],
)
def test_reference_questions(text, question, answer):
    chance = chance_of(text, question)
    shown = chance.fraction(), chance.percent, chance.odds_against()
    assert (chance.favorable, chance.outcomes, *shown) == answer


@pytest.mark.parametrize(
    "sides",
    [(6,), (4, 6, 8), (2, 2, 2), (3, "F", "F"), ("F",) * 3, (1, 2, "F"), ("{0,0,2,5}",) * 2 + (3,)],
)
def test_every_question_matches_enumeration(sides):
    dice = parse("+".join(f"d{each}" for each in sides))
    rolls = list(product(*(FACES.get(str(each), range(1, 9)) for each in sides)))
    for ask in set(Ask) - {Ask.YES}:
        for numbers in product(range(-1, 8), repeat=ask.numbers):
            question = Question(ask, numbers)
            counted = sum(question.holds(roll, sum(roll)) for roll in rolls)
            assert chance_of(str(dice), question).favorable == counted, question


def test_contest_matches_enumeration():
    pairs = [(a + b, c) for a, b, c in product(range(1, 7), range(1, 7), range(1, 13))]
    counted = [
        sum(a > b for a, b in pairs),
        sum(a == b for a, b in pairs),
        sum(a < b for a, b in pairs),
    ]
    result = contest(exact_odds(parse("2d6")), exact_odds(parse("d12")))
    assert [(chance.favorable, chance.outcomes) for chance in result] == [(n, 432) for n in counted]


@pytest.mark.parametrize(
    ("ask", "counted"),
    [
        (Question(Ask.EXACTLY, (7, 11)), 8),
        (Question(Ask.ABOVE, (9,)), 6),
        (Question(Ask.BELOW, (4,)), 3),
        (Question(Ask.AT_LEAST, (9,)), 10),
        (Question(Ask.AT_MOST, (4,)), 6),
    ],
)
def test_each_question_about_two_dice(ask, counted):
    assert chance_of("2d6", ask).favorable == counted


@pytest.mark.parametrize(
    ("text", "question", "percent", "cut_off"),
    [
        ("d6!", Question(Ask.AT_LEAST, (100,)), "<0.01%", True),
        ("d6!", Question(Ask.AT_MOST, (100,)), ">99.99%", True),
        ("(d6!) > 100", None, "<0.01%", True),
        ("d4-d6!", Question(Ask.AT_MOST, (-200,)), "<0.01%", True),
        ("d6!", Question(Ask.EXACTLY, (6,)), "0.00%", False),
        ("d6!", Question(Ask.AT_LEAST, (1,)), "100.00%", False),
        ("min(d6!, 9)", Question(Ask.AT_LEAST, (10,)), "0.00%", False),
        ("5d10!cs>=8", Question(Ask.AT_LEAST, (3,)), "22.53%", False),
    ],
)
def test_a_total_past_the_cut_off_is_not_called_impossible(text, question, percent, cut_off):
    chance = chance_of(text, question)
    assert (chance.percent, chance.cut_off) == (percent, cut_off)


@pytest.mark.parametrize("ways", [1, 2, 6, 18, 30, 33])
def test_the_wait_for_a_90_percent_chance(ways):
    rolls = next(n for n in range(1, 99) if (1 - Fraction(ways, 36)) ** n <= Fraction(1, 10))
    assert Chance(ways, 36).rolls_for_90_percent == rolls
    assert (Chance(8, 36).mean_wait, Chance(1, 6**999).rolls_for_90_percent // 6**999) == (
        "4.5 rolls",
        2,
    )


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("7, 11", (7, 11)),
        ("11 or 7", (7, 11)),
        ("2,3,12", (2, 3, 12)),
        ("1,000", (1000,)),
        ("1,000, -5", (-5, 1000)),
    ],
)
def test_a_list_of_totals(text, totals):
    assert parse_totals(text) == totals


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("d6*d6", lambda a, b: a * b),
        ("abs(d6-d6)", lambda a, b: abs(a - b)),
        ("2d6min3kl1", lambda a, b: max(min(a, b), 3)),
        ("2d6cs>4", lambda a, b: (a > 4) + (b > 4)),
        ("a = d6; b = d6; a - b given a <> b", lambda a, b: a - b or None),
    ],
)
def test_the_grid_holds_any_expression_of_two_dice(text, total):
    assert outcome_grid(parse(text)).totals == [
        [total(a, b) for b in range(1, 7)] for a in range(1, 7)
    ]
    assert outcome_grid(parse("3d6")) is outcome_grid(parse("2d6!")) is None
