import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegui.dice.notation import parse
from dicegui.dice.odds import exact_odds
from dicegui.dice.reading import describe
from dicegui.dice.rolling import generator, roll
from dicegui.dice.tokens import NotationError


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
        ("max(d20,5)", ["MAX(5, d20)"]),
    ],
)
def test_the_same_dice_have_one_text(canonical, spellings):
    assert {str(parse(text)) for text in [canonical, *spellings]} == {canonical}


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("5d10>=8", ">=", "5d10cs>=8"),
        ("2d6!k1", "!", "2d6!!k1"),
        ("5d10!cs>=8", "!", "5d10!!cs>=8"),
        ("8d4kh4!", "!", "in this order"),
        ("3d6kh2dl1", "dl", "once each"),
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
        ("2d6 3", "3", "2d6+3"),
        ("(d6", "", "(d6)"),
        ("7", "7", "7d6"),
        ("9999999d999999999", "9999999d999999999", "at most"),
        ("1000d1000", "1000d1000", "fewer dice"),
        ("d100000!>1", "d100000!>1", "smaller numbers"),
        ("d6+" * 70 + "1", "+", "200 characters"),
    ],
)
def test_refusals_point_at_the_place_and_suggest_a_fix(text, place, advice):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert text[refusal.value.start : refusal.value.end] == place
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["1000d6", "100d100", "d10000", "100d20kh50", "20d6!", "d100*d100", "3d6*1000"]
)
def test_the_limits_admit_what_is_promised(text):
    assert exact_odds(parse(text)).total >= 216


def test_readings():
    assert describe(parse("4d6kh3")) == "Roll four six-sided dice, add the highest three."
    assert "explodes at most 15 times" in describe(parse("d6!"))
    assert "explodes at most 12 times" in describe(parse("d10!"))


PIECES = "d d6 2d4 dF % 0 1 2 3 + - * / ( ) , r ro ! !! kh kl dh cs < >= = abs( min( max( x ."


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7).map("".join) | st.text(max_size=12))
def test_any_text_gives_an_answer_or_a_clean_refusal(text):
    try:
        dice = parse(text)
    except NotationError as refusal:
        assert 0 <= refusal.start <= len(text)
        assert refusal.report().endswith("^")
    else:
        assert parse(str(dice)) == dice
        assert describe(dice).endswith(".")
        (batch,) = roll(dice, 1, generator(0))
        assert exact_odds(dice).weight(batch.recent[0])
