"""How several dice become one number: which of them are kept, and what those score."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, takewhile
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.conditions import condition_text, condition_words
from dicegui.dice.die import within
from dicegui.dice.operators import Span
from dicegui.stats.weighted import Ints

Faces = NDArray[np.integer[Any]]


class Score(ABC):
    """Meets the kept dice face by face, up or down, and carries one whole number along, from 0."""

    @abstractmethod
    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """What it carries once so many dice show this face. One step of none may stand for many."""

    def result(self, carried: Ints) -> Ints:
        """The score, once every face has been met."""
        return carried

    @abstractmethod
    def bounds(self, values: Span, dice: int) -> Span:
        """The lowest and highest score of so many dice with such values."""

    @abstractmethod
    def written(self, dice: str, values: range) -> str:
        """The notation for this score of those dice."""

    @abstractmethod
    def words(self, values: range, of_dice: bool) -> str:
        """What to do with the dice, or else with the results of repeated rolls."""

    def picks(self, values: list[int]) -> list[bool] | None:
        """Which of these kept dice the tray ticks. None if this score ticks no dice."""
        return None

    def of(self, values: Faces) -> Ints:
        """The score of each roll. `values` has a row for each die and a column for each roll."""
        ordered = np.sort(values.astype(np.int64), axis=0)
        carried = showing = np.zeros(values.shape[1], np.int64)
        for face, following in zip(ordered, [*ordered[1:], *(ordered[-1:] + 2)], strict=True):
            showing = showing + 1
            carried = np.where(following > face, self.step(carried, face, showing), carried)
            carried = np.where(following > face + 1, self.step(carried, face + 1, 0), carried)
            showing = np.where(following > face, 0, showing)
        return self.result(carried)


class Sum(Score):
    """A score to which each die adds something, whatever the others show."""

    @abstractmethod
    def gains(self, values: Faces) -> Faces:
        """What each of these values adds."""

    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """Adds the face's gain for each die that shows it."""
        total: Ints = so_far + showing * self.gains(np.asarray(face))
        return total

    def of(self, values: Faces) -> Ints:
        """The sum of each column's gains."""
        summed: Ints = self.gains(values).sum(axis=0, dtype=np.int64)
        return summed


@dataclass(frozen=True)
class Total(Sum):
    """The dice, added up."""

    def gains(self, values: Faces) -> Faces:
        """Each adds itself."""
        return values

    def bounds(self, values: Span, dice: int) -> Span:
        """All at their lowest, and all at their highest."""
        return dice * values[0], dice * values[1]

    def written(self, dice: str, values: range) -> str:
        """Dice on their own stand for their total."""
        return dice

    def words(self, values: range, of_dice: bool) -> str:
        """Says to add."""
        return "add them up" if of_dice else "add the results"


@dataclass(frozen=True)
class Successes(Sum):
    """How many dice show one of the wanted values."""

    wanted: range
    #: Where the values stand for words, the one that is wanted.
    word: str = ""

    def gains(self, values: Faces) -> Faces:
        """1 for a wanted value, or else 0."""
        return within(values, self.wanted).view(np.int8)

    def bounds(self, values: Span, dice: int) -> Span:
        """None of them, and all of them."""
        return 0, dice

    def written(self, dice: str, values: range) -> str:
        """Such as 5d10cs>=8."""
        if self.word:
            return f'{dice}cs="{self.word}"'
        condition = condition_text(self.wanted, values)
        return f"{dice}cs{'=' if condition[0].isdigit() else ''}{condition}"

    def words(self, values: range, of_dice: bool) -> str:
        """Says which to count."""
        which = "the dice showing" if of_dice else "those that are"
        wanted = f"“{self.word}”" if self.word else condition_words([self.wanted], values)
        return f"count {which} {wanted}"

    def picks(self, values: list[int]) -> list[bool]:
        """The successes."""
        return [value in self.wanted for value in values]


@dataclass(frozen=True)
class Pattern(Score):
    """A score that counts dice by how their faces relate. It is written as a function."""

    name: ClassVar[str]
    counts: ClassVar[str]

    def bounds(self, values: Span, dice: int) -> Span:
        """One die, and all of them."""
        return min(dice, 1), dice

    def written(self, dice: str, values: range) -> str:
        """Such as alike(5d6)."""
        return f"{self.name}({dice})"

    def words(self, values: range, of_dice: bool) -> str:
        """Says what to count."""
        return "count " + self.counts.format(*(("dice", "faces") if of_dice else ["results"] * 2))


class Alike(Pattern):
    """How many dice are in the largest set of equal faces."""

    name, counts = "alike", "the {} in the largest set of equal {}"

    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """Carries the largest set so far."""
        return np.maximum(so_far, showing)

    def picks(self, values: list[int]) -> list[bool]:
        """The highest of the largest sets, unless no two are alike."""
        best = max(values, key=lambda value: (values.count(value), value), default=0)
        return [value == best and values.count(best) > 1 for value in values]


class Different(Pattern):
    """How many different faces show."""

    name, counts = "different", "how many different {1} there are"

    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """Counts the face if any die shows it."""
        return so_far + (showing > 0)

    def picks(self, values: list[int]) -> list[bool]:
        """The first die of each face."""
        return [values.index(value) == index for index, value in enumerate(values)]


