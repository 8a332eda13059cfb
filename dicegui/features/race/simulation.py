"""Plays a run of games, as a series of ever larger samples."""

import math
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from dicegui.features.race.batches import PooledGames, SeparateGames
from dicegui.features.race.rules import Game, Rules
from dicegui.stats.tally import Tally
from dicegui.stats.versions import VERSIONS
from dicegui.stats.weighted import Ints

MAX_LISTED_GAMES = 1_000_000
#: Up to this many games are played one by one, so a seed gives them on any install.
SEPARATE_GAMES = 10_000
_FRAMES = 80


@dataclass(frozen=True)
class RaceSample:
    """All the games of one run so far."""

    rules: Rules
    seed: int
    #: The size of the whole run, which a seed needs to repeat it.
    planned: int
    tally: Tally = field(default_factory=Tally)
    #: The two longest games, longest first.
    longest: tuple[Game, ...] = ()
    #: When to show this sample if the run is watched, from 0 to 1.
    show_at: float = 0
    versions: str = VERSIONS
    _in_order: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    _pooled: tuple[Tally, ...] = ()

    @property
    def done(self) -> int:
        """How many games have been played so far."""
        return self.tally.total

    def game_lengths(self) -> Ints:
        """One length for each game. Pooled games have no order, so they are given a random one."""
        rng = np.random.default_rng([self.seed, 1])
        shuffled = [rng.permutation(part.outcomes.repeat(part.counts)) for part in self._pooled]
        return np.concatenate([self._in_order, *shuffled])


def new_seed() -> int:
    """A random seed of six digits, short enough to copy into a report."""
    return 100_000 + secrets.randbelow(900_000)


def simulate(rules: Rules, games: int, seed: int) -> Iterator[RaceSample]:
    """Plays so many games, and yields all that have been played after each batch.

    The batches depend on the count alone, so a seed gives one result at any pace.
    """
    rng = np.random.default_rng(seed)
    # Each pooled batch costs the same, however small, so only a quick race has one on the way.
    on_the_way = [10**6] if games > 10**8 and rules.target <= 200 else []
    pooled_stops = [*on_the_way, games] if games > SEPARATE_GAMES else []
    # The shape forms in the first games, so they get most of a watched run's time.
    share = 1 - 0.04 * len(pooled_stops)
    for sample in _separate_samples(RaceSample(rules, seed, games), rng):
        yield replace(sample, show_at=sample.show_at * share)
    for left, stop in zip(range(len(pooled_stops) - 1, -1, -1), pooled_stops, strict=True):
        sample = _with_pooled(sample, stop - sample.tally.total, rng)
        yield replace(sample, show_at=1 - 0.04 * left)


def _separate_samples(empty: RaceSample, rng: Generator) -> Iterator[RaceSample]:
    games = min(empty.planned, SEPARATE_GAMES)
    played = SeparateGames(empty.rules, games, rng)
    lengths = played.lengths.astype(np.int64)
    counts = np.zeros(lengths.max() + 1, dtype=np.int64)
    longest: dict[int, Game] = {}
    done = 0
    for stop in sorted({math.ceil(games * n**3 / _FRAMES**3) for n in range(1, _FRAMES + 1)}):
        fresh = lengths[done:stop]
        counts += np.bincount(fresh, minlength=len(counts))
        bar = min(lengths[index] for index in longest) if len(longest) == 2 else 0
        rivals = [*longest, *(np.flatnonzero(fresh > bar) + done).tolist()]
        best = sorted(rivals, key=lambda index: -lengths[index])[:2]
        longest = {index: longest.get(index) or played.game(index) for index in best}
        done = stop
        tally = Tally(np.arange(len(counts)), counts)
        show_at = ((done - 1) / max(games - 1, 1)) ** (1 / 3)
        yield replace(
            empty,
            tally=tally,
            longest=tuple(longest.values()),
            show_at=show_at,
            _in_order=lengths[:done],
        )


def _with_pooled(sample: RaceSample, games: int, rng: Generator) -> RaceSample:
    played = PooledGames(sample.rules, games, rng)
    longest, length_of = list(sample.longest), sample.rules.length
    top = played.tally.outcomes[-2:].repeat(played.tally.counts[-2:].clip(max=2))
    for length in top[::-1][:2].tolist():
        if length > length_of(longest[-1]):
            longest = sorted([longest[0], played.take_game(length)], key=length_of, reverse=True)
    return replace(
        sample,
        tally=sample.tally + played.tally,
        longest=tuple(longest),
        _pooled=(*sample._pooled, played.tally),
    )
