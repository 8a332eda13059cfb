import time
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from dicegui.dice.notation.parsing import parse
from dicegui.features.games.own import Own
from dicegui.features.games.shelf import SHELF
from dicegui.paths import data_folder
from dicegui.ui.launch import open_window
from dicegui.ui.real.import_dialog import ImportDialog
from tests.benchmarks.report import line, resident, within


def wait(done=lambda: False, seconds=60):
    """Runs the event loop. Returns the longest time for which it did not turn."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if done() or ticks[-1] - ticks[0] > seconds:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    return max(np.diff(ticks))


def stall(act, done=lambda: True):
    QTimer.singleShot(0, act)
    return max(wait(seconds=0.05), wait(done), wait(seconds=0.15))


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


def until_repainted(act, paints):
    """Seconds from an input until the frame that repaints the widget is finished."""
    seen, start = len(paints.times), time.perf_counter()
    act()
    while len(paints.times) == seen:
        QApplication.processEvents()
    elapsed = time.perf_counter() - start
    wait(seconds=0.03)
    return elapsed


def roll_tab(tab):
    for dice, rolls, pace in [
        ("3d6", "1e12", "Instant"),
        ("2d6", "1e6", "Watch"),
        ("4d6kh3", "1e8", "Instant"),
        ("1000d6", "1e12", "Instant"),
        ("d100000", "1e12", "Instant"),
    ]:
        opening = stall(lambda dice=dice: tab.receive(parse(dice)), lambda: tab.table.table.rows)
        tab.count.setText(rolls)
        tab.runs.pace.setCurrentText(pace)
        rolling = stall(tab.auto_roll, lambda: not tab.runs.running)
        within(f"Stall: {rolls} rolls of {dice}, {pace}", max(opening, rolling), 0.1)
    tab.receive(parse("2d6"))


def race_tab(tab):
    keeping = [stall(tab.show_all.trigger)]
    for top in (1, 3, 0):
        stall(tab.run, lambda: not tab.runs.running)
        keeping.append(stall(tab.keep_button.click))
        keeping.append(stall(tab.rules_menu.tops[top].trigger))
    within("Stall: keeping a run, or changing a rule", max(keeping), 0.1)
    paints = Paints(tab.charts[0].findChild(QObject, "plot").viewport())
    worst = stall(tab.run, lambda: not tab.runs.running)
    frames("Race charts with three kept", paints, 30)
    within("Stall: 10,000 games, watched", worst, 0.1)
    tab.games.setText("1e6")
    stall(tab.run, lambda: not tab.runs.running)
    folder = data_folder()
    QFileDialog.getExistingDirectory = lambda *_: str(folder)
    QFileDialog.getSaveFileName = lambda *_: (str(folder / "games.csv"), "")
    saving = stall(tab.save_charts, lambda: len(list(folder.glob("*.png"))) == 5)
    within("Stall: saving five charts", saving, 0.1)
    within(
        "Stall: saving a million games",
        stall(tab.results.exports[-1].trigger, (folder / "games.csv").exists),
        0.1,
    )
    QFileDialog.getSaveFileName = lambda *_: (str(folder / "report.pdf"), "")
    within("Stall: saving a report", stall(tab.save_report, (folder / "report.pdf").exists), 0.1)
    tab.games.setText("1e12")
    tab.rules_menu.target.setText("1000")
    tab.rules_menu.dice[0].trigger()
    within("Stall: 10^12 games to 1,000 on a d4", stall(tab.run, lambda: not tab.runs.running), 0.1)


def games_tab(tab):
    for key in SHELF:
        opening = stall(partial(tab.take_down, key), lambda: tab.model.exact)
        stall(tab.run, lambda: not tab.runs.running)
        paints = Paints(tab.charts[key == "decay"].findChild(QObject, "plot").viewport())
        watched = stall(tab.run, lambda: not tab.runs.running)
        within(f"Stall: opening and running {key}", max(opening, watched), 0.1)
        frames(f"Charts of {key}", paints, 30)
        paints = Paints(board := tab.play.board)
        within(f"Stall: a throw in {key}", stall(tab.play.roll, lambda: not board.is_moving), 0.1)
        del paints.times[36:]
        frames(f"Board of {key}", paints, 60)


def endless_games(tab):
    for turn in ("score = score + d1000 - 500", "score = score*2 mod 99991 + d{0,1} - 99991"):
        tab.model.choose(Own())
        typing = stall(partial(tab.editor.fields["turn"].setText, turn), lambda: tab.model.problem)
        within("Stall: typing a game that may never end", typing, 0.1)
    line("Whole window, with those", target="<= 500 MB", met=resident() <= 500e6, peak=resident())


def frames(name, paints, least):
    rate = (len(paints.times) - 1) / (paints.times[-1] - paints.times[0])
    ratio = f"{rate / least:.1f}x"
    line(f"{name}, frames a second", f"{rate:.0f}", "", ratio, f">= {least}", round(rate) >= least)


def odds_tab(tab):
    paints, field = Paints(tab.totals.viewport()), tab.form.notation
    times = []
    for text in [
        "3d6",
        "d20+5",
        "4d6kh3",
        "2d20kl1",
        "8d6/2",
        "3d6!",
        "5d10cs>=8",
        "10d10+4d8",
    ] * 3:
        field.setText(text[:-1])
        wait(seconds=0.05)
        times.append(until_repainted(lambda text=text: QTest.keyClicks(field, text[-1]), paints))
    within("Keystroke to answer, worst of 24", max(times), 0.05)
    for text in ["1700d6", "240d100", "d100000", "10d10000", "100d6!", "1000d6kh500", "d300*d300"]:
        within(
            f"Stall: odds of {text}",
            stall(lambda text=text: field.setText(text), lambda: tab.model.answers),
            0.1,
        )


def real_tab(tab):
    tab.new_die()
    asked = tab.window().findChild(QDialog)
    QTest.keyClicks(asked.name, "d100")
    wait(seconds=0.2)
    within("Stall: a new d100", stall(lambda: QTest.keyClick(asked.name, Qt.Key_Return)), 0.1)
    paints, field = Paints(tab.table.viewport()), tab.controls.entry.field
    times = [
        until_repainted(lambda n=n: QTest.keyClicks(field, f"{n}\r"), paints) for n in range(1, 61)
    ]
    within("Typed roll to verdict, 95th percentile", np.quantile(times, 0.95), 0.05)
    path = data_folder() / "log.csv"
    with path.open("w") as log:
        log.write("n,roll\n")
        log.writelines(f"{n},{1 + n * n % 97}\n" for n in range(10**6))

    def read():
        return any(each.model.counted for each in tab.window().findChildren(ImportDialog))

    within(
        "Stall: previewing a million rolls", stall(lambda: tab.controls.import_log(path), read), 0.1
    )
    tab.window().findChild(QDialog).reject()


def samples_tab(tab):
    for size, samples in (("30", "1e9"), ("10000", "1e5")):
        tab.sample_size.setText(size)
        tab.count.setText(samples)
        taking = stall(tab.take_many, lambda: tab.model.scores and not tab.runs.running)
        within(f"Stall: {samples} samples of {size} rolls", taking, 0.1)


def measure():
    window = open_window()
    window.resize(1180, 820)
    paints = Paints(window)
    wait(lambda: paints.times)
    within("Stall: preparing the other tabs", wait(seconds=3), 0.1)
    opening = [stall(lambda n=n: window.tabs.setCurrentIndex(n)) for n in (1, 2, 3, 4, 5, 0)]
    within("Stall: first opening a tab, worst of six", max(opening), 0.1)
    sections = {1: race_tab, 0: roll_tab, 2: games_tab, 5: samples_tab, 3: odds_tab, 4: real_tab}
    for index, section in sections.items():
        window.tabs.setCurrentIndex(index)
        wait(seconds=0.2)
        section(window.tab)
    window.tabs.setCurrentIndex(0)
    within("Stall: changing the theme", stall(lambda: setattr(window.look, "theme", "Dark")), 0.1)
    within("Stall: changing the text size", stall(lambda: window.look.step_zoom(1)), 0.1)
    wait(seconds=1)
    loop, start = QEventLoop(), time.process_time()
    QTimer.singleShot(5000, loop.quit)
    loop.exec()
    share = (time.process_time() - start) / 5
    line("Idle, share of one core", f"{share:.2%}", target="<= 1%", met=share <= 0.01)
    peak = resident()
    line("Whole window, through all of these", target="<= 300 MB", met=peak <= 300e6, peak=peak)
    window.tabs.setCurrentIndex(2)
    endless_games(window.tab)
    window.close()
