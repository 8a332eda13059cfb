"""Tries a game out before a run, since nothing else can tell how long it is."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicegui.checkpoints import on_checkpoint
from dicegui.dice.exact.solver import surely_ends
from dicegui.dice.exact.states import MAX_OPEN_TURNS, MAX_TURNS, EndlessError
from dicegui.dice.expression import Expression, walk
from dicegui.dice.limits import size_of
from dicegui.dice.rolling.throwing import Thrower
from dicegui.errors import InputError

_PROOF_SECONDS = 0.3
_GAMES = 200
#: A game that may never end is given about a second: so many parts worked out, and dice thrown.
_MOST_PARTS, _MOST_DICE = 150_000, 30_000_000
_SHORT_TRIAL = 300


class Trial(NamedTuple):
    """Estimates for one game. They size the work, and shape no result."""

    throws: float
    #: The most dice that it throws at one time, and how far apart its results lie.
    widest: float
    spread: int
    most_turns: int


@lru_cache(maxsize=32)
def trial_of(game: Expression) -> Trial:
    """Plays a few games, with the same dice every time. Raises InputError if it may not end."""
    is_sure = surely_ends(game, _PROOF_SECONDS)
    parts = sum(1 for _ in walk(game))
    most_turns = MAX_TURNS if is_sure else min(MAX_OPEN_TURNS, _MOST_PARTS // parts // 50 * 50)
    games = max(min(20_000 // size_of(game).dice, _GAMES // (4 if is_sure else 1)), 1)
    thrower = Thrower(np.random.default_rng(0), _SHORT_TRIAL if is_sure else most_turns)
    outer = on_checkpoint.get()

    def watch() -> None:
        outer()
        if thrower.thrown > _MOST_DICE:
            raise InputError("That game throws too many dice, and may never end.")

    token, longer, spread = on_checkpoint.set(watch), 1, 0
    try:
        spread = int(np.ptp(thrower.throw(game, games, {}).totals))
    except EndlessError:
        if not is_sure:
            raise
        longer = 4
    finally:
        on_checkpoint.reset(token)
    # Seeded runs depend on the width, so it is rounded too far for the trial's luck to matter.
    widest = 10 ** math.ceil(math.log10(max(thrower.widest / games, 10)))
    return Trial(longer * thrower.thrown / games, widest, spread, most_turns)
