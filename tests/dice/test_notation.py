import os
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse, parse_stored
from dicegui.dice.notation.scanner import NotationError
from dicegui.dice.rolling.runs import generator, roll
from dicegui.errors import InputError


# The canonical text keys stored history: changing one of these needs a migration.
@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("d6", ["1d6", "d6*1", "d6/1", "--d6", "d6kh1"]),
        ("2d6", ["2D6", " 2d6 ", "d6+d6", "2 d 6", "(d6)+d6+0"]),
        ("4d6kh3", ["4d6k3", "4d6dl1", "4d6d1", "4d6 dl"]),
        ("2d20kl1", ["2d20dh1", "2d20kl"]),
        ("d100", ["d%"]),
        ("4dF", ["4df"]),
        ("2d6+d8-1", ["d8+2-3+2d6", "d6+d8+d6+-1", "2d6+d8–1"]),
        ("d6*2", ["2*d6", "d6×2"]),
        ("-(d6/2)", ["0-d6/2"]),
        ("(-d6)/2", ["-d6/2"]),
        ("d6r<=2", ["d6r<3", "d6r1r2", "d6rr2r"]),
        ("d6ro2ro4", ["d6ro4ro=2"]),
        ("3d6!", ["3d6!!", "3d6!6", "3d6!>5"]),
        ("5d10!!>=9kh3", ["5d10!!>8k3"]),
        ("5d10cs>=8", ["5d10cs>7", "5d10cs≥8"]),
        ("4d4cs=4", ["4d4cs", "4d4cs>=4"]),
        ("(-d6-1)*2", ["(d6+1)*-2", "-(d6+1)*2"]),
        ("d6-(d6+1)*2", ["d6+(d6+1)*-2"]),
        ("max(" + "d100," * 50 + "1)", ["max(" + "d%," * 50 + "1)"]),
        ("max(d20,5)", ["MAX(5, d20)", "{d20, 5}kh1", "{5,d20}dl1"]),
        ("3d6", ["3d{1..6}", "repeat(3, d6)", "(4-1)d6", "3 dice", "3d6min1", "n = 3; (n)d6"]),
        ("d00", ["d{0,10,20,30,40,50,60,70,80,90}"]),
        ("2dF", ["2d{-1..1}", "2d{1,0,-1}"]),
        ("d{1,2:2,3:2,4}", ["d{1,2,2,3,3,4}", "d{1..4,2..3}"]),
        ("d8+5", ["d8[fire] + 5 # attack"]),
        ("5d10cs>=8", ["tn = 8; 5d10cs>=tn", "5d10cs>=(8)", "5d10cs>(3+4)"]),
        ("d6r<=2", ["d6r<(3)", "n=3; d6r<n"]),
        ("4d6kh3", ["n = 3; 4d6khn", "4d6dl(1)", "k = 3; 4d6kh(k)"]),
        ("t = d6; 5d10cs>=(t)", ["T=d6; 5D10 CS ≥ t"]),
        ("6d6ro<=5ro<=5", ["6d6ro<6ro<6"]),
        ("d6ro<=2", ["d6ro1ro2"]),
        ("d6ro<=2ro1", ["d6ro1ro2ro1"]),
        ("(2d6)=7", ["2d6 = 7"]),
        ("(3d6)<=12", ["3d6 <= 12"]),
        ("(2d20kh1)>=15", ["2d20kh1 >= 15"]),
        ("(8d6cs=1)>=5", ["8d6cs1 >= 5"]),
        ("3d6", ["3W6"]),
        ("4dF", ["4dFate", "4dfudge"]),
        ("(4d10+1)/3", ["round(4d10/3)"]),
        ("(d6+1)/2", ["round(d6/2)"]),
        ("1<>0 and d6=6", ["n = 3; n > 2 and d6 = 6"]),
        ("d6/2", ["floor(d6/2)"]),
        ("d6!3", ["d6!=3"]),
        ("(2d6)>=8", ["d6+d6 ≥ 8", "(2d6>=8)"]),
        ("a = d6; a=6 or a<>2", ["A=d6;a==6 OR a≠2"]),
    ],
)
def test_the_same_dice_have_one_text(canonical, spellings):
    assert {str(parse(text)) for text in [canonical, *spellings]} == {canonical}


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("5d10>=8", ">=", "5d10cs>=8"),
        ("2d6!k1", "!", "2d6!!k1"),
        ("5d10>=8", ">=", "(5d10)>=8 to compare their total"),
        ("a = d6; 3d6 = 6", "=", "(3d6) = 6"),
        ("tn = 8; 5d10>=tn", ">=", "5d10cs>=tn to count"),
        ("d20 = 19 or 20", "20", "Write d20 in {19,20} to"),
        ("if 2d6 = 2 or 3 or 12 then 1 else 0", "3", "if 2d6 in {2,3,12} then"),
        ("d6 = 2 or 1", "1", "d6 in {2,1}"),
        ("d6 > 2 and 5", "5", "needs a comparison of its own"),
        ("2d6 = 7 or 2d6 = 11", "2d6 = 7 or 2d6 = 11", "2d6 in {7,11} to ask"),
        ("2d6 > 3 and 2d6 <= 9", "2d6 > 3 and 2d6 <= 9", "a = 2d6; a > 3 and a <= 9 to test"),
        ("6d10!kh3 >= 25", "!", "6d10!!kh3 >= 25 to"),
        ("5d10cs>=d6", ">=", "5d10cs>=(d6) to make"),
        ("5d10cs<>1", "<>", "(5d10cs)<>1 to compare"),
        ("d6r<(d8)", "r<(d8)", "d8 can be 7. Every face would be rerolled"),
        ("4d6kh(d4-2)", "kh(d4-2)", "can be -1"),
        ("5d10cs>=(d1000)", "cs>=(d1000)", "too many different dice"),
        ("8d6 d4", "d4", "8d6+d4 to add a d4, or 8d6dl4"),
        ("3d(d6)", "3d(d6)", "repeat(3, d6)"),
        ("(d6-2)d6", "(d6-2)d6", "must not be negative"),
        ("a = d6; a given a > 6", "a = d6; a given a > 6", "can never hold"),
        ("a = d6; b", "b", "no name has been defined"),
        ("if d6 > 3 then d8", "", "d8 else 0"),
        ("{1,2,2}", "{1,2,2}", "d{1,2,2}"),
        ("(" * 60 + "d6" + ")" * 60, "(", "nested too deeply"),
        ("8d4kh4!", "!", "in this order"),
        ("3d6kh2r1", "r", "in this order"),
        ("2d6x10", "x", "2d6*10"),
        ("d1!", "!", "never end"),
        ("d2r1r2", "r1r2", "never end"),
        ("d2r1!", "!", "never end"),
        ("3d6kh5", "kh5", "Keep from 1 to 3"),
        ("2d6 d8", "d8", "2d6+d8"),
        ("d0", "d0", "at least one side"),
        ("0d6", "0d6", "at least one"),
        ("d6/0", "0", "positive whole number"),
        ("d6/d6", "d6", "positive whole number"),
        ("2d6+", "", "Add dice or a number"),
        ("2d6 3", "3", "2d6+3 to add, or 2d6*3 to multiply"),
        ("repeat(10001, 1)", "repeat(10001, 1)", "10,000"),
        ("d20+7 adv", "adv", "Write 2d20kh1+7 to"),
        ("1D20 with Disadvantage + 2", "with Disadvantage", "Write 2d20kl1 + 2 to"),
        ("d20 dis", "dis", "Write 2d20kl1 to"),
        ("4d6 drop lowest", "drop lowest", "Write 4d6dl1 to"),
        ("5d10, keep the highest 3", "keep the highest 3", "Write 5d10kh3 to"),
        ("6x4d6dl1", "6x", "roll 4d6dl1 with 6 as the number of rolls"),
        ("(d6", "", "(d6)"),
        ("7", "7", "7d6"),
        ("9999999d999999999", "9999999d", "at most"),
        ("repeat(9999, 2d6)", "repeat(9999, 2d6)", "too many dice"),
        ("d100000!>1", "!>1", "fewer faces"),
        ("d6+" * 700 + "1", "+", "2,000 characters"),
    ],
)
def test_refusals_point_at_the_place_and_suggest_a_fix(text, place, advice):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert text[refusal.value.start : refusal.value.end] == place
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "1000d6",
        "100d100",
        "d10000",
        "100d20kh50",
        "20d6!",
        "d100*d100",
        "3d6*1000",
    ],
)
def test_the_limits_admit_what_is_promised(text):
    assert exact_odds(parse(text)).total >= 216


