"""`do … until`: exact odds, thrown and bulk rolls, words, and refusals."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import generator, roll
from dicegui.dice.words import labels_of
from dicegui.errors import InputError
from dicegui.stats.tally import Tally
from tests.dice.game_cases import GAMES
from tests.helpers import fits


def rolled(text, games):
    return Tally.sum(batch.tally for batch in roll(parse(text), games, generator(1)))


@pytest.mark.parametrize("text", GAMES)
def test_a_game_is_solved_played_and_printed_back(text):
    odds, words = exact_odds(dice := parse(text)), labels_of(dice)
    if isinstance(GAMES[text], dict):
        shares = zip(odds.outcomes.tolist(), odds.shares, strict=True)
        assert {words[n]: share for n, share in shares} == pytest.approx(GAMES[text])
    else:
        assert (float(odds.mean), odds.sd) == pytest.approx(GAMES[text], abs=1e-8)
    for games in (3000, 10**12):
        assert (tally := rolled(text, games)).total == games
        assert fits(tally, odds)
    assert parse(str(dice)) == dice


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (list(GAMES)[8], "244/495"),
        ("m = 3; do m = m + d{-1,1} until m in {0,10}; m = 10", "3/10"),
        ("do r = d6 until r = 6; turns <= 4", "671/1296"),
        ("do r = d6 until r = 6; turns mod 2", "6/11"),
        ("do a = d6; b = d6 until a <> b; max(a, b)", "14/3"),
    ],
)
def test_a_game_with_few_results_has_a_fraction(text, mean):
    assert exact_odds(parse(text)).mean == Fraction(mean)


@pytest.mark.parametrize("seed", range(25))
def test_random_games_match_following_every_state_by_hand(seed):
    rng = random.Random(seed)
    sides, top, back, start = (rng.randint(2, n) for n in (6, 14, 5, 4))
    step, by_hand = rng.choice(
        [
            ("s + r", lambda s, r: s + r),
            (f"if r = 1 then s/{back} else s + r", lambda s, r: s + r if r > 1 else s // back),
            (f"if r = 1 then {start} else s + r", lambda s, r: s + r if r > 1 else start),
            ("s + (r = 1)*turns + 1", None),
        ]
    )  # fmt: skip
    record, value = rng.choice(
        [
            ("turns", lambda *x: x[2]),
            ("s", lambda *x: x[0]),
            ("s*r - turns", lambda s, r, t: s * r - t),
        ]
    )
    states, results = {start: 1.0}, Counter()
    for turn in range(1, 4000):
        states, before = Counter(), states
        for s, chance in before.items():
            for r in range(1, sides + 1):
                now = by_hand(s, r) if by_hand else s + (r == 1) * turn + 1
                if now >= top:
                    results[value(now, r, turn)] += chance / sides
                else:
                    states[now] += chance / sides
        if states.total() < 1e-14:
            break
    odds = exact_odds(parse(f"s = {start}; do r = d{sides}; s = {step} until s >= {top}; {record}"))
    for result, chance in results.items():
        assert odds.weight(result) / odds.total == pytest.approx(chance, abs=1e-11)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("do r = d6 until r = 7; turns", "never end"),
        ("s = 1; do s = if s = 0 then 0 else s + d{-1,1} until s = 5; turns", "s is 0"),
        ("s = 0; do s = s + d6 until s < 0; turns", "end"),
        ("s = 0; do s = s + d6 until s = 20; turns", "jump past its goal"),
        ("do r = d6 until r = 6; turns given turns > 300", "too rare"),
        ("do s = s + d6 until s > 9; turns", "needs a value"),
        ("do r = (do q = d6 until q = 6; turns) until r = 1; turns", "inside"),
        ("s = 2; do s = s * s until d1000 = 1; s", "may not pass"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_its_cause(text, cause):
    for work in (lambda: exact_odds(parse(text)), lambda: rolled(text, 10)):
        with pytest.raises(InputError, match=cause):
            work()


def test_the_dice_of_a_step_count_even_if_a_later_step_takes_its_name():
    with pytest.raises(InputError, match="too many dice"):
        parse("s = 0; do s = s + 6000d6; s = s + 6000d8 until s > 9; turns")


@pytest.mark.parametrize(
    "text", ["do r = d6 until r = 6; turns given turns > 220", "a = d6!; a given a > 84"]
)
def test_a_condition_near_the_cut_off_gets_no_wrong_odds(text):
    with pytest.raises(InputError, match="too rare"):
        exact_odds(parse(text))


def test_a_game_in_words():
    assert describe(parse("score = 0; do score = score + d6 until score >= 20; turns")) == (
        "1. Start with score at 0.\n2. Each turn, add one six-sided die to score.\n"
        "3. Stop if score is at least 20; otherwise go back to step 2.\n"
        "4. Take the number of turns."
    )
