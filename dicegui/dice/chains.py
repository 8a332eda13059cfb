"""A game is states and turns. The race and every `do` are solved and played in bulk here.

Each turn divides what stands in each state over its moves: chances by multiplying, and counts of
games by a random draw.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicegui.checkpoints import checkpoint
from dicegui.stats.distribution import Distribution
from dicegui.stats.weighted import Floats, Ints

#: A state's chance is dropped once it is this small beside that of the games that have ended.
_STRAGGLERS = 1e-28
#: Chances that agree to this many parts count as equal, once they have been through floats.
ROUNDING = 10**13


class Chain:
    """A table of moves. `next_state` is indexed by state and move; `shares` so too, or by move."""

    def __init__(self, next_state: Ints, shares: Floats, is_end: NDArray[np.bool_]) -> None:
        self.next_state, self.shares, self.is_end = next_state, shares, is_end

    def moves(self, states: Ints) -> tuple[Ints, Floats]:
        """For each of these states: where each move leads, and how likely it is."""
        return self.next_state[states], self.shares[states] if self.shares.ndim > 1 else self.shares


class Turn(NamedTuple):
    """What one turn did. Groups are kept apart in cells, numbered state × groups + group."""

    number: int
    #: The cells that played it, and how much of each made each move.
    cells: Ints
    moved: NDArray[Any]
    #: The cells of the games that it ended, how much each holds, and how much plays on.
    ends: Ints
    ended: Floats
    left: float


Divide = Callable[[Floats, Floats], NDArray[Any]]


def by_chance(chances: Floats, shares: Floats) -> Floats:
    """For the exact answer."""
    return chances[:, None] * shares


def by_draw(rng: np.random.Generator) -> Divide:
    """For a run. Counts pass through floats, which are exact far beyond 10¹²."""
    return lambda games, shares: rng.multinomial(games.astype(np.int64), shares)


def follow(chain: Chain, starts: Ints, amounts: NDArray[Any], divide: Divide) -> Iterator[Turn]:
    """Plays until nothing is left. Each start is a group of its own, with so much in it."""
    groups, finished, number = len(starts), 0.0, 0
    cells = starts * groups + np.arange(groups)
    while len(cells):
        checkpoint()
        targets, shares = chain.moves(cells // groups)
        moved = divide(amounts, shares)
        if groups > 1:
            targets = targets * groups + (cells % groups)[:, None]
        arrived = np.asarray(np.bincount(targets.ravel(), moved.ravel()), float)
        reached = (arrived > _STRAGGLERS * finished).nonzero()[0]
        over = chain.is_end[reached // groups]
        ends, playing = reached[over], reached[~over]
        ended, amounts = arrived[ends], arrived[playing]
        finished, number = finished + ended.sum(), number + 1
        yield Turn(number, cells, moved, ends, ended, amounts.sum())
        cells = playing


def as_ways(chances: Floats) -> tuple[list[int], int]:
    """Whole numbers in proportion to the chances, none of them 0, and the number that is 1."""
    bits = min(64 - math.frexp(chances.min())[1], 1000)
    return [math.ceil(each) for each in np.ldexp(chances, bits).tolist()], 2**bits


def as_distribution(results: Ints, chances: Floats) -> Distribution:
    """Chances that have been through floats. Those that differ only by rounding count as equal."""
    ways, certain = as_ways(chances)
    return Distribution(results, ways, slack=certain // ROUNDING)


def one_by_one(chain: Chain, start: int, games: int, rng: np.random.Generator) -> Ints:
    """The state in which each game ends. Its draws are the same in every version of numpy."""
    states = np.full(games, start)
    while len(playing := np.flatnonzero(~chain.is_end[states])):
        checkpoint()
        targets, shares = chain.moves(states[playing])
        moves = (shares.cumsum(axis=-1)[..., :-1] <= rng.random((len(playing), 1))).sum(axis=1)
        states[playing] = targets[np.arange(len(playing)), moves]
    return states
