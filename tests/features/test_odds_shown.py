"""The calculator's tables, charts and words, against a count of every outcome."""

import math
from itertools import product

import pytest

from dicegui.dice.notation.parsing import parse
from dicegui.errors import InputError
from dicegui.features.odds import words as odds_text
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.questions import Ask, Question, parse_totals
from dicegui.features.odds.tables import Shown, grid_table, single_die_table

TOTALS = {
    "2d4": [a + b for a, b in product(range(1, 5), repeat=2)],
    "2d6kh1": [max(pair) for pair in product(range(1, 7), repeat=2)],
    "2*d4": [2, 4, 6, 8],
    "d60": list(range(1, 61)),
}
HOLDS = {Shown.EXACTLY: int.__eq__, Shown.AT_LEAST: int.__ge__, Shown.AT_MOST: int.__le__}


def asked(*texts, question=None, shown=Shown.EXACTLY):
    model = OddsModel()
    model.ask([(parse(text), question) for text in texts])
    model.do_job()
    model.show(shown)
    return model


def chance(text, shown, total):
    return sum(HOLDS[shown](each, total) for each in TOTALS[text]) / len(TOTALS[text])


@pytest.mark.parametrize("shown", Shown)
@pytest.mark.parametrize("text", TOTALS)
def test_the_chart_of_one_roll_and_its_read_out(text, shown):
    figure = asked(text, question=Question(Ask.ABOVE, (4,)), shown=shown).figure()
    every, lit = figure.layers
    totals = sorted(set(TOTALS[text]))
    heights = [chance(text, shown, total) for total in totals]
    assert (list(every.x), list(lit.x)) == (totals, totals)
    assert list(every.y) == pytest.approx(heights)
    assert list(lit.y) == pytest.approx([y * (x > 4) for x, y in zip(totals, heights, strict=True)])
    assert figure.x.low < totals[0] < totals[-1] < figure.x.high
    assert figure.y.low == 0 < max(heights) < figure.y.high < 1.2 * max(heights)
    name = "Total" if shown is Shown.EXACTLY else shown.value
    words, share = figure.readout(4.2).removesuffix("%").rsplit(" ", 1)
    assert words == f"{name} 4\n{parse(text)}:"
    assert float(share) == pytest.approx(100 * chance(text, shown, 4), abs=0.0051)


@pytest.mark.parametrize("shown", Shown)
@pytest.mark.parametrize("texts", [("2d4", "2d6kh1"), ("2*d4", "d60")])
def test_the_table_and_chart_of_two_rolls(texts, shown):
    model = asked(*texts, question=Question(Ask.AT_MOST, (3,)), shown=shown)
    table, figure = model.table(), model.figure()
    totals = sorted({*TOTALS[texts[0]], *TOTALS[texts[1]]})
    rows = range(table.rows)
    assert list(map(table.columns[0].text, rows)) == ["Mean", "Answer", *map(str, totals)]
    assert [row for row in rows if table.highlighted(row, 1)] == [
        2 + place for place, total in enumerate(totals) if total <= 3
    ]
    layers = [layer for layer in figure.layers if layer.label]
    for text, column, layer in zip(texts, table.columns[1:], layers, strict=True):
        mean = sum(TOTALS[text]) / len(TOTALS[text])
        chances = [chance(text, Shown.AT_MOST, 3), *(chance(text, shown, n) for n in totals)]
        expected = [mean, *(100 * each for each in chances)]
        assert [float(column.value(row)) for row in rows] == pytest.approx(expected)
        assert list(layer.y) == pytest.approx([chance(text, shown, round(x)) for x in layer.x])
        assert {round(x) for x in layer.x} >= set(TOTALS[text])
        assert layer.color == column.series


