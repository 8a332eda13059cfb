import os
import subprocess
import sys

from dicegui.paths import data_folder
from tests.benchmarks.report import line, ms, resident, seconds

COMMANDS = [
    "--version",
    "roll 2d6",
    "roll 3d6 --times 1e12",
    "roll 4d6kh3 --times 1e8",
    "roll 1000d6 --times 1e12",
    "history 3d6",
    "race",
    "race --games 1e12",
    "race --games 1e12 --target 1000 --sides 4",
    "odds 3d6 --at-least 15",
    "odds 1000d6",
    "check log.txt --sides 6",
]


def measure():
    (data_folder() / "log.txt").write_text("1\n2\n3\n4\n5\n6\n" * 1000)
    peaks = []

    def run(*arguments):
        with subprocess.Popen(
            [sys.executable, *arguments], stdout=subprocess.DEVNULL, cwd=data_folder()
        ) as child:
            _, status, usage = os.wait4(child.pid, 0)
        assert status == 0
        peaks.append(resident(usage))

    floor = seconds(lambda: run("-c", "import numpy"))
    print("(the peer is a Python that only imports numpy; the ratio is how many times as long)")
    for command in COMMANDS:
        ours = seconds(lambda command=command: run("-m", "dicegui", *command.split()), 3)
        target = "<= 300 MB" if "--target" in command else ""
        line(
            command,
            ms(ours),
            ms(floor),
            f"{ours / floor:.1f}x",
            target,
            peaks[-1] <= 300e6,
            peaks[-1],
        )
