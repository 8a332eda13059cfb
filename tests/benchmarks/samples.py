import numpy as np

from dicegui.dice.notation.parsing import parse
from dicegui.dice.rolling.runs import generator
from dicegui.features.samples.sampling import Design, take_samples
from dicegui.stats.tally import Tally
from tests.benchmarks.report import allocated, faster, seconds, within


def ours(text, size, samples):
    design = Design(parse(text), size)
    return lambda: Tally.sum(
        batch.scores for batch in take_samples(design, samples, generator(None))
    )


def numpy_samples(dice, sides):
    rng = np.random.default_rng()
    for _ in range(100):
        rng.integers(1, sides + 1, (10_000, dice), dtype=np.uint8).sum(axis=1, dtype=np.uint16)


def measure():
    within("10,000 samples of 30 rolls of 2d6", seconds(ours("2d6", 30, 10_000)), 1 / 60)
    for text, dice, sides in (("2d6", 2000, 6), ("d20", 1000, 20)):
        work, peer = ours(text, 1000, 10**6), seconds(lambda: numpy_samples(dice, sides), 1)  # noqa: B023
        faster(f"10^6 samples of 1,000 rolls of {text}", seconds(work, 3), peer, 5, allocated(work))
