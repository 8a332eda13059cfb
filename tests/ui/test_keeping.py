"""What the user has kept or entered is there on every tab, and after a restart."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dicegui.ui.widgets.run_controls import Pace
from tests.helpers import add_session
from tests.ui.driving import cells, dialog, fill, keys, press, settle, tab


def run(qtbot, page, button):
    page.runs.pace.setCurrentText(Pace.INSTANT)
    press(page, button)
    settle(page)
    qtbot.waitUntil(lambda: page.keep_button.isEnabled(), timeout=20_000)


def test_a_kept_race_stays_until_it_is_cleared(open_window, qtbot):
    race = tab(window := open_window(), 1)
    race.rules_menu.switches["exact_finish"].trigger()
    run(qtbot, race, "Run")
    press(race, "Keep this run")
    race.rules_menu.switches["exact_finish"].trigger()
    before = cells(race.table)
    assert float(before["Exact finish"][0]) == pytest.approx(65.44, abs=1)
    window.close()
    race = tab(open_window(), 1)
    qtbot.waitUntil(lambda: cells(race.table) == before)
    press(race, "Clear kept")
    assert "Exact finish" not in cells(race.table)
    keys("Ctrl+Z")
    assert cells(race.table) == before


def test_samples_remembers_its_dice_and_kept_runs_whatever_is_recorded(open_window, qtbot):
    samples = tab(window := open_window(), 5)
    fill(samples.dice, "d8")
    run(qtbot, samples, "Take many")
    mean = float(cells(samples.table)["Simulated"][1])
    press(samples, "Keep this run")
    samples.statistic.setCurrentText("the total")
    assert abs(float(samples.model.table().columns[3].value(1)) - 30 * mean) < 0.02
    samples.statistic.setCurrentText("the share of")
    window.close()
    samples = tab(open_window(), 5)
    qtbot.waitUntil(lambda: "30 rolls, mean" in cells(samples.table))
    assert float(cells(samples.table)["30 rolls, mean"][1]) == mean
    assert samples.model.title() == "Share of 8 in 30 rolls of d8"


def test_test_a_die_shows_rolls_that_were_entered_on_roll(window):
    real, roll = tab(window, 4), tab(window, 0)
    roll.enter_our_rolls()
    fill(dialog(window).controls.entry.field, "7 8", enter=True)
    press(dialog(window), "Done")
    assert tab(window, 4) is real
    assert cells(real.bag.table)["Rolls"] == ["2"]


def test_a_class_can_guess_first_in_present(window, qtbot):
    race = tab(window, 1)
    race.runs.pace.setCurrentText(Pace.INSTANT)
    race.guess_first.trigger()
    keys("F5", "Right")
    stage = window.presenter
    assert stage.field.isVisible()
    QTest.keyClicks(QApplication.focusWidget(), "50,25\r")
    words = "Your guess of 50.25 is 9.94 too low: the exact mean is 60.19."
    qtbot.waitUntil(lambda: stage.summary.text() == words)
    assert stage.hasFocus()
    race.model.hide_answers()
    race.guess.clear()
    press(stage, "Run")
    qtbot.waitUntil(lambda: stage.summary.text().startswith("10,000 games"))


def test_the_progress_bar_shows_the_share_of_rolls_that_are_done(window, qtbot, monkeypatch):
    monkeypatch.setattr("dicegui.ui.widgets.run_controls._SLOW_SECONDS", 0.02)
    roll = window.tab
    roll.runs.pace.setCurrentText(Pace.SLOW)
    fill(roll.count, "200", enter=True)
    qtbot.waitUntil(lambda: roll.model.session.tally.total >= 20)
    assert roll.runs.progress.value() == 5 * roll.model.session.tally.total


def test_a_heavy_roll_is_made_off_the_windows_thread(window, qtbot, monkeypatch):
    roll = window.tab
    monkeypatch.setattr(roll.model, "roll_once", None)
    fill(roll.picker.field, "a = d50; 9999d6 given a = 1", enter=True)
    qtbot.waitUntil(lambda: roll.model.session.tally.total == 1)
    fill(roll.picker.field, "a = d100000; 9999d20!>=2 given a = 1", enter=True)
    assert "one roll would take over" in roll.message.text()


def test_rolls_that_a_replaced_file_lacks_can_be_brought_back(open_window, folder, qtbot):
    path = add_session(folder, {7: 100}).path
    earlier = path.read_bytes()
    add_session(folder, {7: 1000})
    path.write_bytes(earlier)
    window = open_window()
    qtbot.waitUntil(window.notice.isVisible)
    assert window.tab.model.session_list().total().total == 100
    press(window.notice, "Bring them back")
    assert window.tab.model.session_list().total().total == 1100


def test_dice_whose_name_is_now_refused_open_from_the_list(open_window, folder, qtbot):
    add_session(folder, {1: 9}, dice="d20=19 or 20")
    roll = open_window().tab
    qtbot.waitUntil(lambda: roll.model.history.loaded)
    roll.picker.pick("d20=19 or 20")
    assert roll.model.session_list().total().total == 9
