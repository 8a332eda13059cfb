from collections import Counter
from datetime import date
from itertools import accumulate
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PySide6.QtWidgets import QTableView, QWidget

from dicegui.features.play.match import YOU
from tests.helpers import command_json
from tests.ui.driving import cells, click, dialog, fill, keys, numbers, press, read_csv, tab


@pytest.fixture
def race(window, qtbot):
    made = tab(window, 1)
    made.show_all.trigger()
    made.model.playing.new_game([YOU])
    qtbot.waitUntil(lambda: made.model.exact is not None)
    return made


def summary(race, column):
    table = cells(race.findChild(QWidget, "raceSummary"))
    return dict(zip(table["Rolls per game"], table[column], strict=True))


def layer(chart, label):
    return next(each for each in chart.figure.layers if each.label == label)


def run(qtbot, race, games, pace="Instant"):
    race.runs.pace.setCurrentText(pace)
    fill(race.findChild(QWidget, "raceGames"), games)
    click(race.findChild(QWidget, "raceRun"))
    qtbot.waitUntil(lambda: not race.runs.running, timeout=20_000)


def test_the_exact_answer_is_there_before_a_run_and_follows_the_rules(race, qtbot):
    exact = summary(race, "Exact")
    assert [exact[name] for name in ("Mean", "Median", "Mode", "Outlier fence")] == [
        "60.19",
        "59",
        "55",
        "95",
    ]
    fill(race.results.asked, "80")
    assert "At least 80 rolls: 9.18% exact" in race.results.chances.text()
    fill(race.rules_menu.target, "50")
    race.rules_menu.dice[0].trigger()
    qtbot.waitUntil(lambda: summary(race, "Exact")["Mean"] == "65.89")


def test_a_seed_gives_one_result_at_any_pace_and_on_the_command_line(race, qtbot):
    run(qtbot, race, "200k", "Watch")
    watched = race.model.sample
    assert f"seed {watched.seed}" in race.message.text()
    fill(race.seed, str(watched.seed))
    run(qtbot, race, "200k")
    assert (race.model.sample.tally, race.model.sample.longest) == (
        watched.tally,
        watched.longest,
    )
    typed = command_json("race", "--games", "200k", "--seed", str(watched.seed))
    assert typed["counts"] == {str(length): games for length, games in watched.tally.items()}
    assert summary(race, "Simulated")["Mean"] == f"{typed['simulated']['mean']:.2f}"


def test_pause_holds_and_stop_leaves_a_valid_sample(race, qtbot):
    click(race.run_button)
    qtbot.waitUntil(lambda: race.model.sample is not None and race.model.sample.tally.total > 5)
    press(race, "Pause")
    held = race.model.sample
    qtbot.wait(120)
    assert race.model.sample is held
    press(race, "Resume")
    qtbot.waitUntil(lambda: race.model.sample is not held)
    press(race, "Stop")
    sample = race.model.sample
    assert f"The first {sample.tally.total:,} of 10,000 games" in race.message.text()
    assert len(sample.longest[0]) == int(summary(race, "Simulated")["Maximum"])


def test_bad_settings_leave_the_last_result(race, qtbot):
    run(qtbot, race, "500")
    before = summary(race, "Simulated")
    fill(race.rules_menu.target, "10000", enter=True)
    assert race.message.text().startswith("Target:")
    fill(race.rules_menu.target, "100")
    run(qtbot, race, "lots")
    assert race.message.text().startswith("Games:")
    assert summary(race, "Simulated") == before


def test_changes_mid_run_never_mix_two_runs(race, window, qtbot):
    click(race.run_button)
    qtbot.waitUntil(lambda: race.model.sample is not None)
    fill(race.rules_menu.target, "10")
    tab(window, 0), tab(window, 1)
    assert (race.runs.running, summary(race, "Exact")["Mean"]) == (True, "60.19")
    run(qtbot, race, "1e12")
    simulated = summary(race, "Simulated")
    assert (simulated["Games"], simulated["Mean"]) == (
        "1,000,000,000,000",
        summary(race, "Exact")["Mean"],
    )
    fill(race.rules_menu.target, "1000", enter=True)
    race.run()
    assert window.close()


def test_guess_first_hides_the_answers_until_the_run(race, qtbot):
    keys("Ctrl+G")
    assert set(summary(race, "Exact").values()) == {"–"}
    assert [chart.figure for chart in race.charts] == [None] * 5
    while not race.model.playing.match.result:
        click(race.play.board)
    assert "%" not in race.play.board.caption
    run(qtbot, race, "100")
    assert race.model.sample is None
    fill(race.guess, "50")
    run(qtbot, race, "100")
    assert "10.19 too low" in race.message.text()
    assert list(layer(race.charts[0], "Guess").x) == [50, 50]
    assert summary(race, "Exact")["Mean"] == "60.19"


