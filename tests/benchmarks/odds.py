import gc
import json
import statistics
import subprocess
import sys
import time

from tests.benchmarks.report import allocated, faster, line, ms, resident, within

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
    "12d{1..5,6:2}": "12 @ Die([1, 2, 3, 4, 5, 6, 6])",
    "d20+5 > d20+3": "d(20) + 5 > d(20) + 3",
    "repeat(24, 2d6=12) >= 1": "24 @ (2 @ d(6) == 12) >= 1",
    "repeat(6, 4d6kh3)kh3": "d(6).highest(4, 3).highest(6, 3)",
    "repeat(8, (d20>=9)*(3d8+2))": "8 @ ((d(20) >= 9) * (3 @ d(8) + 2))",
    "((20d6cs>=3)d6cs>=4)d6cs<5": "((20 @ (d(6) >= 3)) @ (d(6) >= 4)) @ (d(6) < 5)",
    "(4d10)d12": "(4 @ d(10)) @ d(12)",
    "10d10!cs>=8": "10 @ (d(10).explode(depth=12).map(lambda t: t // 10 + (t % 10 >= 8)))",
    "{d12!, d6!}kh1": "highest(d(12).explode(depth=11), d(6).explode(depth=15))",
    "a = d20; if a = 20 then 4d8 else if a > 9 then 2d8 else 0": (
        "d(20).map(lambda a: 4 @ d(8) if a == 20 else 2 @ d(8) if a > 9 else 0)"
    ),
    "f = 12d6; if d20 > 12 then f/2 else f": (
        "map(lambda f, s: f // 2 if s else f, 12 @ d(6), d(20) > 12)"
    ),
    "a = d30; b = d30; c = d30; a*b > c*c given a <> c": (
        "map(lambda a, b, c: a * b > c * c if a != c else Reroll, d(30), d(30), d(30))"
    ),
}
SCORES = {
    "alike(30d20)": "d(20).pool(30).largest_count()",
    "straight(20d20)": "d(20).pool(20).largest_straight()",
    "different(30d30)": "d(30).pool(30).unique().size()",
    "alike(23d365)": "d(365).pool(23).largest_count()",
    "alike(12d{1..9,10:2})": "Die([*range(1, 11), 10]).pool(12).largest_count()",
    "wins(6d10, 6d10)": "d(10).pool(6).sort_pair('>', d(10).pool(6)).size()",
    "15d20dl3dh3": "d(20).pool(15)[3:12].sum()",
}


def cold_seconds(library, expression):
    """One answer in a new process, after imports and one unrelated answer to load the code."""
    command = [sys.executable, "-m", "tests.benchmarks.odds", library, expression]
    return statistics.median(json.loads(subprocess.check_output(command)) for _ in range(3))


def measure():
    from dicegui.dice.exact.solver import exact_odds
    from dicegui.dice.notation.parsing import parse
    from tests.dice.edges import FORMS, edge

    for text, peer in PEERS.items():
        ours, theirs = cold_seconds("dicegui", text), cold_seconds("icepool", peer)
        peak = allocated(lambda text=text: exact_odds(parse(text)))
        if theirs >= 0.02:
            faster(text[:45], ours, theirs, 10, peak)
        else:
            ratio = f"{theirs / ours:.1f}x"
            line(text[:45], ms(ours), ms(theirs), ratio, "<= 2 ms", ours <= 0.002, peak)
    slow = []
    for text, peer in SCORES.items():
        ours, theirs = cold_seconds("dicegui", text), cold_seconds("icepool", peer)
        faster(text, ours, theirs, 2 if theirs > 0.01 else None)
        slow += [theirs / ours] * (theirs > 0.05)
    mean = statistics.geometric_mean(slow)
    line("Geometric mean, where icepool takes 50 ms", "", "", f"{mean:.1f}x", ">= 10x", mean >= 10)
    edges = [edge(form, steps=3) for form in FORMS]
    within("Slowest answer or refusal at the limits", max(each[1] for each in edges), 2)
    line("Peak memory at the limits", target="<= 500 MB", met=resident() < 5e8, peak=resident())


def one_answer(library, expression):
    if library == "icepool":
        import icepool
        from icepool import d

        (2 @ d(3) + d(5).explode(depth=1).highest(3, 2)).mean()
        code = compile(expression, "peer", "eval")
        gc.collect()
        start = time.perf_counter()
        eval(code, vars(icepool))
    else:
        from dicegui.dice.exact.solver import exact_odds
        from dicegui.dice.notation.parsing import parse

        exact_odds(parse("a = 2d3; if a > 2 then 3d5!!kh2 + d4 else (d2)d3 * d2"))
        gc.collect()
        start = time.perf_counter()
        exact_odds(parse(expression))
    return time.perf_counter() - start


if __name__ == "__main__":
    print(one_answer(*sys.argv[1:]))
