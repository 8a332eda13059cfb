from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from dicegui.features.games.shelf import SHELF
from tests.helpers import history_in, printed_json
from tests.ui.driving import cells, click, dialog, fill, keys, press, settle, tab


def opened(window, title):
    games = tab(window, 2)
    press(games, title)
    settle(games)
    return games


def run(qtbot, games):
    games.runs.pace.setCurrentText("Instant")
    click(games.run_button)
    qtbot.waitUntil(lambda: not games.runs.running, timeout=20_000)
    settle(games)


def report_of(qtbot, games, saved):
    games.save_report()
    qtbot.waitUntil(lambda: any(saved.glob("*.odt")), timeout=20_000)
    with ZipFile(next(saved.glob("*.odt"))) as report:
        return "".join(ElementTree.fromstring(report.read("content.xml")).itertext())


@pytest.mark.parametrize("key", SHELF)
def test_every_game_can_be_played_run_kept_and_presented(window, qtbot, folder, key):
    games = opened(window, SHELF[key].title)
    keys("Space")
    assert games.model.playing.match.throws == 1
    run(qtbot, games)
    assert games.model.sample.done == 10_000
    press(games, "Keep this run")
    run(qtbot, games)
    assert sum(name.startswith("Seed") for name in cells(games.table)) == 2
    keys("F5")
    assert window.presenter.board.isVisible()
    press(window.presenter, "→")
    assert window.presenter.chart.figure.title == games.charts[0].figure.title
    press(window.presenter, "Leave")
    press(games, "← Games")
    assert games.shelf.isVisible()
    assert window.close()
    assert not history_in(folder).rolled_dice()


def test_the_shelf_leads_to_the_mystery_die(window):
    opened(window, "Mystery die")
    assert window.tab.mystery.isVisible()


def test_the_cereal_box_lesson(window, qtbot, saved):
    games = opened(window, "Collect")
    keys("Ctrl+G")
    fill(games.guess, "10")
    while games.model.playing.match.result is None:
        click(games.play.board)
    assert set(cells(games.table)["Exact"]) == {"–"}
    run(qtbot, games)
    rolls = len(games.model.playing.match.faces)
    assert games.charts[0].figure.layers[-1].x == [rolls]
    text = report_of(qtbot, games, saved)
    assert "Your guess of 10 is 4.70 too low: the exact mean is 14.70." in text
    assert f"Played by hand: {rolls} rolls." in text


def test_a_game_is_typed_mended_saved_copied_and_found_again(open_window, qtbot):
    games = opened(window := open_window(), "Make your own")
    editor = games.editor
    for text, cause in (("score >= <b>", "Stop when"), ("score < 0", "end")):
        fill(editor.fields["stop"], text)
        qtbot.waitUntil(editor.errors["stop"].isVisible, timeout=20_000)
        assert cause in editor.errors["stop"].error
        assert not games.run_button.isEnabled()
    fill(editor.fields["stop"], "score > 1")
    assert "Stop if score is more than 1" in editor.english.toPlainText()
    assert cells(games.table)["Exact"][0] == "1.17"
    press(games, "Save")
    fill(dialog(window).findChild(QLineEdit), "Tom & <i>Ann", enter=True)
    press(games, "Copy as text")
    line = QApplication.clipboard().text()
    assert line == "score = 0; do score = score + d6 until score > 1; turns # Tom & <i>Ann"
    fill(editor.fields["stop"], "score > 2")
    editor.paste()
    press(dialog(window), "Open")
    assert (editor.fields["stop"].text(), games.title.text()) == ("score > 1", "Tom & <i>Ann")
    assert window.close()
    assert printed_json("game", "tom & <i>ann")["chances"] == pytest.approx(
        {"1": 5 / 6, "2": 1 / 6}
    )
    assert open_window().tab.editor.fields["stop"].text() == "score > 1"


def test_typing_during_a_run_stops_it_and_keeps_every_key(window, qtbot):
    games = opened(window, "Make your own")
    click(games.run_button)
    (field := games.editor.fields["stop"]).end(False)
    qtbot.keyClicks(field, "00")
    assert (field.text(), games.runs.running) == ("score >= 2000", False)


def test_the_mystery_die_goes_on_to_another_round_in_present(window):
    opened(window, "Mystery die")
    keys("F5")
    for text in ("Roll 10", "It's fair", "Next die", "Roll 10", "It's loaded"):
        window.presenter.refresh()
        press(window.presenter, text)
    assert window.tab.mystery.model.played == 2
