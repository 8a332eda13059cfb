"""Dice of one kind, and how they are written."""

import re
from dataclasses import dataclass
from itertools import chain

import numpy as np

from dicegui.dice.conditions import condition_text
from dicegui.dice.die import FUDGE, TENS, Die, FaceRuns
from dicegui.dice.scores import TOTAL, Faces, Keep, Score, Scoring, Sum
from dicegui.stats.weighted import Ints

#: A word that needs no quotation marks on a face.
BARE_WORD = re.compile(r"(?![dD][0-9])[^\W\d]\w*")


@dataclass(frozen=True)
class Pool:
    """So many dice of one kind, as in 4d6kh3, with which of them count and what they score."""

    count: int
    die: Die
    keep: Keep | None = None
    score: Score = TOTAL
    #: Each extra roll of an exploding die is a new die, which can succeed by itself.
    extra_dice: bool = False

    @property
    def scoring(self) -> Scoring:
        """How its dice become one score."""
        return Scoring(self.count, self.keep, self.score)

    @property
    def adds_each(self) -> bool:
        """Whether its score is the sum of what each die would score on its own."""
        return not self.keep and isinstance(self.score, Sum)

    @property
    def plain(self) -> bool:
        """Whether it only adds up dice that have no modifiers, as 3d6 does."""
        return self.die.plain and not self.keep and self.score == TOTAL

    @property
    def values(self) -> range:
        """A range that holds every value that one of its dice can have."""
        return self.die.reach(0 if self.extra_dice else self.die.depth)

    def gains(self, faces: Faces) -> Faces:
        """What each throw adds to its die: the face, or its own score among extra dice."""
        if self.extra_dice:
            return self.score.of(self.die.clamp_all(faces)[None]).astype(faces.dtype)
        return faces

    def scores(self, gained: Faces) -> Ints:
        """The score of each roll. `gained` has a row for each die and a column for each roll."""
        if self.extra_dice:
            return TOTAL.of(gained)
        return self.scoring.of(self.die.clamp_all(gained))

    def __str__(self) -> str:
        die = self.die
        text = f"{self.count if self.count > 1 else ''}d{_faces_text(die)}"
        for faces in chain.from_iterable(reroll_runs(die)):
            inner = faces[0] != die.span[0] and faces[-1] != die.span[-1]
            for first, last in zip(faces, faces, strict=True) if inner else [(faces[0], faces[-1])]:
                text += "ro" if die.reroll_once else "r"
                text += condition_text(range(first, last + 1), die.span)
        if die.explode:
            compounds = not self.extra_dice and (self.keep or self.score != TOTAL)
            text += "!!" if compounds else "!"
            if die.explode != die.span[-1:]:
                text += condition_text(die.explode, die.span)
        for word, limit in (("min", die.least), ("max", die.most)):
            if limit is not None:
                text += f"{word}{limit}"
        return self.score.written(f"{text}{self.keep or ''}", self.values)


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
    if die.words:
        faces = ((w if BARE_WORD.fullmatch(w) else f'"{w}"', n) for _, w, n in die.words)
        return "{" + ",".join(f"{word}:{n}" if n > 1 else word for word, n in faces) + "}"
    if die.numbered:
        return str(die.sides)
    return {FUDGE: "F", TENS: "00"}.get(die.runs) or runs_text(die.runs)
