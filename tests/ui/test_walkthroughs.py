"""What a teacher, a student and a player do from start to end."""

import random
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QItemSelectionModel
from PySide6.QtWidgets import QApplication, QLineEdit

from dicegui.dice.real import real_dice
from dicegui.ui.widgets.notices import Toast
from tests.ui.driving import cells, click, dialog, fill, keys, numbers, press, read_csv, tab

BLUE, GREEN = "Year 8 Blue Monday", "Year 8 Green Monday"


def enter_for(window, name, rolls):
    window.tab.new_session(name)
    press(window, "Enter our rolls")
    asked = dialog(window)
    before = asked.summary.text(), asked.controls.entry.remove_button.isEnabled()
    fill(asked.controls.entry.field, rolls, enter=True)
    return asked, before


def report_text(qtbot, saved):
    qtbot.waitUntil(lambda: bool(list(saved.glob("*.odt"))))
    with ZipFile(next(saved.glob("*.odt"))) as report:
        pictures = sum(name.startswith("Pictures") for name in report.namelist())
        return "".join(ElementTree.fromstring(report.read("content.xml")).itertext()), pictures


def test_each_class_enters_its_own_rolls_and_two_classes_can_be_compared(window):
    for rolls in ("2 2 3", "3"):
        enter_for(window, BLUE, rolls)
        assert not dialog(window).compare_button.isVisible()
        press(dialog(window), "Done")
    asked, (summary, can_remove) = enter_for(window, GREEN, "12 12")
    assert (summary[:7], can_remove) == ("0 rolls", False)
    assert asked.summary.text().startswith("2 rolls")
    press(asked, "Compare classes")
    table = cells(window.tab.table)
    assert numbers(table["Green count"]) == [0] * 10 + [2]
    assert numbers(table["Blue count"]) == [2, 2] + [0] * 9
    assert sorted(y for each in window.tab.charts[1].figure.layers[2:] for y in each.y) == [2.5, 12]


def test_two_chosen_sessions_are_compared_and_presented_whole(window, qtbot):
    roll = window.tab
    for name, rolls in ((BLUE, "300"), (GREEN, "200"), ("Spare", "1")):
        roll.new_session(name)
        fill(roll.count, rolls, enter=True)
        qtbot.waitUntil(lambda: not roll.runs.running)
    press(window, "All sessions")
    table = dialog(window).table
    table.selectRow(1)
    flags = QItemSelectionModel.Select | QItemSelectionModel.Rows
    table.selectionModel().select(table.model().index(2, 0), flags)
    press(dialog(window), "Compare")
    shown = cells(roll.table)
    assert [sum(numbers(shown[f"{name} count"])) for name in ("Green", "Blue")] == [200, 300]
    assert [layer.label for layer in roll.charts[0].figure.layers[:2]] == [GREEN, BLUE]
    assert roll.stage().summary.startswith("200 rolls beside 300.")
    roll.charts[0].clicked_at.emit(7)
    assert roll.stage().summary == (
        f"7 came up in {shown['Green actual'][5]} of 200 rolls (Green) and "
        f"{shown['Blue actual'][5]} of 300 rolls (Blue). Its chance is 16.67%."
    )
    window.toggle_presenting()
    window.presenter.place = -1
    table = window.presenter.table
    qtbot.waitUntil(lambda: table.isVisible() and not table.horizontalScrollBar().maximum())


def test_a_report_on_two_rule_sets_has_the_exact_answer_for_each(window, qtbot, saved):
    race = tab(window, 1)
    race.runs.pace.setCurrentText("Instant")
    assert not race.seed.isVisible()
    race.show_all.trigger()
    race.show_button.menu().actions()[2].trigger()
    fill(QApplication.focusWidget(), "42", enter=True)
    qtbot.waitUntil(race.keep_button.isEnabled)
    click(race.keep_button)
    race.rules_menu.tops[2].trigger()
    race.run()
    qtbot.waitUntil(race.keep_button.isEnabled)
    means = {each.title: float(each.text(1)) for each in race.table.table.shown[1:]}
    assert (means["Exact (6 scores 0)"], means["Exact (Usual rules)"]) == (40.53, 60.19)
    assert [name for _, name in race.charts[2].figure.y.names] == [
        "Usual rules",
        "Exact",
        "6 scores 0",
    ]
    race.results.exports[1].trigger()
    race.save_report()
    text, _ = report_text(qtbot, saved)
    assert "beside Usual rules" in text
    assert "(exact +19.66)" in text
    rows = read_csv(qtbot, next(saved.glob("Frequencies*")))
    for heading in ("Games", "Games (Usual rules)"):
        assert sum(int(row[heading]) for row in rows) == 10_000


