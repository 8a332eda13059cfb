from functools import partial

import numpy as np

from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import generator, roll
from dicegui.stats.tally import Tally
from tests.benchmarks.report import allocated, faster, line, ms, seconds, within

COMMON = [
    "d20+5",
    "2d20kh1+7",
    "4d6kh3",
    "8d6/2",
    "3d6!",
    "4d6r1kh3",
    "5d10kh3",
    "7d10!cs>=8",
    "{d8!, d6!}kh1",
    "repeat(3, (d20+4>=16)*(2d6+2))",
    "a = d20; if a = 20 then 2d8+3 else if a > 9 then d8+3 else 0",
    "((20d6cs>=3)d6cs>=4)d6cs<5",
    "repeat(6, 4d6kh3)kh1",
    "2d10ro<3+3d8-d4",
]


def ours(text, rolls):
    return lambda: Tally.sum(batch.tally for batch in roll(parse(text), rolls, generator(None)))


def numpy_dice(rolls, count, sides, drop_lowest=False):
    dice = np.random.default_rng().integers(1, sides + 1, (count, rolls), dtype=np.uint8)
    totals = dice.sum(axis=0, dtype=np.uint8 if count * sides < 256 else np.uint16)
    return np.bincount(totals - dice.min(axis=0) if drop_lowest else totals)


def measure():
    for text, rolls, dice, target in [
        ("3d6", 10**7, (3, 6), 25),
        ("40d12", 10**6, (40, 12), 2),
        ("10d100dl1", 10**6, (10, 100, True), None),
        ("4d6kh3", 10**7, (4, 6, True), 25),
    ]:
        work, peer = ours(text, rolls), seconds(partial(numpy_dice, rolls, *dice))
        faster(f"{rolls:,} rolls of {text}", seconds(work), peer, target, allocated(work))
    print("(10^12 rolls of each, beside numpy's 10^7 of 4d6kh3)")
    for text in COMMON:
        work = ours(text, 10**12)
        faster(text[:45], seconds(work), peer, 1, allocated(work))
    for text, target in (
        ("20d20kh10", 1),
        ("10d100dl1", 5),
        ("20d100kh9", 5),
        ("wins(3d6, 2d6)", 1),
        ("{d6,d8,d8,d10}kh2", 1),
        ("alike(23d365)", 5),
    ):
        work = ours(text, 10**12)
        within(f"10^12 rolls of {text}", seconds(work), target, allocated(work))
    line("10^12 rolls of 2000d6", ms(seconds(ours("2000d6", 10**12), 1)))
