from datetime import date

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tests.helpers import command_json, stored
from tests.ui.driving import cells, click, dialog, fill, keys, numbers, press, read_csv


def counts(window, heading="Count"):
    table = cells(window.findChild(QWidget, "rollTable"))
    pairs = zip(numbers(table["Total"]), numbers(table[heading]), strict=True)
    return {total: count for total, count in pairs if count}


def auto_roll(qtbot, window, text):
    fill(window.findChild(QWidget, "autoRollCount"), text)
    click(window.findChild(QWidget, "autoRollButton"))
    qtbot.waitUntil(lambda: not window.tab.runs.running, timeout=20_000)


def answer(window, command, text):
    next(each for each in window.tab.commands if each.text().startswith(command)).trigger()
    fill(dialog(window).findChild(QLineEdit), text, enter=True)
    window.activateWindow()
    QApplication.processEvents()


def test_first_launch_shows_two_dice_and_their_odds(window):
    table = cells(window.findChild(QWidget, "rollTable"))
    assert (window.tabs.currentIndex(), window.tab.results.view.current) == (0, "Session")
    assert table["Total"] == [str(total) for total in range(2, 13)]
    assert table["Expected"][:6] == ["2.78%", "5.56%", "8.33%", "11.11%", "13.89%", "16.67%"]


def test_every_fast_click_and_space_is_one_roll(window):
    tray = window.findChild(QWidget, "dice")
    click(tray)
    total = sum(die.value for die in tray.dice)
    assert (counts(window), tray.headline) == ({total: 1}, str(total))
    for _ in range(20):
        click(tray)
    keys("Space")
    window.tab.table.setFocus()
    keys("Space")
    assert sum(counts(window).values()) == 23


def test_enter_auto_rolls_once_and_hands_the_keys_to_the_dice(window, qtbot):
    fill(window.tab.count, "5 000", enter=True)
    qtbot.waitUntil(lambda: not window.tab.runs.running)
    keys("Space", "Return", "7", "Return")
    qtbot.waitUntil(lambda: sum(counts(window).values()) == 5009)
    assert "χ²" not in window.tab.results.summary.text()
    window.tab.results.extras["chi_square"].trigger()
    assert "χ²" in window.tab.results.summary.text()


def test_history_survives_a_restart_and_each_choice_has_its_own(open_window, qtbot):
    window = open_window()
    auto_roll(qtbot, window, "1e12")
    two = counts(window)
    press(window, "Three")
    assert counts(window) == {}
    auto_roll(qtbot, window, "10k")
    press(window, "Both")
    window.close()
    window = open_window()
    assert window.tab.picker.presets.current == "Three"
    qtbot.waitUntil(lambda: sum(counts(window, "Earlier count").values()) == 10_000)
    assert counts(window, "Session count") == {}
    assert "Earlier sessions: 10,000 rolls" in window.tab.results.summary.text()
    press(window, "Two")
    qtbot.waitUntil(lambda: counts(window, "Earlier count") == two)
    assert sum(two.values()) == 10**12


def test_an_ambiguous_count_gets_a_message_and_no_rolls(window, qtbot):
    auto_roll(qtbot, window, "1.000")
    assert "ambiguous" in window.tab.message.text()
    assert counts(window) == {}
    fill(window.tab.count, "10")
    assert not window.tab.message.error


def test_stop_keeps_what_was_rolled(window, qtbot, folder):
    window.tab.runs.pace.setCurrentText("Watch")
    fill(window.tab.count, "1m", enter=True)
    qtbot.waitUntil(lambda: window.tab.model.session.tally.total > 100)
    assert window.tab.runs.progress.isVisible()
    press(window, "Stop")
    kept = counts(window)
    qtbot.wait(150)
    window.close()
    assert 100 < sum(kept.values()) < 10**6
    assert counts(window) == kept == stored(folder, "2d6")
    assert int(window.tab.tray.headline) in kept


