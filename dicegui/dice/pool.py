"""Dice of one kind, and how the dice of a roll become its score."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicegui.dice.die import FUDGE, TENS, Die, FaceRuns, within
from dicegui.stats.weighted import Ints

Faces = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Scoring:
    """Of `count` values, the kept ones are added up, or counted if there is a success range."""

    count: int
    dropped: int = 0
    keep_lowest: bool = False
    success: range | None = None

    @property
    def kept(self) -> int:
        """How many of the values count."""
        return self.count - self.dropped

    def score(self, values: Faces) -> Ints:
        """The score of each roll. `values` has a row for each die and a column for each roll."""
        if not self.dropped:
            return self._total(values)
        if self.kept <= self.dropped:
            return self._total(_extremes(values, self.kept, lowest=self.keep_lowest))
        dropped = _extremes(values, self.dropped, lowest=not self.keep_lowest)
        return self._total(values) - self._total(dropped)

    def dropped_places(self, values: Faces) -> set[int]:
        """Which dice of one roll are not kept."""
        order = (-values if self.keep_lowest else values).argsort(kind="stable")
        return set(order[: self.dropped].tolist())

    def _total(self, values: Faces) -> Ints:
        scores = values if self.success is None else within(values, self.success)
        summed: Ints = scores.sum(axis=0, dtype=np.int64)
        return summed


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


@dataclass(frozen=True)
class Pool:
    """So many dice of one kind, as in 4d6kh3, and which of them are added or counted."""

    count: int
    die: Die
    dropped: int = 0
    keep_lowest: bool = False
    success: range | None = None
    #: Each extra roll of an exploding die is a new die, which can succeed by itself.
    extra_dice: bool = False

    @property
    def scoring(self) -> Scoring:
        """How its dice become one score."""
        return Scoring(self.count, self.dropped, self.keep_lowest, self.success)

    @property
    def plain(self) -> bool:
        """Whether it only adds up dice that have no modifiers, as 3d6 does."""
        return self.die.plain and not self.dropped and self.success is None

    @property
    def values(self) -> range:
        """A range that holds every value that one of its dice can have."""
        return self.die.reach(0 if self.extra_dice else self.die.depth)

    def gains(self, faces: Faces) -> Faces:
        """What each throw adds to its die: the face, or 1 for a success among extra dice."""
        if self.extra_dice and self.success is not None:
            return within(self.die.clamp_all(faces), self.success).astype(faces.dtype)
        return faces

    def score(self, gained: Faces) -> Ints:
        """The score of each roll.

        `gained` has the sum of the gains of each die, with a column for each roll.
        """
        if self.extra_dice:
            return Scoring(self.count).score(gained)
        return self.scoring.score(self.die.clamp_all(gained))

    def __str__(self) -> str:
        die = self.die
        text = f"{self.count if self.count > 1 else ''}d{_faces_text(die)}"
        for faces in chain.from_iterable(reroll_runs(die)):
            inner = faces[0] != die.span[0] and faces[-1] != die.span[-1]
            for first, last in zip(faces, faces, strict=True) if inner else [(faces[0], faces[-1])]:
                text += "ro" if die.reroll_once else "r"
                text += condition_text(range(first, last + 1), die.span)
        if die.explode:
            compounds = self.dropped or (self.success is not None and not self.extra_dice)
            text += "!!" if compounds else "!"
            if die.explode != die.span[-1:]:
                text += condition_text(die.explode, die.span)
        for word, limit in (("min", die.least), ("max", die.most)):
            if limit is not None:
                text += f"{word}{limit}"
        if self.dropped:
            text += f"{'kl' if self.keep_lowest else 'kh'}{self.scoring.kept}"
        return text + success_text(self.success, self.values)


def reroll_runs(die: Die) -> list[list[list[int]]]:
    """For each round of rerolls, its faces in stretches with no other face between them."""
    rounds = []
    for faces in filter(None, (die.reroll, *die.reroll_again)):
        places = die.faces.searchsorted(sorted(faces))
        stretches = np.split(die.faces[places], np.flatnonzero(np.diff(places) > 1) + 1)
        rounds.append([stretch.tolist() for stretch in stretches])
    return rounds


def runs_text(runs: FaceRuns) -> str:
    """Faces as the notation lists them, such as {1..5,6:2}."""
    parts = []
    for low, high, weight in runs:
        repeats = f":{weight}" if weight > 1 else ""
        faces = [f"{low}..{high}"] if high - low > 1 else sorted({low, high})
        parts += [f"{face}{repeats}" for face in faces]
    return "{" + ",".join(parts) + "}"


def _faces_text(die: Die) -> str:
    if die.numbered:
        return str(die.sides)
    return {FUDGE: "F", TENS: "00"}.get(die.runs) or runs_text(die.runs)


def condition_text(matching: range, values: range) -> str:
    """The notation that picks `matching` out of `values`, such as 6, >=5 or <=2."""
    if not matching:
        return f">{values[-1]}"
    if matching[0] == matching[-1]:
        return f"={matching[0]}" if matching[0] < 0 else str(matching[0])
    return f">={matching[0]}" if matching[-1] == values[-1] else f"<={matching[-1]}"


def success_text(success: range | None, values: range) -> str:
    """The notation for counting successes, such as cs>=5. Empty if they are not counted."""
    if success is None:
        return ""
    condition = condition_text(success, values)
    return f"cs={condition}" if condition[0].isdigit() else f"cs{condition}"
