import time
from collections import deque
from functools import partial

import numba
import numpy as np
from icepool import Die, d, map_and_time

from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.notation.parsing import parse
from dicegui.features.games.collect import Collect
from dicegui.features.games.craps import Craps
from dicegui.features.games.decay import Decay
from dicegui.features.games.horse_race import HorseRace
from dicegui.features.games.pig import Pig
from dicegui.features.games.pig_play import BestPlay, best_play
from tests.benchmarks.report import allocated, faster, seconds, within
from tests.dice.game_cases import GAMES

CASES = list(GAMES)
#: The games whose result is their length: the peer's step, its start, and turns enough for 1e-9.
PEERS = {
    CASES[0]: (lambda s: s if s else d(6) == 6, False, 120),
    CASES[3]: (lambda n: n if n == 2 else (d(6) == 6).if_else(n + 1, 0), 0, 850),
    CASES[4]: (lambda seen: seen + (d(6) > seen), 0, 130),
    CASES[5]: (lambda n: n - n @ (d(6) == 6) if n else 0, 100, 140),
    CASES[6]: (lambda m: m if m in (0, 10) else m + Die([-1, 1]), 5, 420),
    CASES[10]: (
        lambda s: s if s >= 100 else d(6).map(lambda r: s + r if r < 6 else (s - d(5)).clip(0)),
        0,
        160,
    ),
}


@numba.njit
def collect():
    seen = rolls = 0
    while seen != 63:
        seen, rolls = seen | 1 << np.random.randint(6), rolls + 1
    return rolls


@numba.njit
def decay():
    left, turns = 100, 0
    while left:
        left, turns = left - np.random.binomial(left, 1 / 6), turns + 1
    return turns


@numba.njit
def craps():
    point = np.random.randint(1, 7) + np.random.randint(1, 7)
    if point in (2, 3, 7, 11, 12):
        return int(point in (7, 11))
    while True:
        total = np.random.randint(1, 7) + np.random.randint(1, 7)
        if total in (7, point):
            return int(total == point)


@numba.njit
def horse_race():
    steps = np.zeros(13, dtype=np.int8)
    while True:
        horse = np.random.randint(1, 7) + np.random.randint(1, 7)
        steps[horse] += 1
        if steps[horse] == 10:
            return horse


@numba.njit
def pig(holds):
    mine = theirs = seat = points = 0
    while mine + points < 100:
        face = (
            0
            if (points >= 20 if seat else holds[points, mine, theirs])
            else np.random.randint(1, 7)
        )
        if face > 1:
            points += face
        else:
            mine, theirs, seat, points = theirs, mine + points * (face == 0), 1 - seat, 0
    return seat


def in_parallel(one_game, *tables):
    @numba.njit(parallel=True)
    def play(games, *tables):
        counts = np.zeros((8, 1000), dtype=np.int64)
        for share in numba.prange(8):
            for _ in range(games // 8):
                counts[share, min(one_game(*tables), 999)] += 1
        return counts.sum(axis=0)

    play(8, *tables)
    return seconds(partial(play, 10**6, *tables))


def ours(rules, games):
    return lambda: deque(rules.simulate(games, 1, watched=False), maxlen=1)


def measure():
    exact_odds(parse("do r = d4 until r = 1; turns + r"))
    for text in GAMES:
        start = time.perf_counter()
        exact_odds(parse(text))
        within(f"Solving {text[:37]}", solving := time.perf_counter() - start, 0.1)
        if text in PEERS:
            step, state, turns = PEERS[text]
            peer = seconds(partial(map_and_time, step, state, repeat=turns), 1)
            faster("  beside map_and_time", solving, peer, 20 if peer > 0.2 else None)
    for rules, one_game in ((Collect(), collect), (Decay(), decay), (Craps(), craps)):
        work, most = ours(rules, 10**6), ours(rules, 10**12)
        faster(
            f"10^6 games of {rules.KEY}", seconds(work), in_parallel(one_game), 3, allocated(work)
        )
        within(f"10^12 games of {rules.KEY}", seconds(most), 2, allocated(most))
    within("Solving the best play of Pig", seconds(partial(BestPlay, 100)), 2)
    for rules, limit, peer in (
        (HorseRace(), 1, in_parallel(horse_race)),
        (Pig(), 3, in_parallel(pig, best_play(100).holds)),
    ):
        work = seconds(ours(rules, 10**6))
        within(f"10^6 games of {rules.KEY}", work, limit, allocated(ours(rules, 10**6)))
        faster("  beside numba", work, peer)
