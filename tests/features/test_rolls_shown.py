"""The Roll and Samples charts, against the rolls themselves and SciPy."""

import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import generator, roll
from dicegui.dice.shown import dice_text, faces_text
from dicegui.errors import InputError
from dicegui.features.roll.comparison import Comparison, View
from dicegui.features.roll.model import RollModel
from dicegui.features.samples.model import SamplesModel
from dicegui.features.samples.sampling import Design, Statistic, Theory
from dicegui.reports.display import Display
from dicegui.settings import settings_of
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from tests.helpers import session_of

TWO = parse("2d6")
CHANCES = np.array([6 - abs(total - 7) for total in range(2, 13)]) / 36
ROLLS = 200


@pytest.fixture
def rolled():
    """A replay of single rolls, and its totals in order."""
    model = RollModel(History(), TWO)
    model.set_seed(9)
    totals = []
    for _ in range(ROLLS):
        model.roll_once()
        totals.append(model.session.last_total)
    return Comparison(model), np.array(totals)


def results(comparison, **display):
    for name, setting in settings_of(Display).items():
        comparison.change(setting, display.get(name, setting.default))
    return comparison.results(exact_odds(TWO))


def layer(figure, label):
    return next(each for each in figure.layers if each.label == label)


@pytest.mark.parametrize("counts", [False, True])
def test_the_bars_their_marks_and_their_ranges(rolled, counts):
    comparison, totals = rolled
    figure = results(comparison, counts=counts, ranges=True).bars
    seen, scale = np.bincount(totals, minlength=13)[2:], 1 if counts else 1 / ROLLS
    bars, marks, ranges = (layer(figure, name) for name in ("Session", "Expected", "95% range"))
    assert (list(bars.x), list(bars.y)) == (list(range(2, 13)), pytest.approx(scale * seen))
    assert marks.y == pytest.approx((scale * ROLLS * CHANCES).repeat(2))
    assert marks.x.reshape(-1, 2).mean(axis=1) == pytest.approx(range(2, 13))
    ends = np.transpose(stats.binom(ROLLS, CHANCES).interval(0.95))
    assert ranges.y[:22] == pytest.approx(scale * ends.ravel())
    assert figure.y.low == 0 < max(*bars.y, *ranges.y) <= figure.y.high
    assert figure.readout(7.3).split("\n") == [
        "Total 7",
        f"Session: {seen[5]} ({seen[5] / 2:.2f}%)",
        "Expected: 16.67%",
    ]


def test_the_table_in_counts_and_its_tip(rolled):
    comparison, totals = rolled
    comparison.differences = True
    table = results(comparison, counts=True).table
    sevens = int((totals == 7).sum())
    values = [float(each.value(5)) for each in table.shown]
    assert values == pytest.approx([7, sevens, ROLLS / 6, sevens - ROLLS / 6])
    assert table.tip(5) == "Exact chance: 6/36\nExpected count: 33.3"


def test_the_running_mean(rolled):
    comparison, totals = rolled
    figure = results(comparison, ranges=True).means
    line, band = layer(figure, "Session"), layer(figure, "95% range")
    so_far = np.rint(10**line.x).astype(int)
    assert (so_far[0], so_far[-1]) == (1, ROLLS)
    assert line.y == pytest.approx(totals.cumsum()[so_far - 1] / so_far)
    reach = 1.959964 * np.sqrt(35 / 6 / 10**band.x)
    assert (band.y, band.base) == (pytest.approx(7 + reach), pytest.approx(7 - reach))
    assert list(layer(figure, "Expected").y) == [7, 7]
    assert figure.y.low < min(line.y) <= max(line.y) < figure.y.high
    assert figure.readout(1) == f"After 10 rolls: mean {totals[:10].mean():.3f}"
    assert figure.caption == "2d6 · 200 rolls · seed 9"


@pytest.mark.parametrize(("counts", "expected"), [(False, True), (True, True), (True, False)])
def test_a_total_that_is_followed(rolled, counts, expected):
    comparison, totals = rolled
    comparison.followed = 7
    figure = results(comparison, counts=counts, expected=expected, ranges=expected).means
    line = layer(figure, "Session")
    so_far = np.rint(10**line.x).astype(int)
    hits = (totals == 7).cumsum()[so_far - 1]
    assert line.y == pytest.approx(hits - expected * so_far / 6 if counts else hits / so_far)
    assert figure.y.low <= min(line.y[4:]) <= max(line.y[4:]) <= figure.y.high
    assert figure.readout(9) == f"After 200 rolls: {hits[-1]} ({hits[-1] / 2:.2f}%)"
    if expected:
        band, centre = layer(figure, "95% range"), 0 if counts else 1 / 6
        reach = 1.959964 * np.sqrt(5 / 36 * 10**band.x) / (1 if counts else 10**band.x)
        assert list(layer(figure, "Expected").y) == pytest.approx([centre] * 2)
        assert band.y == pytest.approx(centre + reach)
        assert band.base == pytest.approx(centre - reach)


