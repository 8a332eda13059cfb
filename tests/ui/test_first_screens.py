"""What a child meets on a first launch, and what a game night needs."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QWidget

from dicegui.ui.charts.chart import Chart
from dicegui.ui.tables.data_table import DataTable
from tests.ui.driving import cells, fill, keys, press, tab

HARD_WORDS = r"(?i)seed|log scale|% points|top face|std\.|χ²|notation|quartile|\bSD\b"


def visible(page, *kinds):
    return [
        each for each in page.findChildren(QWidget) if isinstance(each, kinds) and each.isVisible()
    ]


@pytest.mark.parametrize(("index", "most"), list(enumerate((13, 10, 12, 12, 12, 12))))
def test_a_first_screen_has_few_controls_and_no_hard_word(open_window, qtbot, index, most):
    page = tab(open_window((1366, 730)), index)
    qtbot.wait(50)
    controls = visible(page, QAbstractButton, QLineEdit, QComboBox)
    assert 0 < len(controls) <= most
    words = [each.text() for each in visible(page, QAbstractButton, QLabel)]
    for table in map(cells, visible(page, DataTable)):
        words += [*table, *next(iter(table.values()))]
    for figure in (chart.figure for chart in visible(page, Chart)):
        words += [figure.title, figure.x.title, figure.y.title]
    assert not re.findall(HARD_WORDS, " ".join(words))


def test_the_race_unfolds_with_one_click(open_window, qtbot):
    race = tab(open_window((1366, 730)), 1)
    names = ["Mean", "Median", "Mode", "Standard deviation", "Least", "Most"]
    assert (cells(race.table)["Rolls per game"], len(visible(race, Chart))) == (names, 2)
    press(race, "All charts")
    qtbot.waitUntil(lambda: len(visible(race, Chart)) == 5)
    qtbot.waitUntil(lambda: not race.table.verticalScrollBar().maximum())
    assert race.table.table.rows == 16


def test_one_roll_is_a_stack_of_one(window):
    roll = window.tab
    assert not roll.latest.isVisible()
    keys("Space")
    assert sorted(set(cells(roll.table)["Actual"])) == ["1 of 1", "–"]
    blocks = roll.results.bars.figure.layers[0]
    assert (list(blocks.x), list(blocks.y)) == ([int(roll.tray.headline)], [1])
    assert roll.latest.isVisible()
    press(window, "Three")
    assert "Earlier" in cells(roll.latest)


def test_a_game_night_with_saved_rolls_in_a_new_order(open_window):
    roll = (window := open_window()).tab
    for name in ("A", "B", "C"):
        roll.game_night.save(f"d20+{ord(name)}", name)
    next(a for a in roll.shortcuts.buttons[2].actions() if a.text() == "Move left").trigger()
    press(window, "Game night")
    window.close()
    roll = (window := open_window()).tab
    fill(roll.picker.field, "B", enter=True)
    assert not roll.results.table.isVisible()
    keys("F5")
    night = window.presenter.board
    assert [each.text() for each in night.shortcuts.buttons] == ["A", "C", "B"]
    press(night, "C")
    log = cells(night.latest)
    assert (log["Dice"], log["Total"][0]) == (["C", "B"], night.tray.headline)
    assert re.fullmatch(r"\d\d:\d\d:\d\d", log["Time"][0])


def test_a_die_of_ones_own_is_one_click_away(window):
    press(real := tab(window, 4), "Test my own die")
    press(real, "6")
    assert cells(real.table)["Count"] == ["0"] * 5 + ["1"]
