"""./run screenshots: draws the pictures in docs/images from the real window."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from dicegui.ui.launch import open_window

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def roll(tab):
    for _ in range(36):
        tab.roll_once()


def race(tab):
    playing = tab.model.playing
    playing.new_game(playing.named_players(["Fox", "Owl", "Badger"]))
    while playing.goes_on and not (max(playing.match.scores) > 65 and playing.match.is_threatened):
        playing.play()
    tab.run()
    wait(2500)


def games(tab):
    tab.setFocus()


def odds(tab):
    tab.form.notation.setText("4d6kh3")
    tab.form.first.setText("15")
    tab.form.compare_button.click()
    tab.form.rivals[0].setText("3d6")


def real(tab):
    tab.new_die()
    QTest.keyClicks(tab.window().findChild(QDialog).name, "Wolf's red d6\r")
    wait(200)
    tab.controls.add_tally()
    asked = tab.window().findChild(QDialog)
    asked.paste("3407 3631 3176 2916 3448 3422")
    wait(200)
    asked.add_button.click()


def samples(tab):
    tab.runs.pace.setCurrentText("Instant")
    tab.seed.setText("2027")
    for size in ("5", "30"):
        tab.keep_button.click()
        tab.sample_size.setText(size)
        tab.take_many()
        wait(500)


with tempfile.TemporaryDirectory() as folder:
    os.environ["DICEGUI_DATA_DIR"] = folder
    window = open_window()
    window.resize(1180, 720)
    for index, scene in enumerate((roll, race, games, odds, real, samples)):
        window.look.theme = "Dark" if scene is odds else "Light"
        window.tabs.setCurrentIndex(index)
        wait(300)
        scene(window.tab)
        wait(600)
        window.grab().save(str(IMAGES / f"{scene.__name__}.png"))
    window.close()