def test_the_mean_of_each_session():
    history = History()
    history.loaded = True
    history.put(session_of({6: 30, 9: 10}, name="A"), session_of({12: 1}, name="B"))
    comparison = Comparison(RollModel(history, TWO))
    comparison.view = View.HISTORY
    figure = results(comparison).means
    reach = 1.959964 * math.sqrt(35 / 6 / 40)
    assert list(layer(figure, "Sessions").y) == [6.75, 12]
    assert layer(figure, "95% range").y[:2] == pytest.approx([7 - reach, 7 + reach])
    assert figure.y.low < 2.3 and figure.y.high > 12
    assert figure.x.names == ((0, "A"), (1, "B"))
    assert figure.readout(-3).split("\n")[1:] == [
        "40 rolls, mean 6.750",
        f"95% range: {7 - reach:.3f} to {7 + reach:.3f}",
    ]


@pytest.mark.parametrize("text", ["3d4!", "3d4!cs>=3", "3d6ro<3", "2d6min3-d4", "4d6kh3"])
def test_the_marks_and_words_of_the_dice_that_are_shown(text):
    for batch in roll(parse(text), 60, generator(4), singly=True):
        dice = batch.last_dice()
        for die in dice:
            assert die.exploded == ("!" in text and die.faces[0] == 4)
            assert die.rerolled_from in ((None, 1, 2) if "ro" in text else (None,))
            assert ("counts as 3" in str(die)) == (
                die.die.sides == 6 and die.value > sum(die.faces)
            )
            assert ("rerolled from" in str(die)) == (die.rerolled_from is not None)
        assert dice_text(dice).count("dropped") == ("kh" in text)
        if "cs" not in text:
            words = faces_text(dice).replace("−", "-").split()
            assert sum(int(word) for word in words if "(" not in word) == batch.totals[0]


def sampled(design, samples):
    model = SamplesModel(History())
    model.set_theory(Theory.of(design))
    model.ask_for(0, 3)
    model.add(list(model.take(samples)))
    return model


@pytest.mark.parametrize("samples", [50, 5000])
def test_the_charts_of_a_share(samples):
    model = sampled(Design(parse("d6"), 12, Statistic.SHARE, 6), samples)
    model.normal = True
    model.ask_about("33.33")
    dice, latest, every = model.figures()
    assert [list(each.y) for each in dice.layers] == [[1 / 6] * 6, [0] * 5 + [1 / 6]]
    assert Counter(latest.layers[0].x) == Counter(model.latest.tolist())
    assert len(latest.layers[1].x) == (model.latest == 6).sum()
    shade, drawn, exact, normal = every.layers
    scale, sixes = samples if samples == 50 else 1, np.rint(12 * exact.x)
    assert exact.y == pytest.approx(scale * stats.binom(12, 1 / 6).pmf(sixes))
    bell = stats.norm(2, math.sqrt(12 * 5 / 36))
    assert normal.y == pytest.approx(scale * (bell.cdf(sixes + 0.5) - bell.cdf(sixes - 0.5)))
    seen = (
        Counter(np.rint(12 * drawn.x))
        if samples == 50
        else dict(zip(sixes, samples * drawn.y, strict=True))
    )
    assert {n: round(count) for n, count in seen.items() if count} == dict(model.scores.items())
    assert list(shade.x) == pytest.approx([3.5 / 12, every.x.high])
    assert model.how_unusual().startswith(
        f"33.33% or more: {stats.binom(12, 1 / 6).sf(3):.2%} exact"
    )


@pytest.mark.parametrize(("value", "side"), [("10.6", "more"), ("10.45", "less")])
def test_past_the_limits_the_normal_curve_says_how_unusual_a_mean_is(value, side):
    model = sampled(Design(parse("d20"), 10_000), 1)
    model.ask_about(value)
    bell, total = stats.norm(105_000, math.sqrt(332_500)), 10_000 * float(value)
    chance = bell.sf(total - 0.5) if side == "more" else bell.cdf(total + 0.5)
    assert f"or {side}: {chance:.2%} by the normal curve" in model.how_unusual()
    middle = [float(model.table().columns[2].value(row)) for row in (3, 4)]
    assert middle == pytest.approx(np.divide(bell.interval(0.95), 10_000))


def test_a_kept_result_has_the_same_area_as_the_one_beside_it():
    model = sampled(Design(TWO, 30), 5000)
    model.keep()
    model.set_theory(Theory.of(Design(TWO, 5)))
    model.add(list(model.take(5000)))
    assert model.title() == "Mean of 5 rolls of 2d6"
    areas = [sum(each.y) * (each.x[1] - each.x[0]) for each in model.figures()[2].layers]
    assert areas == pytest.approx([1 / 5] * 3, rel=1e-3)