def test_your_own_game_lands_on_the_histogram(race):
    while not race.model.playing.match.result:
        click(race.play.board)
    assert "faster than" in race.play.board.caption
    (mark,) = [layer for layer in race.charts[0].figure.layers if layer.label == "Your games"]
    assert mark.x == [len(race.model.playing.match.faces)]
    assert list(layer(race.charts[4], "You").y)[-1] >= 100


def test_any_chart_can_fill_the_tab(race, qtbot):
    run(qtbot, race, "1000")
    for chart in race.charts:
        qtbot.waitUntil(chart.isVisible)
        chart.setFocus()
        press(chart, "")
        assert race.large_chart.isVisible()
        assert race.large_chart.figure is chart.figure
        keys("Esc")
        assert chart.isVisible()


def test_kept_runs_are_named_by_what_differs_and_share_the_axes(race, qtbot):
    for top in (1, 3, 0):
        run(qtbot, race, "1e9")
        press(race, "Keep this run")
        race.rules_menu.tops[top].trigger()
    race.rules_menu.switches["exact_finish"].trigger()
    run(qtbot, race, "1e9")
    means = {name: column[1] for name, column in cells(race.table).items()}
    expected = [65.44, 65.44, 60.19, 50.175, 29.05]
    assert list(map(float, list(means.values())[1:])) == pytest.approx(expected, abs=0.011)
    assert list(means)[1:] == ["Exact finish", "Exact", "Usual rules", "Take back", "6 adds"]
    assert "exactly 100" in race.rules_text.text()
    assert not race.keep_button.isEnabled()
    assert sum(each.shape == "boxes" for each in race.charts[2].figure.layers) == 5
    assert len({(chart.figure.x.low, chart.figure.x.high) for chart in race.charts[:4]}) == 1


def test_the_charts_show_the_numbers_of_the_run(race, qtbot):
    fill(race.seed, "42")
    run(qtbot, race, "30")
    lengths = race.model.sample.results()
    histogram, cumulative, _, folded, _ = race.charts
    assert histogram.figure.x.title.endswith("(bars of 10)")
    bars = layer(histogram, "Simulated")
    assert list(30 * bars.y) == pytest.approx([sum(lengths // 10 == x // 10) for x in bars.x])
    race.results.bar_width.setCurrentText("Bars of 2")
    assert histogram.figure.x.title.endswith("(bars of 2)")
    for chart, fold in ((cumulative, lambda p: p), (folded, lambda p: min(p, 1 - p))):
        curve = layer(chart, "Simulated")
        assert list(curve.y[::2]) == pytest.approx(
            [fold((lengths <= x).mean()) for x in curve.x[::2]]
        )
    histogram.clicked_at.emit(80.2)
    assert [chart.figure.layers[0].x[0] for chart in race.charts[:4]] == [79.5] * 4
    assert [summary(race, "Exact")[f"{n}th percentile"] for n in (10, 90)] == ["44", "79"]


def test_a_game_opens_as_a_table(race, window, qtbot):
    run(qtbot, race, "500")
    race.results.games.menu().aboutToShow.emit()
    race.results.games.menu().actions()[0].trigger()
    table = cells(dialog(window).findChild(QTableView))
    assert list(accumulate(numbers(table["Change"]))) == numbers(table["Score"])
    assert table["Roll"][-1] == summary(race, "Simulated")["Maximum"]


def test_a_lab_report(race, window, qtbot, saved):
    fill(race.seed, "7")
    run(qtbot, race, "30k")
    for action in race.results.exports:
        action.trigger()
    race.table.save(), race.save_report(), race.save_charts()
    assert window.close()
    named = f"race to 100 on a d6, seed 7 {date.today()}"
    games = Counter(row["Rolls"] for row in read_csv(qtbot, saved / f"Games of the {named}.csv"))
    frequencies = read_csv(qtbot, saved / f"Frequencies of the {named}.csv")
    assert games == Counter({row["Rolls"]: int(row["Games"]) for row in frequencies})
    rows = read_csv(qtbot, saved / f"Summary of the {named}.csv")
    assert rows[0]["Run"].startswith("30,000 games · race to 100 on a d6 · seed 7 · dicegui")
    assert float(rows[1]["Exact"]) == pytest.approx(60.192457295)
    assert [path.name.endswith(f"{named}.png") for path in saved.glob("*.png")] == [True] * 5
    with ZipFile(saved / f"Summary of the {named}.odt") as report:
        text = "".join(ElementTree.fromstring(report.read("content.xml")).itertext())
        assert sum(name.startswith("Pictures") for name in report.namelist()) == 5
    for words in ("seed 7", "never going below 0", "60.19", summary(race, "Simulated")["Mean"]):
        assert words in text


def test_the_board_and_its_words_agree_after_a_change_of_rules_in_mid_run(race, qtbot):
    click(race.run_button)
    qtbot.waitUntil(lambda: race.model.sample is not None)
    fill(race.rules_menu.target, "30", enter=True)
    press(race, "Stop")
    assert "new rules wait" in race.message.text()
    for target in (100, 30):
        assert race.model.playing.match.rules.target == target
        assert f"first to {target} wins" in race.rules_text.text()
        press(race, "New game")