class Straight(Pattern):
    """The length of the longest run of consecutive numbers."""

    name, counts = "straight", "the {} in the longest run of consecutive numbers"
    #: It carries the longest run plus the present one times this, which no run can reach.
    _BASE = 2**17

    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """Lengthens the present run, or ends it."""
        run = (so_far // self._BASE + 1) * (showing > 0)
        return np.maximum(so_far % self._BASE, run) + self._BASE * run

    def result(self, carried: Ints) -> Ints:
        """The longest run."""
        return carried % self._BASE

    def picks(self, values: list[int]) -> list[bool]:
        """One die for each number of the highest of the longest runs."""
        runs = (list(takewhile(values.__contains__, count(start))) for start in values)
        best = max(runs, key=lambda run: (len(run), run), default=[])
        firsts = {values.index(value) for value in best if best[1:]}
        return [index in firsts for index in range(len(values))]


TOTAL = Total()
#: The notation knows every pattern that is listed here.
PATTERNS = {pattern.name: pattern for pattern in (Alike(), Straight(), Different())}


@dataclass(frozen=True)
class Keep:
    """Which of several dice count: keep or drop so many of the highest or lowest, in turn."""

    #: kh, kl, dh or dl.
    word: str
    number: int
    then: Keep | None = None

    def ranks(self, count: int) -> range:
        """Which of so many dice count, numbered from the lowest."""
        ranks, rest = range(count), max(count - self.number, 0)
        part = {
            "kh": ranks[rest:],
            "kl": ranks[: self.number],
            "dh": ranks[:rest],
            "dl": ranks[self.number :],
        }[self.word]
        inner = self.then.ranks(len(part)) if self.then else range(len(part))
        return part[inner.start : inner.stop]

    def among(self, count: int) -> Keep | None:
        """The one way to write it for so many dice: as keeps, or as nothing if all count."""
        ranks = self.ranks(count)
        if len(ranks) == count:
            return None
        if ranks.stop == count or not ranks.start:
            return Keep("kh" if ranks.stop == count else "kl", len(ranks))
        return Keep("kh", count - ranks.start, Keep("kl", len(ranks)))

    def __str__(self) -> str:
        return f"{self.word}{self.number}{self.then or ''}"


def in_turn(first: Keep | None, second: Keep | None) -> Keep | None:
    """The second keep, among the dice that the first leaves."""
    return replace(first, then=in_turn(first.then, second)) if first else second


@dataclass(frozen=True)
class Scoring:
    """What becomes of `count` values: some may be dropped, and the rest are scored."""

    count: int
    keep: Keep | None = None
    score: Score = TOTAL

    @cached_property
    def ranks(self) -> range:
        """The values that count, numbered from the lowest."""
        return self.keep.ranks(self.count) if self.keep else range(self.count)

    @property
    def kept(self) -> int:
        """How many of the values count."""
        return len(self.ranks)

    @property
    def dropped(self) -> int:
        """How many do not."""
        return self.count - self.kept

    @property
    def keeps_lowest(self) -> bool:
        """Whether the highest value is dropped."""
        return self.ranks.stop < self.count

    @property
    def keeps_middle(self) -> bool:
        """Whether values are dropped at both ends."""
        return self.keeps_lowest and self.ranks.start > 0

    def of(self, values: Faces) -> Ints:
        """The score of each roll. `values` has a row for each die and a column for each roll."""
        score, lowest = self.score, self.keeps_lowest
        if not self.dropped:
            return score.of(values)
        if self.keeps_middle:
            return score.of(np.sort(values, axis=0)[self.ranks.start : self.ranks.stop])
        if self.kept > self.dropped and isinstance(score, Sum):
            return score.of(values) - score.of(_extremes(values, self.dropped, not lowest))
        return score.of(_extremes(values, self.kept, lowest))

    def dropped_dice(self, values: Faces) -> set[int]:
        """The index of each die of one roll that is not kept. Of equal dice, the first go."""
        highest = set((-values).argsort(kind="stable")[: self.count - self.ranks.stop].tolist())
        rest = [index for index in values.argsort(kind="stable").tolist() if index not in highest]
        return {*highest, *rest[: self.ranks.start]}


def _extremes(values: Faces, count: int, lowest: bool) -> Faces:
    """The `count` lowest or highest dice of each roll."""
    better, worse = (np.minimum, np.maximum) if lowest else (np.maximum, np.minimum)
    if count == 0:
        return values[:0]
    if count == 1:
        return np.asarray(better.reduce(values, keepdims=True))
    if len(values) * count > 200:
        ordered = np.sort(values.T.astype(np.result_type(values, np.int32), order="C")).T
        return ordered[:count] if lowest else ordered[-count:]
    # For a few dice, passing each down a row of leaders is far quicker than sorting every roll.
    leaders: list[Faces] = []
    for die in values:
        for place, leader in enumerate(leaders):
            leaders[place], die = better(leader, die), worse(leader, die)
        if len(leaders) < count:
            leaders.append(die)
    return np.stack(leaders)