def test_a_seed_repeats_at_either_pace_and_stays_out_of_history(window, qtbot, folder):
    answer(window, "Re&play", "42")
    assert "replay" in window.tab.message.text()
    auto_roll(qtbot, window, "50k")
    instant = counts(window)
    press(window, "New session")
    window.tab.runs.pace.setCurrentText("Watch")
    auto_roll(qtbot, window, "50k")
    typed = command_json("roll", "2d6", "--times", "50k", "--seed", "42")["counts"]
    assert counts(window) == instant == {int(total): count for total, count in typed.items()}
    window.close()
    assert stored(folder, "2d6") == {}


def test_sessions_are_named_viewed_exported_and_compared(window, qtbot, saved):
    auto_roll(qtbot, window, "300")
    first = counts(window)
    answer(window, "New session with", "<b>Period 2")
    auto_roll(qtbot, window, "40")
    press(window, "All sessions")
    listed = dialog(window)
    assert cells(listed.table)["Rolls"] == ["40", "300"]
    listed.table.selectRow(1)
    press(listed, "Rename")
    fill(dialog(listed).findChild(QLineEdit), "Period 1", enter=True)
    assert cells(listed.table)["Name"] == ["<b>Period 2", "Period 1"]
    listed.export_one.trigger()
    qtbot.waitUntil(lambda: bool(list(saved.glob("2d6 Period 1*.csv"))))
    rows = read_csv(qtbot, next(saved.iterdir()))
    assert sum(int(row["Count"]) for row in rows) == 300
    press(listed, "View")
    assert counts(window) == first
    press(window, "Back to this session")
    press(window, "Both")
    window.tab.results.beside.activated.emit(2)
    assert counts(window, "Period 1 count") == first
    assert "Period 1 (" in window.tab.results.summary.text()


def test_cleared_history_can_be_restored_after_a_restart_until_it_is_emptied(
    open_window, qtbot, folder
):
    window = open_window()
    for rolls in ("300", "20"):
        press(window, "New session")
        auto_roll(qtbot, window, rolls)
    press(window, "All sessions")
    press(dialog(window), "Clear history")
    press(dialog(dialog(window)), "Clear history")
    assert counts(window) == {}
    window.close()
    assert stored(folder, "2d6") == {}
    window = open_window()
    press(window, "All sessions")
    listed = dialog(window)
    qtbot.waitUntil(lambda: cells(listed.table).get("Status") == ["Removed"] * 2)
    press(listed, "Restore")
    press(listed, "Empty removed")
    press(dialog(listed), "Delete for good")
    assert cells(listed.table)["Rolls"] == ["20"]
    window.close()
    assert sum(stored(folder, "2d6").values()) == 20


def test_ctrl_z_takes_back_a_new_session_and_an_auto_roll(window, qtbot, folder):
    auto_roll(qtbot, window, "300")
    kept = counts(window)
    auto_roll(qtbot, window, "1m")
    keys("Ctrl+N", "Ctrl+Z")
    assert sum(counts(window).values()) == 1_000_300
    keys("Ctrl+Z")
    window.close()
    assert counts(window) == kept == stored(folder, "2d6")


def test_the_dice_field_lists_dice_with_history_and_new_dice_show_no_face(window):
    fill(window.findChild(QWidget, "notation"), "d20+5", enter=True)
    press(window, "Three")
    assert [die.faces for die in window.tab.tray.dice] == [()] * 3
    window.tab.picker.field.setFocus()
    keys("Down")
    *_, item = window.tab.picker.menu.actions()
    assert item.text() == "d20+5\t1 roll"
    item.trigger()
    window.tab.picker.menu.close()
    assert window.tab.table.table.title == "Rolls of d20+5"


def test_saved_dice_and_the_latest_rolls_survive_a_restart(open_window, qtbot):
    window = open_window()
    fill(window.tab.picker.field, "d20-d4", enter=True)
    answer(window, "Sa&ve", "Hit & run")
    press(window, "Two")
    click(window.tab.tray)
    window.close()
    window = open_window()
    qtbot.waitUntil(
        lambda: [each.text() for each in window.tab.shortcuts.buttons] == ["Hit && run"]
    )
    keys("Alt+1")
    latest, (d20, d4) = cells(window.tab.latest), window.tab.tray.dice
    assert latest["Dice"] == ["Hit & run", "2d6", "d20-d4"]
    assert (latest["Total"][0], latest["Faces"][0]) == (
        str(d20.value - d4.value),
        f"{d20.value} −{d4.value}",
    )


