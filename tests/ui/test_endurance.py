"""A seeded random user. DICEGUI_ACTIONS=10000 makes it the long run."""

import gc
import os
import random
from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QToolButton,
)

from dicegui.models.open_session import OpenSession
from dicegui.stats.tally import Tally
from dicegui.ui.theme import THEMES, ZOOMS
from dicegui.ui.widgets.chart import Chart
from tests.helpers import stored
from tests.ui.driving import click, fill

NUMBERS = [
    "",
    "1",
    "3",
    "6",
    "20",
    "100",
    "5000",
    "1e12",
    "1.000",
    "-4",
    "2 million",
    "<b>x",
    "=1+1",
]
DICE = [
    "2d6",
    "4d6kh3",
    "d20+5",
    "3d6!",
    "200d6",
    "4dF",
    "d6*d6",
    "d1",
    "5d10cs>=8",
    "2d6x",
    "d6r1-d4",
    "",
]
LOGS = ["1 2 3 1", "a,b\n1,2\n2,2\n1,1", "9 9 9 9 9 9", "1\n99\n2", "?"]
ACTIONS = int(os.environ.get("DICEGUI_ACTIONS", 400))


def usable(parent, kind):
    return [each for each in parent.findChildren(kind) if each.isVisible() and each.isEnabled()]


def act(window, rng):
    place = next(iter(usable(window, QDialog)[-1:]), window.tab)
    kind = rng.choices(
        ["click", "type", "choose", "tab", "hover", "look", "wait"], [45, 25, 6, 9, 6, 3, 6]
    )[0]
    if kind == "click":
        # Menus and file dialogs would block, and clearing would spoil the count.
        buttons = [
            each
            for each in usable(place, QAbstractButton)
            if not (isinstance(each, QToolButton) and each.menu())
            if not each.text().startswith(("Open a file", "Clear history", "Remove"))
        ]
        click(rng.choice(buttons))
    elif kind == "type" and (
        editors := [e for e in usable(place, QPlainTextEdit) if not e.isReadOnly()]
    ):
        editors[0].setPlainText(rng.choice(LOGS))
    elif kind == "type" and (fields := usable(place, QLineEdit)):
        field = rng.choice(fields)
        notation = field.accessibleName() in ("Other dice", "Notation", "Compare with")
        blank = field.accessibleName() == "Seed" and rng.random() < 0.7
        fill(field, "" if blank else rng.choice(DICE if notation else NUMBERS), rng.random() < 0.7)
    elif kind == "choose" and (boxes := [box for box in usable(place, QComboBox) if box.count()]):
        box = rng.choice(boxes)
        box.setCurrentIndex(rng.randrange(box.count()))
    elif kind == "tab" and place is window.tab:
        window.tabs.setCurrentIndex(rng.randrange(5))
    elif kind == "hover" and (charts := usable(place, Chart)):
        chart = rng.choice(charts)
        QTest.mouseMove(chart, QPoint(rng.randrange(chart.width()), rng.randrange(chart.height())))
    elif kind == "look":
        rng.choice(
            [
                lambda: window.set_theme(rng.choice(THEMES)),
                lambda: window.set_zoom(rng.choice(ZOOMS)),
                lambda: window.resize(rng.randrange(500, 1500), rng.randrange(400, 1000)),
            ]
        )()


def megabytes():
    status = Path("/proc/self/statm")
    return (
        int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        if status.exists()
        else 0
    )


def test_a_random_user_breaks_nothing_and_every_roll_is_stored(
    open_window, qtbot, folder, monkeypatch
):
    made, add = defaultdict(Tally), OpenSession.add

    def counting(session, run, batches):
        if session.seed is None:
            made[str(session.dice)] += Tally.sum(batch.tally for batch in batches)
        return add(session, run, batches)

    monkeypatch.setattr(OpenSession, "add", counting)
    rng, window, memory = random.Random(int(os.environ.get("DICEGUI_SEED", 1))), open_window(), []
    for step in range(1, ACTIONS + 1):
        act(window, rng)
        qtbot.wait(rng.choice([1, 1, 1, 15]))
        if step % (ACTIONS // 20) == 0:
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
            memory.append(megabytes())
        if step == ACTIONS // 10:
            window.tabs.setCurrentIndex(0)
            window.tab.runs.pace.setCurrentText("Watch")
            window.tab.auto_roll()
            assert window.close()
            window = open_window()
    window.tab_at(1).run()
    assert window.close()
    print("Memory in MB:", *(round(each) for each in memory))
    assert made
    assert {dice: stored(folder, dice) for dice in made} == {
        d: dict(t.items()) for d, t in made.items()
    }