def test_saved_dice_answer_to_their_names_and_six_scores_are_listed(window, qtbot):
    roll = window.tab
    roll.game_night.save("4d6kh3", "Ability score")
    fill(roll.picker.field, "ability  SCORE", enter=True)
    fill(roll.count, "6", enter=True)
    qtbot.waitUntil(lambda: not roll.runs.running)
    latest = cells(roll.latest)
    assert latest["Dice"] == ["Ability score"] * 7
    assert sum(numbers(latest["Total"])) == roll.model.session.tally.outcome_sum
    for total, faces in zip(numbers(latest["Total"]), latest["Faces"], strict=True):
        assert total == sum(int(face) for face in faces.split() if face.isdigit())
    fill(roll.count, "100", enter=True)
    qtbot.waitUntil(lambda: not roll.runs.running)
    assert cells(roll.latest)["Dice"][:2] == ["Ability score, last of 100", "Ability score"]
    assert cells(roll.latest)["Total"][0] == roll.tray.headline
    odds = tab(window, 3)
    fill(odds.form.notation, "Ability score")
    qtbot.waitUntil(lambda: odds.facts.headline.text() == "12.24")
    tab(window, 0).shortcuts.buttons[0].actions()[-1].trigger()
    assert window.findChild(Toast).text() == "Forgot Ability score. Undo brings it back."
    roll.tray.setFocus()
    keys("Ctrl+Z")
    assert roll.shortcuts.buttons[0].text() == "Ability score"


def test_a_bag_is_in_order_of_size_and_its_report_covers_each_die(window, qtbot, saved):
    real, rng = tab(window, 4), random.Random(3)
    for sides in (20, 4, 10, 6):
        real.model.create(f"d{sides}", real_dice(f"d{sides}"))
        for roll in [6] * 40 if sides == 6 else rng.sample(range(1, sides + 1), sides) * 6:
            real.model.enter(roll)
    real.show_bag()
    assert cells(real.table)["Die"] == ["d4", "d6", "d10", "d20"]
    assert [real.table.table.ink(row) for row in range(4)] == ["", "error", "", ""]
    real.save_report()
    text, pictures = report_text(qtbot, saved)
    assert "d6: Biased. Over 40 rolls, face 6 came up 6 times as often as it should" in text
    assert pictures == 4


def test_a_kept_result_keeps_its_shape_beside_one_new_sample(window, qtbot):
    samples = tab(window, 5)
    samples.runs.pace.setCurrentText("Instant")
    samples.take_many()
    qtbot.waitUntil(samples.keep_button.isEnabled)
    click(samples.keep_button)
    fill(samples.sample_size, "120", enter=True)
    qtbot.waitUntil(lambda: samples.model.scores.total == 1)
    figure = samples.charts[2].figure
    dots, exact, kept = figure.layers
    assert (len(dots.x), sum(exact.y)) == (1, pytest.approx(100, abs=0.01))
    assert max(kept.y) > figure.y.high / 4
    assert cells(samples.table)["120 rolls"][3:] == ["–", "–"]


def test_a_classs_real_rolls_follow_when_either_session_is_renamed(window):
    roll = window.tab
    asked, _ = enter_for(window, "Period 3", "9 9")
    roll.roll_once()
    sessions = roll.model.session_list()
    sessions.rename(sessions.kept()[0], "Year 9")
    press(asked, "Done")
    press(window, "Enter our rolls")
    asked = dialog(window)
    fill(asked.controls.entry.field, "4", enter=True)
    assert asked.summary.text().startswith("3 rolls")
    real = asked.model.sessions(asked.model.die)
    real.rename(real.kept()[-1], "Table A")
    fill(asked.controls.entry.field, "5 5", enter=True)
    assert [entry.outcome for entry in asked.model.entries()] == [5, 5, 9, 9]


@pytest.mark.parametrize("typed", ["d10", "d6"])
def test_dice_typed_in_the_import_dialog_count_without_leaving_the_field(window, qtbot, typed):
    real = tab(window, 4)
    real.controls.import_log("\n".join("1827364554637281" * 3))
    asked = dialog(window)
    qtbot.waitUntil(asked.add_button.isEnabled)
    fill(asked.destinations.findChild(QLineEdit), typed)
    click(asked.add_button)
    # A d6 skips cells, which must be seen first. So must a count that is slow to come.
    assert typed != "d6" or not real.model.dice
    if typed == "d6":
        qtbot.waitUntil(asked.confirm_button.isVisible)
        click(asked.confirm_button)
    if not real.model.dice:
        qtbot.waitUntil(asked.add_button.isEnabled)
        click(asked.add_button)
    assert [die.dice for die in real.model.dice] == [typed]


def test_a_short_auto_roll_that_is_undone_leaves_the_latest_rolls(window, qtbot):
    roll = window.tab
    roll.roll_once()
    fill(roll.count, "6", enter=True)
    qtbot.waitUntil(lambda: roll.latest.table.rows == 7)
    roll.undo()
    assert (cells(roll.latest)["Total"], roll.latest.table.highlighted(0, 0)) == (
        [roll.tray.headline],
        True,
    )


def test_moving_the_first_row_of_a_log_with_no_rolls_only_says_so(window, qtbot):
    tab(window, 4).controls.import_log("?")
    asked = dialog(window)
    qtbot.waitUntil(lambda: "no rolls" in asked.message.text())
    asked.start.stepUp()
    assert asked.message.text() == "There are no rolls in that: it holds no whole numbers."