def test_a_run_past_its_limit_is_refused_beside_the_count(window, qtbot):
    fill(window.tab.picker.field, "20d100!!kh9", enter=True)
    auto_roll(qtbot, window, "1e12")
    assert "the limit is" in window.tab.message.text()
    assert window.tab.model.session.tally.total == 1


def test_after_a_slip_the_next_digit_mends_it(window):
    fill(window.tab.picker.field, "10d", enter=True)
    keys("6", "Return")
    assert (str(window.tab.model.dice), window.tab.count.text()) == ("10d6", "1,000")
    assert sum(counts(window).values()) == 1


def test_hiding_the_expected_values_hides_them_everywhere(window, qtbot):
    auto_roll(qtbot, window, "1000")
    keys("Ctrl+G")
    assert list(cells(window.tab.table)) == ["Total", "Count", "Actual"]
    assert "expected" not in window.tab.results.summary.text()
    for chart in window.tab.charts:
        assert {layer.color for layer in chart.figure.layers} == {"session"}
        assert "Expected" not in chart.figure.readout(2)


def test_two_windows_and_the_command_line_add_up(open_window, qtbot):
    windows = [open_window(), open_window()]
    for window in windows:
        press(window, "History")
        auto_roll(qtbot, window, "100")
    command_json("roll", "2d6", "--times", "50")
    qtbot.waitUntil(lambda: [sum(counts(each).values()) for each in windows] == [250, 250])


def test_other_dice(window, qtbot):
    fill(window.tab.picker.field, "4d6dl1", enter=True)
    assert "add the highest three" in window.tab.message.text()
    assert sum(counts(window).values()) == 1
    auto_roll(qtbot, window, "1999")
    dice = window.tab.tray.dice
    assert [die.value for die in dice if die.dropped] == [min(die.value for die in dice)]
    fill(window.tab.picker.field, "2d6x10", enter=True)
    click(window.tab.tray)
    assert "multiply or explode" in window.tab.message.text()
    assert sum(counts(window).values()) == 2000


def test_tables_and_charts_export(window, qtbot, saved):
    auto_roll(qtbot, window, "3600")
    keys("Ctrl+S")
    rows = read_csv(qtbot, saved / f"Rolls of 2d6 {date.today()}.csv")
    assert {int(row["Total"]): int(row["Count"]) for row in rows} == counts(window)
    seven = rows[5]
    assert (seven["Ways"], seven["Out of"], seven["Expected count"]) == ("6", "36", "600")
    assert float(seven["Actual %"]) == pytest.approx(int(seven["Count"]) / 36)
    keys("Ctrl+C")
    pasted = "\n".join("\t".join(row) for row in [rows[0], *(row.values() for row in rows)])
    qtbot.waitUntil(lambda: QApplication.clipboard().text().strip() == pasted.strip())

    window.look.theme = "Dark"
    keys("Ctrl+Shift+S")
    qtbot.waitUntil(lambda: len(list(saved.glob("*.png"))) == 2)
    image = QImage(str(saved / f"Totals of 2d6 {date.today()}.png"))
    assert (image.width(), image.pixelColor(2, 2).name()) == (1600, "#ffffff")
    assert "#0a6cb5" in {image.pixelColor(x, 800).name() for x in range(1600)}
    assert "3,600 rolls" in window.tab.charts[0].figure.caption


def test_hovering_a_bar_reads_it_out(window, qtbot):
    auto_roll(qtbot, window, "500")
    chart = window.tab.charts[0]
    QTest.mouseMove(chart, chart.rect().center())
    qtbot.waitUntil(lambda: chart.readout is not None and chart.readout.isVisible())
    total = int(chart.readout.text().split()[1])
    assert f"Session: {counts(window)[total]} (" in chart.readout.text()