@pytest.mark.parametrize("text", ["6d10cs>=6df=1", "w = d3; d(w+6)", "d(d6)", "d1 000"])
def test_no_fix_is_offered_that_means_something_else(text):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert refusal.value.fixes == []


def test_a_face_that_the_dice_lack_is_not_offered_as_one_to_explode_on():
    with pytest.raises(NotationError) as refusal:
        parse("2d6x10")
    assert [fix.text for fix in refusal.value.fixes] == ["2d6*10"]


@pytest.mark.parametrize(
    "name", ["d20=19 or 20", "1 and d6=6", "cs = d6; 5d10!cs>=8+cs", "round = d6; round*2"]
)
def test_names_that_were_stored_keep_their_meaning(name):
    assert str(parse_stored(name)) == name


def test_rolled_numbers_and_second_rerolls_are_read_out():
    assert describe(parse("t = d6; 5d10cs>=t")) == (
        "1. Roll one six-sided die, and call that t.\n"
        "2. Roll 5d10cs>=(t); for example, if t is 4, roll five ten-sided dice, "
        "count the dice showing 4 or more."
    )
    assert describe(parse("d6ro<3ro1")) == (
        "Roll one six-sided die, reroll any 1 or 2 once, then reroll any 1 once more."
    )


def test_readings():
    assert describe(parse("4d6kh3")) == "Roll four six-sided dice, add the highest three."
    assert describe(parse("2d20kl1")) == "Roll two twenty-sided dice, keep the lowest."
    assert describe(parse("a = d20; if a = 20 then 2d8 else if a+5 >= 15 then d8+3 else 0")) == (
        "1. Roll one twenty-sided die, and call that a.\n"
        "2. If a is 20, roll two eight-sided dice, add them up.\n"
        "3. If not, but a plus 5 is at least 15, roll one eight-sided die, then add 3.\n"
        "4. Otherwise, take 0."
    )
    assert "explodes at most 15 times" in describe(parse("d6!"))
    assert "explodes at most 12 times" in describe(parse("d10!"))


