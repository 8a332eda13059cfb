import json
import statistics
import subprocess
import sys
import time

from tests.benchmarks.report import allocated, faster, line

PEERS = {
    "3d6": "3 @ d(6)",
    "2d20kh1+5": "d(20).highest(2, 1) + 5",
    "4d6kh3": "d(6).highest(4, 3)",
    "4d6r1kh3": "d(6).reroll([1], depth='inf').highest(4, 3)",
    "10d10cs>=8": "10 @ (d(10) >= 8)",
    "8d6+4d8+2d12": "8 @ d(6) + 4 @ d(8) + 2 @ d(12)",
    "20d20+20d12": "20 @ d(20) + 20 @ d(12)",
    "100d6": "100 @ d(6)",
    "30d100": "30 @ d(100)",
    "20d20kh10": "d(20).highest(20, 10)",
    "100d20kh10": "d(20).highest(100, 10)",
    "3d6!": "3 @ d(6).explode(depth=15)",
    "20d6!": "20 @ d(6).explode(depth=15)",
    "5d10!!kh3": "d(10).explode(depth=12).highest(5, 3)",
    "d100*d100": "d(100) * d(100)",
}


def cold_seconds(library, expression):
    """One answer in a new process, after imports and one unrelated answer to load the code."""
    command = [sys.executable, "-m", "tests.benchmarks.odds", library, expression]
    return statistics.median(json.loads(subprocess.check_output(command)) for _ in range(3))


def measure():
    from dicegui.dice.notation import parse
    from dicegui.dice.odds import exact_odds

    ratios, theirs = [], {}
    for text, peer in PEERS.items():
        ours, theirs[text] = cold_seconds("dicegui", text), cold_seconds("icepool", peer)
        ratios.append(theirs[text] / ours)
        peak = allocated(lambda text=text: exact_odds(parse(text)))
        faster(f"{text}, beside icepool", ours, theirs[text], 5 if theirs[text] > 0.05 else 1, peak)
    mean = statistics.geometric_mean(ratios)
    line(
        f"Geometric mean of those {len(ratios)}",
        ratio=f"{mean:.1f}x",
        target=">= 20x",
        met=mean >= 20,
    )
    faster("1000d6, beside icepool's 100d6", cold_seconds("dicegui", "1000d6"), theirs["100d6"], 1)


def one_answer(library, expression):
    if library == "icepool":
        from icepool import d

        (2 @ d(3) + d(5).explode(depth=1).highest(3, 2)).mean()
        code = compile(expression, "peer", "eval")
        start = time.perf_counter()
        eval(code, {"d": d})
    else:
        from dicegui.dice.notation import parse
        from dicegui.dice.odds import exact_odds

        exact_odds(parse("2d3+3d5!!kh2"))
        start = time.perf_counter()
        exact_odds(parse(expression))
    return time.perf_counter() - start


if __name__ == "__main__":
    print(one_answer(*sys.argv[1:]))
