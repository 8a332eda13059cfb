import os
import statistics
import subprocess
import sys
import time

import numpy as np

from dicegui.paths import data_folder
from tests.benchmarks.report import line, ms, within
from tests.helpers import add_session, opened, session_of


def fill_with_sessions(folder):
    rng, chances = np.random.default_rng(0), np.convolve([1 / 6] * 6, [1 / 6] * 6)
    with opened(folder) as file:
        for number in range(10_000):
            counts = dict(enumerate(rng.multinomial(360, chances).tolist(), 2))
            file.history.put(session_of(counts, name=f"Period {number}"))
        file.sync()


def commands():
    add_session(few := data_folder() / "one", {7: 1})
    for command in ("history 2d6", "history 2d6 --json", "history"):
        times = {few: [], data_folder(): []}
        for folder in [*times] * 9:
            start, env = time.perf_counter(), os.environ | {"DICEGUI_DATA_DIR": str(folder)}
            subprocess.check_output([sys.executable, "-m", "dicegui", *command.split()], env=env)
            times[folder].append(time.perf_counter() - start)
        one, many = map(statistics.median, times.values())
        ratio = many / one
        line(
            f"{command}, beside one session",
            ms(many),
            ms(one),
            f"{ratio:.2f}x",
            "<= 1.5x",
            ratio <= 1.5,
        )


def window():
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QDialog

    from dicegui.ui.launch import open_window
    from tests.benchmarks.window import Paints, until_repainted, wait

    window = open_window()
    tab, history = window.tab, window.link.history
    wait(seconds=2)
    paints = Paints(tab.table.viewport())

    def click():
        QTest.mouseClick(tab.tray, Qt.LeftButton)

    for view in ("Session", "History", "Both"):
        tab.results.view.select(view)
        wait(seconds=0.3)
        times = [until_repainted(click, paints) for _ in range(100)]
        within(f"Click to repainted {view}, 95th percentile", np.quantile(times, 0.95), 0.02)
    tab.results.view.select("Session")
    times, mark_saved = [], history.mark_saved
    history.mark_saved = lambda records: (
        times.append(time.perf_counter() - start),
        mark_saved(records),
    )
    for _ in range(100):
        start = time.perf_counter()
        click()
        wait(seconds=0.06)
    within("Click to commit, 95th percentile", np.quantile(times, 0.95), 0.02)
    start = time.perf_counter()
    tab.list_sessions()
    listed = Paints(window.findChild(QDialog).table.viewport())
    while not listed.times:
        QApplication.processEvents()
    within("Opening the list", time.perf_counter() - start, 0.1)
    window.close()


def measure():
    print("(with 10,000 stored sessions of the dice that are shown)")
    fill_with_sessions(data_folder())
    commands()
    window()
