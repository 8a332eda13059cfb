"""A seeded random user. DICEGUI_ACTIONS=10000 makes it the long run."""

import gc
import os
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from dicegui.features.roll.open_session import OpenSession
from dicegui.store.records import State
from tests.helpers import history_in
from tests.ui.random_user import act

ACTIONS = int(os.environ.get("DICEGUI_ACTIONS", 400))


def megabytes():
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def test_a_random_user_breaks_nothing_and_every_roll_is_stored(
    open_window, qtbot, folder, saved, monkeypatch
):
    made, add = defaultdict(lambda: defaultdict(Counter)), OpenSession.add

    def counting(session, run, batches):
        for batch in batches if session.seed is None else ():
            made[session.id][run].update(dict(batch.tally.items()))
        return add(session, run, batches)

    monkeypatch.setattr(OpenSession, "add", counting)
    (log := saved.parent / "log.csv").write_text("Monday\nred,blue\n1,2\n6,6\n3,x\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(log), ""))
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
    window.tabs.at(1).run()
    assert window.close()
    print("Memory in MB:", *(round(each) for each in memory))
    history = history_in(folder)
    assert made
    for id, runs in made.items():
        session = history.session(id)
        counted = sum((rolls for run, rolls in runs.items() if not run.taken_back), Counter())
        assert session.state == State.ERASED or dict(session.tally.items()) == counted