def test_the_table_of_one_roll():
    table = asked("2d4").table()
    cells = [[float(each.value(row)) for each in table.columns] for row in range(table.rows)]
    for row, total in zip(cells, range(2, 9), strict=True):
        exactly, at_least, at_most = (chance("2d4", shown, total) for shown in Shown)
        shares = [100 * exactly, 100 * at_least, 100 * at_most]
        assert row == pytest.approx([total, 16 * exactly, *shares, total * exactly])


def test_the_words_for_two_rolls():
    answers = asked("2d4", "d6", question=Question(Ask.AT_LEAST, (6,))).answers
    pairs = list(product(TOTALS["2d4"], range(1, 7)))
    assert [sum(test(*pair) for pair in pairs) for test in (int.__gt__, int.__eq__)] == [63, 13]
    assert odds_text.sentence(answers).split("\n") == [
        "The chance that the total is at least 6.",
        "2d4 beats d6 65.63% of the time, ties 13.54% and loses 20.83%.",
    ]
    assert math.ceil(math.log(0.1) / math.log(5 / 6)) == 13
    assert odds_text.brief(answers[1]).split("\n") == [
        "mean 3.50",
        "takes 6 rolls on average",
        "90% within 13 rolls",
    ]
    assert odds_text.one_line(answers) == "2d4: 37.50%   d6: 16.67%"
    assert odds_text.one_line(asked("2d4").answers) == "2d4: 5.00 is the average total."
    faces = asked("2d4", "2d6", question=Question(Ask.SHOWING, (1, 4))).answers
    assert odds_text.sentence(faces) == "The chance that at least 1 die shows 4."


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [("d6", "all equal"), ("d4+d10", "5 to 11"), ("d{1,1,3,3,5,5,7,7,9}", "1, 3 and 2 more")],
)
def test_many_likeliest_totals_are_summed_up(text, likeliest):
    assert odds_text.facts(asked(text).answers[0])["Likeliest"] == likeliest


def test_a_yes_or_no_roll_reads_as_such():
    model = asked("d4 > 3")
    assert [model.figure().readout(x).split("\n")[0] for x in (0, 1)] == ["No", "Yes"]
    assert list(model.figure().layers[0].y) == [0.75, 0.25]
    assert odds_text.one_line(model.answers).endswith("25.00% is the chance of yes.")


def test_the_grids():
    grid = grid_table(asked("d4-d3", question=Question(Ask.BELOW, (0,))).answers[0])
    for down, across in product(range(1, 5), range(1, 4)):
        assert grid.columns[across].value(down - 1) == down - across
        assert grid.highlighted(down - 1, across) == (down < across)
    single = single_die_table()
    for place, sides in enumerate((4, 6, 8, 10, 12, 20), 1):
        shares = [float(single.columns[place].value(row)) for row in range(20)]
        assert shares == pytest.approx([100 / sides] * sides + [0] * (20 - sides))
        assert sum(single.highlighted(row, place) for row in range(20)) == sides


def test_a_list_of_totals_needs_a_total():
    assert parse_totals("11 or 7;; 7") == (7, 11)
    with pytest.raises(InputError):
        parse_totals(" , ")


def test_totals_below_zero_count_towards_at_most():
    figure = asked("d4-3", shown=Shown.AT_MOST).figure()
    assert (figure.y.title, figure.readout(0)) == (
        "Chance of at most this",
        "At most 0\nd4-3: 75.00%",
    )


def test_more_dice_than_faces_are_never_all_different():
    assert (
        odds_text.headline(asked("5d4", question=Question(Ask.ALL_DIFFERENT)).answers[0]) == "0.00%"
    )


def test_bars_side_by_side_share_the_room_of_their_total():
    left, right = asked("2d4", "2d6kh1").figure().layers
    assert left.x[0] + left.width / 2 <= right.x[0] - right.width / 2
    assert right.x[0] + right.width / 2 <= left.x[1] - left.width / 2


def test_rare_totals_get_more_decimals():
    assert [asked(text).table().columns[2].text(0) for text in ("d8", "d800")] == [
        "12.50%",
        "0.1250%",
    ]