def test_dice_that_skip_totals_get_one_bar_for_each_possible_sum():
    model = sampled(Design(parse("d{5,8,11}"), 2, Statistic.TOTAL), 5000)
    exact = layer(model.figures()[2], "Exact")
    assert list(exact.x) == [10, 13, 16, 19, 22]
    assert exact.y == pytest.approx(np.array([1, 2, 3, 2, 1]) / 9)
    assert model.latest_rolls() == list(map(str, model.latest))


def test_the_summary_has_the_standard_deviation_only_when_asked(rolled):
    comparison, totals = rolled
    assert "SD" not in results(comparison).summary
    assert f"SD {totals.std(ddof=1):.2f} (expected 2.42)" in results(comparison, sd=True).summary


@pytest.mark.parametrize("followed", [None, 7])
def test_a_chart_stays_as_it_was_when_more_rolls_come(followed):
    model = RollModel(History(), TWO)
    model.roll_once()
    comparison = Comparison(model)
    comparison.followed = followed
    figure = results(comparison).means
    before = [list(each.y) for each in figure.layers], figure.readout(9)
    model.roll_once()
    assert ([list(each.y) for each in figure.layers], figure.readout(9)) == before


def unusual(model, text):
    model.ask_about(text)
    return model.how_unusual().partition(", ")[0]


@pytest.mark.parametrize("size", [3, 7, 30, 365, 1001])
@pytest.mark.parametrize("statistic", Statistic)
def test_a_value_that_the_tab_prints_means_that_value(size, statistic):
    model = sampled(Design(parse("d3*500"), size, statistic, 500), 1)
    unit, chart = model.theory.design.unit, model.figures()[2]
    for score in model.theory.exact.outcomes[:: 1 + size // 40].tolist():
        model.ask_about(model.value_at(float(score * unit)))
        assert model.marked == score
        assert model.how_unusual() == chart.readout(float(score * unit))


def test_one_six_in_thirty_rolls():
    model = sampled(Design(parse("d6"), 30, Statistic.SHARE, 6), 1)
    for text in ("3.33", "3,33 %", "3.3333%"):
        assert unusual(model, text) == "3.33% or less: 2.95% exact"
    assert unusual(model, "3.3") == "3.30% or less: 0.42% exact"
    assert model.value_at(-0.3) == "0.00%"


@pytest.mark.parametrize(
    ("dice", "size", "text", "answer"),
    [
        ("d6!", 2, "200", "200.00 or more: <0.01% exact"),
        ("d6!", 2, "0.5", "0.50 or less: 0.00% exact"),
        ("2d6", 10_000, "12", "12.0000 or more: <0.01% by the normal curve"),
        ("2d6", 10_000, "12.5", "12.5000 or more: 0.00% exact"),
        ("2d6", 8, "11,875", "11.88 or more: <0.01% exact"),
        ("2d6", 4, "12,25", "12.25 or more: 0.00% exact"),
    ],
)
def test_only_an_impossible_mean_reads_as_nothing(dice, size, text, answer):
    assert unusual(sampled(Design(parse(dice), size), 1), text) == answer


def test_a_comma_that_can_be_read_two_ways_is_a_question():
    with pytest.raises(InputError, match=r"“7,125” can mean 7\.125 or 7125\. Type one of those\."):
        sampled(Design(parse("d10000"), 2), 1).parse_value("7,125")


def test_a_rare_share_of_a_large_sample_is_binomial_and_never_negative():
    model = sampled(Design(parse("d10000"), 10_000, Statistic.SHARE, 1), 1)
    assert [model.table().columns[2].text(row) for row in (3, 4)] == ["0.00%", "0.03%"]
    assert unusual(model, "0.03") == f"0.03% or more: {stats.binom(10_000, 1e-4).sf(2):.2%} exact"
    assert unusual(model, "100") == "100.00% or more: <0.01% exact"


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([20] * 6, "120 samples: all of them have a mean from 1.00 to 6.00."),
        ([1, 30, 18, 30, 20, 1], "100 samples: 98% of them have a mean from 2.00 to 5.00."),
        ([2, 3, 15, 15, 4, 1], "40 samples: 98% of them have a mean from 1.00 to 5.00."),
        ([0, 0, 1, 0, 0, 0], "1 sample, with a mean of 3.00."),
    ],
)
def test_the_share_that_is_quoted_is_the_share_that_the_range_holds(counts, words):
    model = sampled(Design(parse("d6"), 1), 1)
    model.scores = Tally(range(1, 7), counts)
    assert model.summary() == words


def test_a_long_table_is_cut_to_the_rows_that_hold_the_rolls():
    model = RollModel(History(), dice := parse("6d6!"))
    model.history.put(session_of({6: 1, 25: 30, 400: 1}, dice="6d6!"))
    comparison = Comparison(model)
    comparison.view = View.HISTORY
    table = comparison.results(exact_odds(dice)).table
    assert [table.columns[0].value(row) for row in table.main_rows(250)] == [*range(6, 255), 400]
