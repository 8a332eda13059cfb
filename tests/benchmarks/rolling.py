import numpy as np

from dicegui.dice.notation import parse
from dicegui.dice.rolling import generator, roll
from dicegui.stats.tally import Tally
from tests.benchmarks.report import allocated, faster, seconds


def ours(text, rolls):
    def work():
        tally = Tally()
        for batch in roll(parse(text), rolls, generator(None)):
            tally += batch.tally

    return work


def numpy_sum(rolls, count, sides):
    dice = np.random.default_rng().integers(1, sides + 1, (rolls, count))
    return np.bincount(dice.sum(axis=1))


def numpy_keep(rolls, count, sides, kept):
    dice = np.random.default_rng().integers(1, sides + 1, (rolls, count))
    return np.bincount(np.sort(dice, axis=1)[:, -kept:].sum(axis=1))


def measure():
    three = seconds(lambda: numpy_sum(10**7, 3, 6))
    for name, work, peer, target in [
        ("10^7 rolls of 3d6, beside numpy", ours("3d6", 10**7), three, 10),
        ("10^12 rolls of 3d6, beside numpy's 10^7", ours("3d6", 10**12), three, 1),
        ("10^6 rolls of 40d12", ours("40d12", 10**6), seconds(lambda: numpy_sum(10**6, 40, 12)), 2),
        (
            "10^7 rolls of 4d6kh3, beside sort-and-sum",
            ours("4d6kh3", 10**7),
            seconds(lambda: numpy_keep(10**7, 4, 6, 3)),
            2,
        ),
        (
            "10^6 rolls of 9d10kh4",
            ours("9d10kh4", 10**6),
            seconds(lambda: numpy_keep(10**6, 9, 10, 4)),
            2,
        ),
    ]:
        faster(name, seconds(work), peer, target, allocated(work))
