import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

import pytest

from tests.helpers import COMMAND, add_session, stored

# Saves whole batches of 1,100 rolls for ever, and prints how many are committed.
WRITER = """
from itertools import count
from dicegui.paths import data_folder
from dicegui.features.sessions import SessionList
from dicegui.stats.tally import Tally
from dicegui.store.history import History
from dicegui.store.history_file import HistoryFile

file = HistoryFile(data_folder(), History())
sessions = SessionList(file.history, "simulated", "2d6")
for batches in count(1):
    file.edit(lambda: sessions.add_to_named("", Tally(range(2, 13), [100] * 11)))
    print(batches, flush=True)
    if batches % 3 == 0:
        file.back_up()
"""


def test_a_kill_at_any_moment_leaves_every_committed_batch_whole(folder):
    rng, batches = random.Random(1), 0
    for _ in range(int(os.environ.get("DICEGUI_KILLS", 12))):
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.kill()
            committed = int((first + writer.stdout.read()).split()[-1])
        counts = stored(folder, "2d6")
        assert counts == dict.fromkeys(range(2, 13), counts[7])
        # The kill may fall between a commit and its report.
        assert counts[7] // 100 - batches in (committed, committed + 1)
        batches = counts[7] // 100
    assert not list(folder.glob("*damaged*"))


@pytest.mark.parametrize("damaged", [False, True])
def test_programs_that_start_and_roll_at_once_add_up(folder, damaged):
    if damaged:
        add_session(folder, {7: 4}).path.write_bytes(b"junk" * 99)
    command = [*COMMAND, "roll", "2d6", "--times", "1000", "--json"]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(8)]
    total = Counter({7: 4} if damaged else {})
    for writer in writers:
        total.update({int(k): n for k, n in json.loads(writer.communicate()[0])["counts"].items()})
        assert writer.returncode == 0
    assert stored(folder, "2d6") == total


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_closes_the_window_as_quitting_does(folder, name):
    script = (
        "from dicegui.ui.launch import open_window; from PySide6.QtWidgets import QApplication\n"
        "window = open_window(); window.tab.roll_once(); print(flush=True); QApplication.exec()"
    )
    path = add_session(folder, {7: 4}).path
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as window:
            window.stdout.readline()
            window.send_signal(getattr(signal, name))
            assert window.wait(60) == 0
    assert (folder / "settings.ini").exists()
    assert sum(stored(folder, "2d6").values()) == 5
