"""The exact distribution of a game's length, solved from the rules."""

import math
from functools import lru_cache

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.features.race.rules import Rules
from dicegui.stats.distribution import Distribution

#: Most games have no longest length; stop where the chance of going on is this small.
_TAIL = 1e-20
#: Scores that have been left this far behind no longer matter.
_STRAGGLERS = 1e-28
#: Scaling by this power of two keeps the chance of even the shortest game a whole number.
_SCALE_BITS = 900
_ROUNDING = 10**13


@lru_cache(maxsize=8)
def exact_lengths(rules: Rules) -> Distribution:
    """The chance that a game takes each number of rolls, but for a tail of 10⁻²⁰."""
    table, ways = rules.moves
    shares, chances = ways / ways.sum(), np.zeros(rules.finish + 1)
    chances[rules.start] = 1
    finishing = [0.0]
    while chances.sum() > _TAIL:
        checkpoint()
        live = slice((chances > _STRAGGLERS).argmax(), chances.nonzero()[0][-1] + 1)
        flows = np.outer(chances[live], shares).ravel()
        chances = np.bincount(table[live].ravel(), flows, len(chances)).astype(float, copy=False)
        finishing.append(float(chances[rules.finish]))
        chances[rules.finish] = 0
    lengths = [length for length, chance in enumerate(finishing) if chance]
    weights = [math.ceil(math.ldexp(finishing[length], _SCALE_BITS)) for length in lengths]
    odds = Distribution(lengths, weights, slack=2**_SCALE_BITS // _ROUNDING)
    longest = rules.longest_possible or math.inf
    odds.hidden = [(odds.highest + 1, longest)] if longest > odds.highest else []
    return odds
