"""Only an impossible event reads 0%, and only a certain one 100%, wherever it is shown."""

import re

import numpy as np
import pytest

from dicegui.dice.notation.parsing import parse
from dicegui.features.odds.model import OddsModel
from dicegui.features.odds.questions import Ask, Question
from dicegui.features.odds.tables import Shown
from dicegui.features.odds.words import sentence
from dicegui.features.play import shown as game_screen
from dicegui.features.race.game import Race
from dicegui.features.race.variant import Top
from dicegui.reports.html import as_html
from tests.helpers import playing


def answered(*texts, question=None, shown=Shown.EXACTLY):
    model = OddsModel()
    model.ask([(parse(text), question) for text in texts])
    model.do_job()
    model.show(shown)
    return model


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("d6!", "d6+100", "<0.01% of the time, ties <0.01% and loses >99.99%"),
        ("d6+100", "d6!", ">99.99% of the time, ties <0.01% and loses <0.01%"),
        ("d6!", "d6-100", "100.00% of the time, ties 0.00% and loses 0.00%"),
        ("d6", "d6+100", "0.00% of the time, ties 0.00% and loses 100.00%"),
    ],
)
def test_a_contest_with_exploding_dice(first, second, words):
    assert sentence(answered(first, second).answers).endswith(f"{first} beats {second} {words}.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(d6!) > 500", "<0.01%"),
        ("(d6!) < 500", ">99.99%"),
        ("(d6!) >= 1", "100.00%"),
        ("(d6!) < 1 or (d6!) = 0", "0.00%"),
    ],
)
def test_a_yes_or_no_roll_with_exploding_dice(text, words):
    model = answered(text)
    assert model.answers[0].chance.percent == words
    assert model.figure().readout(1) == f"Yes\n{parse(text)}: {words}"


def test_the_last_total_of_exploding_dice_is_not_the_highest():
    table = answered("d6!", "d6", shown=Shown.AT_MOST).table()
    assert [each.text(table.rows - 1) for each in table.columns] == ["96", ">99.99%", "100.00%"]


@pytest.mark.parametrize(
    ("rules", "rolls", "at_most", "at_least"),
    [
        (Race(), 5000, ">99.99%", "<0.01%"),
        (Race(), 19, "0.00%", "100.00%"),
        (Race(top=Top.ADD), 100, "100.00%", "<0.01%"),
        (Race(top=Top.ADD), 101, "100.00%", "0.00%"),
    ],
)
def test_the_ends_of_the_race(rules, rolls, at_most, at_least):
    model = playing(rules)
    assert re.findall(r"\S+%", game_screen.Shown(model).tails(rolls)) == [at_most, at_least]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (Question(Ask.AT_LEAST, (2,)), "just over 1 roll; 1 roll gives at least a 90% chance."),
        (Question(Ask.AT_MOST, (500,)), "2 rolls; 4 rolls give at least a 90% chance."),
    ],
)
def test_the_wait_is_good_english(question, words):
    assert sentence(answered("d1000", question=question).answers).endswith(f"it takes {words}")


def test_the_at_least_chart_has_no_holes_where_a_total_cannot_occur():
    model = answered("d{1,2,5}", question=Question(Ask.AT_LEAST, (2,)), shown=Shown.AT_LEAST)
    every, favorable = (3 * np.array(layer.y) for layer in model.figure().layers)
    assert [every, favorable] == [pytest.approx([3, 2, 1, 1, 1]), pytest.approx([0, 2, 1, 1, 1])]
    for layer in answered("d{1,2,90}", "d{1,90}", shown=Shown.AT_LEAST).figure().layers:
        assert list(layer.x) == list(range(1, 91))


def test_every_copied_figure_carries_its_number():
    (model := answered("25d6")).shows_all = True
    html = as_html(model.table(), [0, 62], decimal_comma=True)
    cells = re.findall(r'<td[^>]*?(?:sdval="([^"]*)"[^>]*)?>([^<]*)</td>', html)
    assert [text for _, text in cells[:3]] == ["25", "1", "&lt;0,01%"]
    assert "×" in cells[7][1]
    assert [float(cells[n][0]) for n in (2, 3)] == pytest.approx([6.0**-25, 1], rel=1e-9)
    assert all(number for number, _ in cells)
