from fractions import Fraction
from itertools import product
from math import comb

import icepool
import pytest
from hypothesis import given, settings

from dicegui.dice.events import Ask, Question
from dicegui.dice.notation import parse
from dicegui.dice.odds import exact_odds
from dicegui.stats.chance import contest
from tests.dice.cases import expressions


def chances(odds):
    return {total: Fraction(ways, odds.total) for total, ways in odds.items()}


def peer_chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@settings(max_examples=300)
@given(expressions())
def test_odds_match_brute_force_and_icepool(case):
    dice = parse(case.text)
    assert chances(exact_odds(dice)) == case.brute == peer_chances(case.peer)
    assert parse(str(dice)) == dice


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
    chance = question.chance(parse(text), exact_odds(parse(text)))
    shown = chance.fraction(), chance.percent, chance.odds_against()
    assert (chance.favorable, chance.outcomes, *shown) == answer


@pytest.mark.parametrize(
    "sides", [(6,), (4, 6, 8), (2, 2, 2), (3, "F", "F"), ("F",) * 3, (1, 2, "F")]
)
def test_every_question_matches_enumeration(sides):
    dice = parse("+".join(f"d{each}" for each in sides))
    rolls = list(product(*(range(-1, 2) if s == "F" else range(1, s + 1) for s in sides)))
    for ask in Ask:
        for numbers in product(range(-1, 8), repeat=ask.numbers):
            question = Question(ask, numbers)
            counted = sum(question.holds(roll, sum(roll)) for roll in rolls)
            assert question.chance(dice, exact_odds(dice)).favorable == counted, question


def test_contest_matches_enumeration():
    pairs = [(a + b, c) for a, b, c in product(range(1, 7), range(1, 7), range(1, 13))]
    counted = [
        sum(a > b for a, b in pairs),
        sum(a == b for a, b in pairs),
        sum(a < b for a, b in pairs),
    ]
    result = contest(exact_odds(parse("2d6")), exact_odds(parse("d12")))
    assert [(chance.favorable, chance.outcomes) for chance in result] == [(n, 432) for n in counted]
