"""Samples: so many rolls of some dice, boiled down to one number."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import islice

import numpy as np

from dicegui.checkpoints import checkpoint
from dicegui.dice import building
from dicegui.dice.exact.budget import TooLargeError
from dicegui.dice.exact.solver import exact_odds
from dicegui.dice.expression import Constant, Expression, Member, condition_of
from dicegui.dice.limits import size_of
from dicegui.dice.rolling.runs import (
    ROLLS_IN_ORDER,
    TooManyRollsError,
    roll,
    throw_rolls,
    throws_per_roll,
)
from dicegui.dice.shown import MOST_SHOWN, ShownDie
from dicegui.dice.words import words_of
from dicegui.errors import InputError
from dicegui.stats.distribution import Distribution
from dicegui.stats.formatting import counted
from dicegui.stats.tally import Tally
from dicegui.stats.weighted import Ints

MAX_SIZE = 10_000
MAX_SAMPLES = 10**9
ROLLS_SHOWN = 30
_MAX_DICE = 1_000_000
_MAX_CONDITIONAL_ROLLS = 10**8
#: Up to so many dice, throwing each is quick.
_FEW_THROWS = 10**7
#: Chances that were worked out as floats become whole weights at this scale.
_SCALE_BITS = 200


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
    def of(cls, design: Design) -> Theory:
        """Works out the theory. Raises InputError if such samples cannot be taken."""
        if words_of(design.dice) and design.statistic is not Statistic.SHARE:
            raise InputError("Words have no mean or total. Record the share of one.")
        size = size_of(design.expression)
        if size.dice > _MAX_DICE or size.throws > _FEW_THROWS:
            raise InputError(f"A sample may throw at most {_MAX_DICE:,} dice.")
        odds = each = exact_odds(design.dice).warmed()
        if design.statistic is Statistic.SHARE:
            hits = odds.weight(design.target)
            if not hits:
                how = (
                    "hardly ever gives"
                    if odds.chance(*[design.target] * 2).cut_off
                    else "cannot give"
                )
                raise InputError(f"{design.dice} {how} {odds.text(design.target)}.")
            each = Distribution.of_ways({0: odds.total - hits, 1: hits})
        exact = None
        with suppress(TooLargeError):
            exact = exact_odds(design.expression).warmed()
        if not exact and design.statistic is Statistic.SHARE:
            exact = _binomial(design.size, each.mean).warmed()
        return cls(
            design, odds, exact, design.size * each.mean, math.sqrt(design.size * each.variance)
        )

    @property
    def reach(self) -> tuple[float, float]:
        """The lowest and the highest score that a sample can have."""
        odds, size = self.dice_odds, self.design.size
        if self.design.statistic is Statistic.SHARE:
            return 0, size
        ends = [odds.lowest, odds.highest, *(end for ends in odds.hidden for end in ends)]
        return size * min(ends), size * max(ends)


def _binomial(rolls: int, chance: Fraction) -> Distribution:
    """To twelve digits or so, where fractions are too long. A normal curve fails for rare hits."""
    top, bottom = chance.as_integer_ratio()
    if top == bottom:
        return Distribution([rolls], [1])
    hits = np.arange(rolls + 1)
    factorials = np.array([math.lgamma(n + 1) for n in range(rolls + 1)])
    logs = factorials[-1] - factorials - factorials[::-1] - rolls * math.log(bottom)
    logs += hits * math.log(top) + hits[::-1] * math.log(bottom - top)
    odds = Distribution.of_ways(dict(enumerate(map(int, np.ldexp(np.exp(logs), _SCALE_BITS)))))
    odds.hidden = [(0, rolls)]
    return odds


@dataclass(frozen=True)
class Samples:
    """One or more samples. The rolls are those of the last, if they were kept."""

    scores: Tally
    rolls: Ints | None
    done: int
    show_at: float
    #: The dice of the first few of those rolls.
    dice: Sequence[Sequence[ShownDie]] = ()


def take_samples(
    design: Design, samples: int, rng: np.random.Generator, singly: bool = False
) -> Iterator[Samples]:
    """Takes so many samples, in batches. The last is thrown roll by roll, to be shown."""
    if condition_of(design.dice):
        yield from _conditional(design, samples, rng, singly)
        return
    if samples > 1:
        try:
            for batch in roll(design.expression, samples - 1, rng, singly=singly, traced=False):
                yield Samples(batch.tally, None, batch.done, batch.show_at)
        except TooManyRollsError:
            raise _too_much_work(design, samples) from None
    rolls = (thrown := throw_rolls(design.dice, design.size, rng)).totals
    dice = [
        list(islice(thrown.dice_at(n), MOST_SHOWN)) for n in range(min(design.size, ROLLS_SHOWN))
    ]
    yield Samples(Tally([design.score(rolls)], [1]), rolls, samples, 1 if samples > 1 else 0, dice)


def _too_much_work(design: Design, samples: int) -> InputError:
    return InputError(
        f"Taking {counted(samples, 'sample')} of {counted(design.size, 'roll')} of {design.dice} "
        "is too much work for one run. Take fewer at a time, or smaller ones."
    )


def _conditional(
    design: Design, samples: int, rng: np.random.Generator, singly: bool
) -> Iterator[Samples]:
    """A condition applies to each roll and not to their sum, so samples are made of rolls.

    Where throwing them is slow, they are all rolled in bulk and dealt out like shuffled cards.
    """
    needed = samples * design.size
    if needed > _MAX_CONDITIONAL_ROLLS:
        raise InputError(f"With “given”, samples may hold {_MAX_CONDITIONAL_ROLLS:,} rolls in all.")
    pile = Tally()
    if needed * throws_per_roll(design.dice) > _FEW_THROWS:
        try:
            batches = roll(design.dice, max(needed, ROLLS_IN_ORDER + 1), rng, traced=False)
            pile = Tally.sum(batch.tally for batch in batches)
        except TooManyRollsError:
            raise _too_much_work(design, samples) from None
    done = 0
    while done < samples:
        checkpoint()
        count = 1 if singly else min(samples - done, 1 + done // 8, 1 + 100_000 // design.size)
        if pile:
            dealt = rng.multivariate_hypergeometric(pile.counts, count * design.size)
            rolls = rng.permutation(pile.outcomes.repeat(dealt)).reshape(count, -1)
            pile = Tally(pile.outcomes, pile.counts - dealt)
        else:
            rolls = throw_rolls(design.dice, count * design.size, rng).totals.reshape(count, -1)
        done += count
        show_at = math.sqrt((done - 1) / samples)
        yield Samples(Tally.of_rolls(design.score(rolls)), rolls[-1].copy(), done, show_at)
