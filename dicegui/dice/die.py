"""One die: a map from face to weight, with its reroll, explode and clamp rules."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicegui.stats.weighted import Ints

#: A die stops exploding once less than 10 ** -TAIL_DIGITS of its probability lies beyond.
TAIL_DIGITS = 12


class FaceRun(NamedTuple):
    """Neighbouring faces, each of which is on `weight` sides."""

    low: int
    high: int
    weight: int = 1


FaceRuns = tuple[FaceRun, ...]
FUDGE: FaceRuns = (FaceRun(-1, 1),)
TENS: FaceRuns = tuple(FaceRun(face, face) for face in range(0, 100, 10))


def joined(runs: Iterable[FaceRun], add_weights: bool = True) -> FaceRuns:
    """The one way to write these faces: ascending, with no overlap and no needless break."""
    runs = list(runs)
    edges = sorted({edge for run in runs for edge in (run.low, run.high + 1)})
    result: list[FaceRun] = []
    for low, stop in pairwise(edges):
        weight = sum(run.weight for run in runs if run.low <= low <= run.high)
        weight = weight if add_weights else min(weight, 1)
        if result and (result[-1].high + 1, result[-1].weight) == (low, weight):
            low = result.pop().low
        if weight:
            result.append(FaceRun(low, stop - 1, weight))
    return tuple(result)


def within(values: NDArray[np.integer], wanted: range) -> NDArray[np.bool_]:
    """For each value, whether it lies in the range."""
    return (values >= wanted.start) & (values < wanted.stop)


@dataclass(frozen=True)
class Die:
    """A die's faces, and the rules by which it is rerolled, explodes and is clamped."""

    runs: FaceRuns
    reroll: frozenset[int] = frozenset()
    reroll_once: bool = False
    explode: range = range(0)
    #: The die counts as at least, and at most, this.
    least: int | None = None
    most: int | None = None
    #: With `reroll_once`: the faces that are rerolled a second time, a third time, and so on.
    reroll_again: tuple[frozenset[int], ...] = ()

    #: If its faces are words, as they were written: each one's number, its word and its sides.
    words: tuple[tuple[int, str, int], ...] = ()

    @classmethod
    def with_sides(cls, sides: int) -> Die:
        """An ordinary die, numbered from 1."""
        return cls((FaceRun(1, sides),))

    @cached_property
    def sides(self) -> int:
        """How many sides it has. Several may show the same face."""
        return sum((run.high - run.low + 1) * run.weight for run in self.runs)

    @property
    def numbered(self) -> bool:
        """Whether it is the usual kind, with one side each from 1 up."""
        return self.runs == (FaceRun(1, self.sides),) and not self.words

    @property
    def clamped(self) -> bool:
        """Whether it has a least or a most that it can count as."""
        return self.least is not None or self.most is not None

    @property
    def plain(self) -> bool:
        """Whether it is thrown once and counts as what it shows."""
        return not (self.reroll or self.explode or self.clamped)

    @property
    def span(self) -> range:
        """From the lowest face to the highest."""
        return range(self.runs[0].low, self.runs[-1].high + 1)

    @cached_property
    def faces(self) -> Ints:
        """Each different face, ascending."""
        return np.concatenate([np.arange(run.low, run.high + 1) for run in self.runs])

    @cached_property
    def weights(self) -> Ints:
        """For each face, how many sides show it."""
        lengths = [run.high - run.low + 1 for run in self.runs]
        return np.repeat([run.weight for run in self.runs], lengths)

    @cached_property
    def all_sides(self) -> Ints:
        """The face on each side."""
        return self.faces.repeat(self.weights)

    @cached_property
    def rerolled(self) -> NDArray[np.bool_]:
        """For each face, whether it is thrown again."""
        return np.isin(self.faces, list(self.reroll))

    @cached_property
    def ways(self) -> Ints:
        """For each face, the ways for one throw to settle on it, rerolls included."""
        if not self.reroll:
            return self.weights
        if not self.reroll_once:
            return np.where(self.rerolled, 0, self.weights)
        stood, thrown = 0 * self.weights, self.weights
        for faces in (self.reroll, *self.reroll_again):
            again = np.isin(self.faces, list(faces))
            stood = (stood + np.where(again, 0, thrown)) * self.sides
            thrown = self.weights * int(thrown[again].sum())
        return stood + thrown

    @cached_property
    def explode_chance(self) -> Fraction:
        """The chance that one throw, after any rerolls, earns another."""
        if not self.explode:
            return Fraction(0)
        exploding = self.ways[within(self.faces, self.explode)]
        return Fraction(int(exploding.sum()), int(self.ways.sum()))

    @cached_property
    def depth(self) -> int:
        """The most extra throws that one die can earn."""
        if not self.explode:
            return 0
        # The nudge keeps a d10, whose tail is exactly 10 ** -12 at depth 11, at depth 12.
        return math.floor(TAIL_DIGITS / -math.log10(self.explode_chance) + 1e-9)

    def face_text(self, value: int) -> str:
        """A face as it is read: its word, or else its number."""
        return next((word for face, word, _ in self.words if face == value), str(value))

    def clamp(self, value: int) -> int:
        """What a value counts as, once it is held between `least` and `most`."""
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def clamp_all(self, values: NDArray[np.integer]) -> NDArray[np.integer]:
        """Like `clamp`, for an array of values."""
        if self.least is not None:
            values = np.maximum(values, self.least, dtype=np.int64)
        return values if self.most is None else np.minimum(values, self.most, dtype=np.int64)

    def reach(self, depth: int) -> range:
        """A range that holds every value that it can count as, with so many extra throws."""
        low, high = self.span[0], self.span[-1]
        if self.explode:
            low += depth * min(self.explode[0], 0)
            high += depth * max(self.explode[-1], 0)
        return range(self.clamp(low), self.clamp(high) + 1)