PIECES = """d d6 d6 2d4 2d4 dF d00 % 0 1 2 3 + - * / ( ) , r ro ! !! kh kl dh cs < >= = <> abs( min(
max( x . { } .. : d{1,3} a=d6; a ; repeat( ceil( min max [ ] # _ _if_ _then_ _else_ _and_ _not_
_in{ _given_ (d3) (2) round( w6"""


def check_text(text):
    try:
        dice = parse(text)
    except NotationError as refusal:
        assert 0 <= refusal.start <= len(text), text
        assert refusal.report().endswith("^"), text
        for fix in refusal.fixes:
            assert f"{fix.text} to {fix.purpose}" in str(refusal)
            assert parse(fix.text)
    else:
        assert parse(str(dice)) == dice, text
        assert describe(dice).endswith("."), text
        with suppress(InputError):
            (batch,) = roll(dice, 1, generator(0))
            assert exact_odds(dice).weight(batch.totals[0]), text


@pytest.mark.parametrize("seed", range(int(os.environ.get("DICEGUI_SEEDS", 2))))
def test_any_pieces_give_an_answer_or_a_refusal_whose_fixes_parse(seed):
    rng = random.Random(seed)
    for _ in range(5000):
        start = rng.choice(["", "d6", "3d4", "a=d4;a"])
        check_text(
            start + "".join(rng.choices(PIECES.split(), k=rng.randint(1, 5))).replace("_", " ")
        )


@given(st.text(max_size=12))
def test_any_text_gives_an_answer_or_a_clean_refusal(text):
    check_text(text)


def test_the_most_repeats_are_admitted():
    assert str(parse("repeat(10000, d2)")) == "10000d2"


@pytest.mark.parametrize(
    ("text", "words"),
    [("repeat(3, 2d6)cs<=9", "9 or less"), ("3d20cs>=5", "5 or more"), ("3d6cs=4", "showing 4")],
)
def test_a_condition_is_read_out_in_its_direction(text, words):
    assert words in describe(parse(text))


def test_a_set_is_read_out_whole():
    assert "7 or 11" in describe(parse("2d6 in {7,11}"))


def test_totals_reach_ten_to_the_fifteenth_and_no_further():
    assert exact_odds(parse(f"d2*{10**15 // 2}")).highest == 10**15
    with pytest.raises(NotationError):
        parse(f"d2*{10**15 // 2}+1")
