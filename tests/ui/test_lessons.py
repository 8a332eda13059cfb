"""The lessons of a statistics course, and the room that they are taught in."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from dicegui.dice.real import real_dice
from tests.helpers import stored
from tests.ui.driving import cells, click, fill, keys, numbers, press, settle, tab


def layer(chart, label):
    return next(each for each in chart.figure.layers if each.label == label)


@pytest.fixture
def samples(window, qtbot):
    made = tab(window, 5)
    qtbot.waitUntil(lambda: made.model.theory is not None)
    made.runs.pace.setCurrentText("Instant")
    return made


def take_many(qtbot, samples, size, count):
    fill(samples.findChild(QWidget, "sampleSize"), size)
    fill(samples.findChild(QWidget, "sampleCount"), count)
    click(samples.findChild(QWidget, "sampleRun"))
    qtbot.waitUntil(lambda: bool(samples.model.scores) and not samples.runs.running, timeout=30_000)
    return cells(samples.findChild(QWidget, "sampleSummary"))


def test_one_sample_shows_its_rolls_and_drops_one_dot(samples, window, folder):
    keys("Space")
    rolls = [sum(die.value for die in dice) for dice in samples.model.dice]
    assert sorted(samples.charts[1].figure.layers[0].x) == sorted(rolls)
    assert len(rolls) == 30
    assert list(layer(samples.charts[2], "Samples").x) == pytest.approx([sum(rolls) / 30], abs=0.1)
    assert len({(chart.figure.x.low, chart.figure.x.high) for chart in samples.charts}) == 1
    window.close()
    assert stored(folder, "2d6") == {}


def test_larger_samples_spread_less(samples, qtbot):
    for size in ("5", "30"):
        take_many(qtbot, samples, size, "1e9")
        press(samples, "Keep")
    table = take_many(qtbot, samples, "500", "1m")
    for size in (5, 30, 500):
        mean, sd = map(float, table[f"{size} rolls"][1:3])
        assert (mean, sd) == pytest.approx((7, (35 / 6 / size) ** 0.5), abs=0.002)
    assert table["Exact"][2:] == ["0.108", "6.788", "7.212"]


def test_how_unusual_a_share_is(samples, qtbot):
    samples.statistic.setCurrentIndex(2)
    take_many(qtbot, samples, "4", "1e9")
    fill(samples.value, "50%")
    # At least two sevens in four rolls: 171 ways out of 1,296.
    assert samples.unusual.text().startswith("50.00% or more: 13.19% exact, 13.")


def test_past_the_limits_the_normal_curve_stands_in_and_says_so(samples, qtbot):
    table = take_many(qtbot, samples, "10000", "20")
    assert table["Normal"][1:] == ["7.0000", "0.0242", "6.9527", "7.0473"]
    assert "normal curve" in samples.message.text()
    assert sum(layer(samples.charts[2], "Normal curve").y) == pytest.approx(20, rel=1e-3)


def test_a_seed_repeats_the_samples(samples, qtbot):
    fill(samples.seed, "3")
    first = take_many(qtbot, samples, "30", "500")
    press(samples, "Reset")
    assert take_many(qtbot, samples, "30", "500") == first


def test_a_followed_total_settles_while_its_count_drifts(window, qtbot):
    roll, results = window.tab, window.tab.results
    press(window, "Difference")
    fill(roll.count, "3600", enter=True)
    qtbot.waitUntil(lambda: not roll.runs.running)
    roll.table.clicked.emit(roll.table.model().index(5, 0))
    sevens = numbers(cells(roll.table)["Count"])[5]
    assert [[die.value for die in dice] for dice, _ in results.ways.ways] == [
        [n, 7 - n] for n in range(1, 7)
    ]
    assert layer(results.mean, "Session").y[-1] == sevens / 3600
    assert float(cells(roll.table)["Difference (% points)"][5]) == pytest.approx(
        (sevens - 600) / 36, abs=0.006
    )
    results.extras["counts"].trigger()
    assert layer(results.mean, "Session").y[-1] == pytest.approx(sevens - 600)
    assert float(cells(roll.table)["Difference (rolls)"][5]) == sevens - 600
    assert layer(results.bars, "Session").y[5] == pytest.approx(sevens)


def test_the_ways_of_three_dice_are_grouped_and_a_fourth_is_one_click(window):
    press(window, "Three")
    window.tab.results.bars.clicked_at.emit(9.2)
    ways = {"".join(str(die.value) for die in dice): n for dice, n in window.tab.results.ways.ways}
    assert ways == {"126": 6, "135": 6, "144": 3, "225": 3, "234": 6, "333": 1}
    window.tab.picker.menu.aboutToShow.emit()
    window.tab.picker.menu.actions()[0].trigger()
    assert (str(window.tab.model.dice), window.tab.comparison.followed) == ("4d6", None)


def test_the_range_of_the_mean_narrows_with_the_root_of_the_rolls(window):
    window.tab.results.extras["ranges"].trigger()
    band = layer(window.tab.results.mean, "95% range")
    assert (band.x[-1], band.y[-1]) == pytest.approx(
        (2, 7 + 1.96 * (35 / 6 / 100) ** 0.5), abs=1e-3
    )


def test_the_slow_pace_rolls_singly_and_pauses(window, qtbot):
    roll = window.tab
    roll.runs.pace.setCurrentText("Slow")
    fill(roll.count, "50", enter=True)
    qtbot.waitUntil(lambda: roll.model.session.tally.total == 2)
    press(window, "Pause")
    roll.runs.pace.setCurrentText("Instant")
    qtbot.wait(100)
    assert roll.model.session.tally.total == 2
    press(window, "Resume")
    qtbot.waitUntil(lambda: roll.model.session.tally.total == 50)


def test_presenting_keeps_space_and_enter_and_turns_through_the_views(window, qtbot):
    keys("F5")
    stage = window.presenter
    keys("Space", "Return")
    assert (window.tabs.isVisible(), stage.summary.text()[:7]) == (False, "2 rolls")
    assert stage.chart.figure is window.tab.charts[0].figure
    keys("Left")
    assert sum(numbers(cells(stage.table)["Count"])) == 2
    keys("Ctrl+6", "Space")
    qtbot.waitUntil(lambda: window.presenter.summary.text().startswith("1 sample"))
    keys("Esc")
    assert (window.presenter, window.tabs.isVisible()) == (None, True)


@pytest.mark.parametrize(
    ("size", "zoom"), [((1016, 732), 150), ((1272, 684), 150), ((1358, 732), 200)]
)
def test_with_large_text_no_tab_scrolls_and_an_enlarged_chart_fits(open_window, qtbot, size, zoom):
    window = open_window(size)
    window.look.zoom = zoom
    press(window, "Both")
    for index in range(6):
        shown, page = tab(window, index), window.tabs.currentWidget()
        for number, field in enumerate(shown.form.rivals[:3] if index == 3 else (), 3):
            shown.form.compare_button.click()
            field.setText(f"{number}d6")
            shown.form.first.setText("9")
        if index == 4:
            press(shown, "Mystery die")
        for _ in range(2):
            qtbot.wait(60)
            QApplication.processEvents()
            assert (
                index,
                page.horizontalScrollBar().maximum(),
                page.verticalScrollBar().maximum(),
            ) == (index, 0, 0)
            shown.enlarge(shown.charts[0])


def test_a_coin_on_every_tab(window, qtbot):
    roll = window.tab
    roll.picker.pick("d{heads,tails}")
    roll.roll_once()
    settle(window)
    assert roll.tray.headline == roll.latest.table.columns[0].text(0) in ("heads", "tails")
    assert [roll.table.table.columns[0].text(row) for row in (0, 1)] == ["heads", "tails"]
    assert roll.results.mean.figure.title == "Share of heads"
    roll.results.view.select("History")
    assert roll.results.mean.figure.title == "Share of heads in each session"

    window.tabs.setCurrentIndex(5)
    window.tab.take_one()
    qtbot.waitUntil(lambda: "1 sample, with a share of heads of" in window.tab.summary.text())

    window.tabs.setCurrentIndex(4)
    window.tab.model.create("Coin", real_dice("d{heads,tails}"))
    entry = window.tab.controls.entry
    entry.field.setText("H " * 18 + "Tails")
    entry.field.returnPressed.emit()
    assert window.tab.evidence.reason.text().startswith(
        "Over 19 rolls, face heads came up 89% more"
    )
    assert [each.text() for each in entry.faces] == ["heads", "tails"]
