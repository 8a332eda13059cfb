"""Every engine works for any score and any operator, checked by brute force."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np
import pytest

from dicegui.checkpoints import on_progress
from dicegui.dice import operators
from dicegui.dice.die import Die, FaceRun
from dicegui.dice.exact.pools import face_by_face
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Constant, Repeat
from dicegui.dice.limits import size_of
from dicegui.dice.notation.english import describe
from dicegui.dice.notation.parsing import parse
from dicegui.dice.pool import Pool
from dicegui.dice.rolling.runs import generator, roll
from dicegui.dice.scores import TOTAL, Keep, Score, Successes
from dicegui.stats.tally import Tally


@dataclass(frozen=True)
class Pairs(Score):
    """A score that the source knows nothing of."""

    def step(self, so_far, face, showing):
        return so_far + showing // 2

    def bounds(self, values, dice):
        return 0, dice // 2

    def written(self, dice, values):
        return f"pairs({dice})"

    def words(self, values, of_dice):
        return "count the pairs"


SIDES = [1, 2, 2, 3, 7]
DIE = Die((FaceRun(1, 1), FaceRun(2, 2, 2), FaceRun(3, 3), FaceRun(7, 7)))
SCORES = [
    (TOTAL, sum),
    (Successes(range(2, 4)), lambda dice: dice.count(2) + dice.count(3)),
    (Pairs(), lambda dice: sum(n // 2 for n in Counter(dice).values())),
]
KEEPS = [
    (None, slice(None)),
    (Keep("kh", 4), slice(2, None)),
    (Keep("kl", 2), slice(2)),
    (Keep("kh", 1), slice(5, None)),
    (Keep("kh", 5, Keep("kl", 3)), slice(1, 4)),
]


@pytest.mark.parametrize(("score", "by_hand"), SCORES)
@pytest.mark.parametrize(("keep", "kept"), KEEPS)
def test_any_score_is_solved_bounded_and_rolled(score, by_hand, keep, kept, monkeypatch):
    monkeypatch.setattr("dicegui.dice.rolling.splitting.MAX_RAW_OUTCOMES", 5)
    ways = Counter(by_hand(sorted(dice)[kept]) for dice in product(SIDES, repeat=6))
    pool = Pool(6, DIE, keep, score)
    (results,), numbers = face_by_face([(exact_odds(Pool(1, DIE)), 6)], [pool.scoring])
    assert dict(zip(results, numbers, strict=True)) == ways
    for dice in (pool, Repeat(Constant(6), parse("d{0,1:2,2,6}+1"), keep, score)):
        assert dict(exact_odds(dice).items()) == ways
        assert size_of(dice).low <= min(ways) <= max(ways) <= size_of(dice).high
        for rolls in (5_000, 10**12):
            tally = Tally.sum(batch.tally for batch in roll(dice, rolls, generator(1)))
            assert sum(map(tally.weight, ways)) == rolls
            for result, number in ways.items():
                expected = rolls * number / 5**6
                assert abs(tally.weight(result) - expected) < 5 * expected**0.5 + 2


def test_a_new_score_is_written_and_worded_by_itself():
    pool = Pool(5, Die.with_sides(6), Keep("kh", 4), Pairs())
    assert (str(pool), describe(pool)) == (
        "pairs(5d6kh4)",
        "Roll five six-sided dice, keep the highest four, count the pairs.",
    )


A, B = "one four-sided die", "one six-sided die"
YES = "Score 1 (yes) if {}, or else 0 (no)."
#: For each operator: a use of it, what that means, and how it reads.
USES = [
    ("d4+d6", lambda a, b: a + b, f"Roll {A}, then add {B}."),
    ("d4-d6", lambda a, b: a - b, f"Roll {A}, then subtract {B}."),
    ("-d4", lambda a, b: -a, f"Take minus {A}."),
    ("d4*d6", lambda a, b: a * b, f"Roll {A}, then multiply by {B}."),
    ("d6/4", lambda a, b: b // 4, f"Roll {B}, then divide by 4 and round down."),
    ("ceil(d6/4)", lambda a, b: (b + 3) // 4, f"Roll {B}, then divide by 4 and round up."),
    ("d6 mod 4", lambda a, b: b % 4, f"Roll {B}, then divide by 4 and take the remainder."),
    ("d4 is even", lambda a, b: a in (2, 4), YES.format(f"{A} is even")),
    ("d4 is odd", lambda a, b: a in (1, 3), YES.format(f"{A} is odd")),
    ("abs(d4)", lambda a, b: a, f"Take the absolute value of {A}."),
    ("min(d4,d6)", min, f"Take the lowest of {A} and {B}."),
    ("max(d4,d6)", max, f"Take the highest of {A} and {B}."),
    ("d4=d6", lambda a, b: a == b, YES.format(f"{A} is {B}")),
    ("d4<>d6", lambda a, b: a != b, YES.format(f"{A} is not {B}")),
    ("d4<d6", lambda a, b: a < b, YES.format(f"{A} is less than {B}")),
    ("d4<=d6", lambda a, b: a <= b, YES.format(f"{A} is at most {B}")),
    ("d4>d6", lambda a, b: a > b, YES.format(f"{A} is more than {B}")),
    ("d4>=d6", lambda a, b: a >= b, YES.format(f"{A} is at least {B}")),
    ("d4=1 or d6=2", lambda a, b: a == 1 or b == 2, YES.format(f"{A} is 1, or {B} is 2")),
    ("d4=1 and d6=2", lambda a, b: a == 1 and b == 2, YES.format(f"{A} is 1, and {B} is 2")),
    ("not d4=1", lambda a, b: a != 1, YES.format(f"it is false that {A} is 1")),
]
EVERY = {
    each
    for value in vars(operators).values()
    for each in (value.values() if isinstance(value, dict) else [value])
    if isinstance(each, operators.Operator)
}


def test_every_operator_has_a_use_here():
    assert {parse(text).operator for text, _, _ in USES} == EVERY


@pytest.mark.parametrize(("text", "meaning", "reading"), USES)
def test_an_operator_does_what_its_words_say(text, meaning, reading):
    ways = Counter(int(meaning(a, b)) for a in range(1, 5) for b in range(1, 7))
    odds = exact_odds(dice := parse(text))
    assert {n: w * 24 // odds.total for n, w in odds.items()} == ways
    assert (str(dice), describe(dice)) == (text, reading)


@pytest.mark.parametrize("operator", sorted(EVERY, key=lambda o: o.words), ids=lambda o: o.words)
def test_an_operators_bounds_are_those_of_its_results(operator):
    spans = [(low, high) for low in range(-3, 4) for high in range(low, 4)]
    seconds = [(2, 2), (3, 3)] if "divide" in operator.words else spans
    for case in product(spans) if operator.is_unary else product(spans, seconds):
        values = np.array(list(product(*(range(low, high + 1) for low, high in case))))
        results = operator.apply(*values.T)
        tight = (0, case[1][0] - 1) if operator.symbol == "mod" else (results.min(), results.max())
        assert operator.bounds(operator.apply, *case) == tight


def test_a_long_split_says_how_far_it_has_come():
    token = on_progress.set((shares := []).append)
    next(roll(parse("20d100kh9+3"), 10**12, generator(0)))
    on_progress.reset(token)
    assert shares[-100:] == pytest.approx([face / 100 for face in range(100)])
