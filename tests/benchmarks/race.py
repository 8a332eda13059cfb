from collections import deque

import numba
import numpy as np

from dicegui.race.rules import Rules
from dicegui.race.simulation import simulate
from tests.benchmarks.report import allocated, faster, line, ms, seconds, within


@numba.njit(parallel=True)
def numba_games(games):
    counts = np.zeros((8, 1000), dtype=np.int64)
    for share in numba.prange(8):
        for _ in range(games // 8):
            score, rolls, pending = 0, 0, False
            while score < 100:
                face = np.random.randint(1, 7)
                rolls += 1
                if face < 6:
                    score = max(score - face, 0) if pending else score + face
                pending = face == 6
            counts[share, min(rolls, 999)] += 1
    return counts.sum(axis=0)


def ours(games, target=100, sides=6):
    return lambda: deque(simulate(Rules(target, sides), games, 1), maxlen=1)


def measure():
    numba_games(8)
    for name, games, theirs, target in [
        ("10^6 games, beside numba on all cores", 10**6, 10**6, 2),
        ("10^8 games", 10**8, 10**8, 100),
        ("10^12 games, beside numba's 5 million", 10**12, 5 * 10**6, 1),
    ]:
        peer = seconds(lambda theirs=theirs: numba_games(theirs), 3)
        faster(name, seconds(ours(games)), peer, target, allocated(ours(games)))
    within("10,000 games, in one frame", seconds(ours(10_000)), 1 / 60)
    longest = ours(10**12, 1000, 4)
    line("10^12 games to 1,000 on a d4", ms(seconds(longest, 1)), peak=allocated(longest))
