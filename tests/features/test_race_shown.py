"""The race's charts and words, against games that are scored here."""

from fractions import Fraction

import numpy as np
import pytest

from dicegui.features.play.shown import Shown
from dicegui.features.play.tables import guess_line
from dicegui.features.race.game import Race
from dicegui.features.race.variant import Top
from tests.helpers import playing

RULES = Race(20, 6, Top.NOTHING)


@pytest.fixture
def model():
    model = playing(RULES)
    for sample in model.run(RULES, 500, 3):
        model.take(sample)
    return model


def test_the_two_longest_games_are_drawn_throw_by_throw(model):
    figure, lengths = Shown(model).figures()[4], sorted(model.sample.results())[:-3:-1]
    target, *layers = figure.layers
    assert list(target.y) == [20, 20]
    paths, marks = layers[::2], layers[1::2]
    assert [each.label for each in marks] == ["Threw 6", ""]
    for faces, length, path, mark in zip(model.sample.longest, lengths, paths, marks, strict=True):
        scores = [sum(face % 6 for face in faces[:n]) for n in range(length + 1)]
        assert (list(path.x), list(path.y)) == (list(range(length + 1)), scores)
        assert list(mark.x) == [n for n, face in enumerate(faces, 1) if face == 6]
        assert path.label.endswith(f": {length} rolls")
        assert figure.y.low < 0 < scores[-1] < figure.y.high
    first = model.sample.longest[0][0]
    assert figure.readout(-5).split("\n")[:2] == [
        "Roll 1",
        f"Longest: threw {first}, score {first % 6}",
    ]


def test_a_length_is_read_out_with_both_of_its_tails(model):
    lengths = model.sample.results()
    at_most, at_least = Shown(model).figures()[0].readout(4.4).split("\n")
    # Only four fives reach 20 in four rolls.
    assert (
        at_most == f"At most 4 rolls: {(lengths <= 4).mean():.2%} simulated, {1 / 6**4:.2%} exact"
    )
    assert at_least == "At least 4 rolls: 100.00% simulated, 100.00% exact"


@pytest.mark.parametrize(
    ("miss", "words"), [("-1/2", "0.50 too low"), ("1/4", "0.25 too high"), ("0", "spot on")]
)
def test_a_guess_is_told_which_way_it_missed(model, miss, words):
    assert words in guess_line(model.exact.mean + Fraction(miss), model.measure, model.exact)


def test_new_rules_hide_the_answers_again_for_a_class_that_guesses(model):
    model.guess_first = True
    assert len(Shown(model).figures()[4].readout(1).split("\n")) == 3
    model.set_rules(Race(30))
    assert (Shown(model).figures(), Shown(model).summary().columns[2].text(1)) == ([], "–")


def test_kept_runs_with_one_seed_are_named_by_their_rules():
    model = playing(Race())
    for rules, names in [
        (Race(50), ["To 50"]),
        (Race(50, 6, Top.ADD), ["To 50", "6 adds"]),
        (Race(), ["To 50", "To 50, 6 adds", "To 100"]),
    ]:
        model.take(list(model.run(rules, 10, 42))[-1])
        model.keep()
        assert [each.name for each in Shown(model).series()] == ["Next run", *names]


def test_the_outliers_of_the_summary(model):
    lengths = model.sample.results()
    lower, upper = np.quantile(lengths, [0.25, 0.75], method="inverted_cdf")
    reach = 1.5 * (upper - lower)
    outliers = int(((lengths < lower - reach) | (lengths > upper + reach)).sum())
    _, simulated, exact = Shown(model).summary().shown
    assert outliers > 0
    assert [simulated.value(row) for row in (13, 14, 15)] == pytest.approx(
        [upper + reach, outliers, outliers / 5]
    )
    assert exact.value(14) == pytest.approx(5 * float(exact.text(15).removesuffix("%")), abs=0.03)
