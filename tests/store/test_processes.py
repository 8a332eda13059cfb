import json
import os
import random
import subprocess
import sys
import time
from collections import Counter

from tests.helpers import COMMAND, stored

# Saves whole batches of 1,100 rolls for ever, and prints how many are committed.
WRITER = """
from itertools import count
from dicegui.paths import data_folder
from dicegui.stats.tally import Tally
from dicegui.store.history_file import HistoryFile
from dicegui.store.records import Record, adding, history_key

file = HistoryFile(data_folder())
for batches in count(1):
    file.apply([(history_key("2d6"), adding(Record(Tally(range(2, 13), [100] * 11))))])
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


def test_programs_that_start_and_roll_at_once_add_up(folder):
    command = [*COMMAND, "roll", "2d6", "--times", "1000", "--json"]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(8)]
    total = Counter()
    for writer in writers:
        total.update({int(k): n for k, n in json.loads(writer.communicate()[0])["counts"].items()})
        assert writer.returncode == 0
    assert stored(folder, "2d6") == total
