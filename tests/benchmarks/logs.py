import csv
import re
import subprocess
import sys
import time
from collections import deque

import numpy as np

from dicegui.paths import data_folder
from tests.benchmarks.report import line, ms, seconds, within

SIZE = 50 * 10**6


def filled(row, first=""):
    """50 MB of rows, each made from its number and a roll."""
    rolls = np.random.default_rng(0).integers(1, 7, 100_000).tolist()
    some = "".join(row.format(n, roll) for n, roll in enumerate(rolls, 1))
    return first + some * (SIZE // len(some))


LOGS = {
    "a table": lambda: filled("{},2026-03-04,{}\r\n", "throw,date,result\r\n"),
    "one a line": lambda: filled("{1}\n"),
    "one line": lambda: filled("{1}, "),
    "one run of digits": lambda: filled("{1}"),
    "a numbered list": lambda: filled("{}. {}\n"),
    "quoted cells": lambda: filled('"{}","{}"\n', '"","x"\n'),
    "2,000 columns": lambda: re.sub(r"(.{3999}),", r"\1\n", filled("{1},")),
    "seven named dice": lambda: filled("die {1},{0},{1}\n", "die,throw,result\n"),
    "across the page": lambda: (
        "Throw," + filled("{},")[:36_000_000] + "\nResult," + "4,1," * 3_000_000
    ),
    "one line of bad values": lambda: "1," + filled("x{},"),
}
TIMER = """
import sys, time
from dicegui.cli import check
from dicegui.__main__ import main
start = time.perf_counter()
main(["check", *sys.argv[1:]])
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print("\\n", time.perf_counter() - start, peak)
"""


def measure():
    from dicegui.dice.real import real_dice
    from dicegui.logs.files import open_log
    from dicegui.logs.proposing import propose

    path, peer, slowest = data_folder() / "log.csv", None, 0
    print("(50 MB of each; the peer is a bare csv.reader pass over the table)")
    for name, make in LOGS.items():
        path.write_bytes(make().encode())
        if peer is None:
            with path.open(newline="") as file:
                peer = seconds(lambda: deque(csv.reader(file), 0), before=lambda: file.seek(0))
        options = ["--by", "die"] if "named" in name else []
        command = [sys.executable, "-c", TIMER, path, "--sides", "6", *options]
        ours, peak = map(float, subprocess.run(command, capture_output=True).stdout.split()[-2:])
        met = ours <= 3 * peer and peak <= 300_000
        line(name, ms(ours), ms(peer), f"{ours / peer:.1f}x", "<= 3x", met, 1024 * peak)
        start = time.perf_counter()
        propose(open_log(path).grid, real_dice("d6"))
        slowest = max(slowest, time.perf_counter() - start)
    within("Until the grid can be shown, at worst", slowest, 0.2)
