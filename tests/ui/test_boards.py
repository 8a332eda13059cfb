"""Playing on the boards, with the mouse alone and the keyboard alone."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from dicegui.features.games.shelf import SHELF
from dicegui.ui.play.board import Board
from dicegui.ui.play.players import ask_for_names
from dicegui.ui.widgets.dice_tray import TUMBLE_MS
from tests.ui.driving import click, dialog, fill, keys, press, settle, tab


def frame(tray, milliseconds):
    tray.motion.setCurrentTime(milliseconds)
    return tray.grab().toImage()


def test_the_dice_tumble_and_the_total_waits_for_them_but_the_table_does_not(window):
    roll, tray = window.tab, window.tab.tray
    keys("Space")
    assert (roll.model.session.tally.total, tray.is_moving) == (1, True)
    flying = frame(tray, TUMBLE_MS // 3)
    assert flying != frame(tray, TUMBLE_MS // 2)
    tray.headline = "99"
    assert flying == frame(tray, TUMBLE_MS // 3)
    landed = frame(tray, TUMBLE_MS)
    tray.headline = "98"
    assert landed != tray.grab().toImage()


def test_animation_can_be_turned_off(window):
    window.look.still = True
    keys("Space")
    assert not window.tab.tray.is_moving
    race = tab(window, 1)
    keys("Space")
    assert (race.model.playing.match.throws, race.play.board.is_moving) == (1, False)


def test_the_computer_takes_its_turn_and_the_chances_can_be_hidden(window, qtbot):
    playing = tab(window, 1).model.playing
    while not playing.match.seat:
        keys("Space")
    qtbot.waitUntil(lambda: not playing.match.seat, timeout=20_000)
    settle(window)
    assert sum(playing.match.outlook.chances) == pytest.approx(1)
    playing.shows_chances = False
    settle(window)
    assert not playing.match.outlook.chances


def test_players_are_named(window):
    race = tab(window, 1)
    ask_for_names(race, race.model.playing)
    for field, name in zip(
        dialog(window).findChildren(QLineEdit), ["<b>Al", "Bo", "", "Cy"], strict=True
    ):
        fill(field, name)
    press(dialog(window), "Start")
    assert "<b>Al 0, Bo 0, Cy 0" in race.play.board.accessibleDescription()


@pytest.mark.parametrize("key", SHELF)
def test_a_game_is_played_to_its_end_in_present_with_the_mouse(window, key):
    playing = tab(window, 2).model.playing
    keys("F5")
    press(stage := window.presenter, SHELF[key].title)
    settle(window)
    board = stage.findChild(Board)
    assert board.height() > 0.75 * stage.height()
    while playing.goes_on:
        click(board)
        board.grab()
    board.motion.setCurrentTime(2 * TUMBLE_MS)
    press(stage, "Play again")
    assert playing.match.throws == 0
    press(stage, "← Games")
    press(stage, "Leave")
    assert window.tab.shelf.isVisible()


def test_a_horse_is_backed_by_mouse_or_keyboard_and_the_race_runs_by_itself(window, qtbot):
    games = tab(window, 2)
    keys("Space")
    settle(window)
    fill(next(b.control for o, b in games.options.items() if o.label == "Finish"), "1", enter=True)
    playing, board = games.model.playing, games.play.board
    playing.new_game(playing.named_players(["Ada", "Bo"]))
    board.grab()
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=board._targets["5"].center().toPoint())
    board.setFocus()
    board._pointed_at = ""
    keys("Down", "Down", "Return")
    assert [playing.match.lanes[lane] for lane in playing.match.backed] == ["7", "3"]
    press(games, "Let it run")
    qtbot.waitUntil(lambda: not playing.goes_on)


def test_pig_by_keyboard_against_the_champion(window):
    games = tab(window, 2)
    games.take_down("pig")
    playing = games.model.playing
    playing.new_game(list(games.model.kind.LINE_UPS.values())[1])
    while playing.goes_on:
        keys("H" if playing.match.points and not playing.match.seat else "Space")
        settle(window)
    assert games.play.board.standing.startswith("Costliest choice: You held")
