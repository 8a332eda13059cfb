from collections import Counter

import pytest
from PySide6.QtWidgets import QWidget

from tests.helpers import command_json
from tests.ui.driving import cells, click, fill, keys, press, read_csv, tab


@pytest.fixture
def race(window, qtbot):
    made = tab(window, 1)
    qtbot.waitUntil(lambda: made.model.exact is not None)
    return made


def summary(race, column):
    table = cells(race.findChild(QWidget, "raceSummary"))
    return dict(zip(table["Rolls per game"], table[column], strict=True))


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
    fill(race.results.rolls, "80")
    assert "At least 80 rolls: 9.18% exact" in race.results.chances.text()
    fill(race.target, "50")
    race.die.setCurrentText("d4")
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
    fill(race.target, "10000", enter=True)
    assert race.message.text().startswith("Target:")
    fill(race.target, "100")
    run(qtbot, race, "lots")
    assert race.message.text().startswith("Games:")
    assert summary(race, "Simulated") == before


def test_changes_mid_run_never_mix_two_runs(race, window, qtbot):
    click(race.run_button)
    qtbot.waitUntil(lambda: race.model.sample is not None)
    fill(race.target, "10")
    tab(window, 0), tab(window, 1)
    assert (race.runs.running, summary(race, "Exact")["Mean"]) == (True, "60.19")
    run(qtbot, race, "1e12")
    simulated = summary(race, "Simulated")
    assert (simulated["Games"], simulated["Mean"]) == (
        "1,000,000,000,000",
        summary(race, "Exact")["Mean"],
    )
    fill(race.target, "1000", enter=True)
    assert window.close()


def test_guess_first_hides_the_answers_until_the_run(race, qtbot):
    keys("Ctrl+H")
    assert set(summary(race, "Exact").values()) == {"–"}
    assert [chart.figure for chart in race.charts] == [None] * 5
    run(qtbot, race, "100")
    assert race.model.sample is None
    fill(race.guess, "50")
    run(qtbot, race, "100")
    assert "10.19 too low" in race.message.text()
    assert summary(race, "Exact")["Mean"] == "60.19"


def test_your_own_game_lands_on_the_histogram(race):
    play = race.results.play
    while not race.model.hand_game.length:
        click(play.tray)
    assert "faster than" in play.tray.caption
    (mark,) = [layer for layer in race.charts[0].figure.layers if layer.label == "You"]
    assert mark.x == [len(race.model.hand_game.steps)]


def test_any_chart_can_fill_the_tab(race, qtbot):
    run(qtbot, race, "1000")
    for chart in race.charts:
        press(chart, "")
        assert race.large_chart.isVisible()
        assert race.large_chart.figure is chart.figure
        keys("Esc")
        assert chart.isVisible()


def test_a_lab_report(race, qtbot, saved):
    fill(race.seed, "7")
    run(qtbot, race, "30k")
    for action in race.results.exports:
        action.trigger()
    games = Counter(row["Rolls"] for row in read_csv(qtbot, saved / "Race games seed 7.csv"))
    frequencies = read_csv(qtbot, saved / "Race frequencies seed 7.csv")
    assert games == Counter({row["Rolls"]: int(row["Games"]) for row in frequencies})
    rows = read_csv(qtbot, saved / "Race summary seed 7.csv")
    assert rows[0]["Run"] == "30,000 games · race to 100 on a d6 · seed 7"
    assert float(rows[1]["Exact"]) == pytest.approx(60.192457295)
    qtbot.waitUntil(lambda: len(list(saved.glob("* seed 7.png"))) == 5)
