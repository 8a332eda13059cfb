"""Plays a run of races, and keeps the two longest."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from dicegui.features.play.game import SEPARATE_GAMES, Run, frames
from dicegui.features.race.batches import PooledGames, SeparateGames
from dicegui.features.race.rules import Faces, Rules


def simulate(rules: Rules, run: Run) -> Iterator[Run]:
    """Fills an empty run, and yields it after each batch."""
    rng, games = np.random.default_rng(run.seed), run.planned
    # Each pooled batch costs the same, however small, so only a quick race has one on the way.
    on_the_way = [10**6] if games > 10**8 and rules.target <= 200 else []
    pooled_stops = [*on_the_way, games] if games > SEPARATE_GAMES else []
    for so_far in _separately(rules, run, rng, 1 - 0.04 * len(pooled_stops)):
        yield so_far
    for left, stop in zip(range(len(pooled_stops) - 1, -1, -1), pooled_stops, strict=True):
        played = PooledGames(rules, stop - so_far.done, rng)
        longest = list(so_far.longest)
        top = played.tally.outcomes[-2:].repeat(played.tally.counts[-2:].clip(max=2))
        for length in top[::-1][:2].tolist():
            if length > rules.length(longest[-1]):
                both = [longest[0], played.take_game(length)]
                longest = sorted(both, key=rules.length, reverse=True)
        so_far = replace(so_far.with_more(played.tally, 1 - 0.04 * left), longest=tuple(longest))
        yield so_far


def _separately(rules: Rules, run: Run, rng: Generator, share: float) -> Iterator[Run]:
    games = min(run.planned, SEPARATE_GAMES)
    played = SeparateGames(rules, games, rng)
    lengths = played.lengths.astype(np.int64)
    longest: dict[int, Faces] = {}
    for stop, moment in frames(games):
        fresh = lengths[run.done : stop]
        bar = min(lengths[index] for index in longest) if len(longest) == 2 else 0
        rivals = [*longest, *(np.flatnonzero(fresh > bar) + run.done).tolist()]
        best = sorted(rivals, key=lambda index: -lengths[index])[:2]
        longest = {index: longest.get(index) or played.game(index) for index in best}
        yield (
            run := replace(run.with_more(fresh, share * moment), longest=tuple(longest.values()))
        )
