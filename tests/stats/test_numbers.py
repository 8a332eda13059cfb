from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicegui.errors import InputError
from dicegui.stats.chance import Chance
from dicegui.stats.formatting import fixed, percent, signed, significant, whole
from dicegui.stats.parsing import parse_count


@pytest.mark.parametrize(
    ("count", "spellings"),
    [
        (5000, ["5000", "5,000", "5 000", "5\u202f000", " 5'000 ", "5K", "5e3", "5000.0", "+5000"]),
        (10**6, ["1e6", "1E+06", "10^6", "10⁶", "1.000.000", "10,00,000", "1 Million", "1m"]),
        (2_500_000, ["2.5 million", "2,5m", "2500k", "2,500,000.00"]),
        (10**12, ["1e12", "10¹²", "1 trillion", "1,000,000,000,000"]),
    ],
)
def test_counts_as_people_type_them(count, spellings):
    assert {text: parse_count(text) for text in spellings} == dict.fromkeys(spellings, count)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.000", "ambiguous"),
        ("1,500k", "ambiguous"),
        ("5,00", "grouped oddly"),
        ("1 2", "grouped oddly"),
        ("2.5", "not a whole number"),
        ("0", "out of range"),
        ("-3", "out of range"),
        ("1000000000001", "out of range"),
        ("1e999999999", "out of range"),
        ("many", "not a number"),
        ("", "Type a number"),
    ],
)
def test_bad_counts_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_count(text)


@given(st.text("0123456789 ,.'ekm^-+²", max_size=12) | st.text(max_size=8))
def test_any_text_is_a_count_or_a_refusal(text):
    try:
        assert 1 <= parse_count(text) <= 10**12
    except InputError as error:
        assert str(error).endswith(".")


def test_rounding_is_half_up_from_the_exact_value():
    assert percent(5, 32) == "15.63%"
    assert fixed(Fraction(1005, 1000)) == "1.01"
    assert (signed(Fraction(-1, 1000)), signed(Fraction(-1, 200))) == ("0.00", "-0.01")


def test_only_the_impossible_and_certain_read_as_such():
    big = 6**1000
    shown = [percent(part, big) for part in (0, 1, big - 1, big)]
    assert shown == ["0.00%", "<0.01%", ">99.99%", "100.00%"]


def test_huge_numbers_are_shortened():
    assert whole(6**1000) == "1.42 × 10⁷⁷⁸"
    assert whole(9995 * 10**20) == "1.00 × 10²⁴"
    assert str(significant(1, 6**1000, 4)) == "7.059E-779"
    assert str(significant(100, 1)) == "100"


def test_chances_in_words():
    assert (Chance(6, 36).one_in, Chance(11, 36).one_in) == ("1 in 6", "about 1 in 3.27")
    assert (Chance(0, 6).one_in, Chance(0, 6).odds_against(False)) == (
        "never",
        "1 to 0 (impossible)",
    )
    assert (Chance(6, 6).one_in, Chance(6, 6).odds_against(False)) == ("always", "0 to 1 (certain)")
    assert Chance(399, 400).one_in == "all but 1 in 400"
    assert Chance(10**50 + 1, 31 * 10**50).odds_against(False) == "about 30 to 1"


@pytest.mark.parametrize(
    ("words", "power"),
    [("hundred", 2), ("k thousand", 3), ("m million", 6), ("b bn billion", 9), ("t trillion", 12)],
)
def test_each_word_for_a_large_number(words, power):
    assert {parse_count(f"1 {word}") for word in words.split()} == {10**power}


def test_a_long_fraction_is_grouped_unless_it_is_wanted_in_full():
    chance = Chance(2, 93_312)
    assert (chance.fraction(full=False), chance.fraction()) == ("1/46,656", "1/46656")
    assert Chance(6, 6).fraction(full=False) == "1"
