"""The mathematics of Pig: the best strategy, and any two strategies as states and turns."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dicegui.checkpoints import checkpoint
from dicegui.dice.chains import Chain
from dicegui.stats.weighted import Floats

#: As a strategy. Any other is the number to hold at.
BEST = 0
#: Indexed by the turn's points, the mover's score and the other's score.
Holds = NDArray[np.bool_]


class BestPlay:
    """The chance of winning from every position, if both play as well as can be."""

    def __init__(self, target: int) -> None:
        self._target = target
        #: At the start of a turn, by the mover's score and the other's.
        self._wins = np.ones((target, target))
        self.holds: Holds = np.ones((target, target, target), dtype=bool)
        # Scores never fall, so each sum of the two needs only itself and the sums above it.
        for total in range(2 * target - 2, -1, -1):
            self._solve(np.arange(max(total - target + 1, 0), min(total, target - 1) + 1), total)

    def _solve(self, mine: NDArray[np.int64], total: int) -> None:
        """A 1 hands the same scores to the other player, so mirrored positions need each other.

        Newton's method settles that. Each chance carries its slope as an imaginary part.
        """
        target, theirs, starts = self._target, total - mine, self._wins
        banked = mine + np.arange(depth := target - mine[0])[:, None]
        held = np.where(banked < target, 1 - starts[theirs, banked.clip(max=target - 1)], 1)
        held[0] = 0
        guess, wins = (
            starts[(mine + 1).clip(max=target - 1), theirs],
            np.ones((depth + 7, len(mine)), complex),
        )
        held = held.astype(complex)
        while True:
            checkpoint()
            bust = 1 - guess[::-1] - 1j
            for points in range(depth - 1, -1, -1):
                rolled = (bust + wins[points + 2 : points + 7].sum(axis=0)) / 6
                np.maximum(held[points], rolled, out=wins[points])
            miss, slope = wins[0].real - guess, wins[0].imag
            if abs(miss).max() < 1e-14:
                break
            guess = guess + (miss + slope * miss[::-1]) / (1 - slope * slope[::-1])
        self._wins[mine, theirs] = wins[0].real
        self.holds[:depth, mine, theirs] = wins[:depth] == held

    def chances(self, mine: int, theirs: int, points: int) -> tuple[float, float]:
        """Those of winning by rolling now, and by holding."""
        wins, bust = [1.0] * (self._target + 7), 1 - self._wins[theirs, mine]
        for turn in range(self._target - mine - 1, points - 1, -1):
            rolled = (bust + sum(wins[turn + 2 : turn + 7])) / 6
            wins[turn] = max(rolled, held := 1 - self._wins[theirs, mine + turn])
        return float(rolled), float(held)


@lru_cache(maxsize=1)
def best_play(target: int) -> BestPlay:
    """Slow the first time."""
    return BestPlay(target)


def _gains(holds: Holds) -> Floats:
    """The chance of each gain from one turn, indexed as `holds` is."""
    gains, bust = np.zeros((len(holds) + 6, *holds.shape[1:])), np.zeros(holds.shape[1:])
    gains[0] = 1
    for points, stops in enumerate(holds):
        checkpoint()
        each_face = np.where(stops, 0, gains[points] / 6)
        gains[points] *= stops
        gains[points + 2 : points + 7] += each_face
        bust += each_face
    gains[0] = bust
    return gains


def average_turns(most: int) -> Floats:
    """The mean gain of a turn that holds at 1, 2, 3, … up to `most`."""
    gains = _gains(np.arange(most)[:, None] >= np.arange(1, most + 1))
    return np.asarray(np.arange(len(gains)) @ gains, float)


def turns_of(first: int, second: int, target: int) -> Chain:
    """A state is the seat to move, its score and the other's. The last two are each seat's win."""
    pairs, found = target**2, []
    points, mine, _ = np.ogrid[:target, :target, :target]
    for seat, strategy in enumerate((first, second)):
        simple = (points >= strategy) | (mine + points >= target)
        holds = best_play(target).holds if strategy == BEST else simple.repeat(target, axis=2)
        gains = _gains(holds).reshape(-1, pairs).T
        pair, gain = gains.nonzero()
        score, other = pair // target + gain, pair % target
        passed_on = (1 - seat) * pairs + other * target + score
        after = np.where(score < target, passed_on, 2 * pairs + seat)
        found.append((seat * pairs + pair, after, gains[pair, gain]))
    state, after, share = map(np.concatenate, zip(*found, strict=True))
    ends = np.bincount(state).cumsum()
    move = np.arange(len(state)) - np.append(0, ends)[state]
    # Short rows are filled up with their last move, at no chance.
    next_state = after[ends - 1, None].repeat(move.max() + 1, axis=1)
    shares = np.zeros(next_state.shape)
    next_state[state, move], shares[state, move] = after, share
    return Chain(next_state, shares, np.arange(2 * pairs + 2) >= 2 * pairs)
