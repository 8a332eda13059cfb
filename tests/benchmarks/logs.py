import numpy as np

from dicegui.logs.lines import read_text
from dicegui.logs.reader import read_log
from dicegui.paths import data_folder
from tests.benchmarks.report import allocated, seconds, within


def million_roll_logs():
    rolls = np.random.default_rng(0).integers(1, 21, 10**6).tolist()
    return {
        "one a line": "\n".join(map(str, rolls)),
        "on one line": ", ".join(map(str, rolls)),
        "in a grid": "\n".join(" ".join(map(str, rolls[n : n + 10])) for n in range(0, 10**6, 10)),
        "numbered and dated": "throw,when,result\r\n"
        + "".join(f"{n},2026-03-04 10:{n % 60:02},{roll}\r\n" for n, roll in enumerate(rolls, 1)),
        "numbered, quoted": '"","x"\n' + "".join(f'"{n}",{r}\n' for n, r in enumerate(rolls, 1)),
    }


def measure():
    path = data_folder() / "log.csv"

    def load():
        assert read_log(read_text(path), 20).tally.total == 10**6

    for name, text in million_roll_logs().items():
        path.write_bytes(text.encode())
        within(f"A million rolls {name}", seconds(load, 3), 2, allocated(load))
