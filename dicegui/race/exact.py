"""The exact distribution of a game's length, solved from the rules."""

import math
from functools import lru_cache

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.race.rules import START, Rules
from dicegui.stats.distribution import Distribution

#: A game has no longest length; stop where the chance of going on is this small.
_TAIL = 1e-20
#: Scaling by this power of two keeps the chance of even the shortest game a whole number.
_SCALE_BITS = 900
_ROUNDING = 10**13


@lru_cache(maxsize=8)
def exact_lengths(rules: Rules) -> Distribution:
    chances = np.zeros(rules.finish + 1)
    chances[START] = 1
    targets = rules.next_state.ravel()
    finishing = [0.0]
    while chances.sum() > _TAIL:
        checkpoint()
        flows = np.repeat(chances / rules.sides, rules.sides)
        chances = np.bincount(targets, flows, len(chances)).astype(float, copy=False)
        finishing.append(float(chances[rules.finish]))
        chances[rules.finish] = 0
    lengths = [length for length, chance in enumerate(finishing) if chance]
    ways = [math.ceil(math.ldexp(finishing[length], _SCALE_BITS)) for length in lengths]
    return Distribution(lengths, ways, slack=2**_SCALE_BITS // _ROUNDING)
