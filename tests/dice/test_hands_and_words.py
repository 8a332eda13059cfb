"""Patterns, named dice, contests and words, against published odds and counts by hand."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.notation.scanner import NotationError
from dicegui.dice.rolling.runs import generator, roll
from dicegui.stats.tally import Tally

BIRTHDAY = 1 - Fraction(math.perm(365, 23), 365**23)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        # Yahtzee's full house, large straight and five alike in one roll
        ("p = 5d6; alike(p) = 3 and different(p) = 2", Fraction(300, 7776)),
        ("straight(5d6) = 5", Fraction(240, 7776)),
        ("alike(5d6) = 5", Fraction(6, 7776)),
        ("alike(23d365) >= 2", BIRTHDAY),
        ("different(23d365) < 23", BIRTHDAY),
        ("p = 23d365; alike(p) >= 2", BIRTHDAY),
        # Risk: three dice against two win twice in 2,890 of 7,776 rolls, and once in 2,611
        ("wins(3d6, 2d6)", Fraction(2 * 2890 + 2611, 7776)),
        ("a = 3d6; d = 2d6; wins(a, d)", Fraction(2 * 2890 + 2611, 7776)),
        ("wins({d6,d6,d6}, (d1+1)d6)", Fraction(2 * 2890 + 2611, 7776)),
        ("3d20dl1dh1", Fraction(21, 2)),
        ("p = 6d10; p cs>=6 - p cs1", Fraction(12, 5)),
        ('10d{heads,tails}cs="Heads"', 5),
        ("p = 3d{red:2,blue}; alike(p) = 3", Fraction(9, 27)),
        ("alike(repeat(2, 2d6)) = 2", Fraction(146, 1296)),
        ("1000d20", 10500),
        ("p = 2d2; repeat(1, p) + alike(p)", Fraction(9, 2)),
        ('w = if d4 = 1 then "a, (b" else "c;"; w = "c;"', Fraction(3, 4)),
    ],
)
def test_known_means(text, mean):
    dice = parse(text)
    odds = exact_odds(dice)
    assert (odds.mean, parse(str(dice))) == (mean, dice)
    tally = Tally.sum(batch.tally for batch in roll(dice, 10**9, generator(1)))
    assert abs(tally.mean - mean) < 5 * odds.sd / 10**4.5


@pytest.mark.parametrize(
    ("first", "second"), list(product(["3d4", "3d4kl2", "4d3dl1dh1"], repeat=2))
)
def test_a_contest_of_kept_dice(first, second):
    def hands(text):
        kept = {"": slice(None), "kl2": slice(2), "dl1dh1": slice(1, -1)}[text[3:]]
        rolls = product(range(int(text[2])), repeat=int(text[0]))
        return [sorted(dice)[kept][::-1] for dice in rolls]

    pairs = product(hands(first), hands(second))
    ways = Counter(sum(a > b for a, b in zip(*pair, strict=False)) for pair in pairs)
    assert dict(exact_odds(parse(f"wins({first}, {second})")).items()) == ways


def test_the_quick_ways_for_many_dice():
    assert exact_odds(parse("1000d20")).variance == Fraction(1000 * 399, 12)
    lowest = sum(Fraction(face, 30) ** 30 for face in range(1, 31))
    assert exact_odds(parse("30d30dl1")).mean == 465 - lowest
    assert exact_odds(parse("30d30dh1")).mean == 465 - (31 - lowest)
    assert exact_odds(parse("30d30dl1cs1")).mean == Fraction(29, 30) ** 30


def test_words_keep_their_first_spelling_and_order():
    dice = parse('r = 2d6+1; if r >= 10 then "Hit #1" else if r >= 7 then “near” else "HIT #1" # x')
    odds = exact_odds(dice)
    assert [(odds.label(n), ways) for n, ways in odds.items()] == [("Hit #1", 20), ("near", 16)]


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("3d{a,b}", "3d{a,b}", 'Write 3d{a,b} cs="a" to count a.'),
        ("d{a,b}+1", "d{a,b}", 'Write (d{a,b} = "a")+1'),
        ('d6 * "a"', '"a"', "a number is needed"),
        ("c = d{a,b}; not c", "c", "a number is needed"),
        ("c = d{a,b}; if c then 1 else 2", "c", "a number is needed"),
        ("c = d{a,b}; (c)d6", "(c)d", "cannot say how many"),
        ("max(d{a,b}, d{a,b})", "max(d{a,b}, d{a,b})", "not words"),
        ('d{a,b} > "a"', 'd{a,b} > "a"', "no order"),
        ('d{a,b} = "c"', 'd{a,b} = "c"', "can be “a” or “b”, but never “c”"),
        ("d{a,b} = 1", "d{a,b} = 1", "cannot be mixed"),
        ('if d2 = 1 then "a" else 2', '"a" else 2', "cannot be mixed"),
        ("3d{a,b}kh1", "kh", "no order"),
        ("p = 3d{a,b}; p kh1", "p kh1", "no order"),
        ("straight(3d{a,b})", "straight(3d{a,b})", "no order"),
        ("if d2 > 1 then hit else miss", "hit", 'Write if d2 > 1 then "hit" else "miss"'),
        ("d{a,b} = 'a'", "'a'", 'Write d{a,b} = "a"'),
        ("d{2,J}", "J", "all numbers or all words"),
        ("d{a,2}", "2", "all words or all numbers"),
        ('d6 = "a', '"', "never closed"),
        ("alike(5)", "5", "is a number"),
        ("a = d6+1; a kh1", "d6+1", "is a number"),
        ("alike(d6+d8)", "d6+d8", "Write alike({d6,d8})"),
        ("p = 5d10!; p cs>7", "!", "Write p = 5d10!!; p cs>7"),
        ("p = (5d10!); p cs>7", "!", "an extra roll"),
        ("wins(3d6)", "wins(3d6)", "two pools"),
        ("d6 mod d4", "d4", "positive whole number"),
        ("d6 is 3", "3", "Write d6=3"),
        ("d20 >= 5 for n in 1..2", "for", "odds only"),
    ],
)
def test_refusals(text, place, advice):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    error = refusal.value
    assert (text[error.start : error.end], advice in str(error)) == (place, True), str(error)


@pytest.mark.parametrize("name", ["alike", "wins", "mod", "is", "even", "straight"])
def test_the_new_words_can_still_be_names(name):
    assert exact_odds(parse(f"{name} = d6; {name} + {name}")).mean == 7


def test_readings():
    assert [describe(parse(text)) for text in ("alike(5d6)", "3d20dl1dh1", "2d{H,T}cs=H")] == [
        "Roll five six-sided dice, count the dice in the largest set of equal faces.",
        "Roll three twenty-sided dice, keep the highest two, then keep the lowest one of those.",
        "Roll two coins with faces (H, T), count the dice showing “H”.",
    ]


@pytest.mark.parametrize(
    "text",
    ["alike(7d6)", "straight(7d6)", "different(7d6)", "p = 8d6; alike(p kh7)", "wins(4d6,3d6)"],
)
def test_the_dice_that_are_ticked_make_the_score(text):
    for batch in roll(parse(text), 40, generator(1), singly=True):
        ticked = sorted(die.value for die in batch.last_dice() if die.success and not die.side)
        # One die is no run.
        assert len(ticked) == batch.totals[0] or ("straight" in text and batch.totals[0] == 1)
        if "alike" in text:
            assert len(set(ticked)) == 1
        elif "straight" in text and ticked:
            assert ticked == list(range(ticked[0], ticked[-1] + 1))


def test_a_long_row_of_keeps_is_read_out():
    assert describe(parse("(d4)d6" + "dl1" * 60)).count("drop the lowest one of those") == 59
