import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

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
    keys("Space", "7", "Return")
    qtbot.waitUntil(lambda: sum(counts(window).values()) == 5008)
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
    assert window.tab.presets.current == "Three"
    qtbot.waitUntil(lambda: sum(counts(window, "History count").values()) == 10_000)
    assert counts(window, "Session count") == {}
    assert "History since" in window.tab.results.summary.text()
    press(window, "Two")
    qtbot.waitUntil(lambda: counts(window, "History count") == two)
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
    qtbot.waitUntil(lambda: window.tab.session.tally.total > 100)
    assert window.tab.runs.progress.isVisible()
    press(window, "Stop")
    kept = counts(window)
    qtbot.wait(150)
    window.close()
    assert 100 < sum(kept.values()) < 10**6
    assert counts(window) == kept == stored(folder, "2d6")
    assert int(window.tab.tray.headline) in kept


def test_a_seed_repeats_at_either_pace_and_stays_out_of_history(window, qtbot, folder):
    fill(window.tab.seed, "42", enter=True)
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


def test_clearing_history_asks_first_and_can_be_undone(window, qtbot, folder):
    auto_roll(qtbot, window, "300")
    rolled = counts(window)
    press(window, "New session")
    press(window, "History")
    press(window, "Clear history")
    press(dialog(window), "Cancel")
    assert counts(window) == rolled
    press(window, "Clear history")
    press(dialog(window), "Clear history")
    assert window.archive.keeper.flush(5)
    assert counts(window) == stored(folder, "2d6") == {}
    press(window, "Undo clear")
    window.close()
    assert counts(window) == stored(folder, "2d6") == rolled


def test_hiding_the_expected_values_hides_them_everywhere(window, qtbot):
    auto_roll(qtbot, window, "1000")
    keys("Ctrl+H")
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
    fill(window.tab.notation, "4d6dl1", enter=True)
    assert "add the highest three" in window.tab.message.text()
    assert counts(window) == {}
    auto_roll(qtbot, window, "2000")
    dice = window.tab.tray.dice
    assert [die.value for die in dice if die.dropped] == [min(die.value for die in dice)]
    auto_roll(qtbot, window, "1e12")
    assert "limit" in window.tab.message.text()
    fill(window.tab.notation, "2d6x10", enter=True)
    click(window.tab.tray)
    assert "multiply or explode" in window.tab.message.text()
    assert sum(counts(window).values()) == 2000


def test_tables_and_charts_export(window, qtbot, saved):
    auto_roll(qtbot, window, "3600")
    keys("Ctrl+S")
    rows = read_csv(qtbot, saved / "Rolls of 2d6.csv")
    assert {int(row["Total"]): int(row["Count"]) for row in rows} == counts(window)
    seven = rows[5]
    assert (seven["Ways"], seven["Out of"], seven["Expected count"]) == ("6", "36", "600")
    assert float(seven["Actual %"]) == pytest.approx(int(seven["Count"]) / 36)
    keys("Ctrl+C")
    pasted = "\n".join("\t".join(row) for row in [rows[0], *(row.values() for row in rows)])
    qtbot.waitUntil(lambda: QApplication.clipboard().text().strip() == pasted)

    window.set_theme("Dark")
    keys("Ctrl+Shift+S")
    qtbot.waitUntil(lambda: len(list(saved.glob("*.png"))) == 2)
    image = QImage(str(saved / "Totals of 2d6.png"))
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
