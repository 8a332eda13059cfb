from collections import deque
from functools import partial
from itertools import product

import numba
import numpy as np

from dicegui.features.race.game import Race
from dicegui.features.race.variant import Top
from tests.benchmarks.report import allocated, faster, seconds, within


def numba_loop(top):
    """The rule is a constant to the compiler, so the loop holds only its own branch."""
    subtract, take_back, add = (top is each for each in (Top.SUBTRACT, Top.TAKE_BACK, Top.ADD))

    @numba.njit(parallel=True)
    def play(games):
        counts = np.zeros((8, 1000), dtype=np.int64)
        for share in numba.prange(8):
            for _ in range(games // 8):
                score, rolls, latest, pending = 0, 0, 0, False
                while score < 100:
                    face = np.random.randint(1, 7)
                    rolls += 1
                    if face < 6 or add:
                        score, latest = max(score - face, 0) if pending else score + face, face
                    elif take_back:
                        score = max(score - latest, 0)
                    pending = subtract and face == 6
                counts[share, min(rolls, 999)] += 1
        return counts.sum(axis=0)

    play(8)
    return play


def ours(games, rules):
    return lambda: deque(rules.simulate(games, 1), maxlen=1)


def measure():
    print("(numba's time for 10^8 is ten times its time for 10^7)")
    for top in Top:
        play, rules = numba_loop(top), Race(top=top)
        for power, peer, target in [
            (6, seconds(partial(play, 10**6)), 5),
            (8, 10 * seconds(partial(play, 10**7), 1), 300),
        ]:
            work = ours(10**power, rules)
            faster(
                f"10^{power} games, top face: {top.value}",
                seconds(work),
                peer,
                target,
                allocated(work),
            )
    within("10,000 games, in one frame", seconds(ours(10_000, Race())), 1 / 60)
    for sides, top in product((4, 20), (Top.SUBTRACT, Top.TAKE_BACK)):
        rules = Race(1000, sides, top, floor=False, exact_finish=True)
        time = seconds(ours(10**12, rules), 1) + seconds(rules.solve, 1)
        within(
            f"10^12 games to 1,000, d{sides}, {top.value}", time, 5, allocated(ours(10**12, rules))
        )
