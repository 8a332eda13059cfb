"""How several dice become one number: which of them are kept, and what those score."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.conditions import condition_text, condition_words
from dicegui.dice.die import within
from dicegui.dice.operators import Span
from dicegui.stats.weighted import Ints

Faces = NDArray[np.integer[Any]]


class Score(ABC):
    """Meets the kept dice face by face, in order, and carries one whole number along, from 0."""

    @abstractmethod
    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """What it carries once so many dice show this face. If none do, nothing may change."""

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

    def counts(self, value: int) -> bool | None:
        """Whether the tray ticks a die with this value. None if this score ticks no dice."""
        return None

    def of(self, values: Faces) -> Ints:
        """The score of each roll. `values` has a row for each die and a column for each roll."""
        ordered = np.sort(values.astype(np.int64), axis=0)
        carried = showing = np.zeros(values.shape[1], np.int64)
        for place, face in enumerate(ordered):
            is_last = place + 1 == len(ordered) or ordered[place + 1] != face
            carried = self.step(carried, face, (showing + 1) * is_last)
            showing = np.where(is_last, 0, showing + 1)
        return self.result(carried)


class Sum(Score):
    """A score to which each die adds something, whatever the others show."""

    @abstractmethod
    def gains(self, values: Faces) -> Faces:
        """What each of these values adds."""

    def step(self, so_far: Ints, face: Ints | int, showing: Ints | int) -> Ints:
        """Adds the face's gain for each die that shows it."""
        return so_far + showing * self.gains(np.asarray(face))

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

    def gains(self, values: Faces) -> Faces:
        """1 for a wanted value, or else 0."""
        return within(values, self.wanted).view(np.int8)

    def bounds(self, values: Span, dice: int) -> Span:
        """None of them, and all of them."""
        return 0, dice

    def written(self, dice: str, values: range) -> str:
        """Such as 5d10cs>=8."""
        condition = condition_text(self.wanted, values)
        return f"{dice}cs{'=' if condition[0].isdigit() else ''}{condition}"

    def words(self, values: range, of_dice: bool) -> str:
        """Says which to count."""
        which = "the dice showing" if of_dice else "those that are"
        return f"count {which} {condition_words([self.wanted], values)}"

    def counts(self, value: int) -> bool:
        """Whether it is a success."""
        return value in self.wanted


TOTAL = Total()


@dataclass(frozen=True)
class Keep:
    """Which of several dice count: keep or drop so many of the highest or lowest."""

    #: kh, kl, dh or dl.
    word: str
    number: int

    @property
    def keeps_lowest(self) -> bool:
        """Whether the dice that count are the lowest ones."""
        return self.word in ("kl", "dh")

    def kept(self, count: int) -> int:
        """How many of `count` dice count."""
        return min(self.number, count) if self.word[0] == "k" else max(count - self.number, 0)

    def among(self, count: int) -> "Keep | None":
        """The one way to write it for so many dice: as a keep, or as nothing if all count."""
        kept = self.kept(count)
        return Keep("kl" if self.keeps_lowest else "kh", kept) if kept < count else None

    def __str__(self) -> str:
        return f"{self.word}{self.number}"


@dataclass(frozen=True)
class Scoring:
    """What becomes of `count` values: some may be dropped, and the rest are scored."""

    count: int
    keep: Keep | None = None
    score: Score = TOTAL

    @property
    def kept(self) -> int:
        """How many of the values count."""
        return self.keep.kept(self.count) if self.keep else self.count

    @property
    def dropped(self) -> int:
        """How many do not."""
        return self.count - self.kept

    @property
    def keeps_lowest(self) -> bool:
        """Whether those that count are the lowest."""
        return bool(self.keep and self.keep.keeps_lowest)

    def of(self, values: Faces) -> Ints:
        """The score of each roll. `values` has a row for each die and a column for each roll."""
        score, lowest = self.score, self.keeps_lowest
        if not self.dropped:
            return score.of(values)
        if self.kept > self.dropped and isinstance(score, Sum):
            return score.of(values) - score.of(_extremes(values, self.dropped, not lowest))
        return score.of(_extremes(values, self.kept, lowest))

    def dropped_dice(self, values: Faces) -> set[int]:
        """The index of each die of one roll that is not kept."""
        order = (-values if self.keeps_lowest else values).argsort(kind="stable")
        return set(order[: self.dropped].tolist())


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
