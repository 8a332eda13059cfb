"""Samples: so many rolls of some dice, boiled down to one number."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.dice import building
from dicegui.dice.budget import TooLargeError
from dicegui.dice.expression import Constant, Expression, Member, condition_of
from dicegui.dice.limits import size_of
from dicegui.dice.odds import exact_odds
from dicegui.dice.rolling import TooManyRollsError, roll, throw_rolls
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import whole
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

MAX_SIZE = 10_000
MAX_SAMPLES = 10**9
_MAX_DICE = 1_000_000
_MAX_CONDITIONAL_ROLLS = 10**8


class Statistic(Enum):
    """What is recorded of a sample: its mean, its total, or the share of one result."""

    MEAN = "mean"
    TOTAL = "total"
    SHARE = "share"


@dataclass(frozen=True)
class Design:
    """How each sample is taken: which dice, how many rolls, and what is recorded."""

    dice: Expression
    size: int
    statistic: Statistic = Statistic.MEAN
    #: The total whose share is recorded.
    target: int = 0

    @property
    def unit(self) -> Fraction:
        """The value of a score of 1. A sample is kept as a whole score: a sum or a count."""
        return Fraction(1, 1 if self.statistic is Statistic.TOTAL else self.size)

    @property
    def expression(self) -> Expression:
        """Dice whose one roll gives the score of a whole sample."""
        each = self.dice
        if self.statistic is Statistic.SHARE:
            each = Member.of_range(each, range(self.target, self.target + 1))
        return building.repeat(Constant(self.size), each)

    def score(self, rolls: Ints) -> Ints:
        """The score of each sample. The last axis runs over the rolls of one sample."""
        scores: Ints = (rolls == self.target if self.statistic is Statistic.SHARE else rolls).sum(
            axis=-1
        )
        return scores


@dataclass(frozen=True)
class Theory:
    """What samples of one design should look like, in whole-number scores."""

    design: Design
    dice_odds: Distribution
    #: None past the limits of exact odds, where the normal curve stands in.
    exact: Distribution | None
    mean: Fraction
    sd: float

    @classmethod
    def of(cls, design: Design) -> "Theory":
        """Works out the theory. Raises InputError if such samples cannot be taken."""
        if size_of(design.expression).dice > _MAX_DICE:
            raise InputError(f"A sample may throw at most {_MAX_DICE:,} dice.")
        odds = each = exact_odds(design.dice).warmed()
        if design.statistic is Statistic.SHARE:
            hits = odds.weight(design.target)
            if not hits:
                raise InputError(f"{design.dice} cannot give {design.target:,}.")
            each = Distribution.of_ways({0: odds.total - hits, 1: hits})
        exact = None
        with suppress(TooLargeError):
            exact = exact_odds(design.expression).warmed()
        return cls(
            design, odds, exact, design.size * each.mean, math.sqrt(design.size * each.variance)
        )


@dataclass(frozen=True)
class Samples:
    """One or more samples. The rolls are those of the last, if they were kept."""

    scores: Tally
    rolls: Ints | None
    done: int
    show_at: float


def take_samples(
    design: Design, samples: int, rng: "np.random.Generator", singly: bool = False
) -> Iterator[Samples]:
    """Takes so many samples, in batches. The last is thrown roll by roll, to be shown."""
    if condition_of(design.dice):
        yield from _conditional(design, samples - 1, rng)
    elif samples > 1:
        try:
            for batch in roll(design.expression, samples - 1, rng, singly=singly, traced=False):
                yield Samples(batch.tally, None, batch.done, batch.show_at)
        except TooManyRollsError:
            raise InputError(
                f"{whole(samples)} samples of {design.size:,} rolls of {design.dice} are too much "
                "work for one run. Take fewer at a time, or smaller ones."
            ) from None
    rolls = throw_rolls(design.dice, design.size, rng).totals
    yield Samples(Tally([design.score(rolls)], [1]), rolls, samples, 1 if samples > 1 else 0)


def _conditional(design: Design, samples: int, rng: "np.random.Generator") -> Iterator[Samples]:
    """A condition applies to each roll and not to their sum, so every roll is thrown."""
    if samples * design.size > _MAX_CONDITIONAL_ROLLS:
        raise InputError(f"With “given”, samples may hold {_MAX_CONDITIONAL_ROLLS:,} rolls in all.")
    done = 0
    while done < samples:
        checkpoint()
        count = min(samples - done, 1 + done // 8, 1 + 100_000 // design.size)
        rolls = throw_rolls(design.dice, count * design.size, rng).totals.reshape(count, -1)
        done += count
        yield Samples(
            Tally.of_rolls(design.score(rolls)), rolls[-1].copy(), done, math.sqrt(done / samples)
        )
